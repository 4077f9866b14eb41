import platform
import subprocess
import sys

import pytest

from tests.conftest import ROOT

_HEAPS = """
import ctypes, threading
import app
threading.Thread(target=bytearray, args=[10_000]).start()
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc has a heap for each thread")
def test_the_app_has_one_heap():
    done = subprocess.run([sys.executable, "-c", _HEAPS], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stderr.count("Arena ") == 1
