"""Checks requests against Discord's OpenAPI description, when DISCORD_OPENAPI names a copy of it.

It is specs/openapi.json in https://github.com/discord/discord-api-spec.
"""

import json
import os
import re
from functools import cache, cached_property
from pathlib import Path

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

_USUAL = Draft202012Validator.VALIDATORS


def _type(validator, types, value, schema):
    """Discord reads an id from a number or a string, and discord.py sends both."""
    if schema.get("format") == "snowflake" and type(value) is int:
        return
    yield from _USUAL["type"](validator, types, value, schema)


def _permissions_as_numbers(fields):
    """Discord's manual asks for them as strings, and its spec as numbers."""
    sets = fields.keys() & {"allow", "deny", "permissions", "default_member_permissions"}
    return fields | {name: int(fields[name]) for name in sets if isinstance(fields[name], str)}


def _any_of(validator, choices, value, schema):
    """As usual, but a fault names the field that is wrong and not the whole union."""
    faults = []
    for choice in choices:
        if not (found := list(validator.descend(value, choice))):
            return
        faults.append(found)
    yield from min(faults, key=lambda found: (any(map(_wrong_kind, found)), len(found)))


def _wrong_kind(fault: ValidationError):
    return list(fault.relative_path) == ["type"] or (not fault.relative_path and fault.validator == "type")


# The spec's unions overlap, so that a sound value may match several choices.
_Validator = validators.extend(Draft202012Validator, {"type": _type, "oneOf": _any_of, "anyOf": _any_of})


class Spec:
    def __init__(self, path):
        self._path = Path(path).resolve()  # Now, since tests change the working directory.
        self._fault = cache(self._fault)

    @cached_property
    def _document(self):
        return json.loads(self._path.read_bytes())

    @cached_property
    def _routes(self):
        """Those with the fewest blanks first, so that @original is not taken for an id."""
        paths = sorted(self._document["paths"].items(), key=lambda route: route[0].count("{"))
        return [(re.compile(re.sub(r"{\w+}", "[^/]+", path)), methods) for path, methods in paths]

    def faults_in(self, requests):
        found = (self._fault(r.method, r.path, json.dumps(r.params), json.dumps(r.json)) for r in requests)
        return sorted(set(filter(None, found)))

    def _fault(self, method, path, query, body):
        operations = (methods.get(method.lower()) for route, methods in self._routes if route.fullmatch(path))
        if not (operation := next(filter(None, operations), None)):
            return f"{method} {path}: no such route"
        known = {parameter["name"] for parameter in operation.get("parameters", ())}
        if unknown := json.loads(query).keys() - known:
            return f"{method} {path}: no parameter {', '.join(sorted(unknown))}"
        takes, body = operation.get("requestBody"), json.loads(body, object_hook=_permissions_as_numbers)
        if not takes:
            return body and f"{method} {path}: takes no body"
        schema = takes["content"]["application/json"]["schema"] | {"components": self._document["components"]}
        fault = best_match(_Validator(schema).iter_errors(body))
        return fault and f"{method} {path}: {fault.json_path}: {fault.message[:200]}"


SPEC = Spec(os.environ["DISCORD_OPENAPI"]) if os.environ.get("DISCORD_OPENAPI") else None
