"""A loopback stand-in for the API server's TokenReview route."""

import json
import secrets
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from doublure.serving.api_server import ApiServer


class TokenReviews:
    def __init__(self, server):
        self.server = server
        self.statuses = {}
        self.calls = 0
        self.down = False

    def issue(self, namespace, account, audience):
        token = secrets.token_hex(16)
        user = {
            "username": f"system:serviceaccount:{namespace}:{account}",
            "extra": {"authentication.kubernetes.io/pod-name": [account]},
        }
        self.statuses[token] = {"authenticated": True, "user": user, "audiences": [audience]}
        return token


@contextmanager
def token_reviews(folder):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            spec = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["spec"]
            reviews.calls += 1
            allowed = self.headers["Authorization"] == f"Bearer {own_token.read_text()}"
            body = json.dumps({"status": reviews.statuses.get(spec["token"], {"error": "invalid token"})}).encode()
            self.send_response(500 if reviews.down else 201 if allowed else 401)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    own_token = folder / "reviewer-token"
    own_token.write_text(secrets.token_hex(16))
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        reviews = TokenReviews(ApiServer(f"http://127.0.0.1:{http.server_port}", own_token))
        threading.Thread(target=http.serve_forever, args=(0.02,), daemon=True).start()
        yield reviews
        http.shutdown()
