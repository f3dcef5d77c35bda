"""A sheet in the layout of an NPC profile, which the reader reads back."""

from rankandfile.engine.printed import escaped
from rankandfile.games.gunso.blocks import Arm, Block
from rankandfile.games.gunso.stat_blocks import DERIVED, kind_of


def write(block: Block, *, markdown: bool) -> str:
    """Text or Markdown. It states finished figures, so traits and overrides of numbers are counted in."""
    sheet = block.sheet
    stated = [name for name in DERIVED if block.known or getattr(sheet, name) is not None]
    social = {"Honor": sheet.honor, "Glory": sheet.glory, "Status": sheet.status}
    armor = f"{sheet.armor or 'Armor'} (Physical {block.resistance})"
    rows = [
        ("Conflict Rank", str(sheet.rank)),
        ("Role", sheet.role or ""),
        ("Squad", sheet.squad or ""),
        ("Rings", ", ".join(f"{ring.title()} {rank}" for ring, rank in sheet.rings.items())),
        ("Personal", ", ".join(f"{name.title()} {block.totals[name].value}" for name in stated)),
        ("Societal", ", ".join(f"{name} {value}" for name, value in social.items() if value is not None)),
        ("Skills", ", ".join(f"{skill.title()} {ranks}" for skill, ranks in sheet.skills.items())),
        *((arm.weapon.name, _weapon(arm)) for arm in block.arms[: len(sheet.weapons)]),
        (
            "Gear (equipped)",
            armor if sheet.armor or (block.known and block.resistance) or sheet.resistance else "",
        ),
        ("Abilities", "; ".join(sheet.abilities)),
    ]
    kind, given = kind_of(block).upper(), [row for row in rows if row[1]]
    if markdown:
        lines = (f"**{escaped(label)}:** {escaped(value)}" for label, value in given)
        return f"#### {escaped(sheet.name)}\n\n" + "  \n".join([kind, *lines]) + "\n"
    return "\n".join([sheet.name, kind, *(f"{label}: {value}" for label, value in given)]) + "\n"


def _weapon(arm: Arm) -> str:
    weapon = arm.weapon
    deadliness = str(arm.deadliness.value)
    if weapon.two_handed and arm.deadliness.value == weapon.two_handed:
        deadliness = f"{weapon.deadliness}/{deadliness}"
    parts = [
        f"Range {weapon.range}" if weapon.range else "",
        f"Damage {arm.damage.value}",
        f"Deadliness {deadliness}",
        "" if weapon.skill == "melee" else weapon.skill.title(),
        *weapon.qualities,
    ]
    return ", ".join(filter(None, parts))
