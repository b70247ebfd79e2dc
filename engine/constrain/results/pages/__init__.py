"""Pages for a browser. Each is one file, which can reach only its server and run only its own script."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined)


def render(template: str, *scripts: str, is_served: bool = False, **values: Any) -> str:
    code = "\n".join(files(__name__).joinpath(script).read_text("utf-8") for script in scripts)
    allowed = f"'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'"
    policy = f"default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src {allowed}"
    if is_served:
        policy += "; connect-src 'self'"
    return _TEMPLATES.get_template(template).render(policy=policy, script=code, **values)
