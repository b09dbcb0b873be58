"""A server to test, and players who speak to it as its pages do."""

import contextlib
import json
import time
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tcgkit.engine import Game
from tcgkit.runner.stepwise import StepwiseGame
from tcgkit.table import TableServer

BAZAAR = Path(__file__).with_name("bazaar")
PATIENCE = 300  # seconds, since a first use may compile and train on a busy machine
PEOPLE = ("", "")


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def edit(file, old, new):
    """In one step, so that the server never reads half a file."""
    draft = file.with_name(".draft")
    draft.write_text(file.read_text().replace(old, new))
    draft.replace(file)


def deals():
    """Each seed of the bazaar, with the two hands."""
    game = Game(BAZAAR)
    for seed in range(1000):
        play = StepwiseGame(game, seed, [0, 0])
        play.skip_formalities()
        yield seed, *([card.name for card in play.state.view(x).players[x].zones["hand"]] for x in (0, 1))


def plain_deal():
    """A seed that deals nobody the trap."""
    return next(seed for seed, mine, theirs in deals() if "Snare" not in mine + theirs)


class Host(contextlib.ExitStack):
    """Talks to the lobby. It starts the server too, unless it is given the `url` of one."""

    def __init__(self, ruleset=None, url=None, port=0, **how):
        super().__init__()
        self.server = None if url else self.enter_context(TableServer(ruleset, port=port, **how))
        self.url = url or self.server.url
        self.address, _, key = self.url.partition("#")
        key = {"Authorization": f"Bearer {key}"}
        client = httpx.Client(
            base_url=self.address, headers=key, timeout=PATIENCE, trust_env=False, verify=False
        )
        self.http = self.enter_context(client)

    def lobby(self):
        return self.http.get("/lobby").json()

    def wish(self, bots=PEOPLE, names=("Ann", "Bob", "Cy", "Di"), decks=None, **more):
        decks = decks or ["none"] * len(bots)
        seats = [
            {"name": "" if bot else name, "bot": bot, "deck": deck}
            for bot, name, deck in zip(bots, names, decks, strict=False)
        ]
        return self.http.post("/games", json={"variant": "base game", "seats": seats, **more})

    def links(self, bots=PEOPLE, **more):
        """Start a game, and give its people's links."""
        response = self.wish(bots, **more)
        assert response.is_success, response.text
        return [each["link"] for each in response.json()["seats"] if each["link"]]

    def start(self, bots=PEOPLE, **more):
        return [self.join(link) for link in self.links(bots, **more)]

    def socket(self, link, **how):
        address = f"{self.address.replace('http', 'ws')}seats/{link}"
        return self.enter_context(connect(address, proxy=None, max_queue=None, close_timeout=0.1, **how))

    def join(self, link):
        if self.server and (table := self.server.lobby.tables.get(int(link.split("-")[0]))):
            until(lambda: not table.is_busy)
        return Guest(self, link)


class Guest:
    """`frame` is what the page would show, and `messages` all that was sent."""

    def __init__(self, host, link):
        self.host, self.link, self.number = host, link, int(link.split("-")[0])
        self.socket, self.frame, self.lines, self.messages = host.socket(link), {}, [], []
        self.receive()

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        if "refused" not in message:
            self.messages.append(message)
            self.frame |= message
            if log := message.get("log"):
                self.lines[log["from"] :] = [text for _, text in log["lines"]]
        return message

    def wait_for(self, key):
        while not self.frame.get(key):
            self.receive()
        return self.frame[key]

    def now(self):
        """The frame, once the table has come to rest."""
        assert not self._refusals()
        return self.frame

    def ask(self, do, **more):
        """Make a request, and give the refusal if there is one."""
        self.socket.send(json.dumps({"do": do, **more}))
        return "".join(self._refusals())

    def choose(self, pick=0):
        """Pick an option by its place, or by a word of its label."""
        question = self.now()["question"]
        if isinstance(pick, str):
            pick = next(each["index"] for each in question["options"] if pick in each["label"])
        assert not self.ask("choose", question=question["id"], option=pick % len(question["options"]))

    def undo(self):
        return self.ask("undo", after=self.now()["can_undo"] or "")

    def zone(self, seat, name):
        panel = next(each for each in self.now()["board"]["panels"] if each["seat"] == seat)
        zone = next(each for each in panel["zones"] if each["name"] == name)
        return [card["face"] and json.loads(card["face"])[0] for card in zone["cards"]]

    def _refusals(self):
        found = self._read_to_the_end()
        if self.host.server:
            until(lambda: not self.host.server.lobby.tables[self.number].is_busy)
        return found + self._read_to_the_end()

    def _read_to_the_end(self):
        """Requests are answered in order, so the refusal of this one comes after all that was sent."""
        self.socket.send('{"do": "delegate"}')
        found = []
        while "which stretch" not in (refusal := self.receive().get("refused", "")):
            found += [refusal] * bool(refusal)
        return found


def play_out(*guests, pick=0):
    while not guests[0].now()["result"]:
        next(each for each in guests if each.now()["question"]).choose(pick)
