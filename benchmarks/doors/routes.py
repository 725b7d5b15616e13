"""Requests over one kept-alive connection, each about someone drawn at random."""

import json
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any
from urllib.parse import quote

from benchmarks.common.server import Client
from benchmarks.common.timing import latencies
from snaps_rt.certificates.schema import PRINCIPALS

FORMATS = ("json", "svg", "report", "gedcom", "csv")
SHEET_HEADER = "kind,date,place,child_name,father_name,mother_name\n"
SHEET_ROWS = 1_000
ERASURES = 3

Timings = Iterator[tuple[str, list[float]]]


class Visitor:
    def __init__(self, client: Client, lines: list[bytes], random: Random, count: int) -> None:
        self.client = client
        self.count = count
        self._unused = random.sample(lines, len(lines))

    def certificates(self, count: int) -> list[dict[str, Any]]:
        return [json.loads(self._unused.pop()) for _ in range(count)]

    def people(self, count: int) -> list[int]:
        """The subjects of certificates, so those with more of them come up more often."""
        paths = (
            f"/v1/certificates/{quote(each['id'], safe='')}" for each in self.certificates(count)
        )
        return [
            next(person for role, person in self.get(path)["people"].items() if role in PRINCIPALS)
            for path in paths
        ]

    def get(self, path: str) -> Any:
        return json.loads(self.client.answer("GET", path))

    def time_routes(self) -> Timings:
        yield from self._reading()
        yield from self._reviewing()
        yield from self._cases()
        yield from self._correcting()

    def _reading(self) -> Timings:
        paths = {
            "A person": "",
            "Why": "/why",
            "Why not": "/why-not/1",
            "Kinship of strangers": "/kinship/1",
        }
        paths |= {
            f"Pedigree to degree 3, {form}": f"/pedigree?degree=3&format={form}" for form in FORMATS
        }
        for what, path in paths.items():
            asked = [
                f"/v1/people/{person}{path}" for person in self.people(self.count) if person != 1
            ]
            yield what, latencies(partial(self.client.answer, "GET"), asked)
        for path in ("/v1/stats", "/v1/activity", "/v1/link-rates", "/v1/merges", "/metrics"):
            yield f"`{path}`", latencies(partial(self.client.answer, "GET"), [path] * self.count)

    def _reviewing(self) -> Timings:
        doubts, after = [], [""]

        def read_a_page(_: int) -> None:
            page = self.get(f"/v1/review?after={quote(after[-1])}")
            doubts.extend(page["doubts"])
            after.append(page["next"] or "")

        yield "A page of the review queue", latencies(read_a_page, range(self.count))
        judgements = [
            {"id": f"j{number}", "left": doubt["left"], "right": doubt["right"]}
            | {"verdict": "different" if doubt["kind"] == "link" else "same"}
            for number, doubt in enumerate(doubts[:: len(doubts) // self.count or 1])
        ]
        judging, undoing = [], []
        for judgement in judgements:  # one at a time, so that none contradicts another
            judging += latencies(partial(self._send, "POST", "/v1/judgements"), [judgement])
            undoing += latencies(
                partial(self.client.answer, "DELETE"), [f"/v1/judgements/{judgement['id']}"]
            )
        yield "A judgement", judging
        yield "Undoing it", undoing

    def _cases(self) -> Timings:
        people = self.people(self.count)
        yield (
            "Saving a case",
            latencies(
                lambda each: self._send("PUT", f"/v1/cases/c{each}", {"proband": each}), people
            ),
        )
        reports = [f"/v1/cases/c{each}/reports" for each in people]
        yield "Its report", latencies(partial(self.client.answer, "POST"), reports)
        cases = {f"/v1/cases/c{each}" for each in people[:ERASURES]}
        yield "Deleting it", latencies(partial(self.client.answer, "DELETE"), cases)

    def _correcting(self) -> Timings:
        submit = partial(self._send, "POST", "/v1/certificates")
        corrections = [
            each | {"revision": 2, "date": "1870"} for each in self.certificates(self.count)
        ]
        yield "A correction", latencies(submit, corrections)
        retractions = [
            {"id": each["id"], "revision": 2, "retracted": True}
            for each in self.certificates(self.count + ERASURES)
        ]
        yield "A retraction", latencies(submit, retractions[ERASURES:])
        yield (
            "An erasure",
            latencies(submit, [each | {"erase": True} for each in retractions[:ERASURES]]),
        )
        rows = (
            f"birth,2 May 1871,Tain,Ann Ross,Hugh Ross,Una Gunn {row}\n"
            for row in range(SHEET_ROWS)
        )
        sheet = (SHEET_HEADER + "".join(rows)).encode()
        preview = partial(
            self.client.answer, "POST", "/v1/certificates?dry_run=true", media_type="text/csv"
        )
        yield f"Preview of a sheet of {SHEET_ROWS:,} rows", latencies(preview, [sheet] * 5)

    def _send(self, method: str, path: str, document: object) -> None:
        self.client.answer(method, path, json.dumps(document).encode())
