"""The OpenAPI 3.1 document, made from the endpoints and the types that they use."""

import inspect
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any, Final

import msgspec

from snaps_rt_api.access.tokens import RIGHTS
from snaps_rt_api.endpoints import PATH_PARAMETER, Endpoint
from snaps_rt_api.problems import PROBLEM_JSON, Problem

Json = dict[str, Any]

_TEXT: Final = {"type": "string"}


def document(endpoints: Sequence[Endpoint]) -> Json:
    types: list[Any] = [Problem]
    for endpoint in endpoints:
        types += filter(None, (endpoint.answer, endpoint.query, *endpoint.body.values()))
    made, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(types, made, strict=True))
    paths: Json = {}
    for endpoint in endpoints:
        operations = paths.setdefault(endpoint.plain_path, {})
        operations[endpoint.method.lower()] = _operation(endpoint, schemas, components)
    return {
        "openapi": "3.1.0",
        "info": {"title": "snaps-rt", "version": version("snaps-rt")},
        "paths": paths,
        "components": {
            "schemas": components,
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(endpoint: Endpoint, schemas: dict[Any, Json], components: Json) -> Json:
    content = {media_type: {"schema": _TEXT} for media_type in endpoint.other_answers}
    if endpoint.answer:
        content = {"application/json": {"schema": schemas[endpoint.answer]}, **content}
    summary, _, description = (inspect.getdoc(endpoint.handler) or "").partition("\n\n")
    problem = {PROBLEM_JSON: {"schema": schemas[Problem]}}
    operation: Json = {
        "operationId": endpoint.handler.__name__,
        "summary": summary,
        "description": description,
        "parameters": _parameters(endpoint, components),
        "responses": {
            "200": {"description": "Done", "content": content},
            "4XX": {"description": "Refused", "content": problem},
            "503": {"description": "Try again; see Retry-After", "content": problem},
        },
    }
    if endpoint.right:
        roles = ", ".join(role for role, rights in RIGHTS.items() if endpoint.right in rights)
        operation["description"] = f"{description}\n\nRoles: {roles}.".strip()
        operation["security"] = [{"token": []}, {}]  # a service with no tokens needs none
    if endpoint.body:
        bodies = {media: {"schema": schemas[shape]} for media, shape in endpoint.body.items()}
        operation["requestBody"] = {"required": True, "content": bodies}
    return operation


def _parameters(endpoint: Endpoint, components: Json) -> list[Json]:
    """A path parameter with a pattern is any text, and one without is a person's id."""
    parameters = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": _TEXT if pattern else {"type": "integer", "minimum": 1},
        }
        for name, pattern in PATH_PARAMETER.findall(endpoint.path)
    ]
    if endpoint.query:
        query = components[endpoint.query.__name__]
        parameters += [
            {"name": name, "in": "query", "required": name in query["required"], "schema": schema}
            for name, schema in map(_never_null, query["properties"].items())
        ]
    return parameters


def _never_null(parameter: tuple[str, Json]) -> tuple[str, Json]:
    """A query string has no null: the parameter is just left out."""
    name, schema = parameter
    return name, schema["anyOf"][0] if "anyOf" in schema else schema
