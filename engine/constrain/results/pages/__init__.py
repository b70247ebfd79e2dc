"""Pages for a browser. Each is one file that loads nothing, and can run no script but its own."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined)


def render(template: str, script: str | None = None, **values: Any) -> str:
    code = files(__name__).joinpath(script).read_text("utf-8") if script else ""
    allowed = f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src {allowed}"
    return _TEMPLATES.get_template(template).render(policy=policy, script=code, **values)
