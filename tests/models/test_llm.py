import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import pytest
from pydantic import BaseModel, Field
from tests.llm_server import completion, scripted

from sourcebook.models.llm import complete, wire
from sourcebook.settings import Settings


class Finding(BaseModel):
    title: str
    sentences: list[int] = Field(description="their numbers")


class Reading(BaseModel):
    verdict: Literal["yes", "no"]
    findings: list[Finding] = []
    answer: str | None = None


YES = {"verdict": "yes", "findings": [{"title": "开放时间", "sentences": [2]}]}
NO = {"verdict": "no"}


def ask(check=None, fast=False, **llm):
    settings = Settings(home="unused", llm={"model": "m", **llm})
    return complete(settings, "Read.", "Is it open?", Reading, check=check, fast=fast)


def in_turn(*replies):
    waiting = iter(replies)
    return scripted(lambda _: next(waiting))


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(wire, "sleep", waited.append)
    return waited


def test_a_form_is_filled_by_a_short_request_that_is_the_same_each_time():
    with scripted(lambda _: YES) as url:
        output, call = ask(url=url)
        ask(url=url)
    assert output == Reading(**YES)
    assert (call.failure, call.usage.calls, call.usage.tokens, call.usage.cost) == (None, 1, 120, None)
    first, second = url.requests
    assert first == second
    assert [message["content"] for message in first["messages"]] == [
        'Read.\n\nReply with one line of JSON: {"verdict": "yes"|"no", '
        '"findings": [{"title": string, "sentences": [integer] (their numbers)}], "answer": string|null}',
        "Is it open?",
    ]
    assert first["response_format"]["json_schema"]["schema"]["$defs"]["Finding"]["properties"] == {
        "title": {"type": "string"},
        "sentences": {"type": "array", "items": {"type": "integer"}},
    }
    assert not first.get("stream") and "tools" not in first


@pytest.mark.parametrize(
    "text",
    [
        'Here it is:\n```json\n{"verdict": "no"}\n```\nAny {more}?',
        '<think>{"verdict": "yes"}?</think>{"verdict": "no"}',
        'Is it {"verdict": "yes"}?</think>\n{"verdict": "no"}',
    ],
)
def test_fences_and_thoughts_around_the_object_cost_no_second_call(text):
    with in_turn(text) as url:
        assert ask(url=url)[0] == Reading(**NO)


@pytest.mark.parametrize("bad", ["I think so.", '{"verdict": "ye', {"verdict": "maybe"}, "", None])
def test_a_reply_that_cannot_be_read_goes_back_once(bad):
    with in_turn(bad, YES, bad, bad) as url:
        output, call = ask(url=url)
        assert output == Reading(**YES) and call.usage.calls == 2
        assert call.sent_back in url.requests[1]["messages"][-1]["content"]
        output, call = ask(url=url)
        assert (output, call.failure, len(url.requests)) == (None, "bad_reply", 4)


@pytest.mark.parametrize(("second", "kept"), [(NO, NO), ("oops", YES), ((400, {"error": "too long"}), YES)])
def test_the_last_readable_reply_is_kept_when_the_check_is_never_met(second, kept):
    with in_turn(YES, second) as url:
        output, call = ask(url=url, check=lambda _: "there is no sentence 2")
    assert (output, call.failure, call.sent_back) == (Reading(**kept), None, "there is no sentence 2")


def test_a_reply_that_thinking_used_up_is_cut_short():
    with in_turn((200, completion(None, "length", reasoning_content="Hmm"))) as url:
        output, call = ask(url=url)
    assert (output, call.failure, call.usage.calls) == (None, "cut_short", 1)


def test_a_busy_server_is_tried_again_when_it_asks(waits):
    with in_turn((429, {}, {"Retry-After": "7"}), (503, "busy"), YES) as url:
        assert ask(url=url)[0] == Reading(**YES)
    assert waits == [7, 1]


@pytest.mark.parametrize(
    ("reply", "failure", "tries", "said"),
    [
        ((500, {"error": {"message": "out of memory"}}), "down", 3, "500: out of memory"),
        ((429, {"error": "come back tomorrow"}, {"Retry-After": "86400"}), "down", 1, "come back tomorrow"),
        ((429, {"error": {"message": "No credit", "code": "insufficient_quota"}}), "refused", 1, "No credit"),
        ((401, {"error": {"message": "Wrong key s3cret"}}), "refused", 1, "401: Wrong key [key]"),
        ((400, [{"error": {"message": "API key not valid"}}]), "refused", 1, "400: API key not valid"),
        ((200, "<h1>Log in</h1>"), "refused", 1, "Log in"),
        ((200, {"error": {"message": "No such route"}}), "refused", 1, "No such route"),
    ],
)
def test_a_fault_is_returned_in_the_servers_own_words(reply, failure, tries, said):
    with scripted(lambda _: reply) as url:
        output, call = ask(url=url, key="s3cret")
    assert (output, call.failure, len(url.requests)) == (None, failure, tries)
    assert said in call.error and "s3cret" not in call.model_dump_json()


def test_a_dead_server_and_a_silent_one_are_down(waits):
    done = threading.Event()
    with scripted(lambda _: done.wait() and YES) as url:
        _, silent = ask(url=url, timeout=0.05)
        done.set()
    assert (silent.failure, waits) == ("down", []) and "llm.timeout" in silent.error
    _, dead = ask(url=url)
    assert (dead.failure, len(waits)) == ("down", 2) and f"{url} cannot be reached" in dead.error


def test_calls_run_side_by_side_and_inside_an_event_loop():
    together = threading.Barrier(4, timeout=60)

    async def in_a_web_server():
        return ask(url=url)

    with scripted(lambda _: (together.wait(), YES)[1]) as url, ThreadPoolExecutor(3) as pool:
        others = [pool.submit(ask, url=url) for _ in range(3)]
        results = [asyncio.run(in_a_web_server()), *(other.result() for other in others)]
    assert [output for output, _ in results] == [Reading(**YES)] * 4
