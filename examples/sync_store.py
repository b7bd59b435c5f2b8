"""Keep a Qdrant collection in step with a folder. Needs `pip install qdrant-client`."""

from qdrant_client import models

from chunkfit import chunk_files, load_chunks

NAME = "archive"


def sync(folder, output, store, embed, dimensions):
    """`store` is a `QdrantClient`, and `embed` gives a text's vector. Returns the manifest."""
    manifest = chunk_files(folder, output, profile="rag", contextualize=True, prune=True)
    chunks = {chunk.id: chunk for chunk in load_chunks(output)}
    if not store.collection_exists(NAME):
        store.create_collection(NAME, models.VectorParams(size=dimensions, distance="Cosine"))
    points, _ = store.scroll(NAME, limit=store.count(NAME).count + 1)
    stored = {point.id: point.payload for point in points}

    if gone := stored.keys() - chunks.keys():
        store.delete(NAME, list(gone))
    for new in chunks.keys() - stored.keys():
        vector = embed(chunks[new].context + chunks[new].text)
        store.upsert(NAME, [models.PointStruct(id=new, vector=vector, payload=cite(chunks[new]))])
    # An edit above a chunk moves it. Its vector stays, but its citation changes.
    for kept in chunks.keys() & stored.keys():
        if stored[kept] != cite(chunks[kept]):
            store.overwrite_payload(NAME, cite(chunks[kept]), [kept])
    return manifest


def cite(chunk):
    names = ("path", "text", "start", "end", "heading_path", "page_numbers")
    return {name: getattr(chunk, name) for name in names}
