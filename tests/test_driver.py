"""The driver: documents are submitted as they come, and each has a future."""

import asyncio
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event, Thread

import pytest

import constrain
from constrain import Document
from constrain.documents import Problem
from constrain.jobs.driver import Driver
from constrain.jobs.job import by_page
from constrain.jobs.model import unloaded
from constrain.jobs.options import ClassifyOptions, ExtractOptions, GenerateOptions, Options
from constrain.jobs.task import Task
from constrain.results import Tokens
from constrain.runtime.decoding.request import BaseRequest
from constrain.runtime.model.embedder import Embedder
from constrain.runtime.plans import together
from mock_server import MockServer

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
LONG_ANSWER = {"type": "string", "minLength": 400, "maxLength": 400}
NUMBER = {"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]}


class Countdown(BaseRequest):
    """A request that stops after so many steps."""

    def __init__(self, steps):
        self.steps = steps
        self.stop = None if steps else "finished"


class Countdowns:
    """An executor with room for two requests."""

    def __init__(self):
        self.running, self.handovers, self.error = [], [], None

    def has_room(self):
        return len(self.running) < 2

    def submit(self, request, after):
        self.running.append(request)
        self.handovers.append((after and after.first_steps, request.steps))
        request.first_steps = request.steps

    def step(self):
        if self.error:
            raise self.error
        for request in self.running:
            request.steps -= 1
            if request.first_steps == 13:
                request.fail(Problem("model_failed", "unlucky"))
            elif not request.steps:
                request.stop = request.stop or "finished"
        stopped = [request for request in self.running if request.stop]
        self.running = [request for request in self.running if not request.stop]
        return stopped

    def cost(self, request):
        return 10, 1, 0.5


class Scripted(Task):
    """The document "3 1+2" asks for a request of 3 steps, and then for two side by side."""

    def __init__(self):
        super().__init__("model", None, Options())
        self.resumed = 0

    def plan(self, document, blank):
        def one(steps):
            yield [Countdown(int(steps))]

        for word in document.text.split():
            yield from together(map(one, word.split("+")))
            self.resumed += 1
        return constrain.Record(id=blank.id, status="ok", source=blank.source, model=blank.model)


def drain(driver):
    while not driver.is_idle:
        driver.step()


@pytest.fixture
def scripted():
    """An executor, its driver, and a function that submits scripts."""
    executor, task = Countdowns(), Scripted()
    driver = Driver(executor)
    return executor, driver, lambda *texts: [driver.submit(task, Document(text, text)) for text in texts]


@contextmanager
def serving(driver):
    """Steps the driver in a thread of its own, as a server would."""
    stopping = Event()

    def serve():
        while not stopping.is_set():
            driver.step(timeout=0.05)

    thread = Thread(target=serve)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
        driver.close()


def test_documents_finish_in_any_order_and_wait_for_room(scripted):
    executor, driver, submit = scripted
    finished, most = [], 0
    for future in submit("9", "2", "3", "1"):
        future.add_done_callback(lambda done: finished.append(done.result().id))
    assert (driver.has_room(), executor.running) == (False, [])
    while not driver.is_idle:
        driver.step()
        most = max(most, len(executor.running))
    assert (finished, most, driver.has_room()) == (["2", "3", "1", "9"], 2, True)


def test_a_record_counts_every_request_and_each_follows_the_one_before(scripted):
    executor, driver, submit = scripted
    several, none_run = submit("3 1+2", "0 0")
    drain(driver)
    assert (several.result().tokens, none_run.result().tokens) == (Tokens(30, 3), Tokens(20, 2))
    assert (executor.handovers[0], len(executor.handovers), driver.mask_seconds) == ((None, 3), 3, 2.5)


def test_a_plan_is_resumed_only_when_all_its_requests_have_stopped():
    driver, task = Driver(Countdowns()), Scripted()
    future = driver.submit(task, Document("a", "2+50"), position=7)
    for _ in range(50):
        driver.step()
    assert (task.resumed, future.done()) == (0, False)
    driver.step()
    assert (task.resumed, future.result(0).source.index) == (1, 7)


def test_what_goes_wrong_with_one_document_is_its_own_error_record(scripted):
    _, driver, submit = scripted
    futures = submit(" ", "1 no-number", "13 1", "2")
    drain(driver)
    errors = [future.result().error for future in futures]
    assert [error and error.code for error in errors] == ["empty", "model_failed", "model_failed", None]
    assert errors[2].message == "13 1: unlucky"


def test_a_cancelled_document_frees_its_place_whether_it_has_started_or_not(scripted):
    executor, driver, submit = scripted
    started, kept, waiting = submit("1000 1", "3", "1000")
    for _ in range(3):
        driver.step()
    assert started.cancel()
    assert waiting.cancel()
    for _ in range(3):
        driver.step()
    assert (driver.is_idle, executor.running, len(executor.handovers)) == (True, [], 2)
    assert not wait([started, kept, waiting], timeout=0).not_done
    assert (kept.result().status, kept.cancel()) == ("ok", False)


def test_a_broken_executor_fails_the_documents_in_progress_and_keeps_the_rest(scripted):
    executor, driver, submit = scripted
    *started, waiting = submit("5", "5", "1")
    executor.error = constrain.ModelError("device lost")
    with pytest.raises(constrain.ModelError):
        drain(driver)
    assert [future.exception(0) for future in started] == [executor.error] * 2
    executor.error = None
    drain(driver)
    assert (waiting.result(0).status, executor.running) == ("ok", [])


def test_closing_cancels_all_that_has_no_record(scripted):
    executor, driver, submit = scripted
    done, *others = submit("1", "9", "9", "9")
    while not done.done():
        driver.step()
    driver.close()
    assert [future.cancelled() for future in (done, *others)] == [False, True, True, True]
    assert (driver.is_idle, [request.stop for request in executor.running]) == (True, ["cancelled"])


def test_threads_share_one_driver_across_jobs_and_get_what_a_batch_gets(tiny_model):
    texts = [f"Ticket {n}: the app crashes." for n in range(6)]
    sampling = {"max_tokens": 20, "temperature": 1, "seed": 3}
    labelling = {"embedding_model": EMBEDDER, "top": 2}
    jobs = [
        (tiny_model.extract, ExtractOptions, "ticket", sampling | {"think": 3}),
        (tiny_model.generate_records, GenerateOptions, constrain.Regex("[ab]{9}"), sampling),
        (tiny_model.classify, ClassifyOptions, ["bug", "billing"], labelling),
    ]
    expected = [
        (record.text, record.tokens) for run, _, given, named in jobs for record in run(given, texts, **named)
    ]
    tasks = [tiny_model.task(given, kind(**named)) for _, kind, given, named in jobs]
    driver = tiny_model.driver()

    def client(task, position):
        record = driver.submit(task, Document(str(position), texts[position]), position).result(60)
        return record.text, record.tokens

    with serving(driver), ThreadPoolExecutor(len(expected)) as clients:
        replies = [clients.submit(client, task, at) for task in tasks for at in range(len(texts))]
        assert [reply.result() for reply in replies] == expected


def test_documents_that_wait_together_are_embedded_together_and_no_language_model_is_loaded(monkeypatch):
    model = unloaded("no/such-model", device="cpu")
    task = model.task(["bug", "billing"], ClassifyOptions(ranker="embedding", embedding_model=EMBEDDER))
    task.prepare()
    batches, embed = [], Embedder.embed
    monkeypatch.setattr(Embedder, "embed", lambda self, texts: batches.append(texts) or embed(self, texts))
    driver, texts = model.driver(), ["A software bug", "Never mind", "A question about billing"]
    first, dropped, last = (driver.submit(task, Document(text, text)) for text in texts)
    for _ in texts:
        driver.step()
    dropped.cancel()
    drain(driver)
    assert (first.result().data, last.result().data, batches) == ("bug", "billing", [texts[::2]])


def test_a_client_that_leaves_gives_back_its_slots_in_the_kv_pool(tiny_model):
    driver, scheduler = tiny_model.driver(), tiny_model.engine.loop().scheduler
    future = driver.submit(tiny_model.task(LONG_ANSWER, ExtractOptions(ground=False)), Document("a", "Text"))
    for _ in range(4):
        driver.step()
    assert len(scheduler.running) == 1
    assert future.cancel()
    driver.step()
    assert (driver.is_idle, len(scheduler.running)) == (True, 0)


def test_a_document_overtakes_one_that_an_endpoint_is_slow_on_and_futures_can_be_awaited(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    slow_has_arrived, fast_is_done = Event(), Event()
    with MockServer() as server:
        model = constrain.connect(server.url)
        ask = model.backend.endpoint.ask

        def ask_slowly(question):
            if question.turns[0].startswith("slow"):
                slow_has_arrived.set()
                fast_is_done.wait(60)
            return ask(question)

        monkeypatch.setattr(model.backend.endpoint, "ask", ask_slowly)
        driver, task = model.driver(), model.task(NUMBER, ExtractOptions())

        async def clients():
            slow = asyncio.wrap_future(driver.submit(task, Document("a", 'slow: {"n": 1}')))
            slow_has_arrived.wait(60)
            fast = await asyncio.wrap_future(driver.submit(task, Document("b", 'fast: wrong | {"n": 2}')))
            assert not slow.done()
            fast_is_done.set()
            return (await slow).data, fast.data

        with serving(driver):
            assert asyncio.run(clients()) == ({"n": 1}, {"n": 2})
        server.shutdown()


def test_ctrl_c_in_a_plan_cancels_its_document_alone(scripted, monkeypatch):
    def interrupted(self, document, blank):
        raise KeyboardInterrupt
        yield

    _, driver, submit = scripted
    (other,) = submit("3")
    driver.step()
    monkeypatch.setattr(Scripted, "plan", interrupted)
    (future,) = submit("1")
    with pytest.raises(KeyboardInterrupt):
        driver.step()
    for _ in range(9):
        driver.step()
    assert (future.cancelled(), other.done(), driver.is_idle) == (True, True, True)


def test_submissions_are_counted_and_a_whole_document_cannot_be_split(tiny_model):
    driver, task = tiny_model.driver(), tiny_model.task({"type": "boolean"}, ExtractOptions(split="page"))
    whole = Document("a", "One\fTwo")
    futures = [driver.submit(task, one) for one in (whole, *by_page([whole]))]
    while not driver.is_idle:
        driver.step()
    refused, *pages = (future.result() for future in futures)
    assert "by_page" in refused.error.message
    assert [(one.id, one.source.index) for one in pages] == [("a#page=1", 1), ("a#page=2", 2)]
