"""The stored form of a bot: a line with the format, a line of JSON, the rows in use, and a checksum.

Reading one runs none of its content, and checks every figure that native code would trust.
"""

import hashlib
import json
from typing import Any

import numpy as np
from attrs import frozen

from tcgkit.bots import agents, network, search
from tcgkit.bots.native.lanes import LANES
from tcgkit.bots.policies import Policy
from tcgkit.compiler.runtime import cells
from tcgkit.compiler.runtime.feature_cells import EACH_CARD
from tcgkit.ruleset.problems import mistake

FORMAT = 1  # Raise it when features or the network change meaning, and go on reading the earlier ones.
_MAGIC = b"tcgkit bot "
_CHECKSUM_SIZE = hashlib.sha256().digest_size
_ROW = np.dtype([("row", "<u4"), ("weights", "<f2", LANES)])


@frozen
class Saved:
    policy: Policy | None
    iterations: int = 0
    banned: tuple[str, ...] = ()


def pack(saved: Saved) -> bytes:
    """Weights keep half precision. A policy is packed before its first use, so saving changes nothing."""
    header: dict[str, Any] = {"iterations": saved.iterations, "banned": saved.banned, "policy": None}
    rows = np.zeros(0, _ROW)
    if policy := saved.policy:
        header["policy"] = {"detail": policy.detail, "stake": policy.stake}
        used = np.flatnonzero(policy.weights.any(axis=1))
        rows = np.zeros(len(used), _ROW)
        rows["row"], rows["weights"] = used, policy.weights[used]
    content = b"%s%d\n%s\n%s" % (_MAGIC, FORMAT, json.dumps(header).encode(), rows.tobytes())
    return content + hashlib.sha256(content).digest()


def unpack(data: bytes) -> Saved:
    if not data.startswith(_MAGIC):
        raise mistake("this is not a saved bot")
    content, checksum = data[:-_CHECKSUM_SIZE], data[-_CHECKSUM_SIZE:]
    version, _, rest = content.removeprefix(_MAGIC).partition(b"\n")
    if version.isdigit() and version != b"%d" % FORMAT:
        raise mistake(
            f"this bot is in format {version[:9].decode()}, and this tcgkit reads {FORMAT}; upgrade tcgkit"
        )
    try:
        if hashlib.sha256(content).digest() != checksum:
            raise ValueError
        header, _, rows = rest.partition(b"\n")
        return _read(json.loads(header), np.frombuffer(rows, _ROW))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise mistake("this saved bot is damaged") from None


def _read(header: Any, rows: np.ndarray[Any, Any]) -> Saved:
    banned = tuple(map(str, header["banned"]))
    if header["policy"] is None:
        return Saved(None, 0, banned)
    if not np.isfinite(rows["weights"]).all():
        raise ValueError
    weights = agents.new_rows(2 * network.ROWS)
    weights[rows["row"]] = rows["weights"]
    detail = {name: _whole(level, EACH_CARD) for name, level in header["policy"]["detail"].items()}
    policy = Policy(weights, detail, _whole(header["policy"]["stake"], cells.LARGEST))
    return Saved(policy, _whole(header["iterations"], search.MOST_ITERATIONS), banned)


def _whole(number: object, most: int) -> int:
    if not isinstance(number, int) or not 0 <= number <= most:
        raise ValueError
    return number
