"""The stored form of a bot: a line with the format, a line of JSON, the network, and a checksum.

Reading one runs none of its content, and checks every figure that native code would trust.
"""

import hashlib
import json
from typing import Any

import numpy as np
from attrs import frozen

from tcgkit.bots import network, search
from tcgkit.bots.native.lanes import LANES, ROW_BYTES, Floats
from tcgkit.bots.policies import Index, Policy, Sight
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.runtime.feature_cells import EACH_CARD, LATER_SLOTS, SLOT_COUNT
from tcgkit.ruleset.problems import mistake

FORMAT = 2  # Raise it when features or the network change meaning, and go on reading the earlier ones.
_MAGIC = b"tcgkit bot "
_CHECKSUM_SIZE = hashlib.sha256().digest_size
_ENTRY = np.dtype([("slot", "<u4"), ("row", "<u4")])
_HALF = np.dtype("<f2")
_FORMAT_1_ROWS = 1 << 15
_FORMAT_1_ROW = np.dtype([("row", "<u4"), ("weights", _HALF, LANES)])


@frozen
class Saved:
    policy: Policy | None
    iterations: int = 0
    banned: tuple[str, ...] = ()


def pack(saved: Saved) -> bytes:
    """Weights keep half precision. A policy is packed before its first use, so saving changes nothing."""
    header: dict[str, Any] = {"iterations": saved.iterations, "banned": saved.banned, "policy": None}
    body = b""
    if policy := saved.policy:
        slots = np.flatnonzero(policy.index)
        entries = np.zeros(len(slots), _ENTRY)
        entries["slot"], entries["row"] = slots, policy.index[slots] // ROW_BYTES
        header["policy"] = {
            "detail": policy.sight.detail,
            "exact": policy.sight.exact,
            "stake": policy.stake,
            "sharpness": policy.sharpness,
            "borrowed": policy.borrowed,
            "effort": policy.effort,
            "heads": network.FIRST_ROW,
            "slots": len(slots),
        }
        body = entries.tobytes() + policy.weights.astype(_HALF).tobytes()
    content = b"%s%d\n%s\n%s" % (_MAGIC, FORMAT, json.dumps(header).encode(), body)
    return content + hashlib.sha256(content).digest()


def unpack(data: bytes) -> Saved:
    if not data.startswith(_MAGIC):
        raise mistake("this is not a saved bot")
    content, checksum = data[:-_CHECKSUM_SIZE], data[-_CHECKSUM_SIZE:]
    version, _, rest = content.removeprefix(_MAGIC).partition(b"\n")
    if version.isdigit() and version not in _READERS:
        raise mistake(
            f"this bot is in format {version[:9].decode()}, and this tcgkit stops at {FORMAT}; upgrade it"
        )
    try:
        if hashlib.sha256(content).digest() != checksum:
            raise ValueError
        line, _, body = rest.partition(b"\n")
        header = json.loads(line)
        banned, told = tuple(map(str, header["banned"])), header["policy"]
        if told is None:
            return Saved(None, 0, banned)
        policy = _READERS[version](told, body)
        return Saved(policy, _whole(header["iterations"], search.MOST_ITERATIONS), banned)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise mistake("this saved bot is damaged") from None


def _policy(told: Any, index: Index, weights: Floats) -> Policy:
    sharpness, borrowed, effort = (float(told[name]) for name in ("sharpness", "borrowed", "effort"))
    if not np.isfinite(weights).all() or not all(0 <= x <= 1e9 for x in (sharpness, borrowed, effort)):
        raise ValueError
    detail = {name: _whole(level, EACH_CARD) for name, level in told["detail"].items()}
    sight = Sight(detail, bool(told["exact"]))
    return Policy(index, weights, sight, _whole(told["stake"], cells.LARGEST), sharpness, borrowed, effort)


def _read(told: Any, body: bytes) -> Policy:
    entries = np.frombuffer(body, _ENTRY, _whole(told["slots"], SLOT_COUNT))
    stored = np.frombuffer(body, _HALF, offset=entries.nbytes).reshape(network.PLANES, -1, LANES)
    rows = _whole(stored.shape[1], network.MOST_ROWS)
    if told["heads"] != network.FIRST_ROW or rows < network.FIRST_ROW or (entries["row"] >= rows).any():
        raise ValueError
    index, weights = np.zeros(SLOT_COUNT, np.int32), network.first_weights(rows)
    index[entries["slot"]], weights[:] = entries["row"] * ROW_BYTES, stored
    return _policy(told, index, weights)


def _migrate(told: Any, body: bytes) -> Policy:
    """Format 1 has two planes, the heads that training starts from, and a row for a slot's lowest bits.

    It knows none of the features in the later slots, which so keep the row of zeros.
    """
    stored = np.frombuffer(body, _FORMAT_1_ROW)
    planes, hashes = np.divmod(stored["row"], _FORMAT_1_ROWS)
    if (planes > network.VALUING).any():
        raise ValueError
    used, rows = np.unique(hashes, return_inverse=True)
    index, weights = np.zeros(SLOT_COUNT, np.int32), network.first_weights(network.FIRST_ROW + len(used))
    offsets = (network.FIRST_ROW + np.arange(len(used))) * ROW_BYTES
    index[:LATER_SLOTS].reshape(-1, _FORMAT_1_ROWS)[:, used] = offsets
    weights[planes, network.FIRST_ROW + rows] = stored["weights"]
    return _policy(told | {"exact": False, "sharpness": 1, "borrowed": 0, "effort": 0}, index, weights)


_READERS = {b"1": _migrate, b"2": _read}


def _whole(number: object, most: int) -> int:
    if not isinstance(number, int) or not 0 <= number <= most:
        raise ValueError
    return number
