"""How reading grows from 90 cards and 4 decks to ten times that: `python tests/benchmarks/files.py [CARDS]`.

Each figure is a ratio within one run, of the least processor time in several rounds and of the peak of the
memory that Python allocates. The job is ten times as large, and the target leaves a fifth for noise.
"""

import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

import openpyxl

from tcgkit.ruleset import InputError, fingerprint, from_data, load, to_data
from tcgkit.ruleset.loader import read
from tcgkit.ruleset.problems import Log
from tcgkit.ruleset.unread import unread_files

ROUNDS, GROWTH, TARGET = 5, 10, 12
RULES = """format: 1
zones: {deck: {}, sideboard: {}}
card_types: {unit: {stats: [cost, power]}}
keywords: [guard]
formats:
  built:
    sections: {deck: {size: [1, 900], allow: it.cost < 9}, sideboard: {size: [0, 15]}}
    limits: [{at_most: 4, per: name}]
"""


def name(number):
    """Names that are all alike, which is the worst case for finding the nearest."""
    return f"Elder Warden of Hollow {number}"


def rows(cards):
    yield ["name", "cost", "power", "effect"]
    for n in range(cards):
        yield [name(n), n % 8, n % 5, "Guard"]
        if n % 10 == 9:
            yield ["Subtotal", sum(x % 8 for x in range(n - 9, n + 1)), 20, ""]


def game(folder, cards):
    (folder / "decks").mkdir()
    (folder / "rules.yaml").write_text(RULES)
    (folder / "cards.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows(cards)))
    for deck in range(cards * 4 // 90):
        lines = [f"3 {name((deck * 20 + n) % cards)} (ABC) {n}" for n in range(20)]
        (folder / f"decks/{deck}.txt").write_text("\n".join(lines))


def refusal(folder):
    def work():
        try:
            load(folder)
        except InputError:
            return
        raise AssertionError("it loaded")

    return work


def from_csv(folder, cards):
    """Loading, from CSV"""
    return lambda: load(folder)


def from_workbook(folder, cards):
    """Loading, from a workbook"""
    book = openpyxl.Workbook()
    for row in rows(cards):
        book.active.append(row)
    book.save(folder / "cards.xlsx")
    (folder / "cards.csv").unlink()
    return lambda: load(folder)


def misspelt_lines(folder, cards):
    """Refusing decklist lines that misspell two cards in nine"""
    lines = (f"1 {name(n).replace('of', 'of the')}\n" for n in range(cards * 2 // 9))
    (folder / "decks/0.txt").write_text("".join(lines))
    return refusal(folder)


def bad_cells(folder, cards):
    """Refusing a cell in one row of eight"""
    (folder / "cards.csv").write_text((folder / "cards.csv").read_text().replace(",7,", ",X,"))
    return refusal(folder)


def settings(folder, cards):
    """A setting for every card"""
    ruleset = load(folder)
    changes = {f"cards.elder-warden-of-hollow-{n}.power": 1 for n in range(cards)}
    return lambda: ruleset.tweak(changes)


def storage(folder, cards):
    """Storing, opening and fingerprinting"""
    ruleset = load(folder)
    return lambda: fingerprint(from_data(to_data(ruleset)))


def unread(folder, cards):
    """Finding decks that were not read"""
    (folder / "decks").rename(folder / "lists")
    log = Log()
    ruleset = read(folder, log)
    return lambda: unread_files(ruleset, log)


def seconds(work, repeats):
    start = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - start) / repeats


def peak(work):
    tracemalloc.start()
    work()
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return most


def measure(prepare, cards):
    """The time and memory at both sizes. They take turns, and the small job is repeated to last as long."""
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        jobs = []
        for folder, size in ((Path(one), cards), (Path(other), cards * GROWTH)):
            game(folder, size)
            jobs.append(prepare(folder, size))
        rounds = [(seconds(jobs[0], GROWTH), seconds(jobs[1], 1)) for _ in range(ROUNDS)]
        return map(min, zip(*rounds, strict=True)), [peak(job) for job in jobs]


def main(cards=90):
    print("| what | processor time | ratio | memory ratio | target | |")
    print("| --- | --- | --- | --- | --- | --- |")
    for prepare in (from_csv, from_workbook, misspelt_lines, bad_cells, settings, storage, unread):
        (small, large), (little, much) = measure(prepare, cards)
        ratios = large / small, much / little
        verdict = "met" if max(ratios) <= TARGET else "MISSED"
        figures = f"{small * 1000:.0f} ms, {large * 1000:.0f} ms | {ratios[0]:.1f} | {ratios[1]:.1f}"
        print(f"| {prepare.__doc__} | {figures} | ≤ {TARGET} | {verdict} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
