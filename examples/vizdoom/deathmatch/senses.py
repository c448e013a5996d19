"""Tells the agent what has changed between two views: events first, and then readings."""

from thymos import Agent, Entity, SourceError, Value

from .eyes import Thing, View
from .geometry import METRE

SUPPLIES = ("medkit", "ammo_box", "new_weapon", "vest")
# A room can show dozens of pick-ups, and an agent has places for few.
NEAREST_OF_EACH_SUPPLY = 2


def has_name(agent: Agent, name: str) -> bool:
    try:
        return agent.query(name) == name
    except SourceError:
        return False


class Senses:
    """It leaves out whatever the agent does not declare."""

    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._fluents = set(agent.definition.names("beliefs"))
        self._events = set(agent.definition.names("memories"))
        self._supplies = [supply for supply in SUPPLIES if has_name(agent, supply)]
        self._fallen: list[int] = []
        self.last_seen: dict[int, Thing] = {}

    def tell(self, before: View, view: View, target: Thing | None) -> None:
        """`target` is whom it last shot at."""
        # A foe has a new id in each life. It is forgotten a look late, so that its death is felt first.
        while self._fallen:
            self._agent.forget(Entity(self._fallen.pop()))
        self._fallen = [corpse.id for corpse in view.all("corpse") if self.last_seen.pop(corpse.id, None)]
        self._tell_events(before, view, target)
        if view.is_alive:
            self._sense("health", view.health)
            self._sense("ammo", view.ammo)
            self._sense("armour", view.armour)
            self._sense("weapon", view.weapon)
        self._tell_foes(before, view)
        self._tell_supplies(view)

    def tell_way(self, view: View, supply: Thing) -> None:
        self._sense("way", Entity(supply.id), abs(supply.place - view.place) / METRE)

    def _tell_events(self, before: View, view: View, target: Thing | None) -> None:
        if before.is_alive and view.damage_taken > before.damage_taken:
            self._event("hit", None, view.damage_taken - before.damage_taken)
        victims = self._fallen or ([target.id] if target else [])
        for number in range(view.frags - before.frags):
            self._event("killed", Entity(victims[number]) if number < len(victims) else None)
        if before.is_alive and not view.is_alive:
            self._event("died", None)

    def _tell_foes(self, before: View, view: View) -> None:
        foes = {foe.id: foe for foe in view.all("foe")}
        for lost in before.all("foe"):
            if lost.id not in foes and lost.id in self.last_seen:
                self._sense("visible", Entity(lost.id), False)
        for foe in foes.values():
            self._sense("visible", Entity(foe.id), True)
            self._sense("distance", Entity(foe.id), abs(foe.place - view.place) / METRE)
        self.last_seen.update(foes)

    def _tell_supplies(self, view: View) -> None:
        for kind in self._supplies:
            for supply in view.all(kind)[:NEAREST_OF_EACH_SUPPLY]:
                self._sense("stocked", Entity(supply.id), True)
                self._sense("kind", Entity(supply.id), kind)
                self.tell_way(view, supply)
                self.last_seen[supply.id] = supply

    def _sense(self, fluent: str, *arguments_and_value: Value) -> None:
        if fluent in self._fluents:
            self._agent.sense(fluent, *arguments_and_value)

    def _event(self, event: str, *arguments: Value) -> None:
        if event in self._events:
            self._agent.event(event, *arguments)
