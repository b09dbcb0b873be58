"""How soon a click is answered at a busy table: `python -m tests.benchmarks.table [SECONDS] [RULESET]`.

`tcgkit serve` runs in a process of its own, on loopback. Each player faces the learned bot, and picks at
random about once a second. A click is answered when its new board arrives, and the next question comes once
the bot has played too. In the last round, one more table has search bots that never stop.
"""

import json
import random
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from tests.table.guests import Host

GAMES, TARGET_MS = 20, 100


class Player:
    def __init__(self, host, seed, bot="learned"):
        self.host, self.rng, self.bot = host, random.Random(seed), bot
        self.variant = host.lobby()["rules"]["variants"][0]
        self.sit_down()

    def sit_down(self):
        count, decks = self.variant["count"], self.variant["usual_decks"]
        (self.guest,) = self.host.start(
            ["", *[self.bot] * (count - 1)],
            decks=self.rng.choices(decks, k=count),
            variant=self.variant["name"],
            seed=self.rng.randrange(10**6),
        )
        self.guest.wait_for("question")

    def play_again(self):
        self.guest.socket.close()  # The server closes only the games that nobody is at.
        self.sit_down()

    def click(self):
        """The seconds to the answer, and to the next question."""
        guest, asked = self.guest, self.guest.frame["question"]
        request = {
            "do": "choose",
            "question": asked["id"],
            "option": self.rng.randrange(len(asked["options"])),
        }
        began = time.perf_counter()
        guest.socket.send(json.dumps(request))
        while guest.frame["question"] == asked:
            assert "refused" not in guest.receive()
        answered = time.perf_counter()
        while not (guest.frame["question"] or guest.frame["result"]):
            guest.receive()
        return answered - began, time.perf_counter() - began

    def play(self, seconds):
        times, end = [], time.monotonic() + seconds
        while time.monotonic() < end:
            time.sleep(self.rng.uniform(0.5, 1.5))
            times.append(self.click())
            if self.guest.frame["result"]:
                self.play_again()
        return times

    def watch_bots(self, stop):
        while not stop.is_set():
            self.guest.socket.send('{"do": "delegate", "stretch": "game"}')
            while not (stop.is_set() or self.guest.frame["result"]):
                self.guest.receive()
            if not stop.is_set():
                self.play_again()


def measure(title, players, seconds, base=None):
    with ThreadPoolExecutor(len(players)) as pool:
        times = 1000 * np.concatenate(list(pool.map(lambda each: each.play(seconds), players)))
    (median, slow), onward = np.percentile(times[:, 0], [50, 95]), np.percentile(times[:, 1], [50, 95])
    print(
        f"{title:<32}{len(times):>7}{median:>10.0f}{slow:>8.0f}{median / (base or median):>10.1f}"
        f"{onward[0]:>12.0f}{onward[1]:>8.0f}  {'met' if slow <= TARGET_MS else 'MISSED'}"
    )
    return median


def main(seconds="30", ruleset="ninja-slayer"):
    with tempfile.TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "tcgkit",
            "serve",
            ruleset,
            "--port",
            "0",
            "--no-browser",
            "--out",
            folder,
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                with Host(url=server.stdout.readline().split()[-1]) as host:
                    rounds(host, float(seconds))
            finally:
                server.terminate()


def rounds(host, seconds):
    players, thinker = [Player(host, seed) for seed in range(GAMES)], Player(host, GAMES, "search")
    for each in (players[0], thinker):  # A bot's first move loads its code.
        each.play(5)
    print(f"Milliseconds. The target is {TARGET_MS} for 95% of answers.")
    print(f"{'':<32}{'clicks':>7}{'answer':>10}{'95%':>8}{'to alone':>10}{'question':>12}{'95%':>8}")
    alone = measure("one game", players[:1], seconds)
    measure(f"{GAMES} games", players, seconds, alone)
    stop = threading.Event()
    watcher = threading.Thread(target=thinker.watch_bots, args=(stop,))
    watcher.start()
    measure(f"{GAMES} games and a thinking bot", players, seconds, alone)
    stop.set()
    watcher.join()


if __name__ == "__main__":
    main(*sys.argv[1:])
