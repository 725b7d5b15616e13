import json
import subprocess
import sys
from pathlib import Path

import jsonschema_rs

from tests.api.running import population

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_schema_conformance"
)


def test_schemathesis_finds_every_answer_as_the_document_describes_it(serve, tmp_path):
    service = serve()
    service.submit_lines(population(60))
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{service.url}/openapi.json"]
    options = ["--checks", CHECKS, "--phases", "fuzzing", "--max-examples", "15", "--seed", "1"]
    options += ["--suppress-health-check", "all", "--generation-database", "none"]
    run = subprocess.run([*command, *options], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
    assert f"Tested: {len(service.get('/').json['routes']) - 1}" in run.stdout  # all but its own
    assert service.log == ""


def test_real_answers_and_certificates_fit_their_schemas(serve):
    service, certificates = serve(), population(200)
    service.submit_lines(certificates)
    document, person = service.get("/openapi.json").json, service.stats["largest_person"]
    found = service.get(f"/v1/people/{person}").json
    names = {"forename": found["forename"], "surname": found["surname"]}
    for route in (
        "/v1/people/{id}",
        "/v1/people/{id}/pedigree",
        "/v1/people/{id}/why",
        "/v1/search",
    ):
        answer = service.get(route.format(id=person), **(names if "search" in route else {}))
        content = document["paths"][route]["get"]["responses"]["200"]["content"]
        schema = content["application/json"]["schema"] | {"components": document["components"]}
        jsonschema_rs.validate(schema, answer.json)
    validator = jsonschema_rs.validator_for(service.get("/certificate.schema.json").json)
    assert all(validator.is_valid(json.loads(text)) for text in certificates)
    assert not validator.is_valid({"id": "x", "kind": "birth", "people": {"baby": {}}})
