"""Plays one match, and measures how."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass

from thymos import Agent

from .bot import SECONDS_PER_LOOK, Bot
from .engine import TICS_PER_SECOND, deathmatch
from .eyes import View, look
from .geometry import METRE

# The behaviours that count as flight, in hubot.agent and reactive.agent.
FLIGHT = {"flee", "back_off"}

Watcher = Callable[[View, Bot], None]


@dataclass(frozen=True)
class Result:
    frags: int
    deaths: int
    distance: float | None
    """The mean metres to the foe that it is aiming at, if it ever aims."""
    fleeing: float
    """The percentage of its time alive."""
    bots_frags: float
    """The mean of the engine's bots."""

    def __str__(self) -> str:
        distance = "never aimed" if self.distance is None else f"fought at {self.distance:.1f} m"
        score = f"frags {self.frags} (the bots' mean {self.bots_frags:.1f}), deaths {self.deaths}"
        return f"{score}, {distance}, fled {self.fleeing:.1f}% of the time"


def behaviours(agent: Agent) -> dict[str, str]:
    """What holds each channel that is not idle."""
    return {item.name: str(item.value) for item in agent.inspect("channels") if item.value}


def play(agent: Agent, seed: int, seconds: float, *, show: bool = False, watch: Watcher | None = None) -> Result:
    deaths, distances, flights = 0, [], []
    with deathmatch(seed, show) as engine:
        view, at_start = look(engine.game), engine.scoreboard()
        bot = Bot(agent, view, seed)
        for number in range(round(seconds / SECONDS_PER_LOOK)):
            presses = bot.play(view, tic_of(number + 1) - tic_of(number))
            if view.is_alive:
                flights.append(any(name.partition("(")[0] in FLIGHT for name in behaviours(agent).values()))
            if bot.orders.target:
                distances.append(abs(bot.orders.target.place - view.place) / METRE)
            if watch:
                watch(view, bot)
            engine.press(presses)
            before, view = view, look(engine.game)
            deaths += before.is_alive and not view.is_alive
        frags, *bots_frags = (end - start for start, end in zip(at_start, engine.scoreboard(), strict=True))
    distance = statistics.fmean(distances) if distances else None
    return Result(frags, deaths, distance, 100 * statistics.fmean(flights), statistics.fmean(bots_frags))


def tic_of(look_number: int) -> int:
    return round(look_number * SECONDS_PER_LOOK * TICS_PER_SECOND)
