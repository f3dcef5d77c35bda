"""What a template does to a stat block."""

import pytest

from rankandfile.errors import Invalid
from rankandfile.games.pf1.game import GAME
from tests.games.pf1.creatures import brute, figure, score, shown, squad

LIBRARY = GAME.rulebook().library

# The author's own figures. He prints 25 ft. for the scores' space, and +1 for the medusas' second arrow.
PUBLISHED = {
    ("Zombie", "score"): {
        "CR": "6", "XP": "2,400", "hp": "120", "Cap on a blow": "24", "AC": "12", "touch": "10", "flat-footed": "12",
        "Fort": "+0", "Ref": "+0", "Will": "+3", "Init": "+0", "Base Atk": "+1", "CMB": "+9", "CMD": "14",
        "Melee": "slam +9 (2d6+8)", "DR": "5/slashing", "SQ": "staggered", "Speed": "30 ft.", "Space": "30 ft.",
    },
    ("Orc", "score"): {
        "CR": "5", "XP": "1,600", "hp": "60", "Cap on a blow": "12", "AC": "13", "touch": "10", "flat-footed": "13",
        "Fort": "+3", "Ref": "+0", "Will": "-1", "Init": "+0", "Base Atk": "+1", "CMB": "+9", "CMD": "14",
        "Melee": "falchion +10 (4d4+8/18-20)", "Ranged": "javelin +6 (2d6+6)", "Defensive Abilities": "ferocity",
    },
    ("Medusa", "squad"): {
        "CR": "9", "XP": "6,400", "hp": "152", "Cap on a blow": "76", "AC": "15", "touch": "12", "flat-footed": "13",
        "Fort": "+6", "Ref": "+8", "Will": "+7", "Init": "+6", "Base Atk": "+8", "CMB": "+13", "CMD": "20",
        "Melee": "dagger +15/+10 (2d4/19-20), snake bite +10 (2d4 plus poison)", "Space": "10 ft.",
        "Ranged": "longbow +16/+11 (2d8/x3)",
        "Special Attacks": "petrifying gaze (Fortitude DC 21), poison (Fortitude DC 23, 1d3 Str)",
    },
}  # fmt: skip


@pytest.mark.parametrize(("name", "template"), PUBLISHED)
def test_the_authors_examples_come_out_figure_for_figure(name, template):
    block = shown({"name": name, **LIBRARY[name], "as": template})
    assert block.name == f"{name} {template.title()}"
    assert {label: figure(block, label).value for label in PUBLISHED[name, template]} == PUBLISHED[name, template]


def test_a_medium_scores_space_is_shown_with_the_authors_misprint():
    assert "25 ft." in figure(shown(score()), "Space").remark


def test_changes_are_marked_beside_the_creature_as_it_was():
    block = shown(squad())
    assert (figure(block.before, "hp").value, figure(block, "hp").value) == ("20", "40")
    assert (figure(block, "hp").remark, figure(block, "AC").remark) == ("was 20", "")
    assert figure(block, "CMB").working == "9 = 4 + squad 5"
    assert shown(brute()).before is None


@pytest.mark.parametrize(
    ("reading", "cr", "as_squad", "as_score"),
    [
        ("steps", "1/8", "1/4", "2"),
        ("steps", "1/4", "1/2", "4"),
        ("steps", "1/3", "1", "5"),
        ("zero", "1/4", "2", "6"),
        ("zero", "1", "3", "7"),
        ("xp", "1/2", "1", "5"),
        ("xp", "1/4", "1/2", "3"),
    ],
)
def test_a_fractional_rating_rises_by_the_reading_chosen(reading, cr, as_squad, as_score):
    house = {"options": {"fractional-cr": reading}}
    assert [shown(group(cr=cr), house).facts["cr"] for group in (squad, score)] == [as_squad, as_score]


@pytest.mark.parametrize(("cr", "xp"), [("1/8", 50), ("1", 400), ("2", 600), ("13", 25_600), ("24", 1_228_800)])
def test_a_rating_is_worth_the_tables_xp(cr, xp):
    assert shown(brute(cr=cr)).facts["xp"] == xp


@pytest.mark.parametrize(
    ("keys", "size", "space", "warned"),
    [
        (squad(size="Small"), "Medium", "5 ft.", False),
        (squad(size="Gargantuan"), "Colossal", "30 ft.", False),
        (squad(size="Colossal"), "Colossal", "30 ft.", True),
        (score(size="Fine"), "Medium", "5 ft.", False),
        (score(size="Medium"), "Colossal", "30 ft.", False),
        (score(size="Large"), "Colossal", "30 ft.", True),
    ],
)
def test_a_group_grows_as_far_as_colossal(keys, size, space, warned):
    block = shown(keys)
    assert (block.facts["size"], block.facts["space"], bool(block.warnings)) == (size, space, warned)
    assert f"{size} {keys['as']} of {keys['size']}" in block.summary


def test_the_members_real_footprint_is_shown_and_can_be_the_space():
    trolls = squad(size="Large")
    assert "16 squares" in figure(shown(trolls), "Many Bodies (Ex)").value
    assert shown(trolls, {"options": {"group-space": "footprint"}}).facts["space"] == "16 squares"


