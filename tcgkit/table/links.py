"""The secrets of the lobby and the seats. All come from one key, so no saved game holds any."""

import hmac
import os
import re
import secrets
from pathlib import Path

from tcgkit.outputs import create_files
from tcgkit.ruleset.sources import TABLE_KEY
from tcgkit.runner.playtest_folders import game_number
from tcgkit.runner.saved_games import SavedGame

_SEAT_LINK = re.compile(r"([0-9]{1,9})-([0-9])-[0-9a-f]+")
_KEY_BYTES, _SECRET_DIGITS = 32, 32


class Keyring:
    """The key stays in the folder, so that links outlast the server. Deleting it ends them all."""

    def __init__(self, folder: Path) -> None:
        file = folder / TABLE_KEY
        if not file.is_file() or file.stat().st_size < _KEY_BYTES:
            with open(file, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as stream:
                stream.write(secrets.token_bytes(_KEY_BYTES))
        if not (folder / ".gitignore").exists():
            create_files(folder, {".gitignore": ".table-*\n"})
        self._key = file.read_bytes()
        self.host = self._secret("host")

    def is_host(self, secret: str) -> bool:
        return hmac.compare_digest(secret.encode(), self.host.encode())

    def link(self, saved: SavedGame, seat: int) -> str:
        return f"{game_number(saved.path)}-{seat}-{self._secret(f'{saved.opening.id}/{seat}')}"

    def opens(self, link: str, saved: SavedGame, seat: int) -> bool:
        is_a_person = seat < len(saved.opening.seats) and not saved.opening.seats[seat].bot
        return is_a_person and hmac.compare_digest(link, self.link(saved, seat))

    def _secret(self, subject: str) -> str:
        return hmac.new(self._key, subject.encode(), "sha256").hexdigest()[:_SECRET_DIGITS]


def claim_of(link: str) -> tuple[int, int] | None:
    """The number of the game and the seat that a link says it is for."""
    return (int(found[1]), int(found[2])) if (found := _SEAT_LINK.fullmatch(link)) else None
