"""Writes a model's int8 ONNX weights, tokenizer and card into a folder. `runtime.prepare` runs it as a program."""

import json
import re
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

import numpy as np
import onnx
import onnxruntime
from httpx2 import TransportError
from huggingface_hub import HfApi, constants, snapshot_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from tokenizers import Tokenizer

from sourcebook.models.checkpoint import read_config, read_json, read_tokenizer, read_weights
from sourcebook.models.encoder import build
from sourcebook.models.runtime import (
    CARD,
    HUB_UNREACHABLE,
    TOKENIZER,
    TORCH_EXTRA,
    WEIGHTS,
    Card,
    Task,
    has_torch,
    revision_of,
)
from sourcebook.records.errors import SourcebookError

_THEIR_ONNX = "onnx/model.onnx"
_DESCRIPTIONS = ["*.json", "*.txt", "*.model"]
_LONGEST_WINDOW = 512  # Attention's cost grows with the square; tokenizers with no limit state 10**30.


def export(name: str, task: Task, out: Path) -> None:
    source = Path(name).expanduser()
    if not source.is_dir():
        source = _download(name, task)
    tokenizer = _write_weights(source, task, out)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.save(str(out / TOKENIZER), pretty=False)
    (out / CARD).write_text(json.dumps(asdict(_card(source, _width(out, tokenizer)))))


def _write_weights(source: Path, task: Task, out: Path) -> Tokenizer:
    """Of the publisher's graph, or else our own, or else one that torch traces."""
    if (source / _THEIR_ONNX).exists() and _can_use_theirs(source, task):
        _write_rounded(source, source / _THEIR_ONNX, out)
        return Tokenizer.from_file(str(source / TOKENIZER))
    try:
        lowers = read_json(source / "sentence_bert_config.json").get("do_lower_case")
        if task == "embedding" and (lowers or not _only_pools(source)):
            raise NotImplementedError("it has steps besides a transformer and mean or CLS pooling")
        config, tokenizer = read_config(source), read_tokenizer(source)
        onnx.save(build(config, read_weights(source), task), out / WEIGHTS)
        return tokenizer
    except NotImplementedError as reason:
        if not has_torch():
            raise SourcebookError(f"{reason}, so it needs {TORCH_EXTRA}") from None
    with TemporaryDirectory(dir=out) as folder:
        tokenizer = _trace(source, task, file := Path(folder, WEIGHTS))
        _write_rounded(source, file, out)
        return tokenizer


def _write_rounded(source: Path, graph: Path, out: Path) -> None:
    """It rounds as `rounding` does, and keeps exact the same steps of DeBERTa as `encoder`."""
    from onnxruntime.quantization import QuantType, quantize_dynamic

    full = onnx.load(graph)
    is_deberta = read_json(source / "config.json").get("model_type", "").startswith("deberta")
    exact = [node.name for node in full.graph.node if is_deberta and re.search(r"layer\.\d+/output/dense/", node.name)]
    quantize_dynamic(
        full, out / WEIGHTS, weight_type=QuantType.QInt8, per_channel=True, reduce_range=True, nodes_to_exclude=exact
    )


def _download(name: str, task: Task) -> Path:
    """Only the weights that will be used: a repository may hold the same ones in five formats."""
    if name.startswith(("/", ".", "~")):
        raise FileNotFoundError("there is no such folder")
    if constants.HF_HUB_OFFLINE:
        return Path(snapshot_download(name, allow_patterns=_DESCRIPTIONS))
    files = HfApi().list_repo_files(name)
    source = Path(snapshot_download(name, allow_patterns=_DESCRIPTIONS))
    if _THEIR_ONNX in files and _can_use_theirs(source, task):
        weights = [f"{_THEIR_ONNX}*"]
    else:
        weights = ["*.safetensors"] if any(file.endswith(".safetensors") for file in files) else ["*pytorch_model*"]
    return Path(snapshot_download(name, allow_patterns=[*_DESCRIPTIONS, *weights]))


def _can_use_theirs(source: Path, task: Task) -> bool:
    """Whether a published graph, which holds the transformer alone, is all that this model needs."""
    return (source / TOKENIZER).exists() and (task != "embedding" or _only_pools(source))


def _only_pools(source: Path) -> bool:
    steps = {module["type"].rpartition(".")[2] for module in read_json(source / "modules.json")}
    return steps <= {"Transformer", "Pooling", "Normalize"} and _pooling(source) is not None


def _trace(source: Path, task: Task, full: Path) -> Tokenizer:
    import torch

    from sourcebook.models.network import Network

    network = Network(source, task)
    sample = network.tokenizer("What is traced?", "A pair of sentences is traced.", return_tensors="pt")
    with torch.no_grad():
        torch.onnx.export(
            network,
            tuple(sample[name] for name in network.inputs),
            full,
            input_names=network.inputs,
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in network.inputs},
            opset_version=17,
            dynamo=False,
        )
    return Tokenizer.from_str(network.tokenizer.backend_tokenizer.to_str())


def _width(out: Path, tokenizer: Tokenizer) -> int:
    """Runs the finished model once, which also keeps a broken one out of the cache."""
    session = onnxruntime.InferenceSession(out / WEIGHTS, providers=["CPUExecutionProvider"])
    ids = np.array([tokenizer.encode("A trial.").ids], dtype=np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return session.run(None, {given.name: inputs[given.name] for given in session.get_inputs()})[0].shape[-1]


def _card(source: Path, width: int) -> Card:
    config = read_json(source / "config.json")
    windows = (
        read_json(source / "sentence_bert_config.json").get("max_seq_length"),
        read_json(source / "tokenizer_config.json").get("model_max_length"),
        config.get("max_position_embeddings"),
        _LONGEST_WINDOW,
    )
    labels = config.get("id2label", {})
    prompts = read_json(source / "config_sentence_transformers.json").get("prompts") or {}
    return Card(
        revision=revision_of(source),
        width=width,
        window=int(min(filter(None, windows))),
        labels=[labels[number] for number in sorted(labels, key=int)],
        pooling=_pooling(source),
        prompts={
            "query": prompts.get("query") or "",
            "document": prompts.get("document") or prompts.get("passage") or "",
        },
    )


def _pooling(source: Path) -> str | None:
    config = read_json(source / "1_Pooling" / "config.json")
    flags = {flag for flag, is_set in config.items() if flag.startswith("pooling_mode_") and is_set}
    for mode, flag in (("cls", "pooling_mode_cls_token"), ("mean", "pooling_mode_mean_tokens")):
        if flags == {flag} or config.get("pooling_mode") == mode:
            return mode
    return None if config else "mean"


def _is_passing(error: Exception) -> bool:
    if isinstance(error, HfHubHTTPError):
        return error.response.status_code == 429 or error.response.status_code >= 500
    return isinstance(error, TransportError | LocalEntryNotFoundError | ConnectionError)


if __name__ == "__main__":
    try:
        export(sys.argv[1], cast(Task, sys.argv[2]), Path(sys.argv[3]))
    except Exception as error:
        print("\n" + " ".join(str(error).split()), file=sys.stderr)
        sys.exit(HUB_UNREACHABLE if _is_passing(error) else 1)
