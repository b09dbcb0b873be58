"""The lobby and the table in a real Chromium."""

from pathlib import Path

import pytest

from tcgkit.runner.saved_games import PERSON, read_game
from tests.table.guests import PATIENCE, Host, edit, plain_deal

CLICKER = Path(__file__).with_name("clicker.js").read_text()
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x>"


@pytest.fixture
def open_page(browser):
    """Each page is in a browser profile of its own. None may fail, or ask anything of another host."""
    contexts, faults = [], []

    def open_page(address, device=DESKTOP, reduced_motion="reduce"):
        contexts.append(context := browser.new_context(**device, reduced_motion=reduced_motion))
        context.set_default_timeout(1000 * PATIENCE)
        own = "/".join(address.split("/")[:3])
        context.on("request", lambda x: x.url.startswith((own, "data:")) or faults.append(x.url))
        context.on("weberror", lambda x: faults.append(x.error))
        context.on("console", lambda x: "Content Security Policy" in x.text and faults.append(x.text))
        page = context.new_page()
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def sit(open_page):
    def sit(host, link, *how):
        page = open_page(f"{host.address}play/{link}", *how)
        press(page, "Play")
        return page

    return sit


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def click_through(host, pages):
    """Every page plays its seat to the end. Gives the game as it was saved."""
    for seed, page in enumerate(pages, 1):
        page.evaluate(f"void (window.clicks = ({CLICKER}\n)({{seed: {seed}}}))")
    clicks = [page.evaluate("window.clicks") for page in pages]
    saved = read_game(host.server.folder / f"game-{host.lobby()['games'][0]['number']}.jsonl")
    assert saved.result.outcome in ("win", "draw")
    for seat, page in enumerate(pages):
        assert clicks[seat] == sum((x.seat, x.by) == (seat, PERSON) for x in saved.moves) > 0
        assert ("You win!" in page.inner_text("#prompt")) == (seat in saved.result.winners)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    return saved


@pytest.mark.parametrize(
    ("game", "device"), [("ninja-slayer", DESKTOP), ("ninja-soul", PHONE), ("monster-rows", DESKTOP)]
)
def test_a_whole_game_against_a_bot(open_page, tmp_path, game, device):
    with Host(game, out=tmp_path, effort=0.1) as host:
        page = open_page(host.url, device)
        page.get_by_text("Settings").click()
        page.fill("#seed", "3")
        press(page, "Start the game")
        press(page, "Play")
        saved = click_through(host, [page])
    assert (saved.opening.seed, saved.opening.seats[1].bot) == (3, "learned") and saved.result.turns > 2


def test_four_seats_of_hearts(sit, tmp_path):
    with Host("hearts", out=tmp_path) as host:
        links = host.links([""] * 4, seed=5)  # a deal in which cards are passed
        pages = [sit(host, link, device) for link, device in zip(links, (DESKTOP, *[PHONE] * 3), strict=True)]
        for page in pages:
            page.get_by_text("Everyone chooses now").wait_for()
            assert page.locator(".as-hand .lit").count() == 13
        saved = click_through(host, pages)
    assert sum(26 - each for each in saved.result.payoffs) in (26, 78)


