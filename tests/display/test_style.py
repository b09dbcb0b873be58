import pytest

from tcgkit.display import style


@pytest.mark.parametrize("width", [14, 16, 26])
@pytest.mark.parametrize(
    "names",
    [
        [f"Warden of the Northern {x} ({deck})" for x in ("Gate", "Marsh") for deck in ("rush", "wall")],
        [f"A long name with number {n} in the very middle of it" for n in range(12)],
        [f"{'x' * 30}{a}{'y' * 30}{b}{'z' * 30}" for a in "12" for b in "12"],
        [f"붉은 달의 기사단을 이끄는 {x} 수호자의 방패" for x in ("첫째", "둘째")],
    ],
)
def test_different_names_get_different_labels_of_bounded_width(names, width):
    shown = style.labels(names, width)
    assert len(set(shown)) == len(names) and max(map(len, shown)) <= width + 4


def test_a_label_keeps_the_word_that_tells_names_apart_and_the_deck():
    names = ["Warden of the Northern Gate (rush)", "Warden of the Northern Marsh (rush)", "Imp", "Imp"]
    assert style.labels(names) == ["Warden…Gate (rush)", "Warden…Marsh (rush)", "Imp", "Imp"]
