"""Which model fills each role, and how it runs."""

from typing import Literal

from pydantic import Field

from sourcebook.records.base import Record


class ModelSettings(Record):
    """A model is a Hugging Face name or a folder."""

    embedder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    reranker: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    multilingual_reranker: str = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
    reader: str = "deepset/roberta-base-squad2"
    entailment: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    multilingual_entailment: str = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
    ner: str = "dslim/bert-base-NER"
    threads: int | None = Field(None, ge=1, description="For each process. Default: the cores that it may use.")
    device: Literal["cpu", "cuda"] = Field("cpu", description="`cuda` uses a GPU where one is present.")