def test_every_save_dc_rises_and_no_checks_dc_does():
    abilities = "Web (Ex) A DC 14 Reflex save avoids it, a DC 12 Escape Artist check ends it; break DC 20."
    keys = {
        "aura": "stench (DC 13)",
        "melee": "touch +3 (2d6, Fort DC 12 half)",
        "spells": "Spells Known (CL 3rd)\n1st (3/day)—sleep (DC15)",
        "special_abilities": abilities,
    }
    block = shown(score(**keys))
    assert figure(block, "Aura").value == "stench (DC 23)"
    assert figure(block, "Melee").value == "touch +8 (4d6, Fort DC 22 half)"
    assert any(f.value == "1st (3/day)—sleep (DC25)" for section in block.sections for f in section.figures)
    assert figure(block, "Web (Ex)").value == abilities.removeprefix("Web (Ex) ").replace("DC 14", "DC 24")
    assert figure(shown(squad(**keys)), "Aura").value == "stench (DC 18)"


def test_healing_is_doubled_in_a_squad_and_fivefold_in_a_score():
    notes = "regeneration 5 (fire), fast healing 1"
    healing = [shown(group(hp_notes=notes)).sections[1].figures for group in (squad, score)]
    assert [next(f.value for f in figures if f.name == "hp_notes") for figures in healing] == [
        "regeneration 10 (fire), fast healing 2",
        "regeneration 25 (fire), fast healing 5",
    ]


def test_special_attacks_that_ride_on_a_hit_are_doubled_and_a_breath_is_not():
    block = shown(squad(special_attacks="breath (2d6 fire, DC 12), rake (2 claws +7, 1d4+3), sneak attack +2d6"))
    assert (
        figure(block, "Special Attacks").value
        == "breath (2d6 fire, DC 17), rake (2 claws +12, 2d4+6), sneak attack +4d6"
    )


def test_bonuses_to_particular_maneuvers_rise_with_cmb_and_cmd_stays():
    block = shown(squad(cmb_notes="(+8 grapple)", cmd_notes="(20 vs. trip)"))
    assert (figure(block, "CMB").value, figure(block, "CMD").value) == ("+9 (+13 grapple)", "16 (20 vs. trip)")


def test_templates_do_not_stack_and_a_swarm_takes_one_with_a_warning():
    with pytest.raises(Invalid, match="do not stack"):
        shown(score(already="squad"))
    assert "swarm" in shown(squad(type="vermin (swarm)")).warnings[0]


def test_figures_that_include_the_template_already_gain_only_its_rules():
    facts = shown(brute(already="score", hp=120)).facts
    assert (facts["hp"], facts["cap"], facts["cmb"], facts["melee"][0]["damage"]) == (120, 24, 4, "1d8+3")


def test_a_house_trait_goes_on_before_the_template_and_shows_in_the_working():
    house = {"traits": {"drilled": {"ac": 2, "attack": 1, "damage": 1, "hp": 5}}}
    block = shown(squad(traits="Drilled"), house)
    assert figure(block, "AC").working == "17 = 15 + drilled 2"
    assert figure(block, "Melee").value == "sword +13/+8 (2d8+8/19-20)"
    assert (block.facts["hp"], block.facts["cap"]) == (50, 25)


def test_an_override_replaces_a_calculated_figure_and_is_marked():
    block = shown(score(overrides={"hp": 150, "cap": 30, "cr": 7}))
    assert (block.facts["hp"], block.facts["cap"], block.facts["cr"]) == (150, 30, "7")
    assert figure(block, "hp").overridden


@pytest.mark.parametrize(
    ("keys", "place"),
    [({"hp": -2}, "hp"), ({"cr": "1/5"}, "cr"), ({"as": "legion"}, "as"), ({"traits": "evasoin"}, "evasion")],
)
def test_nonsense_is_refused_with_its_place(keys, place):
    with pytest.raises(Invalid, match=place):
        shown(brute(**keys))


def test_a_sheet_forgives_how_a_spreadsheet_spells_it():
    facts = shown({"Name": "X", "Hit Points": "9", "CR": 0.5, "Will": "–1", "Con": "—", "Size": "large"}).facts
    assert (facts["hp"], facts["cr"], facts["will"], facts["size"]) == (9, "1/2", -1, "Large")


@pytest.mark.parametrize("name", LIBRARY)
def test_every_library_sheet_is_understood_and_ready_to_fight(name):
    rules = GAME.rulebook()
    sheet = GAME.sheet({"name": name, **LIBRARY[name]}, rules)
    assert not GAME.stat_block(sheet, rules).warnings
    assert not GAME.missing(sheet)


@pytest.mark.parametrize(
    ("name", "title"),
    [("Orc", "Orc Score"), ("Cyclops", "Cyclops Score"), ("Orc Score", "Orc Score"), ("Ford archers", "Ford archers")],
)
def test_a_group_is_titled_by_its_template_unless_its_name_says_as_much(name, title):
    rules = GAME.rulebook()
    assert GAME.stat_block(GAME.sheet({"name": name, "as": "score"}, rules), rules).name == title
