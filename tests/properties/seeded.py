"""The same examples on every run. `GUARD_TEST_EFFORT=20` tries twenty times as many."""

import os

from hypothesis import HealthCheck, settings


def seeded(examples):
    return settings(
        max_examples=examples * int(os.environ.get("GUARD_TEST_EFFORT", "1")),
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
