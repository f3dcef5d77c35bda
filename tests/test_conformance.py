"""What must hold for every game, tried on fights that are played at random."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from math import sqrt
from pathlib import Path
from random import Random

import pytest

from rankandfile.analysis.exact import branches
from rankandfile.engine import hints, pacing, rulings
from rankandfile.engine.actions import TABLE_WORDS
from rankandfile.engine.blanks import blanks_of
from rankandfile.engine.board import board_of, players_board
from rankandfile.engine.catalogue import catalogue, rulings_on
from rankandfile.engine.driver import Entry, run
from rankandfile.engine.muster import muster
from rankandfile.engine.plans import forget_plans
from rankandfile.engine.saving import restore, save
from rankandfile.engine.table import Sampler
from rankandfile.engine.typed_line import read_line, write_line
from rankandfile.errors import TooLarge
from rankandfile.files.encounters import read_encounter, sample
from rankandfile.games import GAME_IDS, game

EXAMPLES = Path(__file__).parent.parent / "examples"
SECRET = "Xyzzy"

pytestmark = pytest.mark.parametrize("game_id", GAME_IDS)


def encounters(game_id):
    return [sample(game_id), *map(read_encounter, sorted(EXAMPLES.glob(f"{game_id}-*.toml")))]


def offers_in(fight):
    units = [unit for unit in fight.units.values() if unit.fate != "gone"]
    return [offer for unit in (None, *units) for offer in fight.game.offers(fight, unit)]


def varied(offer, random):
    """The offer's action with a random pick for each choice."""
    many = {blank.name for blank in blanks_of(type(offer.action)) if blank.many}
    picks = {name: random.choice(list(values)) for name, values in offer.choices.items() if values}
    return offer.action.changed(
        {name: [pick] if name in many and not isinstance(pick, tuple | list) else pick for name, pick in picks.items()}
    )


def finished(fight, entry, random, reply=lambda question: ""):
    *_, outcome = run(fight, entry, random)
    while outcome.question:
        *_, outcome = run(fight, outcome.entry, random, reply(outcome.question))
    return outcome


def pick_action(fight, random):
    chance = random.random()
    if chance < 0.15 or not offers_in(fight):
        return pacing.Next()
    if chance < 0.25:
        return pacing.Auto(until="turn")
    if chance < 0.35:
        unit = random.choice([unit for unit in fight.units.values() if unit.fate != "gone"])
        return varied(random.choice(list(rulings_on(fight, unit))), random)
    return varied(random.choice(offers_in(fight)), random)


def play_at_random(encounter, seed, entries=40):
    """Each entry as the fight before it, its action and its outcome."""
    random, fight = Random(seed), muster(game(encounter.game), encounter)
    for _ in range(entries):
        action = pick_action(fight, random)
        outcome = finished(fight, Entry.of(action), random, lambda asked: random.choice(asked.options or ("",)))
        yield fight, action, outcome
        fight = outcome.fight
        if fight.over:
            return


@cache
def random_entries(game_id):
    return [entry for seed in range(3) for each in encounters(game_id) for entry in play_at_random(each, seed)]


def test_every_offer_applies_and_leaves_the_fight_before_it_untouched(game_id):
    random = Random(1)
    for fight, _, _ in random_entries(game_id)[::20]:
        before = save(fight)
        units = [unit for unit in fight.units.values() if unit.fate != "gone"]
        for offer in (*offers_in(fight), *rulings_on(fight, random.choice(units))):
            for action in (offer.action, varied(offer, random)):
                assert board_of(finished(fight, Entry.of(action), random).fight).rows
        assert save(fight) == before


def test_every_action_reads_back_from_its_typed_line(game_id):
    random = Random(2)
    for fight, action, _ in random_entries(game_id)[::3]:
        for each in (action, *(varied(offer, random) for offer in offers_in(fight)[::5])):
            assert read_line(fight, write_line(each)).action == each, write_line(each)


def test_a_saved_fight_plays_on_as_the_original_does(game_id):
    for fight, _, outcome in random_entries(game_id)[::2]:
        twin = restore(game(game_id), save(fight))
        assert board_of(twin) == board_of(fight)
        assert save(finished(twin, outcome.entry, Random(0)).fight) == save(outcome.fight)


def test_typed_dice_give_what_rolled_dice_did(game_id):
    for fight, action, outcome in random_entries(game_id):
        if not isinstance(action, pacing.Auto):
            rolls = [answer.text for answer in outcome.entry.answers if answer.faces]
            choices = tuple(answer for answer in outcome.entry.answers if not answer.faces)
            entry = replace(Entry.of(action, ask=True), answers=choices)
            typed = finished(fight, entry, Random(0), lambda _, left=iter(rolls): next(left))  # noqa: B008
            assert save(typed.fight) == save(outcome.fight)


def strengths(fight):
    units = [(fight.game.strength(unit), unit.fate) for unit in fight.units.values()]
    return *units, *fight.game.panels(fight, for_players=False)


