import json

import numpy as np
import onnxruntime
import pytest
from onnxruntime.quantization import QuantType, quantize_dynamic
from tests.tiny_checkpoints import WIDTH, write_tiny_bert

from sourcebook.models import export, runtime
from sourcebook.models.checkpoint import read_config, read_tokenizer, read_weights
from sourcebook.models.encoder import build
from sourcebook.records.errors import SourcebookError
from sourcebook.settings import load_settings


@pytest.fixture(autouse=True)
def without_torch(monkeypatch):
    for module in (export, runtime):
        monkeypatch.setattr(module, "has_torch", lambda: False)


def test_a_folder_of_safetensors_is_prepared_without_torch(tmp_path):
    export.export(str(write_tiny_bert(tmp_path / "bert")), "embedding", tmp_path)
    card = runtime.read_card(tmp_path)
    assert (card.width, card.window, card.pooling) == (WIDTH, 16, "mean")


def test_padding_changes_nothing(tmp_path):
    source = write_tiny_bert(tmp_path / "bert")
    graph = build(read_config(source), read_weights(source), "embedding", exact=True)
    session = onnxruntime.InferenceSession(graph.SerializeToString())

    def vectors(*rows):
        ids = np.array(rows)
        return session.run(None, {"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": ids * 0})[0]

    assert vectors([2, 5, 3, 0], [2, 7, 8, 3])[0, :3] == pytest.approx(vectors([2, 5, 3])[0], abs=1e-4)


def test_a_graph_is_rounded_as_onnx_runtime_would_round_it(tmp_path):
    source = write_tiny_bert(tmp_path / "bert")
    own, exact = (build(read_config(source), read_weights(source), "embedding", exact=flag) for flag in (False, True))
    quantize_dynamic(exact, tmp_path / "theirs", weight_type=QuantType.QInt8, per_channel=True, reduce_range=True)
    ids = np.array([[2, 7, 8, 5, 3]])
    inputs = {"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": ids % 2}
    sessions = map(onnxruntime.InferenceSession, (own.SerializeToString(), tmp_path / "theirs"))
    np.testing.assert_allclose(*(session.run(None, inputs)[0] for session in sessions), atol=1e-5)


@pytest.mark.parametrize(("options", "first"), [({}, "ferry"), ({"do_lower_case": False}, "Ferry")])
def test_a_tokenizer_is_built_from_a_list_of_pieces(tmp_path, options, first):
    source = write_tiny_bert(tmp_path / "bert")
    (source / "tokenizer_config.json").write_text(json.dumps(options))
    pair = read_tokenizer(source).encode("Ferry trams", "渡船")
    assert pair.tokens == ["[CLS]", first, "tram", "##s", "[SEP]", "[UNK]", "船", "[SEP]"]
    assert pair.type_ids == [0] * 5 + [1] * 3


@pytest.mark.parametrize(
    ("file", "content", "reason"),
    [
        ("config.json", {"model_type": "mpnet"}, "its architecture is mpnet"),
        ("config.json", {"hidden_act": "relu"}, "its hidden_act is relu"),
        ("config.json", {"position_embedding_type": "alibi"}, "its position_embedding_type is alibi"),
        ("config.json", {"model_type": "deberta-v2"}, "its relative_attention is False"),
        ("tokenizer_config.json", {"tokenizer_class": "BertJapaneseTokenizer"}, "it has no tokenizer.json"),
        ("special_tokens_map.json", {"cls_token": "<s>"}, "its cls_token is not"),
        ("added_tokens.json", {"[E1]": 10}, "added tokens"),
        ("sentence_bert_config.json", {"do_lower_case": True}, "steps besides"),
        ("1_Pooling/config.json", {"pooling_mode_cls_token": True, "pooling_mode_max_tokens": True}, "steps besides"),
    ],
)
def test_what_is_not_implemented_is_refused_with_the_name_of_the_extra(tmp_path, file, content, reason):
    path = write_tiny_bert(tmp_path / "bert") / file
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(export.read_json(path) | content))
    with pytest.raises(SourcebookError, match=f"{reason}.*needs the extra `torch`.*make setup TORCH="):
        export.export(str(tmp_path / "bert"), "embedding", tmp_path)


def test_a_model_without_the_head_for_its_role_is_refused(tmp_path):
    with pytest.raises(ValueError, match=r"not trained for this role \(it lacks qa_outputs"):
        export.export(str(write_tiny_bert(tmp_path / "bert")), "spans", tmp_path)


def test_without_the_extra_a_gpu_setting_runs_on_the_cpu_and_says_why(home, monkeypatch, caplog):
    monkeypatch.setenv("SOURCEBOOK_MODELS__DEVICE", "cuda")
    settings = load_settings()
    model = runtime.load(settings, settings.models.reranker, "classification")
    assert model.run(model.encode("When does it leave?", "It leaves at noon."))[0].shape == (1,)
    assert "a GPU needs the extra `torch`" in caplog.text
