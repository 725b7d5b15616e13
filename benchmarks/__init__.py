"""The benchmarks. Run one from the top of the checkout, as `python -m benchmarks.NAME --help`."""

import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]

# `-m` puts the checkout first, where its plain source would hide the installed, compiled package.
sys.path.sort(key=lambda entry: Path(entry).resolve() == CHECKOUT)
