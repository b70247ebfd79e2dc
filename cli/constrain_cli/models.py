"""From a command's options to where its model runs: here, behind an endpoint, or on a Ray cluster."""

from typing import TYPE_CHECKING, Any

from constrain.errors import InputError
from constrain.jobs.model import Model, connect, unloaded
from constrain.jobs.options import Options
from constrain_cli.display import console, saying_warnings
from constrain_cli.options import ModelChoice, Spreading

if TYPE_CHECKING:
    from constrain.integrations.ray import Cluster

_LOCAL, _REMOTE = ("device", "dtype", "batch_size", "quantize"), ("api", "concurrency", "timeout")


def chosen_model(choice: ModelChoice, quiet: bool) -> Model:
    """Its weights are not loaded yet."""
    if choice.endpoint is None:
        options = _local_options(choice, quiet)
        with saying_warnings():
            return unloaded(choice.model, **options)
    for name in _given(choice, _LOCAL):
        raise InputError(f"an endpoint cannot honour --{name.replace('_', '-')}")
    return connect(choice.endpoint, choice.model, **_given(choice, _REMOTE))


def chosen_cluster(
    choice: ModelChoice, spreading: Spreading, options: Options, quiet: bool
) -> "Cluster | None":
    if spreading.ray is None:
        if spreading.workers:
            raise InputError("--workers needs --ray")
        return None
    if choice.endpoint is not None:
        raise InputError("give only one of --ray and --endpoint")
    from constrain.integrations.ray import SUPPORT, Cluster

    SUPPORT.settle(options)  # before Ray is started, which takes a while
    return Cluster(spreading.ray, choice.model, workers=spreading.workers, **_local_options(choice, quiet))


def _local_options(choice: ModelChoice, quiet: bool) -> dict[str, Any]:
    for name in _given(choice, _REMOTE):
        raise InputError(f"--{name} needs --endpoint")
    quieten_loading(quiet)
    return _given(choice, _LOCAL)


def quieten_loading(quiet: bool) -> None:
    import transformers

    transformers.logging.set_verbosity_error()
    if quiet or not console.is_terminal:
        transformers.logging.disable_progress_bar()


def _given(choice: ModelChoice, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(choice, name) for name in names if getattr(choice, name) not in (None, "auto")}
