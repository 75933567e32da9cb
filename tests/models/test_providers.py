"""What each provider is sent, and how its replies are read. The servers imitate their documented formats."""

import json
import subprocess
import sys

import pytest
from pydantic import BaseModel, ValidationError
from tests.llm_server import completion, scripted

from sourcebook.models.llm import at_once, complete, window
from sourcebook.models.llm.endpoint import KEY_VARIABLES, CallError, ModelConnection, endpoint_of, model_connections
from sourcebook.settings import Settings, load_settings


class Finding(BaseModel):
    sentences: list[int]
    claim: str = ""


class Reading(BaseModel):
    findings: list[Finding]


READ = {"findings": [{"sentences": [1], "claim": "It is open."}]}


@pytest.fixture(autouse=True)
def no_keys(monkeypatch):
    for name in sum(KEY_VARIABLES.values(), ()):
        monkeypatch.delenv(name, raising=False)


def settings(**llm):
    return Settings(home="unused", llm=llm)


def ask(**llm):
    output, call = complete(settings(**llm), "Read.", "Is it open?", Reading)
    assert output == Reading(**READ), call.error
    return call


def options(request):
    return {name: value for name, value in request.items() if name not in ("model", "messages", "stream")}


@pytest.mark.parametrize(("name", "extra"), [("gpt-5.5", {}), ("gpt-4.1-mini", {"temperature": 0})])
def test_openai_gets_a_strict_schema_and_nothing_that_a_reasoning_model_refuses(name, extra):
    with scripted(lambda _: READ) as url:
        call = ask(url=url, model=f"openai:{name}", key="k")
    sent = options(url.requests[0])
    form = sent.pop("response_format")["json_schema"]
    finding = form["schema"]["$defs"]["Finding"]
    assert form["strict"] and (finding["required"], finding["additionalProperties"]) == (["sentences", "claim"], False)
    assert (url.requests[0]["model"], sent, url.headers[0]["authorization"]) == (name, extra, "Bearer k")
    assert call.usage.cost > 0


def test_anthropic_is_called_in_its_own_format_and_its_thoughts_are_passed_over():
    content = [
        {"type": "thinking", "thinking": '{"findings": []}?', "signature": "s"},
        {"type": "text", "text": json.dumps(READ)},
    ]
    message = {"id": "1", "type": "message", "role": "assistant", "model": "m", "stop_reason": "end_turn"}
    usage = {"input_tokens": 1000, "output_tokens": 100}
    with scripted(lambda _: (200, {**message, "content": content, "usage": usage})) as url:
        call = ask(url=url, model="anthropic:claude-haiku-4-5", key="k")
    [sent], [headers] = url.requests, url.headers
    assert url.paths == ["/v1/messages"] and set(options(sent)) == {"max_tokens", "system", "output_config"}
    assert sent["output_config"]["format"]["type"] == "json_schema" and sent["system"][0]["text"].startswith("Read.")
    assert headers["x-api-key"] == "k" and headers["anthropic-version"] and "authorization" not in headers
    assert call.usage.cost == pytest.approx(0.0015)  # $1 and $5 a million.


def test_gemini_gets_a_schema_without_references_and_its_thinking_is_paid_for():
    usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 620}
    with scripted(lambda _: (200, {**completion(READ), "usage": usage})) as url:
        call = ask(url=url, model="gemini:gemini-3.5-flash", key="k")
    assert set(options(url.requests[0])) == {"response_format"} and "$ref" not in json.dumps(url.requests)
    assert call.usage.output_tokens == 520 and call.usage.cost > 0


def test_deepseek_is_asked_for_any_json_with_the_word_in_the_prompt():
    with scripted(lambda _: (200, completion(READ, reasoning_content="{Hmm}"))) as url:
        call = ask(url=url, model="deepseek:deepseek-flash", key="k")
    assert options(url.requests[0]) == {"response_format": {"type": "json_object"}, "temperature": 0}
    assert "JSON" in url.requests[0]["messages"][0]["content"] and call.usage.cost > 0


NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}}


@pytest.mark.parametrize(
    ("pages", "together", "extra"),
    [
        ({"/v1/models": {"data": [{"id": "m", "max_model_len": 8192}]}}, 4, NO_THINKING),
        ({"/props": {"default_generation_settings": {"n_ctx": 8192}, "total_slots": 2}}, 2, NO_THINKING),
        ({"/api/ps": {"models": [{"name": "m:latest", "context_length": 8192}]}}, 1, {"reasoning_effort": "none"}),
    ],
    ids=["vllm", "llamacpp", "ollama"],
)
def test_an_own_server_says_what_it_is_and_how_much_it_holds(pages, together, extra):
    with scripted(lambda _: READ, pages) as url:
        call = ask(url=url, model="m")
        assert window(settings(url=url, model="m", window=100_000)) == 6144
        assert window(settings(url=url, model="m", window=2048)) == 1536
        assert at_once(settings(url=url, model="m")) == together
    sent = options(url.requests[-1])
    assert sent.pop("response_format")["type"] == "json_schema"
    assert sent == {"max_tokens": 2048, "temperature": 0, "seed": 7, **extra}
    assert call.usage.cost is None


