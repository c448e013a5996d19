"""Places on the floor are complex numbers, in the map's units. Angles are in degrees, anticlockwise from east."""

import cmath
import math

METRE = 32.0


def bearing(offset: complex) -> float:
    return math.degrees(cmath.phase(offset))


def toward(angle: float) -> complex:
    """One unit in that direction."""
    return cmath.rect(1, math.radians(angle))


def shortest_turn(angle: float) -> float:
    """The same turn, from -180 to 180."""
    return (angle + 180) % 360 - 180


def limited(value: float, most: float) -> float:
    return max(-most, min(most, value))
