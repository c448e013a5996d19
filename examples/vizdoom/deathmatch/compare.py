"""Plays each agent on the same seeds, and gives means with their confidence intervals."""

import math
import multiprocessing
import signal
import statistics
import sys
from collections.abc import Sequence

from scipy.special import stdtrit  # type: ignore[import-untyped]

from thymos import Definition

from .match import Result, play

HEADINGS = ("agent", "frags", "deaths", "distance kept, m", "time fleeing, %", "bots' frags", "frags over the bots'")


def interval(values: Sequence[float]) -> str:
    """The mean, and half the width of Student's 95% interval."""
    if len(values) < 2:
        return f"{values[0]:.1f}" if values else "-"
    margin = stdtrit(len(values) - 1, 0.975) * statistics.stdev(values) / math.sqrt(len(values))
    return f"{statistics.fmean(values):.1f} ± {margin:.1f}"


def row(name: str, results: Sequence[Result]) -> list[str]:
    columns: list[list[float]] = [
        [it.frags for it in results],
        [it.deaths for it in results],
        [it.distance for it in results if it.distance is not None],
        [it.fleeing for it in results],
        [it.bots_frags for it in results],
        [it.frags - it.bots_frags for it in results],
    ]
    return [name, *map(interval, columns)]


def table(rows: Sequence[Sequence[str]]) -> str:
    """In Markdown."""
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows, strict=True)]
    lines = [HEADINGS, ["-" * width for width in widths], *rows]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def play_one(job: tuple[Definition, int, float]) -> Result:
    definition, seed, seconds = job
    return play(definition.agent(seed), seed, seconds)


def leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def compare(definitions: Sequence[Definition], seeds: range, seconds: float, jobs: int) -> str:
    matches = [(definition, seed, seconds) for definition in definitions for seed in seeds]
    results: list[Result] = []
    with multiprocessing.get_context("spawn").Pool(min(jobs, len(matches)), leave_ctrl_c_to_the_parent) as pool:
        for (definition, seed, _), result in zip(matches, pool.imap(play_one, matches), strict=True):
            results.append(result)
            print(f"{len(results)}/{len(matches)} {definition.name}, seed {seed}: {result}", file=sys.stderr)
    return table([row(it.name, results[at * len(seeds) :][: len(seeds)]) for at, it in enumerate(definitions)])
