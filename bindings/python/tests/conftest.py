from pathlib import Path

import pytest

from thymos import Definition


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture(scope="session")
def sentry(root):
    return Definition.load(root / "tests/hosts/sentry.agent")
