"""Running notebooks in a real Jupyter kernel. One kernel runs many, because it takes seconds to start."""

import json
from contextlib import contextmanager

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

_START = """
import os, sys, warnings
import matplotlib.pyplot
sys.fresh = list(warnings.filters), matplotlib.pyplot.show
"""
_AFRESH = """
import os, sys, warnings
import matplotlib.pyplot as plt
os.chdir({folder!r})
warnings.resetwarnings()
warnings.filters[:], plt.show = sys.fresh
plt.rcParams["text.parse_math"] = True
if not {draw}:
    plt.show = lambda: plt.close("all")
%reset -f
"""


class Kernel:
    def __init__(self, client):
        self.client = client

    def outputs(self, source):
        """What a cell of this code shows. An error is raised."""
        cell = nbformat.v4.new_code_cell(source)
        self.client.nb = nbformat.v4.new_notebook(cells=[cell])
        return self.client.execute_cell(cell, 0).outputs

    def run(self, text, folder, draw=True):
        """The outputs of all the cells, which start with no variables. It takes much longer to `draw` the plots."""
        notebook = nbformat.reads(text, 4)
        nbformat.validate(notebook)
        self.outputs(_AFRESH.format(folder=str(folder), draw=draw))
        return [output for cell in notebook.cells if cell.cell_type == "code" for output in self.outputs(cell.source)]

    def value(self, expression):
        """The value of some code, as far as JSON can hold it."""
        (output,) = self.outputs(f"print(__import__('json').dumps({expression}), end='')")
        return json.loads(output.text)


@contextmanager
def started(python):
    manager = AsyncKernelManager()
    manager.kernel_spec.argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    manager.kernel_spec.env = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}  # Streamlit sets another
    client = NotebookClient(nbformat.v4.new_notebook(), manager, timeout=600, store_widget_state=False)
    with client.setup_kernel(cleanup_kc=True):
        kernel = Kernel(client)
        kernel.outputs(_START)
        yield kernel


def warnings_of(outputs):
    return "".join(output.text for output in outputs if output.get("name") == "stderr")


def printed(outputs):
    return "".join(output.text for output in outputs if output.get("name") == "stdout")


def shown(outputs, kind):
    """The outputs of one MIME type."""
    return [output.data[kind] for output in outputs if kind in output.get("data", {})]
