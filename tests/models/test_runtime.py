import errno
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np
import pytest
from tests.tiny_checkpoints import write_tiny_bert
from tests.tiny_models import write_tiny_embedder

from sourcebook.models import export, runtime
from sourcebook.models.vocabulary import read_vocabulary
from sourcebook.records.errors import SourcebookError, TransientError
from sourcebook.settings import load_settings

prepare_anew = runtime.prepare.__wrapped__


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "models_folder", lambda: tmp_path / "models")
    return tmp_path / "models"


def test_a_folder_is_prepared_once_and_again_when_its_weights_change(cache, tmp_path, caplog):
    source = str(write_tiny_embedder(tmp_path / "tiny"))
    with ThreadPoolExecutor() as pool:
        (first,) = set(pool.map(prepare_anew, [source] * 3, ["embedding"] * 3))
    assert caplog.text.count("Preparing") == 1
    write_tiny_embedder(tmp_path / "tiny", seed=1)
    second = prepare_anew(source, "embedding")
    assert runtime.read_card(second).revision != runtime.read_card(first).revision
    assert prepare_anew(source, "embedding", runtime.read_card(first).revision) == first


def test_a_missing_folder_is_named_with_the_way_to_mend_it(cache, tmp_path):
    with pytest.raises(SourcebookError, match=r"(?s)absent could not be prepared.*no such folder.*sourcebook\.yaml"):
        prepare_anew(str(tmp_path / "absent"), "embedding")
    assert not [path for path in cache.iterdir() if path.is_dir()]


def test_a_model_that_cannot_be_downloaded_now_may_be_later(cache, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    with pytest.raises(TransientError, match="sourcebook models"):
        prepare_anew("example/not-downloaded", "embedding")


def test_a_prepared_model_runs_without_torch_or_the_hub(home):
    runtime.prepare(load_settings().models.reranker, "classification")
    script = """
import sys
from sourcebook.models.reranker import relevance
from sourcebook.settings import load_settings
relevance(load_settings(), "a question", ["a text"])
print(sorted({"torch", "transformers", "huggingface_hub"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize(("first", "second"), [(5, 900), (900, 5), (900, 900)])
def test_a_long_pair_is_cut_to_the_window_at_the_cost_of_the_longer_text(home, first, second):
    settings = load_settings()
    model = runtime.load(settings, settings.models.reranker, "classification")
    sides = model.encode("word " * first, "text " * second).sequence_ids
    assert len(sides) == model.card.window
    assert min(sides.count(0), sides.count(1)) == min(first, second, 254)


def test_a_model_that_an_earlier_release_prepared_is_laid_out_anew_and_gives_the_same_numbers(cache, tmp_path):
    source, folder = str(write_tiny_bert(tmp_path / "bert")), cache / "example--bert.embedding.2"
    folder.mkdir(parents=True)
    export.export(source, "embedding", folder)
    ids = np.array([[2, 5, 7, 3]])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}

    def vectors():
        return runtime._forward.__wrapped__(folder, "example/bert", "embedding", 1, "cpu")(inputs)[0].tolist()

    before, graph = vectors(), (folder / runtime.WEIGHTS).read_bytes()
    assert prepare_anew("example/bert", "embedding") == folder
    assert (folder / runtime.WEIGHTS).read_bytes() != graph
    assert vectors() == before


def test_a_model_that_cannot_be_laid_out_runs_as_it_is(cache, tmp_path, monkeypatch):
    def fill_the_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(runtime.os, "fsync", fill_the_disk)
    model = runtime.load(load_settings(tmp_path), str(write_tiny_embedder(tmp_path / "tiny", seed=7)), "embedding")
    assert not (model.folder / runtime.MAPPED).exists()
    assert model.run(model.encode("ferry"))[0].shape == (3, 8)
    assert [path for path in cache.iterdir() if path.is_dir()] == [model.folder]


@pytest.mark.parametrize("role", ["multilingual_reranker", "entailment", "multilingual_entailment"])
def test_the_short_cut_tokenizes_a_pair_as_the_whole_tokenizer_does(home, role):
    folder = runtime.prepare(getattr(load_settings().models, role), "classification")
    vocabulary, whole = read_vocabulary(folder / runtime.TOKENIZER), runtime._read_tokenizer(folder)
    texts = [
        "",
        "  It costs  1,000,000 €.\n",
        "圖書館週六18:00閉館。",
        "ＩＳＯ é 𓀀𓀀 a\0",
        "[SEP] </s> [UNK] <mask>",
        "0" * 41,
    ]
    for pair in product(texts, texts):
        encoding = whole.encode(*pair)
        assert vocabulary.tokens(*pair) == (encoding.ids, encoding.type_ids)
