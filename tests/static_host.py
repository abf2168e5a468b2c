"""The plainest of web hosts: files under a sub-path, with no compression and no special headers."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/games/teendo/"
#: Chromium's flags for a visit that reaches no other host.
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "/nothing")

    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A page that is closed hangs up."""


@contextmanager
def hosting(folder, files=Files):
    with Host(("127.0.0.1", 0), partial(files, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}{SUB_PATH}"
        finally:
            host.shutdown()
