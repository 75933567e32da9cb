"""A language model's server on loopback, whose replies a test scripts."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Url(str):
    """The server's address, with what it was sent: a body, path and set of headers for each POST."""

    requests: list[dict]
    paths: list[str]
    headers: list[dict]


def completion(content, finish_reason="stop", **message):
    text = content if isinstance(content, str | None) else json.dumps(content, ensure_ascii=False)
    choice = {"index": 0, "message": {"role": "assistant", "content": text, **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
    return {"id": "1", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice], "usage": usage}


@contextmanager
def scripted(reply, pages=None):
    """`reply(body)` gives the model's content (a dict or text), or `(status, body)`, or `(status, body, headers)`.

    `pages` maps a path to the JSON that a GET finds there.
    """

    class Handler(BaseHTTPRequestHandler):
        def send(self, status, body, headers=None):
            is_json = not isinstance(body, str)
            data = (json.dumps(body) if is_json else body).encode()
            self.send_response(status)
            for name, value in {
                "Content-Type": "application/json" if is_json else "text/html",
                **(headers or {}),
            }.items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

        def do_GET(self):
            self.send(*((200, pages[self.path]) if self.path in (pages or {}) else (404, "404 page not found")))

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            url.requests.append(body)
            url.paths.append(self.path)
            url.headers.append({name.lower(): value for name, value in self.headers.items()})
            given = reply(body)
            self.send(*(given if isinstance(given, tuple) else (200, completion(given))))

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        url = Url(f"http://127.0.0.1:{server.server_port}/v1")
        url.requests, url.paths, url.headers = [], [], []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield url
        finally:
            server.shutdown()
