"""Run a one-node Apache Kafka from its official jars. Needs Java 25, Maven and no Python package.

`make kafka` runs this file; the tests import it.
"""

import argparse
import base64
import hashlib
import os
import shutil
import socket
import subprocess
import sys
import uuid
from collections.abc import Sequence
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[1] / "build" / "kafka"


def missing_tools() -> list[str]:
    return [tool for tool in ("java", "mvn") if shutil.which(tool) is None]


def free_port(wanted: int = 0) -> int:
    """Any free port; or the one wanted, with an OSError if that is taken."""
    with socket.create_server(("127.0.0.1", wanted)) as listener:
        return int(listener.getsockname()[1])


def prepare(
    folder: Path, port: int, more_settings: str = "", format_options: Sequence[str] = ()
) -> list[str]:
    """Configure a broker that keeps its data in the folder; return the command that runs it."""
    folder.mkdir(parents=True, exist_ok=True)
    data = folder.resolve() / "data"
    settings = folder / "server.properties"
    template = Template((HERE / "server.properties").read_text() + more_settings)
    settings.write_text(
        template.safe_substitute(port=port, controller_port=free_port(), data=data.as_posix())
    )
    # The broker shares a small machine, where Java's optimising compiler would take half a core.
    java = ["java", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
    java += ["-cp", str(_jars() / "*")]
    if not (data / "meta.properties").exists():
        cluster = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        format_storage = ["kafka.tools.StorageTool", "format", f"--cluster-id={cluster}"]
        format_storage += [f"--config={settings}", *format_options]
        subprocess.run([*java, *format_storage], check=True, stdout=subprocess.DEVNULL)
    return [*java, "kafka.Kafka", str(settings)]


def _jars() -> Path:
    """The folder of jars, fetched once for each version of the POM."""
    pom = HERE / "pom.xml"
    jars = BUILD / f"jars-{hashlib.sha256(pom.read_bytes()).hexdigest()[:12]}"
    if not jars.exists():
        partial = jars.with_suffix(".partial")
        maven = ["mvn", "--quiet", "--batch-mode", f"--file={pom}", "dependency:copy-dependencies"]
        subprocess.run([*maven, f"-DoutputDirectory={partial}"], check=True)
        partial.rename(jars)
    return jars


def main() -> None:
    parser = argparse.ArgumentParser(description="Run a one-node Apache Kafka on 127.0.0.1.")
    parser.add_argument("--port", type=int, default=9092)
    parser.add_argument("--data", type=Path, default=BUILD / "broker", help="kept between runs")
    options = parser.parse_args()
    if missing := missing_tools():
        sys.exit(f"Kafka needs Java 25 and Maven; not found: {', '.join(missing)}")
    try:
        command = prepare(options.data, free_port(options.port))
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Cannot start Kafka on port {options.port}: {error}")
    print(f"Starting Kafka on 127.0.0.1:{options.port}, with its data in {options.data}")
    print("It logs errors only. Ctrl-C stops it.", flush=True)
    os.execvp(command[0], command)


if __name__ == "__main__":
    main()
