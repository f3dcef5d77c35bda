"""Actors of Foundry's arm5e system."""

import html
from collections import Counter
from collections.abc import Iterator
from math import isqrt

from rankandfile.engine import names
from rankandfile.engine.game import AnyGame
from rankandfile.engine.rulebook import Rulebook
from rankandfile.engine.sheets import Keys, Reading, Sheet
from rankandfile.files.tools.foundry import facts_for_an_actor, items, number

_CHARACTERISTICS = {
    "int": "intelligence",
    "per": "perception",
    "pre": "presence",
    "com": "communication",
    "str": "strength",
    "sta": "stamina",
    "dex": "dexterity",
    "qik": "quickness",
}
_MODIFIERS = {"init": "init", "atk": "attack", "dfn": "defense", "dam": "damage"}


def read(game: AnyGame, actor: Keys, rules: Rulebook) -> Reading:
    """Combat totals are not stored, so the game's own rules work them out from the equipped weapons and armor."""
    system, effects = actor["system"], _effects(actor)
    person: Keys = {
        "name": actor["name"],
        "size": int(system["vitals"]["siz"]["value"]) + int(effects["vitals.siz.value"]),
    }
    for short, key in _CHARACTERISTICS.items():
        stored = number(system["characteristics"].get(short, {}).get("value")) or 0
        person[key] = stored + int(effects[f"characteristics.{short}.value"])
    abilities = items(actor, "ability")
    person["leadership"] = next((_score(a, effects) for a in abilities if a.get("key") == "leadership"), None)
    lines = list(_lines(game, actor, person, effects))
    attacks = [attack for _, attack in lines if attack]
    return Reading({**person, "soak": lines[0][0] + int(effects["bonuses.traits.soak"]), "attacks": attacks})


def write(game: AnyGame, sheet: Sheet, rules: Rulebook) -> Keys:
    """A person or a group as one NPC, whose weapons and armor carry whatever its characteristics do not."""
    facts, keys = facts_for_an_actor(game, sheet, rules), sheet.model_dump()
    scores = {short: keys.get(key) or 0 for short, key in _CHARACTERISTICS.items()}
    behind = {"init": scores["qik"], "atk": scores["dex"], "dfn": scores["qik"], "dam": scores["str"]}
    gear = [_gear("armor", "Protection", {"prot": facts["soak"] - scores["sta"]})]
    for line in facts.get("attacks") or [{**facts, "name": "Weapons"}]:
        if line["attack"] is not None:
            modifiers = {short: (line[key] or 0) - behind[short] for short, key in _MODIFIERS.items()}
            gear.append(_gear("weapon", line["name"], {**modifiers, "weaponExpert": False}))
    system = {
        "characteristics": {short: {"value": score, "aging": 0} for short, score in scores.items()},
        "vitals": {"siz": {"value": facts["size"] or 0}, "soa": {"value": facts["soak"]}, "enc": {"value": 0}},
        "charType": {"value": "mundane"},
        "biography": "<br>".join(map(html.escape, game.write(sheet, rules).splitlines())),
    }
    return {"name": sheet.name, "type": "npc", "system": system, "items": gear}


def _gear(kind: str, name: str, figures: Keys) -> Keys:
    return {"name": name, "type": kind, "system": {**figures, "load": 0, "quantity": 1, "equipped": True}}


def _effects(actor: Keys) -> Counter[str]:
    """What Virtues, Flaws and Qualities add, by the path of what they change."""
    added: dict[str, float] = {}
    for effect in (effect for owner in (actor, *actor["items"]) for effect in owner.get("effects", ())):
        for change in (
            () if effect.get("disabled") else effect.get("changes") or effect.get("system", {}).get("changes", ())
        ):
            path = str(change["key"]).partition(".")[2]
            if path.startswith(("characteristics.", "vitals.", "bonuses.skills.", "bonuses.traits.soak")):
                added[path] = added.get(path, 0) + float(change["value"])
    return Counter(added)


def _score(ability: Keys, effects: Counter[str]) -> int:
    """The system stores experience points, of which a score of n takes 5n(n + 1)/2."""
    bonus = f"bonuses.skills.{ability.get('key')}"
    xp = round(int(ability.get("xp") or 0) * (effects[f"{bonus}.xpCoeff"] or 1))
    bought = (isqrt(8 * (xp // 5) + 1) - 1) // 2
    return int(max(bought, effects[f"{bonus}.upgrade"]) + effects[f"{bonus}.bonus"])


def _lines(game: AnyGame, actor: Keys, person: Keys, effects: Counter[str]) -> Iterator[tuple[int, Keys | None]]:
    """For each equipped weapon, with any shield: the Soak, and the line of combat totals."""
    held = [item for item in items(actor, "weapon") if item.get("equipped")]
    shields = [item for item in held if not (number(item.get("atk")) or number(item.get("dam")) or item.get("ability"))]
    shields = [item for item in shields if "shield" in item["name"].lower() or "buckler" in item["name"].lower()]
    worn = [item for item in items(actor, "armor") if item.get("equipped")]
    load = sum(number(item.get("load")) or 0 for item in (*held, *worn))
    for weapon in [item for item in held if item not in shields] or [{}]:
        in_hand = [weapon, *shields]
        figures = {key: sum(number(item.get(short)) or 0 for item in in_hand) for short, key in _MODIFIERS.items()}
        protection = sum(number(item.get("prot")) or 0 for item in worn)
        house = {
            "weapons": {"Held": {**figures, "ability": "Brawl", "load": 0}},
            "armor": {"Worn": {"protection": protection, "load": 0}},
        }
        ability = _ability(actor, weapon)
        specialty = weapon.get("weaponExpert") or any(
            names.same(str(ability.get("speciality")), item.get("name", "-")) for item in in_hand
        )
        armed = {"weapon": "Held", "armor": "Worn", "load": load, "specialty": bool(specialty)}
        with_gear = game.rulebook(house)
        sheet = game.sheet({**person, **armed, "ability": _score(ability, effects)}, with_gear)
        facts = game.stat_block(sheet, with_gear).facts
        name = " & ".join(item["name"] for item in in_hand if item)
        yield facts["soak"], {**facts["attacks"][0], "name": name} if weapon else None


def _ability(actor: Keys, weapon: Keys) -> Keys:
    """The Ability that a weapon names: by its id, or in later versions by a table with its key."""
    named = weapon.get("ability") or {}
    wanted = {named} if isinstance(named, str) else {named.get("id"), named.get("key")}
    return next((a for a in items(actor, "ability") if wanted & {a["id"], a.get("key")} - {None}), {})
