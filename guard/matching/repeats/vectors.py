"""An item's vector as it is stored: one signed byte for each dimension."""

from dataclasses import replace

import numpy as np

from guard.ledger.items import Item
from guard.matching.embedding import Embedder
from guard.matching.repeats.wording import read_wording


def with_vector(item: Item, embedder: Embedder | None) -> Item:
    if embedder is None or item.model == embedder.key:
        return item
    vector = embedder.embed([read_wording(item.text).text])[0]
    scaled = np.round(vector * 127 / max(float(np.abs(vector).max()), 1e-9))
    return replace(item, model=embedder.key, vector=scaled.astype(np.int8).tobytes())


def cosine(one: Item, other: Item) -> float:
    first, second = (np.frombuffer(item.vector, np.int8).astype(np.float32) for item in (one, other))
    return float(first @ second) / max(float(np.sqrt((first @ first) * (second @ second))), 1e-9)
