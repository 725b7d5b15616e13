import json

import pytest
import trustme
from snaps_rt_api.access.tokens import RIGHTS, TokenFile

from tests.api.running import Service, refusal, snaps_rt
from tests.builders import birth, retraction

MARKER = "Zqvarxwyjkol"
PUBLIC = {"/", "/healthz", "/readyz", "/openapi.json", "/certificate.schema.json"}
PUBLIC |= {"/v1/session", "/web/{file}"}
READERS = {"researcher", "reviewer", "admin"}
# Written out here, and not taken from the endpoints, so that a slip in either shows.
ALLOWED = {
    "GET /v1/stats": {"monitor", *READERS},
    "GET /v1/settings": {"monitor", *READERS},
    "GET /v1/activity": {"monitor", *READERS},
    "GET /v1/link-rates": {"monitor", *READERS},
    "GET /metrics": {"monitor", *READERS},
    "POST /v1/certificates": {"transcriber", "admin"},
    "DELETE /v1/sources/{id}": {"transcriber", "admin"},
    "POST /v1/judgements": {"reviewer", "admin"},
    "DELETE /v1/judgements/{id}": {"reviewer", "admin"},
    "POST /v1/relink": {"admin"},
    "PUT /v1/cases/{id}": READERS,
    "DELETE /v1/cases/{id}": READERS,
    "POST /v1/cases/{id}/reports": READERS,
    "PUT /v1/gazetteer": {"admin"},
    "DELETE /v1/gazetteer": {"admin"},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("guarded")


@pytest.fixture(scope="module")
def holders(folder):
    file = TokenFile(folder / "tokens.json")
    tokens = {role: file.issue(f"the {role}", role) for role in RIGHTS}
    tokens |= {"tain": file.issue("tain", "transcriber", "tain/"), "nobody": None}
    with Service("serve", "--data", folder / "store", "--tokens", file.path) as service:
        yield {name: service.using(token) for name, token in tokens.items()}


def every_route(service):
    for route in service.get("/").json["routes"]:
        method, pattern = route.split()
        yield route, method, pattern.replace("{id}", "1").replace("{other}", "2")


def test_each_route_is_open_to_just_its_roles(holders):
    for route, method, path in every_route(holders["nobody"]):
        statuses = {
            name: holders[name].request(method, path).status for name in [*RIGHTS, "nobody"]
        }
        admitted = {name for name, status in statuses.items() if status not in (401, 403)}
        if path in PUBLIC:
            assert admitted == set(statuses), route
        else:
            assert admitted == ALLOWED.get(route, READERS if method == "GET" else None), route
            assert statuses["nobody"] == 401


def test_a_transcriber_keeps_to_their_prefix_and_cannot_erase(holders):
    own, other = birth("tain/1", "1870", "Ann Ross"), birth("wick/1", "1870", "Ann Ross")
    results = holders["tain"].submit(
        own, other, retraction("wick/2"), retraction("tain/1", erase=True)
    )
    assert [each["status"] for each in results] == ["accepted", *["rejected"] * 3]
    assert holders["admin"].certificate("wick/1").status == 404
    assert holders["admin"].submit(retraction("tain/1", erase=True))[0]["status"] == "accepted"


def test_a_token_is_issued_and_revoked_with_no_restart_and_never_stored(holders, folder):
    file = "--tokens", folder / "tokens.json"
    token = snaps_rt("token", "add", "visitor", "--role", "monitor", *file).stdout.strip()
    visitor = holders["nobody"].using(token)
    assert visitor.get("/v1/stats").status == 200
    assert token not in file[1].read_text()
    assert file[1].stat().st_mode & 0o077 == 0
    assert "visitor\tmonitor" in snaps_rt("token", "list", *file).stdout
    assert "already" in refusal("token", "add", "visitor", "--role", "admin", *file)
    snaps_rt("token", "revoke", "visitor", *file)
    assert visitor.get("/v1/stats").status == 401


def test_a_damaged_token_file_lets_nobody_in(holders, folder):
    file = folder / "tokens.json"
    sound = file.read_text()
    file.write_text(sound[:-20])
    try:
        assert holders["admin"].get("/v1/stats").status == 503
    finally:
        file.write_text(sound)


def test_a_name_reaches_no_log_metric_change_or_role_without_the_right(holders, folder):
    admin, child = holders["admin"], f"Ann {MARKER}"
    first = birth("marked", MARKER, child, f"Hugh {MARKER}", place=MARKER)
    [receipt] = admin.submit(first)
    admin.submit({"id": "odd", MARKER: MARKER})
    admin.get(f"/{MARKER}", **{MARKER: MARKER})
    assert MARKER in json.dumps(admin.search("Ann", MARKER))
    seen = [admin.get("/metrics").body, admin.get("/v1/changes", limit=1000).body]
    seen.append(json.dumps(holders["transcriber"].submit(birth("marked", "1870", "A B"))).encode())
    for name in ("monitor", "transcriber", "nobody"):
        for _, method, path in every_route(admin):
            path = path.replace("people/1", f"people/{receipt['people']['child']}")
            seen.append(holders[name].request(method, path.replace("es/1", "es/marked")).body)
    seen += [admin.log.encode(), (folder / "store" / "audit.jsonl").read_bytes()]
    assert [text for text in seen if MARKER.lower().encode() in text.lower()] == []


def test_the_audit_log_says_who_searched_viewed_exported_and_judged(holders, folder):
    results = holders["admin"].submit(*(birth(key, "1870", "Una Gunn") for key in ("u1", "u2")))
    una = results[0]["people"]["child"]
    sides = {
        side: {"certificate_id": key, "role": "child"}
        for side, key in (("left", "u1"), ("right", "u2"))
    }
    holders["researcher"].search("Una", "Gunn")
    holders["researcher"].get(f"/v1/people/{una}")
    judgement = {"id": "j", "verdict": "different", "author": "someone else", **sides}
    assert holders["reviewer"].post("/v1/judgements", judgement).status == 200
    snaps_rt("export", "links", "--data", folder / "store")
    entries = list(map(json.loads, (folder / "store" / "audit.jsonl").read_text().splitlines()))[
        -4:
    ]
    assert [
        (each["who"].partition(":")[0], each["action"], each["ids"][:1]) for each in entries
    ] == [
        ("the researcher", "search", [una]),
        ("the researcher", "view person", [una]),
        ("the reviewer", "judge", ["j"]),
        ("shell", "export links", []),
    ]
    [standing] = holders["admin"].get("/v1/judgements").json["judgements"]
    assert standing["judgement"]["author"] == "the reviewer"


def test_with_tokens_any_host_name_will_do_but_no_other_origin(holders):
    host = {"Host": "registry.example"}
    assert holders["admin"].request("GET", "/v1/stats", headers=host).status == 200
    foreign = host | {"Origin": "https://elsewhere.example"}
    assert holders["admin"].request("GET", "/v1/stats", headers=foreign).status == 403


def test_an_empty_token_file_does_not_open_the_door(tmp_path):
    (tmp_path / "tokens.json").write_text("[]")
    options = "--host", "0.0.0.0", "--port", 0, "--tokens", tmp_path / "tokens.json"
    assert "no tokens" in refusal("serve", "--data", tmp_path / "store", *options)


def test_https_with_a_token_from_send(serve, tmp_path):
    authority, pem, trusted = trustme.CA(), tmp_path / "server.pem", tmp_path / "ca.pem"
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    authority.cert_pem.write_to_path(trusted)
    token = TokenFile(tmp_path / "tokens.json").issue("sender", "transcriber")
    url = serve("--tls-cert", pem, "--tokens", tmp_path / "tokens.json").url
    send = "send", "-", "--url", url
    text = json.dumps(birth("b", "1870", "Ann Ross"))
    trusting = {"SSL_CERT_FILE": str(trusted)}
    assert "CERTIFICATE_VERIFY_FAILED" in snaps_rt(*send, stdin=text, SNAPS_RT_TOKEN=token).stderr
    assert "401" in snaps_rt(*send, stdin=text, **trusting).stderr
    assert "1 accepted" in snaps_rt(*send, stdin=text, SNAPS_RT_TOKEN=token, **trusting).stderr


def test_a_transcriber_can_neither_test_guesses_nor_forestall_an_erasure(holders):
    tain = holders["tain"]
    tain.submit(birth("tain/7", "1870", "Ann Ross", "Hugh Ross"))
    path = "/v1/certificates?source=tain&update=true&dry_run=true"
    [alteration] = tain.post(path, birth("7", "1870", "Ann Ross", "John Ross")).json["alterations"]
    assert alteration == {"id": "tain/7", "action": "changed"}
    [receipt] = tain.submit(retraction("tain/7", 2**63 - 1))
    assert receipt["status"] == "rejected"


def test_an_erasure_and_a_relink_from_the_shell_are_audited(tmp_path):
    lines = [birth("a", "1870", "Ann Ross"), birth("b", "1871", "Jo Orr")]
    lines.append(retraction("a", erase=True))
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    snaps_rt("ingest", tmp_path / "in.jsonl", "--data", tmp_path / "store")
    snaps_rt("relink", "--data", tmp_path / "store")
    entries = map(json.loads, (tmp_path / "store" / "audit.jsonl").read_text().splitlines())
    assert [(each["action"], each.get("ids") or []) for each in entries] == [
        ("erase", ["a"]),
        ("relink", []),
    ]
