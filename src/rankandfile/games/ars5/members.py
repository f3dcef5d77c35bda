"""Members who are named from a campaign's own library, which the rules cannot see."""

from collections.abc import Mapping
from typing import Any

from rankandfile.engine.forms import as_list
from rankandfile.engine.sheets import Keys
from rankandfile.games.ars5.rulebook import ArsRulebook
from rankandfile.games.ars5.sheets import member_keys


def with_own_members(keys: Keys, own: Mapping[str, Keys], rules: ArsRulebook) -> Keys:
    """A group's keys, in which a line such as "4 wolf" holds a copy of the campaign's Wolf."""
    lines = as_list(keys.get("members"))
    if not isinstance(lines, list | tuple):
        return keys

    def copied(line: Any) -> Any:
        member = member_keys(line)
        if not isinstance(member, dict) or not isinstance(member.get("use"), str):
            return line
        sheet = rules.own_sheet(member["use"], own)
        if sheet is None or "members" in sheet:
            return line
        return {key: value for key, value in (sheet | member).items() if key not in ("kind", "tactics", "use")}

    return keys | {"members": [copied(line) for line in lines]}
