import gzip
import io
import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snaps_rt.certificates import files
from snaps_rt.certificates.schema import MAX_CERTIFICATE_BYTES
from snaps_rt.sheets.reader import Reader
from tests.builders import birth

ONE = birth("b1", "1868", "Zoë Mackay", "Alexr Mackay", notes='a "}" and a \\')
TWO = birth("b2", "1870", "Анна Ross", others=[{"role": "witness"}, {"role": "informant"}])
LAYOUTS = {
    "lines": lambda items: "".join(dumps(item) + "\n" for item in items),
    "blank lines": lambda items: "\n \n".join(["", *map(dumps, items)]),
    "one-line array": lambda items: dumps(items),
    "indented array": lambda items: dumps(items, indent=2),
    "unindented array": lambda items: dumps(items, indent=0),
    "array of lines": lambda items: "[\n" + ",\n".join(map(dumps, items)) + "\n]\n",
    "indented objects": lambda items: "\n".join(dumps(item, indent="\t") for item in items),
}
quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)


def dumps(value, **options):
    return json.dumps(value, ensure_ascii=False, **options)


def read_file(content, unzip=True):
    return list(Reader().read(io.BufferedReader(io.BytesIO(content)), "file.json", unzip=unzip))


def outcomes(text):
    """Each piece's line, with its certificate or else its problem."""
    return [(p.line, p.problem or json.loads(p.text)) for p in read_file(text.encode())]


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_files_give_the_same_certificates_however_they_were_saved(layout, encoding, line_end):
    content = layout([ONE, TWO]).replace("\n", line_end).encode(encoding)
    for saved in (content, gzip.compress(content)):
        assert [json.loads(piece.text) for piece in read_file(saved)] == [ONE, TWO]


@quick
@given(
    st.lists(st.text('{}[]",:\\ \nid\u2028é'), max_size=4),
    st.sampled_from(list(LAYOUTS.values())),
)
def test_no_text_inside_a_certificate_can_pass_for_its_end(notes, layout):
    items = [{"notes": note, "id": note, "extra": {note: note}} for note in notes]
    assert [item for _, item in outcomes(layout(items))] == items


@quick
@given(st.binary(max_size=60) | st.text('{}[]",:\\ \nid').map(str.encode))
def test_no_input_raises(content):
    assert all(piece.text or piece.problem for piece in read_file(content))


@quick
@given(st.lists(st.none() | st.integers(1, len(dumps(ONE)) - 1), max_size=6))
def test_lines_cut_short_cost_no_whole_ones(cuts):
    text = "".join(dumps(ONE)[:cut] + "\n" for cut in cuts)
    whole = [piece.line for piece in read_file(text.encode()) if piece.text == dumps(ONE).encode()]
    assert whole == [line for line, cut in enumerate(cuts, 1) if cut is None]


def test_each_certificate_has_the_line_on_which_it_starts():
    text = '[\n  {\n    "id": 1\n  },\n\n  {"id": 2}, 7,\n  {"id": 3}\n]'
    assert outcomes(text) == [
        (2, {"id": 1}),
        (6, {"id": 2}),
        (6, files.NOT_AN_OBJECT),
        (7, {"id": 3}),
    ]


def test_a_line_that_is_not_json_is_named_and_passed_over():
    text = 'id,kind\n{"id": 1}\nsubtotal\n{"id": 2}'
    assert [line for line, item in outcomes(text) if item == files.NOT_AN_OBJECT] == [1, 3]


def test_files_joined_end_to_end_may_each_have_a_byte_order_mark():
    assert outcomes('\ufeff{"id": 1}\n\ufeff{"id": 2}\n') == [(1, {"id": 1}), (2, {"id": 2})]


@pytest.mark.parametrize(
    ("ending", "problem"), [("", files.UNCLOSED_ARRAY), (', {"id": "', files.UNCLOSED_OBJECT)]
)
def test_an_array_cut_short_gives_what_it_has_and_says_so(ending, problem):
    assert outcomes('[{"id": 1}' + ending) == [(1, {"id": 1}), (1, problem)]


@pytest.mark.parametrize("shift", range(8))
def test_an_array_on_one_line_may_be_far_longer_than_a_certificate(shift):
    items = [{"id": number, "notes": '\\"}]' * 5_000} for number in range(30)]
    assert [item for _, item in outcomes(" " * shift + dumps(items))] == items


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_an_over_long_certificate_is_refused_without_being_held(layout):
    content = layout([ONE, {"id": 0, "notes": "x" * 30 * MAX_CERTIFICATE_BYTES}, TWO]).encode()
    tracemalloc.start()
    pieces = read_file(content)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [piece.problem for piece in pieces] == ["", files.TOO_LONG, ""]
    assert peak < 10 * MAX_CERTIFICATE_BYTES


def test_a_gzip_file_cut_short_gives_its_whole_lines_and_says_where_it_ends():
    content = gzip.compress(b"".join(b'{"id": %d}\n' % number for number in range(20_000)))
    *good, last = read_file(content[: len(content) // 2])
    assert [json.loads(piece.text)["id"] for piece in good] == list(range(len(good))) != []
    assert last.line == len(good) + 1
    assert "cut short" in last.problem


def test_bytes_that_are_not_utf8_stay_within_their_certificate():
    lines = [b'{"id": "Zo\xeb"}', b'{"id": 2}']
    assert [piece.text for piece in read_file(b"\n".join(lines))] == lines


def test_a_request_body_is_never_unzipped():
    assert all(piece.problem for piece in read_file(gzip.compress(b'{"id": 1}', mtime=0), False))
