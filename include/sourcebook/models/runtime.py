"""Prepares a model once as int8 ONNX, and runs it without torch."""

import json
import logging
import os
import re
import shutil
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar

import numpy as np
from filelock import FileLock
from platformdirs import user_cache_path
from tokenizers import Encoding, Tokenizer

from sourcebook.models.vocabulary import Tokens, read_vocabulary, write_vocabulary
from sourcebook.records.base import derive_id
from sourcebook.records.errors import SourcebookError, TransientError
from sourcebook.settings import Settings

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Task = Literal["embedding", "classification", "spans", "tokens"]
"""What a model gives: a text's vector, a text pair's logits, an answer's start and end logits, each token's logits."""

ROLES: dict[str, Task] = {
    "embedder": "embedding",
    "reranker": "classification",
    "multilingual_reranker": "classification",
    "reader": "spans",
    "entailment": "classification",
    "multilingual_entailment": "classification",
    "ner": "tokens",
}

Forward = Callable[[Mapping[str, np.ndarray]], list[np.ndarray]]
In = TypeVar("In")
Out = TypeVar("Out")

WEIGHTS, TOKENIZER, CARD = "model.onnx", "tokenizer.json", "card.json"
MAPPED = "weights.bin"
HUB_UNREACHABLE = 75  # The exporter's exit status when trying later may work.
TORCH_EXTRA = "the extra `torch`. In a clone, run `make setup TORCH=auto` or `pip install '.[torch]'`."
_WEIGHT_SUFFIXES = {".safetensors", ".bin", ".onnx", ".onnx_data"}
_SAMPLES, _SAMPLE_BYTES = 256, 256
_RECIPE = 2  # Raise it when `export` would write different weights.
_LOADING = threading.RLock()
_FEW_CHARACTERS = 50_000  # For more in one process, the whole tokenizer soon repays the time that it takes to load.
_TOKENIZED: Counter[Path] = Counter()

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Card:
    revision: str
    """Tells these weights from any others."""
    width: int
    """How many numbers it gives for a text or a token."""
    window: int
    """The most tokens it takes at once, special ones included."""
    labels: list[str]
    """The name of each logit."""
    pooling: str | None
    """`mean` or `cls`, for an embedder whose graph gives a vector for each token."""
    prompts: dict[str, str]
    """What an embedder wants before a `query` or a `document`."""


