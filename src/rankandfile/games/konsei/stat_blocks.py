"""A sheet with its working, to read or to print."""

from collections.abc import Iterator

from rankandfile.engine.display import Figure, Section, StatBlock, Track
from rankandfile.games.konsei.blocks import Block, block_for, known_by, listed, marked, marked_table
from rankandfile.games.konsei.domination import share
from rankandfile.games.konsei.lull import rescue_check
from rankandfile.games.konsei.maneuvers import Maneuver
from rankandfile.games.konsei.name_only import lacks
from rankandfile.games.konsei.rulebook import Rules
from rankandfile.games.konsei.sheets import Commander, Person, SquadSheet, UnitSheet
from rankandfile.games.konsei.warnings import sheet_warnings

ATTRIBUTES = ("courage", "finesse", "physique", "wisdom", "presence", "fate")
MOST_CAPTIONS = 12


def stat_block(sheet: UnitSheet, rules: Rules) -> StatBlock:
    """Any kind of sheet."""
    block = block_for(sheet, rules)
    sections = [
        Section("Figures", tuple(_figures(sheet, block))),
        Section("Attributes", tuple(_attributes(sheet))),
        Section("Tactics" if block.squad else "Maneuvers", tuple(_techniques(sheet, block))),
        Section("Notes", tuple(_notes(sheet, block))),
        Section("Leaderless, 1d10", tuple(_leaderless(block))),
        Section("Orders", tuple(_for_orders(block))),
        Section("Record", tuple(_record(sheet, block)), on_card=False),
    ]
    tracks = [
        Track(wounds_word(block).title(), block.wounds - block.starts_lost, block.wounds, captions=_shares(block))
    ]
    if block.massed:
        tracks.append(Track("Cohesion", block.cohesion - block.starts_shaken, block.cohesion))
    else:
        tracks.append(Track("Energy", block.energy, block.energy))
    summary = [sheet.kanji, kind_of(block), sheet.faction, "yoma" * sheet.yoma, getattr(sheet, "weapon", None)]
    if sheet.house:
        summary.append("house figures")
    facts = {name: getattr(block, name) for name in ("rank", "wounds", "defense", "cohesion", "domination")}
    return StatBlock(
        sheet.name,
        ", ".join(filter(None, summary)),
        tuple(section for section in sections if section.figures),
        tuple(tracks),
        tuple(sheet_warnings(sheet, block)),
        facts | ({} if block.massed else {"energy": block.energy}),
    )


def kind_of(block: Block) -> str:
    """What it is: "Minion squad", "Lord"."""
    if block.rank in ("minion", "veteran"):
        return f"{block.rank.title()} {'squad' if block.squad else 'individual'}"
    return block.rank.title()


def wounds_word(block: Block) -> str:
    """Minions and Mobs are counted by the head."""
    return "members" if block.massed and block.rank != "veteran" else "wounds"


def decimal(amount: float) -> str:
    """A share of Domination, as the book writes it: 1.6, or 4."""
    return f"{round(amount, 2):g}"


def describe(record: Maneuver, *, ordered: bool) -> str:
    """A tactic or maneuver on one line: its type, cost, check, effect and limit."""
    parts = [record.type.title()]
    if record.type != "aptitude":
        extra = f"+{record.cost} Energy" if record.cost else "base cost"
        parts.append(extra if ordered else f"{record.cost} Energy")
        parts.append("2d10 against Defense" if record.check == "attack" else "automatic")
    parts += ["anti-squad"] * record.anti_squad + [f"upkeep {record.upkeep}"] * bool(record.upkeep)
    parts += [f"{n} a {span}" for n, span in ((record.per_round, "round"), (record.per_battle, "battle")) if n]
    by_hand = f" Apply by hand: {record.left_out}." if record.left_out else ""
    return f"{', '.join(parts)}. {record.effect}{by_hand}"


def _shares(block: Block) -> tuple[str, ...]:
    """For a card: a squad's Domination at each strength."""
    losses = range(block.wounds if block.squad and block.wounds <= MOST_CAPTIONS else 0)
    return tuple(f"Dom. {decimal(share(block, lost, (), 'flank').own)}" for lost in losses)


def _figures(sheet: UnitSheet, block: Block) -> Iterator[Figure]:
    def figure(label: str, name: str, rule: str, *, signed: bool = False) -> Figure:
        headline = name in ("full_wounds", "defense", "full_cohesion")
        return Figure.of(label, block.totals[name], name=name, rule=rule, signed=signed, headline=headline)

    yield figure(wounds_word(block).title(), "full_wounds", "wounds")
    if isinstance(sheet, SquadSheet) and block.rank == "veteran":
        yield Figure("Members", str(sheet.headcount), rule="squads")
    if lacks(sheet, "defense"):
        yield Figure("Defense", "?", "asked for when it is first attacked", "usual-figures", "defense", headline=True)
    elif block.rank != "mob":
        yield figure("Defense", "defense", "usual-figures")
    if block.massed:
        yield figure("Cohesion", "full_cohesion", "cohesion")
    overridden = "domination" in sheet.overrides
    yield Figure("Domination", decimal(block.domination), "", "domination", "domination", overridden)
    if not block.massed or block.rank == "veteran" or (block.yoma and block.squad):
        yield figure("Energy, if alone or in command" if block.squad else "Energy", "full_energy", "energy")
    if block.commands:
        yield figure("Order cost", "order_cost", "order-cost")
    if not block.massed:
        yield figure("Attack", "attack", "individual-attacks", signed=True)
    if block.interventions:
        yield Figure("Fate Intervention", f"{block.interventions} a battle", rule="fate-intervention")
    if block.critical > 1:
        yield figure("Wounds added by a Critical Hit", "critical", "doubles")


