import pytest

from tests.web.prepare.visitor import Visitor


@pytest.fixture
def visit(client, desk):
    """`visit("pf1")` opens a campaign of that game."""
    return lambda game: Visitor(client, desk, game)


@pytest.fixture
def gm(visit):
    return visit("l5r4")
