import pytest


@pytest.mark.parametrize(
    "texts",
    [
        ['"Run," she said.', "Plain."],
        ['"Never again."', "Plain."],
        ['"It starts here', 'and ends here."'],
        ['"Unclosed', "Plain."],
    ],
)
def test_a_quote_in_an_unquoted_tsv_file_is_text(plain, texts):
    plain.write("cards.tsv", "name\tcost\ttext\nAnt\t1\t{}\nBee\t2\t{}\n".format(*texts))
    assert [card.text for card in plain.load().cards.values()] == texts


@pytest.mark.parametrize(
    ("written", "text"),
    [('"""Run,"" she said."', '"Run," she said.'), ('"One\r\ntwo"', "One\ntwo"), ('"One, two"', "One, two")],
)
def test_a_tsv_file_that_is_quoted_as_excel_does(plain, written, text):
    plain.write("cards.tsv", f"name\tcost\ttext\r\nAnt\t1\t{written}\r\n")
    assert plain.load().cards["Ant"].text == text


def test_a_tsv_file_with_every_cell_quoted(plain):
    plain.write("cards.tsv", '"name"\t"cost"\n"Ant"\t"1"\n')
    assert plain.load().cards["Ant"].stats == {"cost": 1}
