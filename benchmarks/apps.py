"""Starting the two apps that are compared."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.driving import ROOT, serving


@contextmanager
def running(usual: bool, one_core: bool = False) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """The baseline runs in an empty folder, so with Streamlit's default settings. A logged traceback is an error."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        script = ROOT / ("benchmarks/usual_app.py" if usual else "app.py")
        command = [sys.executable, "-m", "streamlit", "run", str(script), "--browser.gatherUsageStats=false"]
        env = os.environ | {"PYTHONPATH": str(ROOT), "OPENBLAS_NUM_THREADS": "1"}
        if one_core:
            command = ["taskset", "--cpu-list", str(max(os.sched_getaffinity(0))), *command]
        with serving(folder / "log", command=command, cwd=folder, env=env) as server:
            yield server
        if "Traceback" in (log := (folder / "log").read_text()):
            raise RuntimeError(log)