@dataclass(frozen=True)
class Model:
    card: Card
    folder: Path
    forward: Forward
    threads: int

    @property
    def tokenizer(self) -> Tokenizer:
        """Neither pads nor truncates. The whole process shares it, so change only a copy."""
        with _LOADING:
            return _read_tokenizer(self.folder)

    def run(self, encoding: Encoding | Tokens) -> list[np.ndarray]:
        """The outputs for one input, without a batch axis.

        Batches would cost padding, and would make a result depend on its neighbours through the shared int8 scale.
        """
        rows = {
            "input_ids": encoding.ids,
            "attention_mask": [1] * len(encoding.ids),
            "token_type_ids": encoding.type_ids,
        }
        outputs = self.forward({name: np.array([row], dtype=np.int64) for name, row in rows.items()})
        return [output[0] for output in outputs]

    def side_by_side(self, work: Callable[[In], Out], inputs: Sequence[In]) -> list[Out]:
        """Inputs this short keep the cores busier side by side than the threads within one run do."""
        with ThreadPoolExecutor(self.threads) as pool:
            return list(pool.map(work, inputs))

    def pair(self, first: str, second: str) -> Tokens:
        """The tokens of `encode`, and sooner in a process that needs only a few."""
        _TOKENIZED[self.folder] += len(first) + len(second)
        if _TOKENIZED[self.folder] <= _FEW_CHARACTERS and (vocabulary := read_vocabulary(self.folder / TOKENIZER)):
            tokens = vocabulary.tokens(first, second)
            if len(tokens.ids) <= self.card.window:
                return tokens
        encoding = self.encode(first, second)
        return Tokens(encoding.ids, encoding.type_ids)

    def encode(self, first: str, second: str | None = None) -> Encoding:
        """A text or a pair, cut to the window. In a pair, the longer text gives way first."""
        texts = [first, second or ""]
        while len(encoding := self.tokenizer.encode(texts[0], None if second is None else texts[1])) > self.card.window:
            sides = encoding.sequence_ids
            sizes = [sides.count(0), sides.count(1)]
            longer = sizes.index(max(sizes))
            room = self.card.window - sides.count(None)
            keep = max(room // 2, room - (sum(sizes) - sizes[longer]))
            texts[longer] = texts[longer][: encoding.offsets[sides.index(longer) + keep][0]]
        return encoding


def load(settings: Settings, name: str, task: Task, revision: str | None = None) -> Model:
    """The model, prepared if need be, and loaded once in each process."""
    folder = prepare(name, task, revision)
    threads = settings.models.threads or _usable_cores()
    with _LOADING:
        forward = _forward(folder, name, task, threads, settings.models.device)
        return Model(read_card(folder), folder, forward, threads)


@cache
def read_card(folder: Path) -> Card:
    return Card(**json.loads((folder / CARD).read_bytes()))


@cache
def _read_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
    tokenizer.encode_special_tokens = True  # A source's "[SEP]" is text.
    return tokenizer


def models_folder() -> Path:
    return user_cache_path("sourcebook") / "models"


def has_torch() -> bool:
    return all(map(find_spec, ("torch", "transformers", "sentence_transformers")))


def revision_of(source: Path) -> str:
    """A digest of the weights in a folder. It reads samples, since training changes every part of them."""
    samples = []
    for path in sorted(path for path in source.rglob("*") if path.suffix in _WEIGHT_SUFFIXES):
        size = path.stat().st_size
        with path.open("rb") as file:
            for place in range(0, size, max(size // _SAMPLES, 1)):
                file.seek(place)
                samples.append(file.read(_SAMPLE_BYTES).hex())
    return derive_id(*samples)


@cache
def prepare(name: str, task: Task, revision: str | None = None) -> Path:
    """The folder of the prepared model. Only the first call for a model, by any of a user's processes, downloads.

    With `revision`, weights that were prepared earlier go on serving after their source folder has changed.
    """
    label = re.sub(r"[^\w.-]+", "--", name)
    if (source := Path(name).expanduser()).is_dir():
        label = revision or revision_of(source)
    folder = models_folder() / f"{label}.{task}.{_RECIPE}"
    if revision and not (folder / CARD).exists():
        return prepare(name, task)
    if not (folder / CARD).exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not (folder / CARD).exists():
                _export(name, task, folder)
    if not (folder / MAPPED).exists():
        try:
            with FileLock(f"{folder}.lock"):
                if not (folder / MAPPED).exists():
                    _lay_out(folder)
        except Exception as error:  # Such as a folder that is read-only, or a full disk. It runs as it is.
            log.info("The model %s will load slowly: %s", name, error)
    return folder


def _lay_out(folder: Path) -> None:
    """Saves the graph as the runtime optimises it, with the weights and the vocabulary in files that can be mapped.

    It then loads several times sooner, and gives the same numbers. The folder is usable after every step.
    """
    partial = Path(f"{folder}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        write_vocabulary(folder / TOKENIZER, partial)
        _session(folder / WEIGHTS, 1, saved_as=partial / WEIGHTS)
        (partial / MAPPED).touch()  # A tiny model has nothing to put there.
        _session(partial / WEIGHTS, 1)
        for file in sorted(partial.iterdir(), key=lambda file: (file.name == WEIGHTS, file.name == MAPPED)):
            with file.open("rb") as written:
                os.fsync(written.fileno())
            file.replace(folder / file.name)
    finally:
        shutil.rmtree(partial)


def _export(name: str, task: Task, folder: Path) -> None:
    log.warning("Preparing the model %s. This happens once.", name)
    partial = Path(f"{folder}.partial")
    for leftover in (partial, folder):
        shutil.rmtree(leftover, ignore_errors=True)
    partial.mkdir()
    # A process of its own, so that the gigabytes of full weights go with it.
    done = subprocess.run(
        [sys.executable, "-m", "sourcebook.models.export", name, task, str(partial)],
        env={**os.environ, "HF_HUB_DISABLE_TELEMETRY": "1"},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        shutil.rmtree(partial)
        cause = (done.stderr.strip().splitlines() or [f"exit status {done.returncode}"])[-1]
        kind = TransientError if done.returncode == HUB_UNREACHABLE else SourcebookError
        raise kind(
            f"The model {name} could not be prepared: {cause}\n"
            "Under `models` in sourcebook.yaml, give a Hugging Face name or a folder. Without a connection, "
            f"run `sourcebook models` on a machine that has one and copy its models into {folder.parent}."
        )
    partial.rename(folder)


@cache
def _forward(folder: Path, name: str, task: Task, threads: int, device: str) -> Forward:
    if device == "cuda" and not has_torch():
        log.warning("models.device is cuda, but %s runs on the CPU: a GPU needs %s", name, TORCH_EXTRA)
    elif device == "cuda":
        from sourcebook.models.network import on_gpu

        if forward := on_gpu(name, task, read_card(folder).revision):
            return forward
        log.warning(
            "models.device is cuda, but %s runs on the CPU: no GPU is present, or its folder has changed.", name
        )

    session = _session(folder / WEIGHTS, 1 if task == "embedding" else threads)  # An embedder's runs go side by side.
    wanted = [given.name for given in session.get_inputs()]
    # Many questions may be under way in one process. More runs than cores would only cost memory and switching.
    turns = threading.Semaphore(threads)

    def in_turn(inputs: Mapping[str, np.ndarray]) -> list[np.ndarray]:
        with turns:
            return session.run(None, {name: inputs[name] for name in wanted})

    return in_turn


def _session(file: Path, threads: int, saved_as: Path | None = None) -> "InferenceSession":
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    # A thread that spins while it waits takes its core from the tasks that run beside this one.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if saved_as:
        # The level above this one fits a graph to the processor, and models travel between machines.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
        options.optimized_model_filepath = str(saved_as)
        options.add_session_config_entry("session.optimized_model_external_initializers_file_name", MAPPED)
    return onnxruntime.InferenceSession(
        file,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # The fused kernel is several times slower than its two parts.
    )


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