def _attributes(sheet: UnitSheet) -> Iterator[Figure]:
    if isinstance(sheet, Person):
        yield from (Figure(name.title(), f"{getattr(sheet, name):+}") for name in ATTRIBUTES)


def _techniques(sheet: UnitSheet, block: Block) -> Iterator[Figure]:
    for name in dict.fromkeys([*known_by(sheet, block.rules), *block.aptitudes]):
        record = block.rules.maneuver(name)
        label = marked(" ".join(filter(None, [name, record.kanji])), record.standing)
        remark = record.faction or ""
        yield Figure(label, describe(record, ordered=block.squad), rule="squad-tactics", remark=remark)


def _notes(sheet: UnitSheet, block: Block) -> Iterator[Figure]:
    if isinstance(sheet, SquadSheet):
        if block.type.weakness:
            rule = "support-squads" if block.type.support else "generic-squads"
            yield Figure(marked("Weakness", block.type.standing), block.type.weakness, rule=rule)
        for name, item in listed("equipment", "equipment", sheet.equipment, block.rules.equipment).items():
            yield Figure(marked(name, item.standing), item.effect, rule="equipment")
        for name, manual in listed("manuals", "manual", sheet.manuals, block.rules.manuals).items():
            text = f"{'Secret manual' if manual.secret else 'Tactics manual'}: {manual.teaches}"
            yield Figure(marked(name, manual.standing), text, rule="manuals")
        if sheet.lieutenant:
            yield Figure("Lieutenant", sheet.lieutenant, rule="lieutenant")
        if one := sheet.specialist:
            yield Figure("Specialist", f"{one.name}: {one.skills}", rule="specialist-check")
        if sheet.background:
            yield Figure("Background", sheet.background, rule="background-proficiency")
    if sheet.abilities:
        yield Figure("Abilities", ", ".join(sheet.abilities))


def _leaderless(block: Block) -> Iterator[Figure]:
    if block.squad:
        rows = sorted(block.rules.leaderless[block.nature].rows, key=lambda row: row.low)
        table = "; ".join(f"{row.span} {row.action}" for row in rows)
        yield Figure(marked_table(block.nature, rows), table, rule="leaderless-table")


def _for_orders(block: Block) -> Iterator[Figure]:
    """The tables that a commander's player needs in order to finish a battle on cards."""
    if not block.commands:
        return
    rules, losses = block.rules, block.rules.cohesion_losses
    for name, order in rules.orders.items():
        yield Figure(marked(name, order.standing), order.effect, rule="order-types")
    if rules.option("volley") == "tiers":
        hits = (f"{row.span}: {row.wounds}{', area hit' * row.area}" for row in rules.volley)
        yield Figure(marked_table("Volley Wounds", rules.volley), "; ".join(hits), rule="volley")
    more = (f"{row.span}: +{row.minions}/+{row.veterans}/+{row.mobs}" for row in rules.anti_squad)
    label = marked_table("Anti-squad, Minion/Veteran/Mob", rules.anti_squad)
    yield Figure(label, "; ".join(more), rule="anti-squad")
    deferred = f"headcount loss {-losses.headcount:+}, area hit {-losses.area_hit:+}"
    yield Figure(marked("Cohesion at the Lull", losses.standing), deferred, rule="deferred-losses")
    roll = rescue_check(block)
    yield Figure("Rescue", f"{roll.dice} against {roll.against}", rule="rescue")


def _record(sheet: UnitSheet, block: Block) -> Iterator[Figure]:
    if isinstance(sheet, SquadSheet):
        yield Figure("State", "Active" if block.starts_lost < block.wounds else "Destroyed", rule="squad-states")
        counts = (
            ("Battles", sheet.battles, "advancement"),
            ("Seasons until it re-forms", sheet.reforming, "re-formation"),
            ("Seasons of training left", sheet.training, "advancement"),
        )
        yield from (Figure(label, str(count), rule=rule) for label, count, rule in counts if count)
    if getattr(sheet, "proven", False):
        yield Figure("Proven in command", "promoted" if block.commands else "may yield an Elite", rule="promotion")
    if isinstance(sheet, Commander):
        if sheet.squad_slots is not None or sheet.empty_slots:
            slots = "" if sheet.squad_slots is None else f" of {sheet.squad_slots}"
            yield Figure("Squad slots held empty", f"{sheet.empty_slots}{slots}", rule="re-formation")
        if sheet.gold is not None:
            yield Figure("Gold", str(sheet.gold))
        for entry in sheet.lost_squads:
            remark = f"re-forms in {entry.seasons} more" if entry.seasons else ""
            lost = ", at ".join(filter(None, [entry.name, entry.battle]))
            yield Figure("Lost squad", lost, rule="re-formation", remark=remark)
