"""What happens at the table, by a typed line and by taps."""

import gc

import pytest
from selectolax.lexbor import LexborHTMLParser
from starlette.datastructures import FormData

from rankandfile.analysis.crew import worker_pool
from rankandfile.engine.catalogue import catalogue, rulings_on
from rankandfile.games import GAME_IDS
from rankandfile.web.filled import filled
from tests.web.table import ASHIGARU, HIDA, Table, encounter, fields_of, notice, words


@pytest.fixture
def table(client, desk):
    return Table(client, desk)


def test_initiative_is_taken_down_a_column_and_the_rest_is_rolled(table):
    table.submit(table.page().css_first("#call-out"), h="200", b="100")
    rows = table.page().css(".unit")
    assert [row.id for row in rows] == ["unit-h", "unit-b", "unit-a"]
    assert "current" in rows[0].attributes["class"]
    assert table.fight.board.row("a").initiative is not None


def test_two_raises_and_34_fell_three_and_the_log_shows_the_arithmetic(table):
    table.enter("a 34 r2")
    assert "Size 7/10" in table.row("a")
    assert "11k2, roll 10k2" in table.row("a")
    assert len(table.page().css("#unit-a .pips .on")) == 7
    assert "TN 32 = ATN 22 + raises 10" in table.text("#log")


def test_the_same_blow_is_a_total_and_a_tap_on_the_raises(table):
    table.submit(table.offer("a", "Is attacked"), "2", total="34")
    assert "Size 7/10" in table.row("a")


def test_members_are_crossed_off_with_one_tap_in_the_inspector(table):
    table.submit(table.page(unit="b").css_first(".cross-off"), "−3")
    assert "Size 7/10" in table.row("b")


def test_a_squad_attacks_with_one_tap_on_its_target(table):
    table.enter("dice typed")
    table.submit(table.offer("a", "Attack"), "Hida")
    assert "10k4 against TN 25" in table.text("#prompt")
    table.enter("25")
    assert table.fight.state.unit("h").state.wounds == 14 - HIDA["reduction"]


def test_advice_gives_each_course_marks_the_best_and_does_it_in_one_tap(table):
    pane = table.page("/odds", unit="a", target="h")
    assert len(pane.css(".advice .best")) == 1
    assert "no raises" in words(pane.css_first(".advice tbody tr, .advice > tr"))
    assert "97%" in words(pane.css_first(".advice"))
    table.submit(pane.css_first("form[data-entry]"), "1 raise")
    assert table.fight.steps()[-1].entry.keys["raises"] == 1


def test_the_chart_by_size_shows_ten_ashigaru_at_97_and_seven_at_43(table):
    columns = [words(column) for column in table.page("/odds", unit="a", target="h").css(".columns li")]
    assert (columns[0], columns[3]) == ("97% at Size 10", "43% at Size 7")


def test_the_odds_of_any_line_change_nothing(table):
    head = table.fight.head
    assert "Hida: 97% to be affected" in table.text("#pane-odds", "/odds", line="a attack h")
    assert "unknown unit" in table.text("#pane-odds", "/odds", line="zz attack h")
    assert table.fight.head == head


def test_odds_are_left_to_a_worker_process_and_so_are_their_refusals(table, desk, monkeypatch):
    desk.pool = worker_pool(1)
    monkeypatch.setattr("rankandfile.analysis.advice._odds", None)  # in this process alone
    assert "97%" in table.text(".advice", "/odds", unit="a", target="h")
    assert "Hida: 97% to be affected" in table.text("#pane-odds", "/odds", line="a attack h")
    assert "cannot go before itself" in table.text("#pane-odds", "/odds", line="a before a")
    assert table.client.get(f"/api{table.address}/advice?unit=a").json()[0]["courses"]


def test_showing_a_unit_again_leaves_no_stat_block_behind(table):
    def blocks_after_a_look():
        table.page(unit="a")
        return sum(type(thing) is squad for thing in gc.get_objects())

    squad = type(table.fight.state.unit("a").block)
    assert blocks_after_a_look() >= blocks_after_a_look()


def test_undo_says_what_it_undid(table):
    assert 'Undid "a 34 r2"' in notice(table.enter("a 34 r2", "undo"))
    assert "Size 10/10" in table.row("a")


def test_losses_go_to_several_units_at_once_with_a_note(table):
    table.submit(table.offer("a,b,", "Lose"), amount="2", why="the bridge is cut")
    assert "Size 8/10" in table.row("a")
    assert "Size 8/10" in table.row("b")
    assert "the bridge is cut" in table.text("#log")


def test_a_squad_that_fled_holds_with_one_tap_and_is_not_asked_again(client, desk):
    table = Table(client, desk, encounter({"use": "Peasant Mob"}, ASHIGARU, HIDA))
    table.enter("a -3")
    assert "fled" in table.row("a")
    table.submit(table.page(unit="a").css_first(".offer"), "It holds")
    table.enter("a -1")
    assert "fighting" in table.row("a")