def test_exact_odds_sum_to_one_and_agree_with_thrown_dice(game_id):
    compared, throws = 0, 150
    for fight, action, outcome in random_entries(game_id):
        if compared == 4 or not outcome.entry.answers or strengths(fight) == strengths(outcome.fight):
            continue
        exact = Counter()
        try:
            for chance, ending in branches(fight, action.apply, most=1_500):
                exact[strengths(ending)] += chance
        except TooLarge:
            continue
        assert sum(exact.values()) == pytest.approx(1, abs=1e-7)
        random = Random(compared)
        thrown = Counter(strengths(finished(fight, Entry.of(action), random).fight) for _ in range(throws))
        assert set(thrown) <= set(exact)
        for ending, chance in exact.most_common(3):
            assert abs(thrown[ending] / throws - chance) <= 4 * sqrt(abs(chance * (1 - chance)) / throws) + 0.01
        compared += 1
    assert compared


def test_cached_and_uncached_plans_give_identical_fights(game_id):
    class Forgetful(Sampler):
        def roll(self, roll, who=None):
            forget_plans()
            return super().roll(roll, who)

    endings = []
    for table in (Sampler(Random(5)), Forgetful(Random(5))):
        fight = muster(game(game_id), sample(game_id))
        for _ in range(3):
            if not fight.over:
                fight.game.play_round(fight, table)
        endings.append((save(fight), table.attacks))
    assert endings[0] == endings[1]
    assert endings[0][1] > 0


@pytest.mark.parametrize("secrecy", [{"hidden": True}, {"disguise": "Pilgrims"}, {"arrives": 500}])
def test_a_secret_never_reaches_the_players(game_id, secrecy):
    encounter = sample(game_id)
    units = [placing.given() for placing in encounter.units]
    units[-1] |= {"name": SECRET, "count": 1, "hidden": False, "arrives": 1, **secrecy}
    for seed in range(4):
        for _, _, outcome in play_at_random(encounter.changed({"units": units}), seed, entries=25):
            tags = [unit.tag for unit in outcome.fight.units.values()]
            if any(SECRET in tag.name and tag.visible and not tag.disguise for tag in tags):
                break  # the GM, or its own attack, has revealed it
            seen = repr(players_board(board_of(outcome.fight))) + " ".join(line.for_players for line in outcome.lines)
            assert SECRET not in seen


def test_a_hidden_unit_changes_nothing_on_the_players_board(game_id):
    encounter = sample(game_id)
    units = [placing.given() for placing in encounter.units]
    with_ambush = encounter.changed({"units": [*units, units[-1] | {"hidden": True, "key": None, "arrives": 1}]})
    seen = [players_board(board_of(muster(game(game_id), each))) for each in (encounter, with_ambush)]
    assert seen[0] == seen[1]


def test_every_encounter_is_decided_by_tactics(game_id):
    assert len(encounters(game_id)) > 1
    for encounter in encounters(game_id):
        assert finished(muster(game(game_id), encounter), Entry.of(pacing.Auto()), Random(0)).fight.over


def test_every_rule_that_is_cited_is_in_the_reference(game_id):
    cited = set()
    for _, _, outcome in random_entries(game_id):
        cited |= {line.rule for line in outcome.lines}
        cited |= {figure.rule for row in board_of(outcome.fight).rows for figure in row.look.figures}
    assert cited - {""} <= set(game(game_id).rulebook().rules)


def test_every_library_sheet_reads_back_from_its_text(game_id):
    rules_of = game(game_id)
    rules = rules_of.rulebook()
    for name, keys in rules.library.items():
        sheet = rules_of.sheet({"name": name, **keys}, rules)
        (reading,) = rules_of.read(rules_of.write(sheet, rules), rules)
        again = rules_of.sheet(reading.keys, rules)
        assert rules_of.stat_block(again, rules).facts == rules_of.stat_block(sheet, rules).facts, name


def test_a_whole_library_in_one_text_reads_as_its_sheets_do_alone(game_id):
    rules_of = game(game_id)
    rules = rules_of.rulebook()
    texts = [
        rules_of.write(rules_of.sheet({"name": name, **keys}, rules), rules) for name, keys in rules.library.items()
    ]
    Random(0).shuffle(texts)
    assert rules_of.read("\n\n".join(texts), rules) == [rules_of.read(text, rules)[0] for text in texts]


def test_every_overridable_figure_can_be_set_and_lifted(game_id):
    fight = muster(game(game_id), sample(game_id))
    for unit in fight.units.values():
        for figure in fight.game.look(fight, unit).figures:
            if figure.name and re.fullmatch(r"[+-]?\d+", figure.value):
                override = rulings.Override(unit=unit.key, figure=figure.name, value=str(int(figure.value) + 1))
                changed = finished(fight, Entry.of(override), Random(0)).fight
                now = [f for f in board_of(changed).row(unit.key).look.figures if f.name == figure.name]
                assert now[0].overridden
                assert int(now[0].value) == int(figure.value) + 1
                lift = Entry.of(rulings.Lift(unit=unit.key, figure=figure.name))
                assert figure in board_of(finished(changed, lift, Random(0)).fight).row(unit.key).look.figures


def test_each_verb_is_its_own_and_has_help(game_id):
    own = [action.verb for action in game(game_id).actions()]
    assert all(catalogue(game(game_id))[action.verb] is action for action in game(game_id).actions())
    assert not set(own) & set(TABLE_WORDS)
    assert all(entry.summary for entry in hints.helps(game(game_id)))
