import pytest

import rankandfile as rf

WOLF = {"name": "Dire wolf", "size": -1, "init": 2, "attack": 11, "defense": 9, "damage": 1, "soak": 4}
PACK = {"name": "Pack", "members": "4 dire wolf"}


@pytest.fixture
def campaign(tmp_path):
    with rf.Campaign(tmp_path / "saga.campaign", "ars5") as campaign:
        campaign.library.own.add(WOLF)
        yield campaign


def facts(campaign, keys):
    block = campaign.game.stat_block(campaign.game.sheet(keys, campaign.rules), campaign.rules)
    return [block.facts[key] for key in ("members", "size", "attack")]


def test_a_kept_group_may_be_made_of_the_campaigns_own_creatures(campaign):
    # Four of Size -1 are two bodies, which is Size +1. With no leader there is no Teamwork.
    assert facts(campaign, campaign.roster.add(PACK).keys) == [4, 1, 11]


def test_an_encounters_group_follows_the_library_as_it_now_is(campaign):
    saved = campaign.encounters.add(rf.encounter("ars5", PACK).given())
    campaign.library.own.replace("Dire wolf", WOLF | {"attack": 13})
    (line,) = campaign.resolved(campaign.encounter(saved.id)).units
    assert facts(campaign, line.sheet_keys) == [4, 1, 13]
