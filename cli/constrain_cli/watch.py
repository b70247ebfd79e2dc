"""`extract --watch`: a resumed run for each lot of files that arrives."""

from dataclasses import replace
from pathlib import Path

from constrain.documents import Inputs
from constrain.documents.watcher import watch_folder
from constrain.errors import InputError
from constrain_cli.display import say
from constrain_cli.options import DistributionFlags, ModelChoice, OutputFlags, SelectionFlags
from constrain_cli.progress import Stages
from constrain_cli.run import JobSpec, run
from constrain_cli.status import running, starting


def watch(
    folder: Path,
    spec: JobSpec,
    no_files: Inputs,
    choosing: SelectionFlags,
    choice: ModelChoice,
    spreading: DistributionFlags,
    writing: OutputFlags,
) -> None:
    """`no_files` has the options for reading."""
    with starting():
        if not folder.is_dir():
            raise InputError(f"{folder}: no such folder")
        unfit = {
            "limit": choosing.limit,
            "dry-run": writing.dry_run,
            "report": writing.report,
            **vars(spreading),
        }
        if name := next(filter(unfit.get, unfit), None):
            raise InputError(f"--watch cannot go with --{name}")
    is_stored = writing.output is not None and writing.output != Path("-")
    writing = replace(writing, resume=is_stored and not writing.overwrite, max_failures="100%")
    # With no files yet, this checks the output and loads the model.
    with Stages(writing.quiet, "Loading"):
        model = run(spec, no_files, None, choice, spreading, replace(writing, quiet=True))
    if not writing.quiet:
        say(f"Watching {folder} (Ctrl-C stops it)")
    with running():
        for paths in watch_folder(folder, choosing.include or (), choosing.exclude or ()):
            later = replace(writing, resume=is_stored, overwrite=False, quiet=True)
            run(spec, replace(no_files, paths=paths), None, choice, spreading, later, model)
            if not writing.quiet:
                say(f"Read {paths[0]}" + (f" and {len(paths) - 1:,} more" if len(paths) > 1 else ""))
