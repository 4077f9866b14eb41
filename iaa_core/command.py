"""The `iaa-playground` command."""

import runpy
import sys

from iaa_core.data.location import APP_FOLDER


def main() -> None:
    """Run the app, passing any flags on to `streamlit run`."""
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *sys.argv[1:]]
    runpy.run_module("streamlit", run_name="__main__")
