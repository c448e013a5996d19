"""Joins an agent to a body: views go in, and its actions come out as buttons."""

import contextlib
import math
import random
import warnings
from dataclasses import dataclass

from thymos import Agent, Entity, Report, StateError

from .engine import TICS_PER_SECOND, Press
from .eyes import Thing, View
from .geometry import toward
from .hands import Orders, presses
from .legs import Legs
from .senses import Senses

SECONDS_PER_LOOK = 0.1
ARRIVED = {"fetch": 24, "hunt": 64}
LOOKS_WITHOUT_PROGRESS = 8
LOOKS_UNREACHABLE = 80


@dataclass
class Deed:
    """An action that the body is carrying out."""

    start: Report
    is_running: bool = True
    nearest: float = math.inf
    """The nearest that it has come to its goal, and the looks since."""
    stalled: int = 0


class Bot:
    def __init__(self, agent: Agent, view: View, seed: int) -> None:
        self.agent = agent
        self.deeds: dict[str, Deed] = {}
        """By channel."""
        self.orders = Orders()
        self._dice = random.Random(seed)
        self._senses = Senses(agent)
        self._legs = Legs(self._dice)
        self._has_aim_error = "aim_error" in agent.definition.names("outputs")
        self._view = view
        self._shot_at: Thing | None = None
        self._looks = 0
        self._unreachable_until: dict[complex, int] = {}

    def play(self, view: View, tics: int) -> list[Press]:
        """One look, a tenth of a second of thought, and the buttons for the tics until the next look."""
        self._looks += 1
        self._senses.tell(self._view, view, self._shot_at)
        self._view = view
        self._legs.notice(view, self.orders.run)
        for deed in self.deeds.values():
            if deed.is_running and deed.start.action in ARRIVED:
                # The agent has already dropped an errand whose goal it has just forgotten.
                with contextlib.suppress(StateError):
                    self._judge_errand(deed)
        if self.agent.advance(SECONDS_PER_LOOK):
            self._read_reports()
        self.orders = Orders()
        if view.is_alive:
            for deed in self.deeds.values():
                self._carry_out(deed.start)
        return presses(view, self.orders, tics)

    def _read_reports(self) -> None:
        """An action that takes no time is carried out until the next tick."""
        self.deeds = {channel: deed for channel, deed in self.deeds.items() if deed.is_running}
        started = set()
        for report in self.agent.reports():
            if report.kind == "fault":
                warnings.warn(str(report.diagnostic), stacklevel=1)
            elif report.kind == "started":
                self.deeds[report.channel] = Deed(report)
                started.add(report.channel)
            elif report.kind == "done" and report.channel in started:
                self.deeds[report.channel].is_running = False
            else:
                self.deeds.pop(report.channel, None)

    def _subject(self, start: Report) -> Thing | None:
        first = start.arguments[0] if start.arguments else None
        return self._senses.last_seen.get(first.id) if isinstance(first, Entity) else None

    def _judge_errand(self, deed: Deed) -> None:
        """Tells the agent when it has arrived, or when there seems to be no way there."""
        action, goal = deed.start.action, self._subject(deed.start)
        if goal is None or self._looks < self._unreachable_until.get(goal.place, 0):
            return self.agent.fail(action)
        gap = abs(goal.place - self._view.place)
        if gap < ARRIVED[action]:
            return self.agent.finish(action)
        deed.nearest, deed.stalled = (gap, 0) if gap < deed.nearest - 8 else (deed.nearest, deed.stalled + 1)
        if deed.stalled > LOOKS_WITHOUT_PROGRESS:
            self._unreachable_until[goal.place] = self._looks + LOOKS_UNREACHABLE
            self.agent.fail(action)
        elif action == "fetch":
            self._senses.tell_way(self._view, goal)

    def _carry_out(self, start: Report) -> None:
        view, orders, subject = self._view, self.orders, self._subject(start)
        match start.action:
            case "aim" | "shoot" if subject:
                orders.target, orders.miss = subject, self._dice.gauss(0, self._aim_error())
                if start.action == "shoot":
                    orders.shoots, self._shot_at = True, subject
            case "advance" | "hunt" | "fetch" if subject:
                # Its feet count for more than its footwork, or it would circle what it wants to pick up.
                orders.run += 1.5 * self._legs.way_to(view, subject.place)
            case "retreat" if subject and subject.place != view.place:
                orders.run += 1.5 * self._legs.way_along(view, view.place - subject.place)
            case "strafe":
                orders.run += toward(view.facing + (90 if start.arguments == ("left",) else -90))
            case "roam":
                orders.run += self._legs.way_onward(view)
            case "scan":
                orders.spin = 360 / TICS_PER_SECOND

    def _aim_error(self) -> float:
        error = self.agent.output("aim_error") if self._has_aim_error else 0.0
        return error if isinstance(error, float) else 0.0
