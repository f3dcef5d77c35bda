"""Attack rolls a second in forecasts, against npm's dnd-combat-simulator.

`python -m benchmarks.forecast ENCOUNTER...` sets other encounters against the peer.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import COMMAND, compile_package, output_of, report, report_ratio, report_time, seconds
from rankandfile import games
from rankandfile.analysis.advice import advise
from rankandfile.analysis.balance import balance
from rankandfile.analysis.crew import worker_pool
from rankandfile.analysis.forecast import forecast, prepared
from rankandfile.analysis.knobs import COUNT, knobs, turned
from rankandfile.engine.encounter import Encounter
from rankandfile.files.encounters import read_encounter, sample, write_encounter

HERE = Path(__file__).parent
FORD = HERE / "l5r4-ford.toml"
VARIED = HERE / "l5r4-tomb.toml"
PEER = "dnd-combat-simulator@0.3.15"
SHARE_OF_L5R4 = {"gunso": 1 / 3, "pf1": 1 / 2, "ars5": 1 / 2, "konsei": 1 / 3}
WORKERS = 2
STATUS = Path("/proc/self/status")


def peer_rate() -> float | None:
    """The peer's attacks a second, at the best of three runs. None without Node."""
    node, npm = shutil.which("node"), shutil.which("npm")
    if not (node and npm):
        return None
    with tempfile.TemporaryDirectory() as scratch:
        output_of(npm, "install", "--prefix", scratch, "--ignore-scripts", "--no-audit", "--no-fund", PEER)
        environment = {**os.environ, "NODE_PATH": str(Path(scratch, "node_modules"))}
        return max(float(subprocess.check_output([node, HERE / "peer.js"], env=environment)) for _ in range(3))


def times_ten(encounter: Encounter) -> Encounter:
    """With ten of each unit, bar those of which there can be only one."""
    counts = [knob for knob in knobs(encounter, side=None) if knob.key == COUNT and knob.high > knob.value]
    return turned(encounter, [(knob, 10 * knob.value) for knob in counts])


def fights_lasting(encounter: Encounter, duration: float) -> int:
    """About how many fights one core plays in this time. Finding out also warms the process up."""
    fights = 100
    while forecast(encounter, fights, seed=0).seconds < 1.5:
        fights *= 3
    taken = forecast(encounter, fights, seed=1).seconds
    return max(int(duration * fights / taken), 100)


def library_rate(encounter: Encounter) -> float:
    """On one core, warmed up by earlier forecasts on other dice."""
    result = forecast(encounter, fights_lasting(encounter, 1), seed=2)
    return result.attacks / result.seconds


def command_rate(encounter: Encounter, fights: int) -> float:
    """From cold, with the start-up of the workers."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "encounter.toml")
        file.write_text(write_encounter(encounter), encoding="utf-8")
        options = (f"--fights={fights}", f"--workers={WORKERS}", "--json")
        result = json.loads(output_of(COMMAND, "forecast", file, *options))
    return result["attacks"] / result["seconds"]


def report_rates(name: str, usual: Encounter, peer: float | None, duration: float) -> float:
    """At the usual size and at ten times that. Returns the library's rate at the usual size."""
    rates = []
    for label, encounter in ((name, usual), ("  ten times the size", times_ten(usual))):
        rates.append(library_rate(encounter))
        report(f"{label}: library, one core", f"{rates[-1]:,.0f}/s")
        fights = fights_lasting(encounter, duration * WORKERS)
        rate = command_rate(encounter, fights)
        report(f"    command, {WORKERS} workers, {fights:,} fights", f"{rate:,.0f}/s")
        if peer:
            report_ratio("    against the peer", rate / peer, at_least=2)
    return rates[0]


def against_the_peer(files: list[Path]) -> float | None:
    peer = peer_rate()
    report(PEER, f"{peer:,.0f}/s" if peer else "skipped: it needs node and npm")
    for file in files:
        report_rates(file.name, read_encounter(file), peer, 6)
        report_time("  the whole command, by default", seconds(partial(output_of, COMMAND, "forecast", file), 3))
    return peer


def every_game(peer: float | None) -> None:
    rates = {}
    for game in games.GAME_IDS:
        usual = sample(game)
        rates[game] = report_rates(f"{game} sample", usual, peer, 3)
        if game in SHARE_OF_L5R4:
            report_ratio("  against l5r4's", rates[game] / rates["l5r4"], at_least=round(SHARE_OF_L5R4[game], 2))
        report_time("  the whole command, by default", seconds(partial(output_of, COMMAND, "forecast", game), 1))
        fight, _ = prepared(usual)
        report_time(
            "  advice, for the slowest unit", max(seconds(partial(advise, fight, key), 1) for key in fight.units)
        )
        report_time("  balance to 70%", seconds(partial(balance, usual, 0.7, seed=1, workers=WORKERS), 1))


def swarm() -> None:
    def rats(count: int) -> Encounter:
        rat = {"name": "Rat", "count": count, "size": -8, "init": 6, "attack": 7, "defense": 8, "damage": -10}
        foe = {"name": "Rats", "members": [{**rat, "soak": 0}], "tactics": {"dissolved": "reform"}}
        return Encounter.read({"game": "ars5", "units": [{"side": "party", "use": "Albert's Turb"}, foe]})

    ratio = library_rate(rats(10)) / library_rate(rats(1_000))
    report_ratio("ars5: an attack's cost with 1,000 in a swarm, against 10", ratio, at_most=2)


def memory() -> None:
    for fights in (20_000, 200_000):
        figure = "skipped: it is read from Linux's /proc"
        if STATUS.exists():
            with worker_pool(1) as worker:
                forecast(times_ten(read_encounter(FORD)), fights, executor=worker, workers=1)
                status = worker.submit(STATUS.read_text).result()
            figure = f"{int(status.partition('VmHWM:')[2].split()[0]) / 1024:.0f} MB (goal: under 200, and flat)"
        report(f"a worker's peak memory, ten times the size, {fights:,} fights", figure)


def run() -> None:
    every_game(against_the_peer([FORD, VARIED]))
    swarm()
    memory()


if __name__ == "__main__":
    compile_package()
    against_the_peer([Path(name) for name in sys.argv[1:]] or [FORD])
