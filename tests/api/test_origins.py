"""These send the headers that a browser would; every request goes to the test's own service."""

import pytest

from tests.api.running import refusal
from tests.builders import birth


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example:8080"},
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
    ],
    ids=str,
)
def test_a_page_on_another_origin_can_neither_read_nor_write(service, headers):
    assert service.request("GET", "/v1/stats", headers=headers).status == 403
    assert service.post("/v1/certificates", birth("forged", "1870", "A B"), headers).status == 403
    assert service.certificate("forged").status == 404


@pytest.mark.parametrize("host", ["localhost:9000", "127.0.0.1", "[::1]:8080"])
def test_the_services_own_origin_is_let_in(service, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    answer = service.request("GET", "/v1/stats", headers=headers)
    assert answer.status == 200
    assert answer.headers["Cache-Control"] == "no-store"


def test_a_link_from_another_site_can_be_followed(service):
    headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert service.request("GET", "/", headers=headers).status == 200


def test_it_will_not_listen_beyond_this_machine(tmp_path):
    assert "loopback" in refusal("serve", "--data", tmp_path, "--host", "0.0.0.0", "--port", 0)
