import atexit
import gc
import os
import sys
from io import TextIOWrapper


def main() -> None:
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: PTH123, SIM115  # it is None after `>&-`
    if isinstance(sys.stdout, TextIOWrapper):  # a pipe on Windows has a code page that lacks most scripts
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Importing torch makes millions of objects that stay. Walking through them again and again takes seconds.
    gc.set_threshold(200_000)
    # Weights that other threads read land in those threads' heaps, which the repacked weights cannot reuse.
    os.environ.setdefault("HF_DEACTIVATE_ASYNC_LOAD", "1")
    status: int | None = None

    @atexit.register  # first, so that it runs last
    def leave_without_freeing_them() -> None:
        # A user's module may have left files open, which only the ordinary way out writes to disk.
        if status is not None and not getattr(sys.modules.get("constrain.schema.load"), "users_modules", ()):
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(status)

    from constrain_cli.app import app

    try:
        app(prog_name="constrain", windows_expand_args=False)  # it would expand a quoted --include too
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else None
        raise


if __name__ == "__main__":
    main()
