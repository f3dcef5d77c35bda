"""A unit in its familiar layout: the source's template for a squad, and the books' for anyone else."""

from collections.abc import Iterable, Iterator, Mapping

from rankandfile.engine.printed import escaped
from rankandfile.engine.terms import Total
from rankandfile.games.l5r4 import figures
from rankandfile.games.l5r4.blocks import RING_OF, Block, Individual, Squad, Weapon, fresh
from rankandfile.games.l5r4.pools import Handful, Part


def write(block: Block, *, markdown: bool = False) -> str:
    """Text that `reader.read` reads back to the same figures."""
    lines = [
        (label, text) for label, text in (_squad(block) if isinstance(block, Squad) else _individual(block)) if text
    ]
    if markdown:
        return f"### {escaped(block.sheet.name)}\n\n" + "".join(
            f"- **{label}:** {escaped(text)}\n" for label, text in lines
        )
    return f"{block.sheet.name}\n" + "".join(f"{label}: {text}\n" for label, text in lines)


def _squad(squad: Squad) -> Iterator[tuple[str, str]]:
    me, sheet = fresh(squad), squad.sheet
    yield "Threat Rating", str(sheet.threat)
    yield "Size", f"{squad.size} of {sheet.size}" if sheet.lost else str(sheet.size)
    yield "ATN", str(figures.atn(me).value)
    yield "Weapon Damage", ", ".join(_weapon(squad, w, figures.flat_damage(me, squad, w)) for w in squad.weapons)
    yield "Skills", _ranks(squad.skills.items()) or "None"
    yield "Special Traits", ", ".join([*map(str, squad.features), *_bare_shadowlands(squad)]) or "None"
    yield "Role", sheet.role if sheet.role != "martial" or "Courtier" in squad.skills or "caster" in squad.flags else ""
    yield "Focus", sheet.focus or ""
    yield "Kiho", ", ".join(sheet.kiho)
    yield (
        "Commander",
        _settings({"calling": sheet.commander.calling, **sheet.commander.given()}) if sheet.commander else "",
    )
    yield from _common(squad)


def _bare_shadowlands(squad: Squad) -> list[str]:
    by_trait = any("shadowlands" in feature.trait.flags for feature in squad.features)
    return ["Shadowlands"] if "shadowlands" in squad.flags and not by_trait else []


def _weapon(squad: Squad, weapon: Weapon, damage: Total) -> str:
    rating, listed = weapon.damage, squad.rules.weapons.get(weapon.name)
    if rating is None or rating.flat:
        return f"{weapon.name} {rating.flat if rating else damage.value} (flat)"
    notation = f"{rating.rolled}k{rating.kept}"
    return f"{weapon.name} {damage.value}" + ("" if listed and listed.rating == notation else f" ({notation})")


def _individual(block: Individual) -> Iterator[tuple[str, str]]:
    sheet = block.sheet
    rings = [(name.title(), getattr(sheet, name)) for name in ("air", "earth", "fire", "water", "void", *RING_OF)]
    yield "Rings", _ranks((name, value) for name, value in rings if value is not None)
    yield "Insight Rank", "" if block.is_creature else str(sheet.rank)
    yield "Initiative", sheet.initiative or ""
    attacks = [weapon for weapon in block.weapons if weapon.attack]
    yield "Attack", ", ".join(f"{w.name} {_notation(w.attack)} ({_pace(w)})" for w in attacks)
    yield "Damage", ", ".join(f"{w.name} {_notation(w.damage) if w.damage else 'special'}" for w in attacks)
    from_armor = f" ({sheet.armor_bonus} from armor)" if sheet.armor_bonus else ""
    yield "Armor TN", "" if sheet.armor_tn is None else f"{sheet.armor_tn}{from_armor}"
    against = "; ".join(f"{amount} against {what}" for what, amount in sheet.reduction_against.items())
    worn = sheet.reduction - sheet.natural_reduction
    remarks = "; ".join(filter(None, (f"{worn} from armor" if worn > 0 else "", against)))
    yield "Reduction", f"{sheet.reduction} ({remarks})" if remarks else str(sheet.reduction)
    ranks = [f"{rank.wounds}: +{rank.penalty}" for rank in sheet.wound_ranks]
    yield "Wounds", "; ".join([*ranks, f"{sheet.wounds_dead}: Dead"]) if sheet.wounds_dead else "Human-type Wound Ranks"
    numbers = {
        "Wounds Taken": sheet.wounds,
        "Honor": sheet.honor,
        "Taint Rank": sheet.taint_rank + sheet.taint / 10,
        "Fear": sheet.fear,
    }
    yield from ((label, f"{number:g}") for label, number in numbers.items() if number)
    yield "Casting", sheet.casting or ""
    yield "Skills", _ranks(block.skills.items())
    yield "Special Traits", ", ".join(map(str, block.features))
    yield from _common(block)


def _common(block: Block) -> Iterator[tuple[str, str]]:
    yield "Spells", ", ".join(block.spells)
    yield "Mounted", "yes" if block.sheet.mounted else ""
    yield "Set by the GM", _settings(block.overrides)
    yield "Notes", block.sheet.notes


def _settings(settings: Mapping[str, object]) -> str:
    return ", ".join(f"{name.replace('_', ' ')} = {str(value).replace(',', '')}" for name, value in settings.items())


def _notation(part: Part | None) -> str:
    return Handful((part,)).pool.raw if part else ""


def _pace(weapon: Weapon) -> str:
    pace = {1: "Complex", 2: "Simple"}.get(weapon.per_turn, f"{weapon.per_turn} a turn")
    return f"{pace}, ranged" if "ranged" in weapon.tags else pace


def _ranks(ranks: Iterable[tuple[str, int]]) -> str:
    return ", ".join(f"{name} {rank}" for name, rank in ranks)