def test_two_browsers_play_each_other(host, open_page, sit):
    lobby = open_page(host.url)
    lobby.select_option("[name=bot-1]", "")
    lobby.fill("[name=name-0]", MARKUP)
    lobby.get_by_text("Settings").click()
    lobby.fill("#seed", str(plain_deal()))
    press(lobby, "Start the game")
    links = [each.get_attribute("href")[6:] for each in seat_links(lobby)]
    lobby.get_by_role("button", name="Invite").nth(1).click()
    assert lobby.input_value(".invitation input") == f"{host.address}play/{links[1]}"
    ann, bob = sit(host, links[0]), sit(host, links[1], PHONE, "no-preference")

    ann.locator(".as-hand .lit").first.click()
    ann.locator(".space.lit").last.click()
    bob.locator(".facing .slot .card").tap()
    assert "price" in bob.get_attribute(".sheet .large", "aria-label")
    press(bob, "Close")
    press(ann, "Undo")
    assert MARKUP in bob.inner_text(".banner")
    press(bob, "Allow")
    ann.locator(".space.lit").first.wait_for()
    ann.reload()
    ann.locator(".space.lit").first.wait_for()
    press(bob, "Note")
    bob.keyboard.type(MARKUP)
    press(bob, "Save the note")
    bob.get_by_text("Your note is saved").wait_for()
    press(bob, "Help")
    bob.uncheck("[type=checkbox]")
    press(bob, "Play")
    press(ann, "Undo")
    ann.locator(".as-hand .lit").first.wait_for()
    click_through(host, [ann, bob])

    assert lobby.inner_text("q") == MARKUP
    with ann.expect_popup() as opened:
        ann.get_by_role("link", name="Replay").click()
    (replay := opened.value).wait_for_selector(".card")
    press(replay, "Next note")
    assert replay.inner_text("q") == f"Player 2: {MARKUP}" and replay.locator(".card").count()
    press(ann, "Play again")
    bob.get_by_role("link", name="Join the next game").click()
    bob.locator("#prompt[data-question]").wait_for()
    assert not any(page.locator("img").count() for page in (lobby, ann, bob, replay))


def seat_links(lobby):
    links = lobby.locator(".saved-game").first.get_by_role("link", name="Take this seat")
    lobby.get_by_role("heading", name=MARKUP).wait_for()
    return links.all()


def test_a_shared_screen_shows_one_hand_at_a_time_and_is_played_by_keyboard(host, open_page):
    page = open_page(f"{host.address}play/{'+'.join(host.links(seed=plain_deal(), variant='short'))}")

    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    def answer(*names):
        asked = page.get_attribute("#prompt[data-question]", "data-question")
        keys(*names)
        page.locator(f"#prompt:not([data-question='{asked}'])").wait_for()

    def take_over(name):
        page.get_by_role("button", name=f"I am {name}").wait_for()
        assert not page.locator(".card, .large, .log li").count()
        keys("Enter")
        page.locator(".near", has_text=name).wait_for()
        assert page.locator(".facing .card").count() >= page.locator(".facing .as-pile .back").count() > 0

    take_over("Ann")
    keys("Escape")
    answer("ArrowRight", "Enter")
    answer("u")
    answer("o", "ArrowDown", "Enter")
    answer("ArrowLeft", "Enter")
    page.locator("#prompt[data-question]").wait_for()  # The new board comes with the next question.
    assert page.locator(".slot:last-child .card").count() == 1
    answer("p")
    answer("ArrowRight", "Enter")
    answer("ArrowRight", "Enter")
    page.get_by_role("button", name="Pass the screen to Bob").wait_for()
    keys("ArrowRight", "Enter")
    take_over("Bob")
    keys("h")
    page.locator(".option.hinted").wait_for()
    keys("b", "Enter")
    page.get_by_text("Ann wins").wait_for()


def test_a_page_comes_back_with_its_server_and_the_lobby_follows_saved_rules(folder, open_page, sit):
    with Host(folder) as host:
        page, lobby = sit(host, host.links(("", "random"), seed=plain_deal())[0]), open_page(host.url)
        page.locator(".as-hand .lit").first.click()
        page.locator(".space.lit").first.wait_for()
    page.get_by_text("The connection is lost").wait_for()
    assert not page.locator(".lit").count()
    with Host(folder, port=int(host.address.split(":")[2][:-1])):
        page.locator(".space.lit").first.click()
        page.locator(".slot .card").wait_for()
        edit(folder / "rules.yaml", "price: 1}", "price: x}")
        lobby.get_by_text("rules.yaml:14").wait_for()
        page.get_by_text("This game keeps its own").wait_for()
