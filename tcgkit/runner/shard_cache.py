"""Shards in the user's cache, so that an experiment that is repeated or interrupted plays no game twice."""

from tcgkit import cache
from tcgkit.runner import shards
from tcgkit.runner.manifest import FORMAT, SETTINGS, Manifest, digest, seal, unseal
from tcgkit.runner.shards import FreshShard, Span, StoredShard

CACHE_KIND = "games"


class ShardCache:
    """The cached shards of all runs with a manifest's settings, whatever their length."""

    def __init__(self, manifest: Manifest) -> None:
        self._key = digest([FORMAT, *(manifest[key] for key in SETTINGS)])
        self._detail = manifest["detail"]

    def spans(self) -> list[Span]:
        index = unseal(cache.fetch(CACHE_KIND, self._key)) or {"spans": []}
        return [(start, stop) for start, stop in index["spans"]]

    def whole_shard(self, span: Span) -> StoredShard | None:
        """The shard is read at once, since the cache may drop it later."""
        names = (shards.RECEIPT, *shards.table_names(self._detail))
        parts = {name: cache.fetch(CACHE_KIND, f"{self._key} {span} {name}") for name in names}
        shard = shards.stored(span, parts.get)
        return shard if shard and shard.is_whole() else None

    def keep(self, shard: FreshShard, parts: dict[str, bytes]) -> StoredShard | FreshShard:
        if "errors" in shard.tally.outcomes:
            return shard  # An error names a line, which may move while the rules stay the same.
        for name, content in parts.items():
            cache.store(CACHE_KIND, f"{self._key} {shard.span} {name}", content)
        # Two processes may lose one another's entries here, which only means playing those games again.
        cache.store(CACHE_KIND, self._key, seal({"spans": sorted({*self.spans(), shard.span})}))
        return shards.stored(shard.span, parts.get) or shard
