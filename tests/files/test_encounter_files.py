import pytest

from rankandfile.errors import Unreadable
from rankandfile.files.encounters import parse_encounter

AMBUSH = 'game = "pf1"\n\n[[units]]\nuse = "Orc"\ncount = 3\n'


@pytest.mark.parametrize("text", [AMBUSH.replace("\n", "\r"), AMBUSH.replace(" ", "\xa0"), f"```toml\n{AMBUSH}```\n"])
def test_an_encounter_copied_from_a_page_or_a_chat_is_read(text):
    assert [(line.use, line.count) for line in parse_encounter(text.encode()).units] == [("Orc", 3)]


def test_curly_quotes_are_named_as_the_cause():
    with pytest.raises(Unreadable, match=r"line 5.*curly"):
        parse_encounter(f"```\n{AMBUSH}```".replace('"Orc"', "“Orc”").encode())
