"""Actors of Foundry's l5r4 system."""

import html
import re
from itertools import pairwise

from rankandfile.dice.roll_and_keep import Pool
from rankandfile.engine.game import AnyGame
from rankandfile.engine.rulebook import Rulebook
from rankandfile.engine.sheets import Keys, Reading, Sheet
from rankandfile.files.tools.foundry import facts_for_an_actor, items, number

_TRAITS = {
    "sta": "stamina",
    "wil": "willpower",
    "str": "strength",
    "per": "perception",
    "ref": "reflexes",
    "awa": "awareness",
    "agi": "agility",
    "int": "intelligence",
}
_RINGS = {"earth": ("sta", "wil"), "water": ("str", "per"), "air": ("ref", "awa"), "fire": ("agi", "int")}
_LEVELS = ("healthy", "nicked", "grazed", "hurt", "injured", "crippled", "down", "out")


def read(game: AnyGame, actor: Keys, rules: Rulebook) -> Reading:
    """An NPC has its totals. A player character has only inputs, so its totals are asked for."""
    system = actor["system"]
    traits = {short: int(system["traits"][short]) for short in _TRAITS}
    keys = {
        "name": actor["name"],
        **{_TRAITS[short]: rank for short, rank in traits.items()},
        # The stored rings can be stale; the system works them out again from the traits.
        **{ring: min(traits[short] for short in pair) for ring, pair in _RINGS.items()},
        "void": number(system["rings"].get("void", {}).get("rank")),
        "skills": {re.sub(r" \(.*", "", s["name"]): number(s.get("rank")) or 0 for s in items(actor, "skill")},
        "wounds": number(system.get("suffered")) or None,
    }
    if actor.get("type") == "pc":
        return Reading({**keys, "kind": "character", "rank": number(system.get("insight", {}).get("rank"))})
    armor = system["armor"]
    return Reading(
        {
            **keys,
            "kind": "creature",
            "initiative": _pool(system["initiative"]),
            "attacks": [attack for slot in "123" if (attack := _attack(system, slot))],
            "armor_tn": number(armor.get("armorTn") or armor.get("armor_tn")),
            "reduction": number(armor.get("reduction")),
            "fear": number(system.get("fear", {}).get("rank")),
            **_wounds(system),
        }
    )


def write(game: AnyGame, sheet: Sheet, rules: Rulebook) -> Keys:
    """Any unit as an NPC. A squad has a wound for each member, and its flat damage in the attack's name."""
    facts, keys = facts_for_an_actor(game, sheet, rules), sheet.model_dump()
    ranks: Keys
    if "threat" in facts:
        attacks = [{"name": f"{w['name']} ({w['damage']} damage)", "attack": w["pool"]} for w in facts["weapons"]]
        dead, ranks = facts["size"], dict.fromkeys(_TRAITS, facts["threat"])
    else:
        attacks, dead = facts["attacks"], facts["wounds_dead"]
        ranks = {short: keys[_TRAITS[short]] or keys[ring] or 2 for ring, pair in _RINGS.items() for short in pair}
    system = {
        "traits": ranks,
        "rings": {ring: min(ranks[s] for s in pair) for ring, pair in _RINGS.items()},
        "armor": {"armorTn": facts.get("atn", facts.get("armor_tn")), "reduction": facts.get("reduction", 0)},
        "initiative": _dice(facts["initiative"]),
        "wounds": {"value": 0, "max": dead, "mod": 0, "healRate": 0},
        "suffered": keys.get("wounds", 0),
        "fear": {"rank": keys.get("fear", 0)},
        "notes": "<br>".join(map(html.escape, game.write(sheet, rules).splitlines())),
        **({"woundMode": "formula"} if keys.get("earth") and not keys["wounds_dead"] else _levels(keys, dead)),
    }
    system["rings"]["void"] = {"rank": keys.get("void") or 0}
    for slot, attack in enumerate([*attacks, {}, {}][:2], 1):
        system[f"attack{slot}"] = {**_dice(attack.get("attack")), "type": ""}
        system[f"damage{slot}"] = {**_dice(attack.get("damage")), "type": attack.get("name", "")}
    return {"name": sheet.name, "type": "npc", "system": system, "items": []}


def _pool(dice: Keys) -> str | None:
    rolled, kept = number(dice.get("roll")), number(dice.get("keep"))
    bonus = number(dice.get("totalMod") or dice.get("modifier"))
    return f"{rolled}k{kept}" + (f"{bonus:+}" if bonus else "") if rolled and kept else None


def _dice(text: str | None) -> Keys:
    if not text:
        return {"roll": 0, "keep": 0}
    pool = Pool.parse(text)
    return {"roll": pool.rolled, "keep": pool.kept} | ({"modifier": pool.bonus} if pool.bonus else {})


def _attack(system: Keys, slot: str) -> Keys | None:
    attack, damage = system.get(f"attack{slot}", {}), system.get(f"damage{slot}", {})
    kind = str(attack.get("type") or "")
    name = damage.get("type") or ("" if kind.lower() in ("simple", "complex") else kind)
    # An empty second slot keeps the system's default of 2k2, with no name.
    if not _pool(attack) or not (name or slot == "1"):
        return None
    return {"name": name or "attack", "attack": _pool(attack), "damage": _pool(damage), "simple": kind == "simple"}


def _wounds(system: Keys) -> Keys:
    if system.get("woundMode") == "formula":
        return {}
    stored = system.get("manualWoundLevels") or system["wound_lvl"]
    levels = [
        (int(v["value"]), int(v["penalty"])) for v in filter(None, map(stored.get, _LEVELS)) if v.get("active", True)
    ]
    levels = [level for level in levels if level[0]]
    if levels and not levels[0][1]:
        # The system's own way: each level lasts up to its value. Otherwise they were copied from a book's thresholds.
        dead = number(system["wounds"].get("max")) or levels[-1][0]
        levels = [(limit + 1, penalty) for (limit, _), (_, penalty) in pairwise(levels)]
    else:
        dead = int(system["wounds"]["max"])
    ranks = [{"wounds": start, "penalty": penalty} for start, penalty in levels if start < dead]
    return {"wounds_dead": dead, "wound_ranks": ranks}


def _levels(keys: Keys, dead: int) -> Keys:
    ranks = keys.get("wound_ranks", ())[: len(_LEVELS) - 1]
    limits = [*(rank["wounds"] - 1 for rank in ranks), dead]
    used = dict(zip(_LEVELS, zip(limits, [0, *(rank["penalty"] for rank in ranks)], strict=True), strict=False))
    levels = {
        name: {"value": used.get(name, (0, 0))[0], "penalty": used.get(name, (0, 0))[1], "active": name in used}
        for name in _LEVELS
    }
    return {"woundMode": "manual", "nrWoundLvls": len(used), "manualWoundLevels": levels}
