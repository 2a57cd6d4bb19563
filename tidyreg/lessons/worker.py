"""A child process that answers requests one at a time, under a time limit.

A request is a line of JSON on the child's standard input. The child prints what it likes, and ends
its answer with a line of JSON after a token that nothing else knows. Its first answer, unasked,
says that it is ready.
"""

import contextlib
import io
import json
import os
import queue
import secrets
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Self

from tidyreg.errors import ArgumentError, LessonError

TIME_LIMIT = 60.0
"""Seconds that one request may take, unless the caller says otherwise."""

OUTPUT_LIMIT = 2_000_000
"""Bytes that one request may print."""

_START_LIMIT = 120.0
_TOKEN_VARIABLE = "TIDYREG_TOKEN"


@dataclass(frozen=True)
class Reply:
    """The child's `answer` and what it `printed`. With no answer, `failure` says why."""

    printed: str
    answer: Any = None
    failure: str | None = None
    timed_out: bool = False


class Worker:
    """A child process in `folder`, ended with all that it started when the `with` block ends.

    After a crash or a time-out, the next request starts a new process, which first repeats the
    requests that were answered, so that it has the state that they left.
    """

    def __init__(
        self,
        name: str,
        command: list[str],
        folder: Path,
        environment: Mapping[str, str],
        time_limit: float = TIME_LIMIT,
    ) -> None:
        self.name, self.command, self.folder = name, command, folder
        self.environment, self.time_limit = environment, time_limit
        self.greeting: Any = None
        self._answered: list[Any] = []
        self._child: _Child | None = None
        self._closed = False
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
        self._stop()

    def ask(self, request: Any) -> Reply:
        """Send anything that JSON can hold, and wait for the reply."""
        reply = (self._child or self.start()).ask(request, self.time_limit)
        if reply.failure:
            self._stop()
        else:
            self._answered.append(request)
        return reply

    def start(self) -> "_Child":
        """Start the process now. Otherwise the first request does."""
        with self._lock:
            if self._closed:
                raise LessonError(f"{self.name} has been stopped.")
            child = self._child = _Child(self)
        ready = child.wait(_START_LIMIT)
        if ready.failure:
            self._stop()
            raise LessonError(f"Could not start {self.command[0]}. {ready.failure}")
        self.greeting = ready.answer
        for index, request in enumerate(self._answered):
            if child.ask(request, self.time_limit).failure:
                del self._answered[index]
                self._stop()
                return self.start()
        return child

    def _stop(self) -> None:
        with self._lock:
            child, self._child = self._child, None
        if child:
            child.kill()


class _Child:
    def __init__(self, worker: Worker) -> None:
        self._name, self._token = worker.name, secrets.token_hex(16)
        self._printed = bytearray()
        self._replies: queue.SimpleQueue[Reply] = queue.SimpleQueue()
        # A killed process cannot clear up, so its temporary files go where we can.
        self._scratch = tempfile.TemporaryDirectory(prefix="tidyreg-", ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name, "stderr")
        ours = {_TOKEN_VARIABLE: self._token, "TMPDIR": self._scratch.name}
        try:
            with self._log.open("wb") as log:
                self._process = subprocess.Popen(
                    worker.command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=log,
                    cwd=worker.folder,
                    env={**os.environ, **worker.environment, **ours},
                    start_new_session=True,
                )
        except OSError as error:
            self._scratch.cleanup()
            raise LessonError(f"Could not start {worker.command[0]}: {error}") from error
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def ask(self, request: Any, time_limit: float) -> Reply:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # if the process has died, the listener says so
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()
        return self.wait(time_limit)

    def wait(self, time_limit: float) -> Reply:
        try:
            return self._replies.get(timeout=min(time_limit, threading.TIMEOUT_MAX))
        except queue.Empty:
            failure = f"{self._name} was stopped at the time limit of {time_limit:g} s."
            return Reply(self._take_printed(), failure=failure, timed_out=True)

    def kill(self) -> None:
        if self._process.returncode is None:
            self._kill_group()
        self._watcher.join()
        assert self._process.stdin
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._scratch.cleanup()

    def _kill_group(self) -> None:
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
            subprocess.run(command, capture_output=True)
        else:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def _watch(self) -> None:
        """What the process started must end with it, or would hold its output open."""
        self._process.wait()
        self._kill_group()

    def _listen(self, stream: IO[bytes]) -> None:
        token = self._token.encode()
        with stream:
            while line := stream.readline(OUTPUT_LIMIT + 1):
                if line.rstrip() == token:
                    self._printed[:] = self._printed.removesuffix(b"\n").removesuffix(b"\r")
                    if not (answer := stream.readline()).endswith(b"\n"):
                        break
                    self._replies.put(Reply(self._take_printed(), json.loads(answer)))
                    continue
                self._printed += line
                if len(self._printed) > OUTPUT_LIMIT:
                    del self._printed[2000:]
                    failure = f"{self._name} was stopped after printing {OUTPUT_LIMIT:,} bytes."
                    self._replies.put(Reply(self._take_printed(), failure=failure, timed_out=True))
                    return
        failure = f"{self._name} ended with exit status {self._process.wait()}."
        with contextlib.suppress(OSError), self._log.open("rb") as log:
            log.seek(max(0, self._log.stat().st_size - 1000))
            failure += "\n" + log.read().decode(errors="replace")
        self._replies.put(Reply(self._take_printed(), failure=failure.strip()))

    def _take_printed(self) -> str:
        printed, self._printed = self._printed, bytearray()
        return printed.decode(errors="replace").replace("\r\n", "\n")


def check_time_limit(seconds: float) -> None:
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise ArgumentError(f"The time limit must be seconds above 0; not {seconds!r}.")


def python_worker(module: str, folder: Path, time_limit: float = TIME_LIMIT) -> Worker:
    """A fresh Python that runs `main()` in a module of ours, which calls `serve`."""
    environment = {
        "MPLBACKEND": "module://tidyreg.lessons.figures",
        "PYTHONIOENCODING": "utf-8:backslashreplace",
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
    }
    # -P, so that a file in the lesson's folder cannot stand in for a module that we import.
    command = [sys.executable, "-P", "-u", "-c", f"import {module} as m; m.main()"]
    return Worker("Python", command, folder, environment, time_limit)


def serve(handle: Callable[[Any], Any]) -> None:
    """In the child: answer each request with `handle(request)`, until the parent hangs up."""
    token = os.environ.pop(_TOKEN_VARIABLE)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), 0)
    sys.stdin = io.StringIO()
    sys.path.insert(0, os.getcwd())

    def send(answer: Any) -> None:
        replies.write(f"\n{token}\n{json.dumps(answer)}\n".encode())
        replies.flush()

    send(sys.version.split()[0])
    for line in requests:
        send(handle(json.loads(line)))
