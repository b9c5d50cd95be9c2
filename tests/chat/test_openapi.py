"""The check against Discord's spec can fail."""

import json
from copy import deepcopy
from dataclasses import replace

import pytest
from simcord.types import HttpLogEntry

from tests.support.openapi import SPEC, Spec


def request(method, path, body=None, **query):
    return HttpLogEntry(method, path, query, body, None)


def test_routes_parameters_and_bodies_are_checked(tmp_path):
    body = {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Note"}}}}
    note = {"properties": {"id": {"type": "string", "format": "snowflake"}, "text": {"maxLength": 3}}}
    paths = {"/notes/{id}": {"put": {"requestBody": body}, "get": {"parameters": [{"name": "limit"}]}}}
    (tmp_path / "spec").write_text(json.dumps({"paths": paths, "components": {"schemas": {"Note": note}}}))
    spec = Spec(tmp_path / "spec")
    sound = [request("PUT", "/notes/1", {"id": 1, "text": "abc"}), request("GET", "/notes/1", limit=1)]
    assert spec.faults_in(sound) == []
    for unsound, said in (
        (request("PUT", "/notes/1", {"text": "abcd"}), "$.text: 'abcd' is too long"),
        (request("GET", "/notes/1", most=1), "no parameter most"),
        (request("GET", "/notes/1", {"id": 1}), "takes no body"),
        (request("POST", "/notes/1"), "no such route"),
    ):
        assert spec.faults_in([unsound]) == [f"{unsound.method} /notes/1: {said}"]


@pytest.mark.skipif(not SPEC, reason="DISCORD_OPENAPI is not set")
async def test_discords_own_spec_refuses_our_requests_once_they_are_spoilt(server):
    await server.player("Ada").say("solo")

    def spoilt(ending, spoil):
        sent = next(r for r in server.env.http_requests if r.path.endswith(ending) and r.json)
        body = deepcopy(sent.json)
        spoil(body)
        (fault,) = SPEC.faults_in([replace(sent, json=body)])
        return fault

    def media_channels(commands):
        (admin,) = (command for command in commands if command["name"] == "rail-admin")
        (channels,) = (option for option in admin["options"] if option["name"] == "channels")
        channels["options"][1]["channel_types"].append(16)

    def long_label(answer):
        answer["data"]["components"][0]["components"][0]["label"] = "x" * 81

    assert "channel_types" in spoilt("/commands", media_channels)
    assert "label" in spoilt("/callback", long_label)
    assert "nonce" in spoilt("/messages", lambda post: post.update(nonce="x" * 26))
