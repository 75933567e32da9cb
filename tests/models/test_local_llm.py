"""The real llama.cpp server, on a model of one layer that knows nothing: only the schema shapes its replies."""

import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Literal

import gguf
import httpx
import numpy as np
import psutil
import pytest
import yaml
from pydantic import BaseModel

from sourcebook.models.llm import at_once, complete, window
from sourcebook.models.llm.local import running
from sourcebook.records.errors import SourcebookError
from sourcebook.settings import load_settings
from sourcebook.settings.edit import rewrite_section

ON_HUB = "acme/tiny-GGUF/tiny.gguf"


class Reply(BaseModel):
    colour: Literal["red", "green"]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    path, width = tmp_path_factory.mktemp("llm") / "tiny.gguf", 32
    tokens = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(16_384)
    writer.add_embedding_length(width)
    writer.add_feed_forward_length(width)
    writer.add_block_count(1)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_add_space_prefix(False)
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.UNKNOWN, *[gguf.TokenType.CONTROL] * 2, *[gguf.TokenType.BYTE] * 256])
    writer.add_tensor("token_embd.weight", np.ones((len(tokens), width), np.float32))
    liking = np.zeros((len(tokens), width), np.float32)
    liking[[2, *(3 + byte for byte in b'{"}')]] = 1  # It ends its reply as soon as it may.
    writer.add_tensor("output.weight", liking)
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(width, np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        writer.add_tensor(f"blk.0.{name}.weight", np.zeros((width, width), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@pytest.fixture
def cards(home, tmp_path, monkeypatch):
    """Lists the cards of the test's own servers, and ends those servers after it."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("SOURCEBOOK_MODELS__THREADS", "1")
    yield lambda: list(tmp_path.glob("cache/sourcebook/servers/*/running.json"))
    for card in tmp_path.glob("cache/sourcebook/servers/*/running.json"):
        psutil.Process(json.loads(card.read_text())["pid"]).kill()


@pytest.fixture
def hub(tiny, monkeypatch):
    """An imitation of Hugging Face. Lists the files that it has sent."""
    weights, sent = tiny.read_bytes(), []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            is_there = self.path == "/acme/tiny-GGUF/resolve/main/tiny.gguf"
            self.send_response(200 if is_there else 404)
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", f'"{sha256(weights).hexdigest()}"')
            self.send_header("Content-Length", str(len(weights) if is_there else 0))
            self.end_headers()
            return is_there

        def do_GET(self):
            if self.do_HEAD():
                sent.append(self.path)
                self.wfile.write(weights)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield sent
        server.shutdown()


def test_one_command_fetches_the_model_and_turns_it_on(cli, home, hub, cards):
    file = home / "sourcebook.yaml"
    file.write_text(before := "# Ours\nllm:\n  model: openai:gpt-5\n  local_model: acme/tiny-GGUF/gone.gguf\n")
    assert "could not be fetched" in cli("models", "--llm", status=1).stderr
    assert file.read_text() == before

    file.write_text(before.replace("gone", "tiny"))
    assert "tiny answered in" in cli("models", "--llm").stdout
    assert yaml.safe_load(file.read_text()) == {"llm": {"model": "local", "local_model": ON_HUB}}
    assert complete(load_settings(), "", "A colour?", Reply)[0]
    assert len(hub) == len(cards()) == 1


def test_one_private_server_is_shared_comes_back_after_a_crash_and_ends_when_idle(home, tiny, cards):
    (home / "sourcebook.yaml").write_text(f"llm: {{model: local, local_model: {tiny}}}")
    settings = load_settings()
    assert (window(settings), at_once(settings), cards()) == (1536, 1, [])
    with ThreadPoolExecutor(3) as pool:
        [first] = set(pool.map(running, [settings] * 3))
    process = psutil.Process(first.pid)
    assert {each.laddr.ip for each in process.net_connections()} == {"127.0.0.1"}
    assert httpx.post(f"{first.url}/chat/completions", json={}, trust_env=False).status_code == 401
    assert cards()[0].parent.stat().st_mode & 0o077 == 0

    process.kill()
    process.wait()
    output, call = complete(settings, "", "A colour?", Reply)
    assert output and call.usage.calls == 1
    _, call = complete(settings, "", "x" * 5000, Reply)
    assert call.failure == "refused" and "context" in call.error

    process = psutil.Process(running(settings).pid)
    os.utime(cards()[0], (0, 0))
    process.wait(timeout=60)
    assert not cards()


@pytest.mark.parametrize(("name", "said"), [("page.gguf", "invalid magic"), ("none.gguf", "There is no file")])
def test_a_file_that_is_no_model_is_named_with_the_cause(home, cards, name, said):
    (home / "page.gguf").write_text("<html>Please log in</html>")
    (home / "sourcebook.yaml").write_text(f"llm: {{model: local, local_model: {name}}}")
    _, call = complete(load_settings(), "", "A colour?", Reply)
    assert call.failure == "refused" and name in call.error and said in call.error


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "NEW"),
        ("# 只有注释", "# 只有注释\nNEW"),
        ("llm:\nalerts: []\n", "# llm:\nNEWalerts: []\n"),
        ("llm: {model: a,\n  url: b}  # ours\n", "# llm: {model: a,\n#   url: b}  # ours\nNEW"),
        (
            "llm:\n  roles:\n  - reader # c\n\n# Next\nx:   1\n",
            "# llm:\n#   roles:\n#   - reader # c\nNEW\n# Next\nx:   1\n",
        ),
        ("llm:\n  model: local # as it is\n", "llm:\n  model: local # as it is\n"),
    ],
)
@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_turning_it_on_loses_no_line_of_the_file(tmp_path, before, after, mark, newline):
    def saved(text):
        return (mark + text.replace("\n", newline if "\n" in before else "\n")).encode()

    file = tmp_path / "sourcebook.yaml"
    file.write_bytes(saved(before))
    file.chmod(0o600)
    rewrite_section(file, "llm", lambda _: {"model": "local"})
    assert file.read_bytes() == saved(after.replace("NEW", "llm:\n  model: local\n"))
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_file_that_cannot_be_edited_safely_is_left_alone(tmp_path):
    file = tmp_path / "sourcebook.yaml"
    file.write_text(before := '{"llm": {}, "alerts": []}')
    with pytest.raises(SourcebookError, match="model: local"):
        rewrite_section(file, "llm", lambda _: {"model": "local"})
    assert file.read_text() == before
