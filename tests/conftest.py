import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
# Idle threads of NumPy, SciPy and scikit-learn spin on the other worker's core. Each reads this when it is imported.
os.environ["OMP_NUM_THREADS"] = "1"

ROOT = Path(__file__).resolve().parent.parent


def unavailable(reason):
    """Skip for want of something outside the project. In CI everything must be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def _shared(name):
    folder = ROOT.parent / "shared" / name
    if not folder.is_dir():
        pytest.skip(f"there is no folder ../shared/{name}")
    return folder


@pytest.fixture(scope="session")
def samples():
    """The folder of course files, which belong to their authors and are not part of the project."""
    return _shared("samples")


@pytest.fixture(scope="session")
def faults():
    """The folder of small files that are easy to misread."""
    return _shared("faults")


@pytest.fixture(scope="session")
def lab_files():
    """The folder of larger public tables: Adult and the SMS Spam Collection."""
    return _shared("lab-files")


@pytest.fixture(scope="session")
def exercises():
    """The folder of course exercises with exact values."""
    return _shared("exercises")


def pytest_addoption(parser):
    parser.addoption("--firefox", action="store_true", help="run the browser tests in Firefox: make test-firefox")
