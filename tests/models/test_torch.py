"""Holds our own graphs against the transformers library, on small models with random weights."""

import numpy as np
import onnxruntime
import pytest
from tests.tiny_checkpoints import WIDTH, write_tiny_bert

from sourcebook.models import export, runtime
from sourcebook.models.checkpoint import read_config, read_weights
from sourcebook.models.encoder import build

pytestmark = pytest.mark.torch

ROBERTA = {"type_vocab_size": 1, "max_position_embeddings": 514}
FAMILIES = {
    "bert": {},
    "roberta": ROBERTA,
    "xlm-roberta": ROBERTA,
    "deberta-v2": {
        "relative_attention": True,
        "share_att_key": True,
        "position_biased_input": False,
        "pos_att_type": ["p2c", "c2p"],
        "position_buckets": 256,
        "norm_rel_ebd": "layer_norm",
    },
}
HEADS = {
    "embedding": "AutoModel",
    "classification": "AutoModelForSequenceClassification",
    "spans": "AutoModelForQuestionAnswering",
    "tokens": "AutoModelForTokenClassification",
}


@pytest.mark.parametrize("task", HEADS)
@pytest.mark.parametrize("family", FAMILIES)
def test_a_graph_gives_what_transformers_gives(tmp_path, family, task):
    import torch
    import transformers

    torch.manual_seed(0)
    sizes = {"vocab_size": 50, "hidden_size": 16, "intermediate_size": 24, "num_attention_heads": 2}
    config = transformers.AutoConfig.for_model(family, num_hidden_layers=2, **sizes, **FAMILIES[family])
    model = getattr(transformers, HEADS[task]).from_config(config).eval()
    for weights in model.parameters():  # A new model's biases are all zero, which would hide a lost one.
        torch.nn.init.normal_(weights, std=0.5)
    model.save_pretrained(tmp_path)
    graph = build(read_config(tmp_path), read_weights(tmp_path), task, exact=True)
    session = onnxruntime.InferenceSession(graph.SerializeToString())
    for length in (3, 512):
        ids = np.random.default_rng(0).integers(3, 50, (2, length))
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids % 2 * (family == "bert")}
        with torch.no_grad():
            expected = model(**{name: torch.from_numpy(rows) for name, rows in inputs.items()})
        for number, output in enumerate(session.run(None, inputs)):
            np.testing.assert_allclose(output, expected[number], atol=1e-4)


def test_what_is_not_implemented_is_traced(tmp_path):
    export.export(str(write_tiny_bert(tmp_path / "bert", hidden_act="relu")), "embedding", tmp_path)
    assert runtime.read_card(tmp_path).width == WIDTH
