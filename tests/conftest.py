import os
from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

settings.register_profile("quick", max_examples=40, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")
threadpool_limits(1)

ROOT = Path(__file__).resolve().parent.parent


def unavailable(reason):
    """Skip for want of something outside the project. In CI everything must be there."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def samples():
    """The folder of course files, which belong to their authors and are not part of the project."""
    folder = ROOT.parent / "shared" / "samples"
    if not folder.is_dir():
        unavailable("the sample files are not in ../shared/samples")
    return folder
