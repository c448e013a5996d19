"""Turns a way to run and a foe to aim at into buttons, no faster than a hand can move a mouse."""

import math
from dataclasses import dataclass

from .engine import Press
from .eyes import Thing, View
from .geometry import bearing, limited, shortest_turn, toward

FASTEST_TURN = 15  # Degrees a tic: a full circle in 0.7 s.
FOE_RADIUS = 16
MISSILE_SPEEDS = {"launcher": 20, "plasma": 25, "bfg": 25}
LONGEST_LEAD = 12


@dataclass
class Orders:
    """What the agent's present actions add up to."""

    run: complex = 0
    target: Thing | None = None
    shoots: bool = False
    miss: float = 0
    """Degrees by which its aim is off."""
    spin: float = 0
    """Degrees a tic to turn by, if it has no target."""


def presses(view: View, orders: Orders, tics: int) -> list[Press]:
    """The buttons until its next look. It takes itself and its target to keep their speeds until then."""
    facing, pitch, result = view.facing, view.pitch, []
    push = against_the_skid(orders.run, view.velocity)
    for tic in range(tics):
        is_on_target, wanted_pitch = False, 0.0
        if orders.target:
            offset = aiming_point(view, orders.target, tic)
            wanted_turn = shortest_turn(bearing(offset) + orders.miss - facing)
            wanted_pitch = math.degrees(math.atan2(orders.target.height - view.height, abs(offset)))
            is_on_target = abs(wanted_turn) - FASTEST_TURN < math.degrees(math.atan2(FOE_RADIUS, abs(offset)))
        else:
            wanted_turn = orders.spin or (shortest_turn(bearing(orders.run) - facing) / 2 if orders.run else 0)
        turn, tilt = limited(wanted_turn, FASTEST_TURN), limited(wanted_pitch - pitch, FASTEST_TURN)
        facing, pitch = facing + turn, pitch + tilt
        result.append(Press(*keys(push / toward(facing)), turn, tilt, orders.shoots and is_on_target))
    return result


def against_the_skid(run: complex, velocity: complex) -> complex:
    """Doom's floors are slippery. A player who only pushed toward a door would slide past it."""
    if not run:
        return 0
    way = run / abs(run)
    return way * (1 - 0.25j * (velocity / way).imag)


def aiming_point(view: View, target: Thing, tic: int) -> complex:
    """From the player to where the target will be when a shot gets there."""
    offset = target.place - view.place + (target.velocity - view.velocity) * (tic + 1)
    flight = abs(offset) / MISSILE_SPEEDS.get(view.weapon, math.inf)
    return offset + target.velocity * min(flight, LONGEST_LEAD)


def keys(run: complex) -> tuple[int, int]:
    """Forward and left, for the nearest of the eight ways that the keys can go."""
    least = abs(run) * math.sin(math.pi / 8)
    return (run.real > least) - (run.real < -least), (run.imag > least) - (run.imag < -least)
