"""Lists that a simultaneous block keeps for its changes."""


def test_a_subset_waits_with_its_change(tiny):
    effect = """
    with together:
        birds = subset(me.hand, count=14 if me == active else 7)
        if not pile:
            move(birds, pile)
            game.answer = 100 * game.answer + sum(birds, it.size)
    """
    assert tiny(effect, zones={"hand": {"start": ["20 Crow"]}}).answer == 100 * 14 * 4 + 7 * 4


def test_each_round_of_a_loop_keeps_its_own_list(tiny):
    effect = """
    with together:
        for least in range(3, 6):
            birds = me.hand.where(it.size > least)
            game.answer += len(birds)
    """
    assert tiny(effect).answer == 2 * (3 + 1 + 1)
