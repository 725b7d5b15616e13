import io
import json

from snaps_rt.sheets.mapping import Mapping, load
from snaps_rt.sheets.reader import Reader


class Read:
    def __init__(self, content, mapping=None, name="register"):
        reader = Reader(mapping or Mapping())
        content = content.encode() if isinstance(content, str) else content
        pieces = list(reader.read(io.BufferedReader(io.BytesIO(content)), name, unzip=True))
        self.certificates = [json.loads(piece.text) for piece in pieces if not piece.problem]
        self.problems = {piece.line: piece.problem for piece in pieces if piece.problem}
        self.findings = reader.findings
        self.notes = " ".join(reader.findings.notes)

    def column(self, field):
        return [certificate.get(field) for certificate in self.certificates]


def mapping_from(folder, text):
    (folder / "mapping.toml").write_text(text, encoding="utf-8")
    return load(str(folder / "mapping.toml"))