def test_a_variable_sets_how_many_calls_go_at_once(home, monkeypatch):
    with scripted(lambda _: READ) as url:
        for name, value in {"URL": url, "MODEL": "m", "AT_ONCE": "64"}.items():
            monkeypatch.setenv(f"SOURCEBOOK_LLM__{name}", value)
        assert at_once(load_settings()) == 64


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("temperature", "Unsupported value: 'temperature' does not support 0 with this model."),
        ("response_format", "This response_format type is unavailable now"),
        ("response_format", "Failed to initialize samplers: std::exception"),
    ],
)
def test_an_option_that_the_server_refuses_is_left_out_from_then_on(option, said):
    with scripted(lambda body: (400, {"error": {"message": said}}) if option in body else READ) as url:
        ask(url=url, model="m")
        tried = len(url.requests)
        ask(url=url, model="m")
    assert len(url.requests) == tried + 1


def test_a_key_goes_only_to_the_address_that_it_was_set_for(monkeypatch):
    for name, value in {"OPENAI_API_KEY": "theirs", "OPENAI_ORG_ID": "theirs", "GOOGLE_API_KEY": "google"}.items():
        monkeypatch.setenv(name, value)
    with scripted(lambda _: READ) as url:
        ask(url=url, model="openai:gpt-4.1-mini")
    assert "theirs" not in json.dumps(url.headers)

    assert endpoint_of(settings(model="openai:a")).key == "theirs"
    both = settings(model="anthropic:a", key="ours", fast_model="gemini:b")
    assert [endpoint_of(both, fast=fast).key for fast in (False, True)] == ["ours", "google"]
    with pytest.raises(CallError, match="DEEPSEEK_API_KEY"):
        endpoint_of(settings(model="deepseek:a"))


def test_a_connection_gives_the_address_the_key_and_the_model():
    with scripted(lambda _: READ) as url:
        assert "Only Airflow" in complete(settings(connection="ours"), "", "Open?", Reading)[1].error
        with model_connections({"ours": ModelConnection(url, "vllm:large", "k")}.__getitem__):
            ask(connection="ours")
            complete(settings(connection="ours", fast_model="small"), "", "Open?", Reading, fast=True)
            assert "gone cannot be read" in complete(settings(connection="gone"), "", "Open?", Reading)[1].error
    assert [request["model"] for request in url.requests] == ["large", "small"]
    assert {headers["authorization"] for headers in url.headers} == {"Bearer k"}


def test_a_task_reads_the_connection_from_airflow(home, tmp_path, monkeypatch):
    task = """
from types import SimpleNamespace
from sourcebook.models.llm.endpoint import endpoint_of
from sourcebook.orchestration import tasks
context = {"dag_run": SimpleNamespace(dag_id="learn", run_id="one")}
tasks.get_current_context = tasks.require_right = lambda *_: context  # No scheduler started this task.
with tasks.task_catalog() as catalog:
    found = endpoint_of(catalog.settings)
print(found.provider, found.model, found.key)
"""
    connection = {"conn_type": "generic", "password": "k", "extra": {"model": "google:flash"}}
    monkeypatch.setenv("AIRFLOW_CONN_OURS", json.dumps(connection))
    monkeypatch.setenv("AIRFLOW_HOME", str(tmp_path / "airflow"))
    monkeypatch.setenv("SOURCEBOOK_LLM__CONNECTION", "ours")
    assert subprocess.check_output([sys.executable, "-c", task], text=True).endswith("gemini flash k\n")


@pytest.mark.parametrize("llm", [{"model": "qwen3:8b"}, {"fast_model": "openai:a"}, {"connection": "c", "key": "k"}])
def test_settings_that_leave_the_server_in_doubt_are_refused(llm):
    with pytest.raises(ValidationError):
        settings(**llm)


def test_one_command_tries_the_model_and_says_what_is_wrong(cli, home):
    assert "No language model is set" in cli("models", "--test", status=1).stderr
    replies = iter([(404, {"error": {"message": "model 'm' not found"}}), {"is_open": "no"}])
    with scripted(lambda _: next(replies)) as url:
        (home / "sourcebook.yaml").write_text(f"llm: {{url: '{url}', model: m}}")
        assert "404: model 'm' not found" in cli("models", "--test", status=1).stderr
        assert "m answered in" in cli("models", "--test").stdout