@pytest.mark.parametrize(("game", "blow"), [("l5r4", "e,f -9"), ("ars5", "c,d -5"), ("konsei", "g,h cohesion -3")])
def test_squads_that_break_together_are_each_put_to_the_gm_until_play_goes_on(client, desk, game, blow):
    table = Table(client, desk, game)
    table.enter(blow)
    first, second = table.page().css("#broken form")
    table.submit(first)
    assert list(map(words, table.page().css("#broken strong"))) == [words(second.css_first("strong"))]
    table.enter("note they run")
    assert not table.page().css("#broken")


def test_a_fireball_catches_two_scores_and_one_of_them_saves(client, desk):
    scores = {"use": "orc", "as": "score", "count": 2}
    table = Table(client, desk, encounter(scores, {"side": "party", "name": "Ezren"}, game="pf1"))
    full = table.fight.board.row("a").look.facts["hp"]
    table.submit(table.page(unit="a,b,").css_first(".offer"), "fire", amount="8", saved=["b"])
    lost = [full - table.fight.board.row(key).look.facts["hp"] for key in "ab"]
    assert lost[0] == 2 * lost[1] > 8


def test_the_inspector_keeps_the_picked_unit_until_the_turn_passes(table):
    table.enter("h,a,b init 30 20 10", "next")

    def inspected_after(line):
        return (
            LexborHTMLParser(table.post("/lines", {"line": line}, unit="b").text).css_first("#fight").attrs["data-unit"]
        )

    assert inspected_after("b -1") == "b"
    assert inspected_after("next") == "a"


def test_a_unit_is_not_among_its_own_targets_and_each_target_has_its_key(client, desk):
    table = Table(
        client, desk, encounter({"use": "orc", "as": "score"}, {"side": "party", "name": "Ezren"}, game="pf1")
    )
    targets = table.offer("a", "Attack all").css(".chip:has([name=targets])")
    assert list(map(words, targets)) == ["b Ezren"]


def test_ticks_last_for_one_entry(table):
    assert len(table.page(unit="a,b,").css("[aria-pressed=true]")) == 2
    assert not table.page(unit="a").css("[aria-pressed=true]")
    assert 'aria-pressed="true' not in table.post("/lines", {"line": "a,b -1"}, unit="a,b,").text


def test_board_and_a_round_shows_that_round_s_beginning(table):
    table.enter("next", "next", "next", "next", "a -3")
    address = table.enter("board 2").headers["X-Go-To"]
    assert "Size 10/10" in words(LexborHTMLParser(table.client.get(address).text).css_first("#unit-a"))
    assert 'no round "9"' in table.post("/lines", {"line": "board 9"}).json()["message"]


def test_the_command_bar_s_example_is_a_line_for_the_unit_whose_turn_it_is(table):
    table.enter("h,a,b init 10 20 30", "next")
    table.enter(table.page().css_first("#fight").attrs["data-example"])
    assert table.fight.steps()[-1].entry.line.startswith("b attack")
    assert table.page(unit="h").css_first("#fight").attrs["data-example"] == "h 34 r2"


@pytest.mark.parametrize(
    ("line", "unit", "show"),
    [("help", "", "help"), ("why", "", "why"), ("why b", "b", "figures"), ("odds a h", "a", "odds a h")],
)
def test_a_question_on_the_typed_line_brings_up_its_answer(table, line, unit, show):
    state = LexborHTMLParser(table.enter(line).text).css_first("#fight").attributes
    assert (state["data-unit"] or "", state["data-show"]) == (unit, show)


def test_words_are_completed(table):
    assert table.page("/completions", line="a att").css_first("button").attrs["data-line"] == "a attack "


def test_a_line_that_is_not_understood_is_refused_with_the_cause(table):
    response = table.post("/lines", {"line": "a atack h"})
    assert response.status_code == 422
    assert 'Did you mean "attack"' in response.json()["message"]


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_offer_s_form_reads_back_as_its_action(client, desk, game):
    table = Table(client, desk, game)
    table.enter("next", "auto turn")
    state = table.fight.state
    units = list(state.units.values())
    for unit in (units[0], units[-1]):
        offers = [*state.game.offers(state, unit), *state.game.offers(state, None), *rulings_on(state, unit)]
        offers.sort(key=lambda offer: offer.action.verb in ("set", "unset"))  # Overrides stand last.
        for offer, form in zip(offers, table.page(unit=unit.key).css("#pane-act .offer"), strict=True):
            posted = FormData([(name, value) for name, values in fields_of(form).items() for value in values])
            left_to_the_gm = {name: getattr(offer.action, name) for name in (offer.asks, *offer.choices) if name}
            read = type(offer.action).read(filled(type(offer.action), posted) | left_to_the_gm)
            assert _unordered(read) == _unordered(offer.action), offer.label


@pytest.mark.parametrize("game", GAME_IDS)
def test_every_action_has_a_form_and_every_page_shows_a_finished_fight(client, desk, game):
    table = Table(client, desk, game)
    for verb in catalogue(table.fight.game):
        assert table.page("/form", verb=verb).css_first("form").attrs["action"].endswith(verb)
    table.enter("auto")
    outcome = table.fight.board.outcome
    for path in ("", "/end", "/write-up", "/players", "/sharing"):
        assert outcome in table.text("main", path)
    assert table.page("/history").css(".unit")


def _unordered(action):
    """Ticked boxes come back in the order of the board."""
    return {key: sorted(value) if isinstance(value, list) else value for key, value in action.given().items()}
