"""What changes about a unit in a fight."""

from dataclasses import dataclass
from typing import NamedTuple

_STANCES_LEFT = {
    "prone": ("attack", "defense"),
    "dazed": ("defense", "full defense"),
    "mounted": ("attack", "defense", "full defense", "center"),
}


class Footing(NamedTuple):
    """What bears on a unit's figures and seldom changes. It is a tuple, so it copies for free and keys a plan."""

    stance: str = "attack"
    conditions: tuple[str, ...] = ()
    weapon: str = ""
    """The weapon in hand, if not the first."""
    fear: int = 0
    fatigue: int = 0
    warded: int = 0
    """ATN from an ally's Guard."""
    parry: int = 0
    """ATN from a Full Defense roll."""
    aid: int = 0
    """Free Raises on its next spell, from a squad of casters."""
    holds: bool = False
    """Whether the GM has ruled that losses do not make it flee."""

    def bars(self, stance: str) -> str:
        """The condition that bars a stance, if any."""
        for condition in self.conditions:
            if stance not in _STANCES_LEFT.get(condition, (stance,)):
                return condition
        return "fatigued" if self.fatigue and stance == "full attack" else ""

    def gaining(self, condition: str) -> "Footing":
        """With a condition."""
        return self._replace(conditions=tuple(sorted({*self.conditions, condition})))

    def losing(self, *conditions: str) -> "Footing":
        """Without these conditions."""
        kept = tuple(condition for condition in self.conditions if condition not in conditions)
        return self if kept == self.conditions else self._replace(conditions=kept)


class Record(NamedTuple):
    """What a unit has used and suffered, which few units ever do."""

    attacked_in: int = -1
    """The last round in which it used a weapon that must be reloaded."""
    demonic_uses: int = 0
    tainted_hits: int = 0
    taint: int = 0
    spells_cast: tuple[str, ...] = ()
    """The ring of each."""
    mud_burst: bool = False
    has_frightened: bool = False
    failed_recoveries: int = 0
    quickened: bool = False
    """Whether its initiative holds the +10 from Center."""
    ward: str = ""
    """The key of the unit that it guards."""
    grappling: str = ""
    """The key of the unit that it is in a grapple with."""
    in_control: bool = False


@dataclass(slots=True)
class State:
    """One shape serves both kinds: a squad loses members, and anyone else takes Wounds."""

    footing: Footing
    lost: int = 0
    """Members lost in this fight."""
    wounds: int = 0
    last_hit: int = 0
    """The Wounds from the latest blow, which a Void Point may yet cut."""
    void_spent: int = 0
    void_used: bool = False
    """Whether it has spent a Void Point in this round."""
    target: str = ""
    """The key of the unit that it last attacked."""
    record: Record = Record()  # noqa: RUF009 - a tuple

    def copy(self) -> "State":
        return State(
            self.footing,
            self.lost,
            self.wounds,
            self.last_hit,
            self.void_spent,
            self.void_used,
            self.target,
            self.record,
        )
