"""What a player could know: the things that have pixels on the screen, the walls ahead, and the status bar.

The engine's list of all objects and its plan of the level are never switched on.
"""

import math
from dataclasses import dataclass

import numpy as np
import vizdoom
from numpy.typing import NDArray
from vizdoom import GameVariable

from .geometry import toward

EYE_HEIGHT = 41
HIGHEST_STEP = 24
UNITS_PER_DEPTH = 7.2
# By the screen's width: the depth buffer's zero lies this many of its steps from the eye.
DEPTH_OFFSETS = {320: 0.5, 800: 2.5}
PIXEL_ASPECT = 1.2

# By the number of the key that selects it.
WEAPONS = {1: "fist", 2: "pistol", 3: "shotgun", 4: "chaingun", 5: "launcher", 6: "plasma", 7: "bfg"}
WEAPON_KEYS = {"Shotgun": 3, "SuperShotgun": 3, "Chaingun": 4, "RocketLauncher": 5, "PlasmaRifle": 6, "BFG9000": 7}
AMMO_KEYS = {
    **dict.fromkeys(["Clip", "ClipBox"], (2, 4)),
    **dict.fromkeys(["Shell", "ShellBox"], (3,)),
    **dict.fromkeys(["RocketAmmo", "RocketBox"], (5,)),
    **dict.fromkeys(["Cell", "CellPack"], (6, 7)),
}


@dataclass(frozen=True)
class Thing:
    id: int
    kind: str
    """`foe`, `corpse`, or a supply: `medkit`, `ammo_box`, `new_weapon` or `vest`."""
    place: complex
    height: float
    velocity: complex


@dataclass(frozen=True)
class View:
    screen: NDArray[np.uint8]
    things: list[Thing]
    """Nearest first."""
    walls: NDArray[np.complex128]
    wall_heights: NDArray[np.float64]
    place: complex
    height: float
    velocity: complex
    facing: float
    pitch: float
    """Upward."""
    is_alive: bool
    health: float
    armour: float
    weapon: str
    ammo: float
    frags: int
    damage_taken: float

    def all(self, kind: str) -> list[Thing]:
        return [thing for thing in self.things if thing.kind == kind]


def kind_of(label: vizdoom.Label, owned: set[int]) -> str | None:
    """None for scenery, a weapon that the player has, and ammo for one that it has not."""
    name = label.object_name
    if name in WEAPON_KEYS:
        return None if WEAPON_KEYS[name] in owned else "new_weapon"
    if name in AMMO_KEYS:
        return "ammo_box" if owned.intersection(AMMO_KEYS[name]) else None
    if name == "DeadDoomPlayer":
        return "corpse"
    return {"Player": "foe", "Health": "medkit", "Armor": "vest"}.get(label.object_category)


def things_in_sight(labels: list[vizdoom.Label], pixels: NDArray[np.uint8], owned: set[int]) -> list[Thing]:
    things = []
    for label in labels:
        kind = kind_of(label, owned)
        # The engine also labels what is wholly behind something else.
        box = pixels[label.y : label.y + label.height + 1, label.x : label.x + label.width + 1]
        if kind and (box == label.value).any():
            place = complex(label.object_position_x, label.object_position_y)
            velocity = complex(label.object_velocity_x, label.object_velocity_y)
            things.append(Thing(label.object_id, kind, place, label.object_position_z, velocity))
    return things


def walls_ahead(
    depths: NDArray[np.float64], is_solid: NDArray[np.bool_], pitch: float
) -> tuple[NDArray[np.complex128], NDArray[np.float64]]:
    """In each column, the nearest point that is too high to step on: ahead + left * 1j, and its height."""
    rows, columns = depths.shape
    focus = columns / 2  # The field of view is 90 degrees.
    slopes = (rows / 2 - np.arange(rows)) / (focus * PIXEL_ASPECT) + math.tan(math.radians(pitch))
    ahead = depths * UNITS_PER_DEPTH
    heights = EYE_HEIGHT + ahead * slopes[:, None]
    ahead[~(is_solid & (heights > HIGHEST_STEP + 4) & (heights < EYE_HEIGHT + 10))] = np.inf
    nearest = ahead.argmin(axis=0)
    found = np.flatnonzero(np.isfinite(ahead.min(axis=0)))
    return ahead[nearest[found], found] * (1 + 1j * (focus - found - 0.5) / focus), heights[nearest[found], found]


def look(game: vizdoom.DoomGame) -> View:
    state, read = game.get_state(), game.get_game_variable
    labels, pixels, depths = state.labels, state.labels_buffer, state.depth_buffer
    if labels is None or pixels is None or depths is None:
        raise RuntimeError("the engine gave no labels or depths")
    place, height = complex(read(GameVariable.POSITION_X), read(GameVariable.POSITION_Y)), read(GameVariable.POSITION_Z)
    facing, pitch = read(GameVariable.ANGLE), -read(GameVariable.PITCH)
    owned = {key for key in WEAPONS if read(getattr(GameVariable, f"WEAPON{key}"))}
    weapon = WEAPONS.get(int(read(GameVariable.SELECTED_WEAPON)), "fist")

    is_solid = np.ones(256, dtype=np.bool_)
    is_solid[[label.value for label in labels if label.object_category != "Hazard"]] = False
    coarse = np.s_[:: depths.shape[1] // 40, :: depths.shape[1] // 40]
    from_the_eye = depths[coarse] + np.float64(DEPTH_OFFSETS[depths.shape[1]])
    walls, wall_heights = walls_ahead(from_the_eye, is_solid[pixels[coarse]], pitch)
    is_alive = not game.is_player_dead()
    things = things_in_sight(labels, pixels, owned) if is_alive else []
    return View(
        screen=state.screen_buffer,
        things=sorted(things, key=lambda thing: abs(thing.place - place)),
        walls=place + walls * toward(facing),
        wall_heights=height + wall_heights,
        place=place,
        height=height,
        velocity=complex(read(GameVariable.VELOCITY_X), read(GameVariable.VELOCITY_Y)),
        facing=facing,
        pitch=pitch,
        is_alive=is_alive,
        health=read(GameVariable.HEALTH),
        armour=read(GameVariable.ARMOR),
        weapon=weapon,
        ammo=0 if weapon == "fist" else read(GameVariable.SELECTED_WEAPON_AMMO),
        frags=int(read(GameVariable.FRAGCOUNT)),
        damage_taken=read(GameVariable.DAMAGE_TAKEN),
    )
