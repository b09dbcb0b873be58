"""Who and what the server turns away."""

import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tcgkit.ruleset import InputError
from tcgkit.table import TableServer, app, limits
from tests.table.guests import BAZAAR, Host, until

STRANGER = {"Authorization": ""}


def test_it_listens_on_loopback_and_goes_by_no_other_name(host):
    assert host.address.startswith("http://127.0.0.1:")
    for name, status in {"localhost:80": 200, "[::1]:1": 200, "table.test": 400, "x@localhost": 400}.items():
        assert host.http.get("/lobby", headers={"Host": name}).status_code == status


@pytest.mark.parametrize("origin", ["http://table.test", "null", "http://127.0.0.1:1"])
def test_pages_of_other_sites_are_refused(host, origin):
    link = host.links()[0]
    assert host.http.post("/games", headers={"Origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        host.socket(link, origin=origin)
    assert "board" in host.socket(link, origin=host.address.rstrip("/")).recv()


def test_it_serves_only_its_own_files(host):
    assert "default-src 'none'" in host.http.get("/").headers["Content-Security-Policy"]
    assert host.http.get("/web/play.js").headers["Content-Type"].startswith("text/javascript")
    for path in ("/web/..%2Fapp.py", "/web/.table-key", "/rules.yaml", "/web/game-1.jsonl", "/web/"):
        assert host.http.get(path).status_code == 404


def test_a_seat_needs_its_own_link(host):
    (link,), (other,) = host.links(("", "random")), host.links(("", "random"))
    number, _, secret = link.split("-")
    wrong = [
        f"{number}-1-{secret}",
        f"{number}-7-{secret}",
        f"{other.split('-')[0]}-0-{secret}",
        f"999-0-{secret}",
    ]
    for each in (*wrong, link[:-1], "é"):
        assert json.loads(host.socket(each).recv()).keys() == {"refused"}
        for page in ("rules", "replay", "invitation"):
            assert host.http.get(f"/seats/{each}/{page}").status_code == 403
    assert "Bazaar" in host.http.get(f"/seats/{link}/rules").text
    assert host.http.get(f"/seats/{link}/invitation").json()["address"] == f"{host.address}play/{link}"
    assert secret not in (host.server.folder / f"game-{number}.jsonl").read_text()


def test_only_the_host_is_told_of_saved_games(host):
    link = host.links()[0]
    assert link in host.http.get("/lobby").text
    assert host.http.get("/lobby", headers=STRANGER).json().keys() == {"rules"}


def test_on_a_network_the_lobby_is_the_hosts(tmp_path, monkeypatch):
    monkeypatch.setattr(app, "is_loopback", lambda name: False)
    with Host(BAZAAR, out=tmp_path) as host:
        assert host.http.get("/lobby", headers=STRANGER).status_code == 403
        assert host.http.post("/games", headers=STRANGER).status_code == 403
        assert not host.http.get(f"/seats/{host.links()[0]}/invitation", headers=STRANGER).json()["local"]


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"variant": "../rules"}, "unknown variant"),
        ({"bots": ("", "bot.py:play")}, "unknown bot"),
        ({"bots": ("random", "random")}, "give a seat to a person"),
        ({"bots": ("", "", "")}, "players"),
        ({"decks": (str(BAZAAR / "rules.yaml"), "none")}, "unknown deck"),
        ({"names": ("x" * 25, "")}, "at most 24"),
        ({"settings": {"cards.Snare.effect": ""}}, "unknown setting"),
        ({"settings": {"rounds": "99"}}, "outside its range"),
        ({"settings": {"rounds": 2}}, "not a request"),
        ({"seed": -1}, "a deal is from 0"),
    ],
)
def test_a_bad_request_for_a_game_starts_none(host, wish, cause):
    games = host.lobby()["games"]
    response = host.wish(**wish)
    assert response.status_code == 400 and cause in response.text and host.lobby()["games"] == games


def test_sizes_are_limited(host):
    assert host.wish(names=("x" * limits.REQUEST_BYTES, "")).status_code == 413
    link = host.links()[0]
    windows = [host.join(link) for _ in range(limits.WINDOWS_A_SEAT)]
    assert "other windows" in host.socket(link).recv()
    with pytest.raises(ConnectionClosed, match="1009"):
        windows[0].ask("note", text="x" * limits.REQUEST_BYTES)


def test_rates_and_open_games_are_limited(tmp_path, monkeypatch):
    for name, limit in {
        "OPEN_GAMES": 1,
        "NEW_GAME_RATE": (3, 0),
        "MOVE_RATE": (2, 0),
        "PAGE_RATE": (12, 0),
    }.items():
        monkeypatch.setattr(limits, name, limit)
    with Host(BAZAAR, out=tmp_path) as host:
        first = host.join(host.links()[0])
        assert "1 games are open" in host.wish().text
        for _ in range(3):
            first.socket.send("{}")
        assert ["too fast" in first.receive()["refused"] for _ in range(3)] == [False, False, True]
        first.socket.close()
        until(lambda: not host.server.lobby.tables[1].watchers)
        assert host.wish().is_success and "too fast" in host.wish().text
        assert host.join(first.link).frame["board"] == first.frame["board"]
        assert [host.http.get("/").status_code for _ in range(7)] == [200] * 6 + [429]


def test_a_port_or_a_folder_that_is_in_use_is_refused(host, tmp_path):
    with pytest.raises(InputError, match="try another --port"):
        TableServer(BAZAAR, port=int(host.address.split(":")[2][:-1]), out=tmp_path)
    with pytest.raises(InputError, match="another table is serving"):
        TableServer(BAZAAR, port=0, out=host.server.folder)
