"""The command line."""

import argparse
import os
import shlex
import signal
import sys
from collections.abc import Callable
from pathlib import Path

import vizdoom

import thymos
from thymos import Definition

from .bot import Bot
from .compare import compare
from .eyes import View
from .film import Film
from .match import behaviours, play
from .stopping import stop

AGENTS = Path(__file__).parents[3] / "agents"
COMPARED = ("reactive", "hubot", "emotionless", "coward", "berserker")


def whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"must be a whole number from {least} to {most}, but is {text}")
        return int(text)

    return read


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Puts an agent into a Doom deathmatch with seven of the engine's bots."
    )
    add = parser.add_argument
    add("agents", nargs="*", metavar="AGENT", help=f"a file, or one of {', '.join(COMPARED)} (default: hubot)")
    add("--seed", type=whole(0, 2**31), default=1, help="the seed of the match, or of the first (default: 1)")
    add("--seconds", type=whole(1, 3600), default=120, help="the length of a match (default: 120)")
    add("--out", type=Path, default=Path(), metavar="FOLDER", help="where the GIF and scene go (default: here)")
    modes = parser.add_mutually_exclusive_group().add_argument
    modes("--show", action="store_true", help="watch in a window, and make no GIF")
    modes("--compare", action="store_true", help="play many matches with each agent (default: all five)")
    add("--matches", type=whole(1, 10_000), default=20, help="with --compare: for each agent (default: 20)")
    add("--jobs", type=whole(1, 256), default=os.cpu_count() or 1, help="with --compare: at once (default: one a core)")
    options = parser.parse_args()
    if len(options.agents) > 1 and not options.compare:
        parser.error("one agent plays at a time; add --compare to compare several")
    if options.show and sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        parser.error("--show needs a display; without it you get a GIF")
    return options


def path_of(agent: str) -> str:
    return os.path.relpath(AGENTS / f"{agent}.agent") if agent in COMPARED else agent


class Commentary:
    """Prints a line whenever the face or a behaviour changes."""

    def __init__(self) -> None:
        self._last = ""

    def watch(self, _view: View, bot: Bot) -> None:
        line = f"{bot.agent.face or 'calm':10} {', '.join(behaviours(bot.agent).values())}"
        if line != self._last:
            print(f"tick {bot.agent.now:<5} {line}")
        self._last = line


def write(path: Path, data: bytes) -> None:
    """Whole, or not at all."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    print(f"wrote {path}")


def play_once(path: str, options: argparse.Namespace) -> None:
    agent = Definition.load(path).agent(options.seed)
    scene = options.out / f"{Path(path).stem}-{options.seed}.scene"
    options.out.mkdir(parents=True, exist_ok=True)
    watcher = Commentary() if options.show else Film()
    print(f"{agent.definition.name} plays for {options.seconds} s of game time, with seed {options.seed}", flush=True)
    agent.start_recording()
    try:
        print(play(agent, options.seed, options.seconds, show=options.show, watch=watcher.watch))
    finally:
        # A match that was cut short can still be questioned.
        if agent.now:
            write(scene, agent.stop_recording().encode())
    if isinstance(watcher, Film):
        write(scene.with_suffix(".gif"), watcher.gif())
    print(f"To ask it why: cargo run -- repl {shlex.quote(path)} {shlex.quote(str(scene))}")


def main() -> int:
    options = parse()
    signal.signal(signal.SIGTERM, stop)
    try:
        if options.compare:
            definitions = [Definition.load(path_of(agent)) for agent in options.agents or COMPARED]
            seeds = range(options.seed, options.seed + options.matches)
            print(compare(definitions, seeds, options.seconds, options.jobs))
        else:
            play_once(path_of(options.agents[0] if options.agents else "hubot"), options)
    except KeyboardInterrupt:
        return 130
    except thymos.SourceError as error:
        sys.exit(str(error))
    except thymos.Error as error:
        sys.exit(f"error: the agent does not fit the interface in docs/doom.md: {error}")
    except vizdoom.ViZDoomUnexpectedExitException:
        sys.exit("the game was closed before the match was over")
    except OSError as error:
        sys.exit(f"error: {error}")
    return 0
