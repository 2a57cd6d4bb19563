"""Downloads, from a server on this computer."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.recorded import DATA
from tidyreg import load, read_csv, readRDS
from tidyreg.errors import FileError, LimitError
from tidyreg.io import read_data


class Handler(SimpleHTTPRequestHandler):
    def __init__(self, *arguments):
        super().__init__(*arguments, directory=DATA)

    def do_GET(self):
        match self.path:
            case "/silent":
                self.rfile.read()  # Until the client hangs up.
            case "/moved%20caf%C3%A9":
                self.answer(302, {"Location": "/csv/clean.csv"})
            case "/cut":
                self.answer(200, {"Content-Length": 100}, b"x,y\n1,2\n")
            case "/vast":
                self.answer(200, {"Content-Length": 2**40})
            case "/unsized":
                self.answer(200, {}, b"1\n" * 1000)
            case _:
                super().do_GET()

    def answer(self, status, headers, body=b""):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def site():
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server,
        pytest.MonkeyPatch.context() as m,
    ):
        m.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    ("read", "name"),
    [
        (lambda file: load(file)["d"], "r-files/tibble.rda"),
        (lambda file: load(file, engine="pyreadr")["d"], "r-files/tibble.rda"),
        (readRDS, "r-files/format_rds_v3.rds"),
        (read_csv, "csv/tab_utf16.csv"),
    ],
)
def test_url_gives_what_the_path_gives(read, name, site):
    assert read(f"{site}/{name}").equals(read(DATA / name))


def test_redirect_query_and_unquoted_characters(site):
    assert read_data(f"{site}/moved café").shape == (9, 3)
    assert read_data(f"{site}/r-files/tibble.rda?raw=true").shape == (3, 2)
    assert read_data(f"{site}/r-files/workspace_two.rda?raw=true:z").columns == ["y"]


@pytest.mark.parametrize("read", [load, read_csv])
@pytest.mark.parametrize(
    ("name", "arguments", "error", "words"),
    [
        ("absent.rda", {}, FileError, "404"),
        ("silent", {"timeout": 0.05}, FileError, "timed out"),
        ("cut", {}, FileError, "closed before the end"),
        ("csv/", {}, FileError, "web page"),
        ("vast", {}, LimitError, "limit"),
        ("unsized", {"max_bytes": 1000}, LimitError, "limit"),
    ],
)
def test_failure_names_the_url(read, name, arguments, error, words, site):
    with pytest.raises(error, match=f"{site}/{name}.*{words}"):
        read(f"{site}/{name}", **arguments)
