import rankandfile as rf


def test_balancing_changes_a_template_when_nothing_else_may_change():
    # A fighter of level 6 all but always beats one orc, but not a score that deals 4d4+8 at +10.
    fight = rf.encounter("pf1", {"use": "Fighter", "side": "party"}, {"use": "Orc", "as": "score"})
    (line_up, *_) = rf.balance(fight, 1, fixed=["count", "hp", "ac"], seed=1, workers=1).line_ups
    template = line_up.encounter.units[1].sheet_keys["as"]
    assert template in ("single", "squad")
    assert [str(turn) for turn in line_up.turns] == [f"Orc: template from score to {template}"]
