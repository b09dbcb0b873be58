"""A run's manifest, and the sealed JSON that it and the run's other notes are stored as."""

import hashlib
import json
import math
import re
from typing import Any

from attrs import asdict, astuple

from tcgkit.engine.game import LARGEST_SEED
from tcgkit.ruleset import Loadout, Ruleset, from_data
from tcgkit.ruleset.limits import MAX_NUMBER
from tcgkit.ruleset.model import Draw
from tcgkit.ruleset.problems import Place, mistake
from tcgkit.runner.schedule import MOST_GAMES, Schedule
from tcgkit.stats.drift import Drift
from tcgkit.stats.sums import Key

Manifest = dict[str, Any]

FORMAT = 2
"""Format 1 has two players and no `bot_seed`. It lacks `training`, as do runs of ready-made bots."""
SETTINGS = {
    "rules": "other rules",
    "seed": "another seed",
    "bot_seed": "another seed for the bots",
    "loadouts": "other decks",
    "matchups": "other matchups",
    "detail": "another level of detail",
    "engine": "another build of tcgkit, which may play differently",
    "bots": "other bots, or bots trained otherwise",
    "same_bots": "other bots, or bots trained otherwise",
}
"""The keys that decide a run's games and tables, and what to say when one differs."""

_SEAL = "checksum"


def seal(data: dict[str, Any]) -> bytes:
    """JSON with a checksum of its content, so that damage which leaves valid JSON is noticed too."""
    lines = (
        f"{json.dumps(key)}: {json.dumps(value)}" for key, value in {**data, _SEAL: digest(data)}.items()
    )
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def unseal(content: bytes | None) -> dict[str, Any] | None:
    """What was sealed, or None if it is damaged."""
    data = _parse(content)
    return data if data.pop(_SEAL, None) == digest(data) else None


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _parse(content: bytes | None) -> dict[str, Any]:
    try:
        data = json.loads(content or b"")
    except (ValueError, RecursionError):
        return {}
    return data if isinstance(data, dict) else {}


def read_manifest(content: bytes, place: Place) -> Manifest:
    """A manifest that is sound enough to open and to play, though it may be someone else's."""
    loose = _parse(content)
    if loose and loose.get("tcgkit") != "run":
        raise mistake("this is not the manifest of a tcgkit run", place)
    if loose and loose.get("format") not in (1, FORMAT):
        raise mistake(
            f"the run is in format {loose.get('format')}, and this tcgkit reads 1 to {FORMAT}", place
        )
    manifest = unseal(content)
    try:
        if manifest and _is_sound(manifest := _migrated(manifest)):
            return manifest
    except (AttributeError, KeyError, TypeError, ValueError):
        pass
    raise mistake("the manifest is damaged, or was edited", place)


def _migrated(manifest: Manifest) -> Manifest:
    same = manifest["same_bots"]
    return {"bot_seed": 0, **manifest, "same_bots": [0, int(not same)] if isinstance(same, bool) else same}


def _is_sound(manifest: Manifest) -> bool:
    loadouts, matchups, players = stored_loadouts(manifest), manifest["matchups"], len(manifest["bots"])
    return (
        all(key in manifest for key in (*SETTINGS, "ruleset", "version"))
        and _within(manifest["games"], 1, MOST_GAMES)
        and all(_within(manifest[key], 0, LARGEST_SEED) for key in ("seed", "bot_seed"))
        and {len(each) for each in matchups} == {len(manifest["same_bots"])} == {players}
        and all(_within(member, 0, players - 1) for member in manifest["same_bots"])
        and isinstance(manifest.get("training", {}).get("effort", 0), int | float)
        and all(math.isfinite(x) for drift in stored_drifts(manifest).values() for x in astuple(drift))
        and all(_within(place, 0, len(loadouts) - 1) for each in matchups for place in each)
        and all(isinstance(each.name, str) for each in loadouts)
        and all(_is_sound_draw(draw) for each in loadouts for draw in each.draws)
        and all(isinstance(bot["name"], str) for bot in manifest["bots"])
        and all(
            bot["sha256"] is None or re.fullmatch("[0-9a-f]{64}", bot["sha256"]) for bot in manifest["bots"]
        )
    )


def _is_sound_draw(draw: Draw) -> bool:
    return (
        _within(draw.count, 0, MAX_NUMBER)
        and len(draw.cards) == len(draw.weights)
        and all(isinstance(name, str) for name in (draw.zone, *draw.cards))
        and all(_within(weight, 0, 2**31 - 1) for weight in (*draw.weights, sum(draw.weights) - 1))
    )


def _within(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def stored_ruleset(manifest: Manifest) -> Ruleset:
    rules = from_data(manifest["ruleset"])
    for each in stored_loadouts(manifest):
        for draw in each.draws:
            if draw.zone not in rules.zones or not rules.cards.keys() >= set(draw.cards):
                raise mistake(f"the run's deck '{each.name}' doesn't fit the run's ruleset")
    return rules


def stored_loadouts(manifest: Manifest) -> tuple[Loadout, ...]:
    return tuple(
        Loadout(
            each["name"],
            tuple(Draw(x["zone"], x["count"], tuple(x["cards"]), tuple(x["weights"])) for x in each["draws"]),
            each["format"],
        )
        for each in manifest["loadouts"]
    )


def stored_schedule(manifest: Manifest, ruleset: Ruleset) -> Schedule:
    if len(manifest["bots"]) != ruleset.player_count:
        raise mistake("the run's players don't fit the run's ruleset")
    return Schedule(tuple(map(tuple, manifest["matchups"])), tuple(manifest["same_bots"]), ruleset.sides)


def training_record(effort: float, drifts: dict[Key, Drift]) -> Manifest:
    """How long the bots trained, and what more training could still do to each measure."""
    return {"training": {"effort": effort, "drifts": [[list(key), asdict(x)] for key, x in drifts.items()]}}


def stored_drifts(manifest: Manifest) -> dict[Key, Drift]:
    return {tuple(key): Drift(**drift) for key, drift in manifest.get("training", {}).get("drifts", ())}
