def test_cards_with_equal_keys_all_stay_and_keep_their_order(tiny):
    game = tiny("pass", zones={"hand": {"start": ["70 Wren"]}})
    state, at = game.cells, game.program.at
    hand = game.program.catalog.zone_number("hand")

    def cards():
        found = [state[at("BOTTOM") + hand]]
        while above := state[at("ABOVE") + found[-1]]:
            found.append(above)
        return found

    before = cards()
    for card in before:
        state[at("KEY") + card] = card % 5
    game.functions["shuffle"](hand)
    keys = list(dict.fromkeys(card % 5 for card in cards()))
    assert len(before) == 70
    assert cards() == sorted(before, key=lambda card: keys.index(card % 5))
