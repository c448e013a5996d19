"""Draws a robot's face."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

INK = "#14161c"
CALM = "#aab4c4"


@dataclass(frozen=True)
class Expression:
    colour: str = CALM
    eyes: float = 0.8
    """How wide open."""
    frown: float = 0
    """How far the brows' inner ends are lowered."""
    smile: float = 0
    gapes: bool = False


HAPPY = Expression("#ffd24a", eyes=0.7, smile=1)
SAD = Expression("#62a8ff", eyes=0.6, frown=-1, smile=-0.9)
ANGRY = Expression("#ff5c4d", eyes=0.55, frown=1.2, smile=-0.5)
AFRAID = Expression("#c08cff", eyes=1.25, frown=-0.8, gapes=True)
EXPRESSIONS = {
    "happiness": HAPPY,
    "joy": Expression(HAPPY.colour, smile=0.6),
    "sadness": SAD,
    "sorrow": Expression(SAD.colour, eyes=0.6, frown=-0.6, smile=-0.4),
    "anger": ANGRY,
    "hatred": Expression(ANGRY.colour, eyes=0.5, frown=0.8, smile=-0.1),
    "grudge": Expression("#ff9a47", eyes=0.4, frown=0.6, smile=-0.3),
    "fear": AFRAID,
    "dread": Expression(AFRAID.colour, eyes=1, frown=-0.6, smile=-0.3),
}


def expression_of(feeling: str | None) -> Expression:
    return EXPRESSIONS.get(feeling or "", Expression())


def face(expression: Expression, size: int) -> Image.Image:
    """It is drawn large and shrunk, which smooths its edges."""
    image = Image.new("RGBA", (400, 400))
    pen = ImageDraw.Draw(image)
    pen.line([(200, 20), (200, 70)], expression.colour, 12)
    pen.ellipse((182, 2, 218, 38), expression.colour)
    pen.rounded_rectangle((0, 170, 400, 280), 20, expression.colour)
    pen.rounded_rectangle((30, 60, 370, 396), 70, expression.colour)
    for side in (-1, 1):
        x, lid, tilt = 200 + side * 75, 38 * expression.eyes, 22 * expression.frown
        pen.ellipse((x - 42, 200 - lid, x + 42, 200 + lid), "white", INK, 7)
        pen.ellipse((x - 14, 186, x + 14, 214), INK)
        pen.line([(x - side * 48, 172 - lid + tilt), (x + side * 44, 172 - lid - tilt)], INK, 16)
    if expression.gapes:
        pen.ellipse((160, 285, 240, 365), INK)
    else:
        lips = [(200 + 8 * step, 315 + expression.smile * (25 - step**2 / 2)) for step in range(-10, 11)]
        pen.line(lips, INK, 16, "curve")
    return image.resize((size, size), Image.Resampling.LANCZOS)
