"""Compiles the busiest modules with mypyc. With no C compiler, the same source runs as it is."""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup

BUSY = (
    "blocking/*.py",
    "linking/*.py",
    "matching/rarity.py",
    "matching/reading.py",
    "store/cell.py",
    "store/queue.py",
    "store/table.py",
    "certificates/ages.py",
    "certificates/dates.py",
    "certificates/names.py",
    "certificates/particulars.py",
    "certificates/register.py",
    "certificates/words.py",
    "engine/changes.py",
    "engine/clerk.py",
    "engine/doubts.py",
    "engine/holdings.py",
    "engine/runners_up.py",
    "search/card.py",
    "search/families.py",
    "search/vicinity.py",
    "search/index.py",
    "search/likeness.py",
    "search/pages.py",
    "search/postings.py",
    "search/ranking.py",
    "search/scoring.py",
    "search/spellings.py",
    "pedigree/blood.py",
    "pedigree/describe.py",
    "pedigree/households.py",
    "pedigree/links.py",
    "pedigree/lives.py",
    "pedigree/relations.py",
    "pedigree/store_graph.py",
    "pedigree/way.py",
    "pedigree/kin.py",
)


def extensions() -> list[Extension]:
    # An editable install stays plain Python, so that an edit takes effect at once.
    if os.environ.get("SNAPS_RT_PURE") or not {"bdist_wheel", "build_ext"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    paths = sorted(path for pattern in BUSY for path in Path("snaps_rt").glob(pattern))
    # mypyc cannot compile a msgspec Struct.
    sources = [
        str(path)
        for path in paths
        if path.stem != "__init__" and "(Struct" not in path.read_text(encoding="utf-8")
    ]
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    level = os.environ.get("MYPYC_OPT_LEVEL", "2")
    compiled = mypycify(
        [*options, *sources], opt_level=level, debug_level="0", group_name="snaps_rt.native"
    )
    for extension in compiled:
        extension.optional = True
    return compiled


setup(ext_modules=extensions())
