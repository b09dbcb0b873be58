"""One deck as other tools export it. The cards and set codes are invented."""

import pytest

from tcgkit.ruleset import loadout
from tests.ruleset.sheets.samples import xlsx

DECK = {"deck": {"Ant": 4, "Bee": 3, "Wasp // Nest": 1}, "sideboard": {"Moth": 2, "Ant": 1}}
EXPORTS = {
    "arena.txt": "About\nName Swarm\n\nCompanion\n1 Moth (HIV) 9\n\nDeck\n4 Ant (HIV) 12\n3 Bee (2X2) 7a\n"
    "1 Wasp /// Nest (HIV) 230\n\nSideboard\n2 Moth (HIV) 9\n1 Ant (HIV) 12\n",
    "arena without headings.txt": "4 Ant (HIV) 12\n3 Bee (HIV) 7\n1 Wasp // Nest (HIV) 230\n\n"
    "2 Moth (HIV) 9\n1 Ant (Y22) 1",
    "mtgo.txt": "4 Ant\r\n3 Bee\r\n1 Wasp/Nest\r\n\r\n\r\n2 Moth\r\n1 Ant\r\n\r\n",
    "mtgo.dek": """<?xml version="1.0" encoding="utf-8"?>
<Deck xmlns:xsd="http://www.w3.org/2001/XMLSchema">
  <NetDeckID>0</NetDeckID>
  <Cards CatID="1" Quantity="3" Sideboard="false" Name="Ant" Annotation="0" />
  <Cards CatID="2" Quantity="2" Sideboard="true" Name="Moth" />
  <Cards CatID="3" Quantity="1" Sideboard="false" Name="&#65;nt" />
  <Cards CatID="4" Quantity="3" Sideboard="false" Name="Bee" />
  <Cards CatID="5" Quantity="1" Sideboard="false" Name="Wasp/Nest" />
  <Cards CatID="1" Quantity="1" Sideboard="true" Name="Ant" />
</Deck>""",
    "mtgo.csv": 'Card Name,Quantity,ID #,Set,Sideboarded\n"Ant",4,1,HIV,No\n"Bee",3,2,HIV,No\n'
    '"Wasp/Nest",1,3,HIV,No\n'
    '"Moth",2,4,HIV,Yes\n"Ant",1,1,HIV,Yes\n',
    "moxfield.txt": "4 Ant (PLST) HIV-12 *F* #Ramp #!Owned\n3 Bee (hiv) 7★ *E*\n"
    "1 Wasp // Nest (HIV) 230 #Finisher\n\n"
    "SIDEBOARD:\n2 Moth (HIV) 9\n1 Ant *F*\n",
    "cockatrice.cod": """<?xml version="1.0" encoding="UTF-8"?>
<cockatrice_deck version="1">
    <deckname>Swarm</deckname>
    <comments></comments>
    <zone name="side"><card number="2" name="Moth"/><card number="1" name="Ant"/></zone>
    <zone name="main">
        <card number="4" name="Ant" setShortName="HIV" collectorNumber="12"/>
        <card number="3" name="Bee"/>
        <card number="1" name="Wasp // Nest"/>
    </zone>
    <zone name="tokens"><card number="1" name="Larva"/></zone>
</cockatrice_deck>""",
    "cockatrice annotated.txt": "// Swarm\n\n// 8 Maindeck\n// 7 Creature\n4 Ant\n3 Bee\n\n"
    "// 1 Sorcery\n1 Wasp // Nest\n\n\n"
    "// 3 Sideboard\n// 3 Creature\nSB: 2 Moth\nSB: 1 Ant\n",
    "sideboard first.dec": "SB: 2 Moth\nSB:  1 [HIV] Ant\n4 [HIV] Ant\n3 Bee [HIV:7]\n1 Wasp // Nest\n",
    "grouped.txt": "Crawlers: 4\n4 Ant HIV 12\n\nFliers (4)\n3 Bee HIV 7\n1 Wasp // Nest (HIV)\n\n"
    "Side Deck\nUnits:\n2 Moth HIV 9\n1 Ant [HIV]\n\n"
    "Maybeboard\n1 Hornet\n\nTotal Cards: 8\n",
}


def counts(game, name):
    cards = game.load().decks[name].cards
    return {zone: {entry.card: entry.count for entry in entries} for zone, entries in cards.items()}


@pytest.mark.parametrize("file", EXPORTS)
def test_every_export_is_the_same_deck(built, file):
    path = built.write(f"decks/{file}", EXPORTS[file])
    assert counts(built, path.stem) == DECK
    assert loadout(built.load(), str(path)) == loadout(built.load(), path.stem)


@pytest.mark.parametrize("file", [file for file in EXPORTS if "without" not in file and file != "mtgo.txt"])
def test_a_sideboard_that_the_format_lacks_is_left_out_and_named(built, file):
    built.edit("rules.yaml", ", sideboard: {size: [0, 3]}", "")
    path = built.write(f"decks/{file}", EXPORTS[file])
    assert counts(built, path.stem) == {"deck": DECK["deck"]}
    assert any("left out: 3 cards of the sideboard" in warning for warning in built.warnings())


def test_a_deck_in_a_workbook(built):
    (built.folder / "decks").mkdir()
    rows = [["Swarm"], ["Qty", "Card", "Section"], [6.0, "Ant"], [], [2, "Moth", "side"]]
    xlsx(built.folder / "decks/swarm.xlsx", {"List": rows})
    assert counts(built, "swarm") == {"deck": {"Ant": 6}, "sideboard": {"Moth": 2}}


@pytest.mark.parametrize(
    "text",
    [
        "Commander\n1 Moth\n\nDeck\n6 Ant\n\nSideboard\n2 Bee",
        "Commander\n1 Moth\n\n6 Ant\nSB: 2 Bee",
        "6 Ant\n\nSIDEBOARD:\n2 Bee\n\n1 Moth",
    ],
)
def test_a_commander(built, text):
    built.edit(
        "rules.yaml",
        "sections: {",
        "sections: {deck: {size: 6}, commander: {size: 1}, sideboard: {size: [0, 3]}}}}#",
    )
    built.write("decks/d.txt", text)
    assert counts(built, "d") == {"deck": {"Ant": 6}, "commander": {"Moth": 1}, "sideboard": {"Bee": 2}}


@pytest.mark.parametrize(
    ("file", "old", "new", "problem"),
    [
        ("cockatrice.cod", '"Bee"', '"Beee"', "cockatrice.cod:8: unknown card 'Beee'; did you mean 'Bee'?"),
        ("cockatrice.cod", '"3"', '"-3"', "cockatrice.cod:8: this card needs a name and a whole number"),
        ("cockatrice.cod", "</cockatrice_deck>", "", "this is not valid XML"),
        ("mtgo.dek", "<Deck ", '<!DOCTYPE d [<!ENTITY a "b">]><Deck ', "can't have a DOCTYPE"),
        ("mtgo.dek", "<Deck ", "<html ", "this XML is not a deck"),
        ("mtgo.csv", '"Bee",3', '"Bee",three', "mtgo.csv:3 (cell B3): 'three' is not a whole number"),
        ("moxfield.txt", "3 Bee", "3 Beee", "moxfield.txt:2: unknown card 'Beee'; did you mean 'Bee'?"),
        ("arena.txt", "Companion", "Commander", "arena.txt:4: unknown section 'Commander'"),
    ],
)
def test_mistakes(built, file, old, new, problem):
    built.write(f"decks/{file}", EXPORTS[file].replace(old, new, 1))
    assert problem in built.problem()
