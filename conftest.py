import os
import tempfile

from nbval.kernel import RunningKernel

# nbval turns IPython's history off. Worksheets' checks read it, and so does IPython, to find a closing ";".
history_folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["IPYTHONDIR"] = history_folder.name


def execute_with_history(kernel, cell_input, allow_stdin=None):
    return kernel.kc.execute(cell_input, allow_stdin=allow_stdin, stop_on_error=False)


RunningKernel.execute_cell_input = execute_with_history
