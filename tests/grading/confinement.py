"""A program that reports what code in the sandbox can reach. It looks only at what its test has set up."""

import json
import sys
from pathlib import Path

from course_lib.grading.sandbox import Sandbox
from course_lib.runner.answers import run_notebook
from course_lib.runner.notebook_file import Cell, Notebook

HELPERS = """
import os, socket, time
import course_lib

def works(action):
    try:
        action()
        return True
    except (OSError, MemoryError):
        return False

def count(action, most):
    return next((done for done in range(most) if not works(lambda: action(done))), most)

def sleeper(megabytes=0):
    if os.fork() == 0:
        held = b"x" * (megabytes * 2**20)
        time.sleep(30)
        os._exit(0)

def fill(path):
    with open(path, "wb") as file:
        file.write(bytes(2**20))

package = course_lib.__path__[0]
"""


def evaluate(sandbox, expressions):
    cells = [HELPERS, *(f"{name} = {expression}" for name, expression in expressions.items())]
    notebook = Notebook([Cell("code", source) for source in cells])
    requests = {name: {"names": [name]} for name in expressions}
    answers = run_notebook(notebook, requests, sandbox.worker, seconds=30).answers
    return {name: answer.get("values", {}).get(name) for name, answer in answers.items()}


def main(folder, port):
    first = {
        "reads_library": "works(lambda: open(package + '/language.py').read())",
        "writes_library": "works(lambda: open(package + '/new.py', 'w'))",
        "reads_solutions": "works(lambda: open(package + '/_content/solutions/01.md').read())",
        "reads_private_among_libraries": "works(lambda: open(package + '/grades/grades.csv').read())",
        "reads_secret": f"works(lambda: open({folder + '/secret.txt'!r}).read())",
        "sees_variable": "'TEACHERS_TOKEN' in os.environ",
        "connects": f"works(lambda: socket.create_connection(('127.0.0.1', {port}), 2))",
        "writes_elsewhere": "any(works(lambda: fill(place)) for place in ('/a', '/dev/a', package + '/_content/a'))",
        "allocates_3_gib": "works(lambda: bytearray(3 * 2**30))",
        "megabytes_written": "count(lambda n: fill(f'file{n}'), 200)",
        "processes": "count(lambda n: sleeper(), 100)",
    }
    second = {
        "files_left_by_another": "[name for name in os.listdir() if name.startswith('file')]",
        "fits_a_model": "__import__('sklearn.cluster').cluster.KMeans(2).fit([[0], [1], [5]]).n_iter_ > 0",
        "holds_3_gib_in_parts": "[*(sleeper(750) for _ in range(4)), time.sleep(20), True][-1]",
    }
    with Sandbox([Path(folder, "site", "course_lib", "grades")], ["sklearn.cluster"]) as sandbox:
        print(json.dumps(evaluate(sandbox, first) | evaluate(sandbox, second)))


if __name__ == "__main__":
    main(*sys.argv[1:])
