"""Keeps the liveliest stretch of a match, and makes a GIF of it."""

import io
from collections import deque

from PIL import Image

from .bot import SECONDS_PER_LOOK, Bot
from .eyes import View
from .overlay import Moment, picture

SECONDS = 10


class Film:
    def __init__(self) -> None:
        self._latest: deque[tuple[Moment, bool]] = deque(maxlen=round(SECONDS / SECONDS_PER_LOOK))
        self._best: list[Moment] = []
        self._best_liveliness = 0.0

    def watch(self, view: View, bot: Bot) -> None:
        self._latest.append((Moment.of(view, bot), bot.orders.target is not None))
        moments = [moment for moment, _ in self._latest]
        liveliness = sum(is_fighting for _, is_fighting in self._latest) + 10 * len({it.face for it in moments})
        if liveliness > self._best_liveliness or len(moments) > len(self._best):
            self._best, self._best_liveliness = moments, liveliness

    def gif(self) -> bytes:
        # Unlike the default method, this one keeps the bright colours of the overlay's small bars.
        first, *rest = (picture(moment).quantize(method=Image.Quantize.FASTOCTREE) for moment in self._best)
        data = io.BytesIO()
        first.save(data, "GIF", save_all=True, append_images=rest, duration=1000 * SECONDS_PER_LOOK, loop=0)
        return data.getvalue()
