"""From a command's options to where its model runs: here, behind an endpoint, or on a Ray cluster."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from constrain.errors import InputError
from constrain.jobs.model import Model, connect, unloaded
from constrain.jobs.options import ClassifyOptions, JobOptions, Options
from constrain.results.store import RunStore
from constrain.runtime.model.defaults import EVER_DEFAULT, named_default
from constrain_cli.display import saying_warnings
from constrain_cli.options import DistributionFlags, ModelChoice

if TYPE_CHECKING:
    from constrain.integrations.ray import Cluster

_LOCAL, _REMOTE = ("device", "dtype", "batch_size", "quantize"), ("api", "concurrency", "timeout")


def chosen_model(choice: ModelChoice, store: RunStore | None = None) -> Model:
    """Its weights are not loaded yet. `store` is the run that it will add to."""
    if choice.endpoint is None:
        options = _local_options(choice, store)
        with saying_warnings():
            return unloaded(choice.model, **options)
    for name in _given(choice, _LOCAL):
        raise InputError(f"an endpoint cannot honour --{name.replace('_', '-')}")
    return connect(choice.endpoint, choice.model, **_given(choice, _REMOTE))


def as_begun(choice: ModelChoice, store: RunStore | None) -> ModelChoice:
    """The default model depends on the release and on free memory, so a resumed run keeps the one it had."""
    earlier = store.earlier_settings if store else {}
    is_left_open = choice.model is None and choice.endpoint is None and not named_default()
    if not is_left_open or earlier.get("model") not in EVER_DEFAULT:
        return choice
    return replace(choice, model=earlier["model"], quantize=choice.quantize or earlier.get("quantize"))


def with_ranker_as_begun(options: JobOptions, store: RunStore | None) -> JobOptions:
    """The default ranker depends on the release too."""
    if isinstance(options, ClassifyOptions) and options.ranker is None and store:
        return replace(options, ranker=store.earlier_settings.get("ranker"))
    return options


def chosen_cluster(
    choice: ModelChoice, spreading: DistributionFlags, options: Options, store: RunStore | None
) -> "Cluster | None":
    if spreading.ray is None:
        if spreading.workers:
            raise InputError("--workers needs --ray")
        return None
    if choice.endpoint is not None:
        raise InputError("give only one of --ray and --endpoint")
    from constrain.integrations.ray import SUPPORT, Cluster

    SUPPORT.settle(options)  # before Ray is started, which takes a while
    return Cluster(spreading.ray, choice.model, workers=spreading.workers, **_local_options(choice, store))


def _local_options(choice: ModelChoice, store: RunStore | None) -> dict[str, Any]:
    for name in _given(choice, _REMOTE):
        raise InputError(f"--{name} needs --endpoint")
    quieten_loading()
    earlier = store.earlier_settings if store else {}
    is_same = earlier.get("model") == (choice.model or named_default())
    return _given(choice, _LOCAL) | {"revision": earlier.get("revision") if is_same else None}


def quieten_loading() -> None:
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()


def _given(choice: ModelChoice, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(choice, name) for name in names if getattr(choice, name) not in (None, "auto")}
