import re

import pytest

from rankandfile.errors import Invalid
from rankandfile.games.konsei.game import GAME
from tests.games.konsei.field import RULES, battle, chief, fact, foe, lord, ours, sheet, squad


def rows(*spans, **keys):
    return [{"low": low, "high": high, **keys} for low, high in spans]


def guidance(*units, **encounter):
    return "\n".join(GAME.guidance(battle(*units, **encounter).fight))


@pytest.mark.parametrize(
    ("spans", "message"),
    [
        ([(2, 10), (12, 20)], "a gap before row 2 (12-20): no row covers 11"),
        ([(2, 12), (11, 20)], "row 2 (11-20) overlaps row 1 (2-12) at 11-12"),
        ([(15, 20), (4, 14)], "a gap before row 2 (4-14): no row covers 2-3"),
        ([(2, 18)], "a gap after row 1 (2-18): no row covers 19-20"),
        ([(2, 21)], "row 1 (2-21) goes outside"),
        ([(2, 9), (20, 10)], "volley 2: runs backward"),
    ],
)
def test_a_table_with_a_gap_or_an_overlap_is_refused_by_its_row(spans, message):
    with pytest.raises(Invalid, match=re.escape(message)) as refusal:
        GAME.rulebook({"volley": rows(*spans)})
    assert "volley" in str(refusal.value)


def test_a_leaderless_table_is_checked_in_the_same_way():
    with pytest.raises(Invalid, match=r"leaderless: Timid: rows: a gap after row 1"):
        GAME.rulebook({"leaderless": {"Timid": {"rows": rows((1, 9), action="hold")}}})


def test_a_replaced_table_is_used_and_is_no_longer_named_as_a_stand_in():
    units = lord(), squad(), foe()
    house = {"volley": rows((2, 20), wounds=3, standing="written")}
    assert "volley" in guidance(*units)
    assert "volley" not in guidance(*units, house=house)
    bout = battle(*units, house=house)
    bout.enter("b attack c = 12")
    assert (fact(bout, "c", "wounds"), "house" in bout.working) == (2, False)


def test_a_stand_in_is_marked_in_the_working_and_on_the_stat_block():
    bout = battle(lord(), squad(), foe())
    bout.enter("b attack c = 18")
    assert "crushing hit (house)" in bout.working
    sections = GAME.stat_block(sheet(ours("Bandit Band")), RULES).sections
    labels = {figure.label for section in sections for figure in section.figures}
    assert {"Ambush 奇襲 (house)", "Weakness (house)", "Timid (house)"} <= labels


def test_only_the_stand_ins_that_an_encounter_relies_on_are_named():
    plain = guidance(lord(), squad(), foe(), setup={"map": "one zone"})
    assert not any(word in plain for word in ("anti-squad", "misidentified fire", "Timid", "maps"))
    fuller = guidance(lord(), ours("Ashigaru Archers"), foe())
    assert all(table in fuller for table in ("anti-squad", "misidentified fire", "cohesion losses"))
    assert "_" not in fuller


def test_the_gms_own_tactic_shows_in_the_working_and_is_played_by_the_computer():
    house = {"squad_tactics": {"Fire Arrows": {"check": "attack", "on": "foe", "wounds": 2}}}
    bout = battle(lord(), squad(squad_tactics="Fire Arrows"), foe(headcount=6), house=house)
    bout.enter("b use fire on c = 12")
    assert "Fire Arrows (house) 2" in bout.working
    assert "Fire Arrows" in bout.enter("auto turn")


def test_the_line_up_is_held_against_the_guidelines():
    support = [ours("Supply Unit", zone="front"), ours("Medical Unit")]
    assert "exposed" in guidance(lord(), *support, chief())
    assert "3 support squads" not in guidance(lord(), *support, chief())
    assert "3 support squads" in guidance(lord(), *support, ours("Military Band"), chief())


def test_a_library_stand_in_is_still_marked_under_another_name():
    bout = battle(lord(), {"use": "Samurai Captain", "name": "Goro"})
    assert "house figures" in GAME.stat_block(bout["b"].sheet, bout.fight.rules).summary
    assert "Units whose figures are house stand-ins: Goro." in GAME.guidance(bout.fight)


def test_a_table_is_marked_while_any_row_of_it_is_not_the_books():
    volley = [{"low": 2, "high": 16, "standing": "written"}, {"low": 17, "high": 20, "wounds": 2}]
    block = GAME.stat_block(sheet(lord()), GAME.rulebook({"volley": volley}))
    assert "Volley Wounds (house)" in [figure.label for section in block.sections for figure in section.figures]
