"""A project that needs no model, with its page served."""

import pytest

from tests.web.serving import served
from tests.web.visitor import Visitor


@pytest.fixture
def guard(project):
    project.config("model: off\nretry_delay: 0s\n")
    return project.open(
        "{id: no-vault, title: The vault is closed, reason: It leaked., forbid: {path: vault/}}",
        "{id: releases, title: Ask before a release, outcome: ask, forbid: {command: make release}}",
        "{id: slow-down, title: Deploy with care, outcome: pause, forbid: {command: make deploy}}",
        "{id: no-banner, title: No banners, outcome: flag, forbid: {contains: banner}}",
        "{id: go-easy, title: Go easy, limit: {action: email.send, max: 1, per: 24h, by: recipient}}",
    )


@pytest.fixture
def server(guard):
    with served(guard) as running:
        yield running


@pytest.fixture
def visitor(server):
    return Visitor(server)
