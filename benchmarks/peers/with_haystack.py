"""The peer: Haystack with sentence-transformers and its embedded Qdrant store. It runs in an environment of its own."""

import json
import sys
import time
from pathlib import Path

import numpy as np
from haystack import Document
from haystack.dataclasses import SparseEmbedding
from haystack_integrations.components.retrievers.qdrant import QdrantEmbeddingRetriever, QdrantHybridRetriever
from haystack_integrations.document_stores.qdrant import QdrantDocumentStore

WIDTH = 384
WORDS = 65  # With its title, this much fits the embedder's window. Longer pieces would be cut off unread.


def ingest(corpus: str, folder: str, embedder: str) -> None:
    """Dense vectors only: building no BM25 index is in the peer's favour."""
    from haystack.components.preprocessors import DocumentSplitter
    from haystack_integrations.components.embedders.sentence_transformers import SentenceTransformersDocumentEmbedder

    records = map(json.loads, Path(corpus).read_bytes().splitlines())
    documents = [Document(content=r["text"], meta={"name": r["id"], "title": r.get("title")}) for r in records]
    pieces = DocumentSplitter(split_by="word", split_length=WORDS).run(documents)["documents"]
    model = SentenceTransformersDocumentEmbedder(model=embedder, meta_fields_to_embed=["title"], progress_bar=False)
    model.warm_up()
    store = QdrantDocumentStore(path=folder, embedding_dim=WIDTH, progress_bar=False)
    store.write_documents(model.run(pieces)["documents"])


def search(query: str, folder: str, embedder: str, reranker: str) -> None:
    from haystack_integrations.components.embedders.sentence_transformers import SentenceTransformersTextEmbedder
    from haystack_integrations.components.rankers.sentence_transformers import SentenceTransformersSimilarityRanker

    model = SentenceTransformersTextEmbedder(model=embedder, progress_bar=False)
    ranker = SentenceTransformersSimilarityRanker(model=reranker, top_k=10)
    model.warm_up()
    ranker.warm_up()
    retriever = QdrantEmbeddingRetriever(QdrantDocumentStore(path=folder, embedding_dim=WIDTH), top_k=20)
    found = retriever.run(model.run(query)["embedding"])["documents"]
    print(*(document.content for document in ranker.run(query=query, documents=found)["documents"]), sep="\n")


def serve(points: str, vectors: str) -> None:
    """Loads the points into memory. Then, for each query on standard input, prints the seconds that it took.

    `points` has tags and terms, which repeat for as long as there are vectors.
    """
    from itertools import cycle
    from types import SimpleNamespace

    from haystack_integrations.document_stores.qdrant.converters import convert_haystack_documents_to_qdrant_points

    dense = np.asarray(np.load(vectors, mmap_mode="r"))
    store = QdrantDocumentStore(":memory:", embedding_dim=dense.shape[1], use_sparse_embeddings=True, sparse_idf=True)
    store.count_documents()  # Makes the collection.
    documents = [
        Document(id=str(n), meta={"tag": row["tag"]}, sparse_embedding=SparseEmbedding(indices, values))
        for n, row in enumerate(map(json.loads, Path(points).read_bytes().splitlines()))
        for indices, values in [map(list, zip(*sorted(zip(*row["sparse"], strict=True)), strict=True))]
    ]
    stored = (
        SimpleNamespace(id=n, payload=point.payload | {"id": str(n)}, vector=point.vector | {"text-dense": row})
        for n, (row, point) in enumerate(
            zip(dense, cycle(convert_haystack_documents_to_qdrant_points(documents, use_sparse_embeddings=True)))
        )
    )
    # Writing takes a time that grows with the square of the size, so they go in as if the store read its own file.
    (collection,) = store._client._client.collections.values()
    collection.storage = SimpleNamespace(load=lambda: stored)
    collection.load_vectors()
    collection.storage = None
    assert store.count_documents() == len(dense)
    retriever = QdrantHybridRetriever(store, top_k=50)
    print("ready", flush=True)
    for query in map(json.loads, sys.stdin):
        began = time.perf_counter()
        only = {"field": "meta.tag", "operator": "==", "value": query["tag"]}
        assert retriever.run(query["dense"], SparseEmbedding(*query["sparse"]), filters=only)["documents"]
        print(time.perf_counter() - began, flush=True)


if __name__ == "__main__":
    {"ingest": ingest, "search": search, "serve": serve}[sys.argv[1]](*sys.argv[2:])
