"""As much of the Hugging Face Hub as downloading a model needs, on loopback."""

import json
import re
from hashlib import sha1
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

_ROUTE = re.compile(r"(?:/api/models)?/([^/]+/[^/]+)(?:/(revision|tree|resolve)/([^/]+)/?(.*))?")


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests, self.heads, self.commits = [], {}, {}

    def push(self, name, folder, commit=None, **more):
        """Returns the commit."""
        paths = (path for path in folder.rglob("*") if path.is_file())
        commit = self.heads[name] = commit or sha1(str(len(self.commits)).encode()).hexdigest()
        self.commits[commit] = {
            path.relative_to(folder).as_posix(): path.read_bytes() for path in paths
        } | more
        return commit


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        route = _ROUTE.fullmatch(unquote(urlsplit(self.path).path))
        if not route or route[1] not in self.server.heads:
            return self._reply(404, b"", {"X-Error-Code": "RepoNotFound"})
        name, kind, revision, file = route.groups()
        commit = self.server.heads[name] if revision in (None, "main") else revision
        if (files := self.server.commits.get(commit)) is None:
            return self._reply(404, b"", {"X-Error-Code": "RevisionNotFound"})
        if kind == "resolve":
            if file not in files:
                return self._reply(404, b"", {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": commit})
            return self._reply(
                200, files[file], {"X-Repo-Commit": commit, "ETag": sha1(files[file]).hexdigest()}
            )
        tree = [
            {"type": "file", "path": path, "size": len(data), "oid": sha1(data).hexdigest()}
            for path, data in files.items()
        ]
        model = {"id": name, "sha": commit, "siblings": [{"rfilename": path} for path in files]}
        return self._reply(200, json.dumps(tree if kind == "tree" else model).encode(), {})

    def do_HEAD(self):
        self.do_GET()

    def _reply(self, status, body, headers):
        self.send_response(status)
        for header in {**headers, "Content-Length": len(body)}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body if self.command == "GET" else b"")

    def log_message(self, *_):
        pass
