import pytest


@pytest.fixture
def quiet_project(project):
    """With no model and no packs, only the test's own decisions speak."""
    project.config("model: off\npacks: []\n")
    return project
