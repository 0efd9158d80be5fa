"""Run notebooks side by side and judge their answers here, keeping each result as soon as it is known."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from ..errors import InputError
from ..files.writing import digest, write_json
from ..language import LANGUAGES, current_language, in_language, tr
from ..questions.judge import Key, Result, judge
from ..runner.answers import SECONDS, Findings, read_notebook, run_notebook
from ..runner.processes import worker_beside
from .assignments import Assignment
from .doubts import doubts

if TYPE_CHECKING:
    from .sandbox import Sandbox

FORMAT = 3  # part of each result's name, so that what an older runner stored is marked again
MAX_WRITTEN_CHARACTERS = 10_000
MAX_UNPLACED = 30
# Nothing else is loaded ahead, since the names come from students' notebooks and the loading is not isolated.
_PRELOADABLE = (
    *("matplotlib.pyplot", "pandas", "scipy.stats", "sklearn.calibration", "sklearn.ensemble"),
    *("sklearn.linear_model", "sklearn.metrics", "sklearn.model_selection"),
)


@dataclass(frozen=True)
class Settings:
    isolated: bool = True
    seconds: int = SECONDS
    jobs: int = min(os.cpu_count() or 1, 8)


@dataclass(frozen=True)
class Job:
    notebook: Path  # named by the hash of its bytes
    student: str
    language: str
    edition: str = ""  # as the notebook's metadata gives it


@dataclass(frozen=True)
class Remarks:
    """What the teacher should see besides the marks."""

    unplaced: list[str] = field(default_factory=list)  # text that the student added, and that fits no question
    doubts: list[str] = field(default_factory=list)  # sentences, where the notebook can be read two ways


class Marker:
    def __init__(self, assignment: Assignment, settings: Settings, store: Path) -> None:
        self._assignment, self._settings, self._store = assignment, settings, store
        self._conditions = digest(FORMAT, assignment.version, settings.seconds, settings.isolated)
        self.failures: dict[Job, str] = {}  # why a run is unfinished; not stored, so the next one tries again

    def results(self, job: Job) -> list[Result] | None:
        stored = self._stored(job)
        return [Result(**result) for result in stored["results"]] if stored else None

    def remarks(self, job: Job) -> Remarks:
        stored = self._stored(job)
        return Remarks(stored["unplaced"], stored["doubts"][current_language()]) if stored else Remarks()

    def _stored(self, job: Job) -> Any:
        with suppress(FileNotFoundError, ValueError):  # a power cut can leave an empty file
            return json.loads(self._path(job).read_bytes())
        return None

    def mark(self, jobs: Iterable[Job], private: Iterable[Path]) -> int:
        """Mark whatever has no result yet, and say how many that was."""
        waiting = [job for job in dict.fromkeys(jobs) if self.results(job) is None]
        if not waiting:
            return 0
        with ExitStack() as stack:
            pool = ThreadPoolExecutor(self._settings.jobs)
            stack.callback(pool.shutdown, cancel_futures=True)  # after the sandbox has closed, so it need not wait
            sandbox = None
            if self._settings.isolated:
                from .sandbox import Sandbox

                libraries = _libraries(waiting[:: len(waiting) // 20 + 1])
                sandbox = stack.enter_context(Sandbox(private, libraries, self._assignment.data_files))
            finished = self._finished(pool, sandbox, iter(waiting))
            for job, run in tqdm(finished, tr("Grading", "批改"), len(waiting), disable=None, unit=""):
                try:
                    record = self._record(job, run.result())
                except Exception as error:  # a worker can send anything, and no one notebook may stop the class
                    reason = str(error) if isinstance(error, InputError) else repr(error)
                    self.failures[job] = reason[:300]
                else:
                    write_json(self._path(job), record)
        return len(waiting)

    def _finished(
        self, pool: ThreadPoolExecutor, sandbox: "Sandbox | None", jobs: Iterator[Job]
    ) -> Iterator[tuple[Job, Future[Any]]]:
        running: dict[Future[Any], Job] = {}
        while True:
            for job in islice(jobs, 2 * self._settings.jobs - len(running)):
                running[pool.submit(self._run, job, sandbox)] = job
            if not running:
                return
            for run in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:  # Windows: wake for Ctrl-C
                yield running.pop(run), run

    def _run(self, job: Job, sandbox: "Sandbox | None") -> Findings:
        with suppress(Exception):  # a busy machine's passing failure should not become the teacher's job
            return self._run_once(job, sandbox)
        return self._run_once(job, sandbox)

    def _run_once(self, job: Job, sandbox: "Sandbox | None") -> Findings:
        requests = {name: key.request() for name, key in self._keys(job).items()}
        start = sandbox.worker if sandbox else partial(worker_beside, self._assignment.data_files)
        return run_notebook(read_notebook(job.notebook), requests, start, self._settings.seconds)

    def _record(self, job: Job, findings: Findings) -> dict[str, Any]:
        keys = self._keys(job)
        with in_language(job.language):
            results = [judge(key, findings.answers[name]) for name, key in keys.items()]
        sentences = {}
        for language in LANGUAGES:
            with in_language(language):
                sentences[language] = doubts(keys, findings)
        return {
            # A failing example shows an expected result, so only a written answer's text is kept.
            "results": [
                asdict(r) | {"example": _shortened(r.example) if r.status == "written" else ""} for r in results
            ],
            "unplaced": list(map(_shortened, findings.layout.unplaced()[:MAX_UNPLACED])),
            "doubts": sentences,
        }

    def _keys(self, job: Job) -> dict[str, Key]:
        return self._assignment.keys(job.student, job.edition)

    def _path(self, job: Job) -> Path:
        seed = self._assignment.seed(job.student)
        return self._store / f"{digest(self._conditions, job.notebook.name, seed, job.language)[:32]}.json"


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_WRITTEN_CHARACTERS else text[:MAX_WRITTEN_CHARACTERS] + " […]"


def _libraries(sample: list[Job]) -> list[str]:
    """The slow imports that these notebooks make."""
    code = "\n".join(c.source for job in sample for c in read_notebook(job.notebook).cells if c.cell_type == "code")
    return [module for module in _PRELOADABLE if re.search(module.replace(".", r"(\.| import )"), code)]
