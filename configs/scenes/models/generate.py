#!/usr/bin/python3
"""Writes the OBJ files and textures in this folder. Needs python3-numpy and python3-pil. Lengths are in metres."""

from collections.abc import Sequence
from math import cos, hypot, pi, sin
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

HERE = Path(__file__).parent

Numbers = Sequence[float]
Span = tuple[float, float]


class Model:
    """An OBJ file. Parts are drawn in a frame that `face` turns and moves, so one routine builds any wall."""

    def __init__(self, name: str, digits: int = 3) -> None:
        self.name = name
        self.digits = digits
        self.lines: list[tuple[str, str]] = []
        self.vertices: dict[str, int] = {}
        self.uvs: dict[str, int] = {}
        self.face(0, 0, 0)

    def face(self, x: float, z: float, degrees: float) -> None:
        self.frame = x, z, cos(degrees * pi / 180), sin(degrees * pi / 180)

    def index(self, known: dict[str, int], keyword: str, numbers: Numbers) -> str:
        line = " ".join([keyword] + [f"{round(number, self.digits) + 0:g}" for number in numbers])
        if line not in known:
            known[line] = len(known) + 1
        return str(known[line])

    def polygon(self, material: str, points: Sequence[Numbers], uvs: Sequence[Numbers] = ()) -> None:
        ox, oz, c, s = self.frame
        corners = [self.index(self.vertices, "v", (ox + c * x + s * z, y, oz - s * x + c * z)) for x, y, z in points]
        if uvs:
            corners = [f"{corner}/{self.index(self.uvs, 'vt', uv)}" for corner, uv in zip(corners, uvs)]
        self.lines.append((material, "f " + " ".join(corners)))

    def box(self, material: str, xs: Span, ys: Span, zs: Span, bottom: str = "") -> None:
        corners = [(x, y, z) for z in zs for y in ys for x in xs]
        for side in ((4, 5, 7, 6), (1, 0, 2, 3), (5, 1, 3, 7), (0, 4, 6, 2), (6, 7, 3, 2)):
            self.polygon(material, [corners[i] for i in side])
        self.polygon(bottom or material, [corners[i] for i in (0, 1, 5, 4)])

    def panel(self, material: str, xs: Span, ys: Span, z: float, us: Span = (0, 1)) -> None:
        corners = ((0, 0), (1, 0), (1, 1), (0, 1))
        self.polygon(material, [(xs[i], ys[j], z) for i, j in corners], [(us[i], j) for i, j in corners])

    def ground(self, material: str, xs: Span, zs: Span, tile: float) -> None:
        points = [(xs[i], 0, zs[j]) for i, j in ((0, 1), (1, 1), (1, 0), (0, 0))]
        self.polygon(material, points, [(x / tile, -z / tile) for x, _, z in points])

    def border(self, material: str, xs: Span, ys: Span, width: float, zs: Span) -> None:
        for x in (xs[0] - width, xs[1]):
            self.box(material, (x, x + width), ys, zs)
        for y in (ys[0] - width, ys[1]):
            self.box(material, (xs[0] - width, xs[1] + width), (y, y + width), zs)

    def lathe(self, material: str, x: float, z: float, profile: Sequence[Span], steps: int = 20) -> None:
        """`profile` lists (radius, height), rising along the outside."""
        for low, high in zip(profile, profile[1:]):
            for step in range(steps):
                ring = [(low, step), (low, step + 1), (high, step + 1), (high, step)]
                points = [(x + r * sin(2 * pi * i / steps), y, z + r * cos(2 * pi * i / steps)) for (r, y), i in ring]
                self.polygon(material, [p for n, p in enumerate(points) if n % 2 == 0 or ring[n][0][0] > 0])

    def tube(self, material: str, points: Sequence[Span], z: float, radius: float) -> None:
        """A neon tube of square section, bent through points on a wall."""
        for (x0, y0), (x1, y1) in zip(points, points[1:]):
            dx, dy = (radius * d / hypot(x1 - x0, y1 - y0) for d in (x1 - x0, y1 - y0))
            ring = [(dy, -dx, 0), (0, 0, -radius), (-dy, dx, 0), (0, 0, radius)]
            for a, b in zip(ring, ring[1:] + ring[:1]):
                ends = [(x0 - dx / 2, y0 - dy / 2, a), (x0 - dx / 2, y0 - dy / 2, b),
                        (x1 + dx / 2, y1 + dy / 2, b), (x1 + dx / 2, y1 + dy / 2, a)]
                self.polygon(material, [(x + side[0], y + side[1], z + side[2]) for x, y, side in ends])

    def arch(self, material: str, x: float, bay: float, radius: float, spring: float, top: float, depth: float) -> None:
        """One bay of a wall whose front is at z = 0, around an opening that is round above the height `spring`."""
        self.box(material, (x - bay / 2, x - radius), (0, top), (-depth, 0))
        self.box(material, (x + radius, x + bay / 2), (0, top), (-depth, 0))
        curve = [(x - radius * cos(pi * i / 14), spring + radius * sin(pi * i / 14)) for i in range(15)]
        for a, b in zip(curve, curve[1:]):
            outline = [a, b, (b[0], top), (a[0], top)]
            self.polygon(material, [(*p, 0) for p in outline])
            self.polygon(material, [(*p, -depth) for p in reversed(outline)])
            self.polygon(material, [(*a, -depth), (*b, -depth), (*b, 0), (*a, 0)])

    def save(self) -> None:
        text = [f"# Written by generate.py\nmtllib {self.name}.mtl", *self.vertices, *self.uvs]
        for material in dict(self.lines):
            text += [f"o {material}\nusemtl {material}"] + [line for owner, line in self.lines if owner == material]
        (HERE / f"{self.name}.obj").write_text("\n".join(text) + "\n")


def picture(model: Model, number: int, xs: Span, ys: Span) -> None:
    model.panel("paintings", xs, ys, 0.03, (number / 4 + 0.002, (number + 1) / 4 - 0.002))
    model.border("walnut", xs, ys, 0.035, (0, 0.06))


def gallery() -> None:
    m = Model("gallery")
    m.ground("marble", (-4.8, 4.8), (-4.3, 5.3), 4.8)
    m.box("plaster", (-4.8, 4.8), (4, 4.2), (-4.3, 5.3))
    for z in (-2.6, -0.6, 1.4, 3.4):
        m.box("walnut", (-4.5, 4.5), (3.82, 4), (z - 0.09, z + 0.09))
        m.box("glow", (-3.5, 3.5), (3.8, 3.82), (z - 0.03, z + 0.03))

    m.face(0, -4, 0)  # The far wall.
    m.box("teal", (-4.8, 4.8), (0, 4), (-0.3, 0))
    m.box("porcelain", (-4.5, 4.5), (0, 0.12), (0, 0.03))
    for number, x in enumerate((-3.1, -0.4, 2.3)):
        picture(m, number, (x - 0.75, x + 0.75), (0.85, 2.85))

    m.face(-4.5, 0, 90)  # Slats around the mirror.
    m.box("shadow", (-5, 4), (0, 4), (-0.3, 0))
    for slat in range(50):
        m.box("oak", (-4.97 + 0.18 * slat, -4.85 + 0.18 * slat), (0, 4), (0, 0.04))
    m.panel("mirror", (-0.9, 3.3), (0.3, 3), 0.07)
    m.border("glow", (-0.9, 3.3), (0.3, 3), 0.035, (0, 0.09))

    m.face(4.5, 0.5, -90)  # Windows.
    for x in (-3, 0, 3):
        m.arch("plaster", x, 3, 0.9, 2.6, 4, 0.3)
        m.box("plaster", (x - 0.9, x + 0.9), (0, 0.4), (-0.3, 0.04))
        for bar in (x - 0.3, x + 0.3):
            m.box("shadow", (bar - 0.025, bar + 0.025), (0.4, 3.5), (-0.18, -0.13))
        for y in (1.15, 1.9, 2.65):
            m.box("shadow", (x - 0.9, x + 0.9), (y - 0.025, y + 0.025), (-0.17, -0.14))

    m.face(0, 5, 180)  # Behind the camera, for the chrome to show.
    m.box("terracotta", (-4.8, 4.8), (0, 4), (-0.3, 0))
    picture(m, 3, (-0.2, 1.75), (0.6, 3.2))

    m.face(1.15, -1.1, 12)  # A table, painted underneath.
    m.box("porcelain", (-1, 1), (0.845, 0.9), (-0.5, 0.5), bottom="underside")
    for x, z in ((-0.88, -0.38), (0.88, -0.38), (-0.88, 0.38), (0.88, 0.38)):
        m.lathe("brass", x, z, [(0.022, 0), (0.04, 0.845)], 16)
    vase = [(0.07 + 0.075 * sin(t * 0.5) * (1 - t / 22), 0.9 + 0.045 * t) for t in range(13)]
    m.lathe("cobalt", 0.55, 0, vase + [(0, 1.4)], 28)

    m.face(-1.45, -3, 0)
    m.box("porcelain", (-0.32, 0.32), (0, 0.85), (-0.32, 0.32))
    m.save()


def house(m: Model, paint: str, x: float, bays: int, floors: int) -> None:
    """An arcade with shuttered windows above it."""
    xs, top = (x, x + 2.6 * bays), 3.6 + 2.7 * floors
    m.box(paint, xs, (3.6, top), (-6, 0))
    m.box(paint, xs, (0, 3.6), (-6, -2.4))
    m.box("stone", xs, (3.5, 3.7), (0, 0.1))
    m.box("roof", (xs[0] - 0.05, xs[1] + 0.05), (top, top + 0.22), (-6, 0.45))
    for bay in range(bays):
        middle = x + 2.6 * bay + 1.3
        m.arch("stone", middle, 2.6, 1, 2.1, 3.6, 0.5)
        m.box("lit" if bay % 2 else "shutter", (middle - 0.6, middle + 0.6), (0, 2.3), (-2.4, -2.35))
        for y in (4.4 + 2.7 * floor for floor in range(floors)):
            m.box("pane", (middle - 0.4, middle + 0.4), (y, y + 1.4), (0, 0.02))
            m.border("stone", (middle - 0.4, middle + 0.4), (y, y + 1.4), 0.08, (0, 0.09))
            for side in (middle - 0.9, middle + 0.5):
                m.box("shutter", (side, side + 0.4), (y, y + 1.4), (0, 0.05))


def courtyard() -> None:
    m = Model("courtyard")
    m.ground("paving", (-20, 20), (-20, 20), 10)
    m.face(0, -9, 0)
    for paint, x, bays, floors in (("ochre", -10.4, 3, 1), ("coral", -2.6, 2, 2), ("sage", 2.6, 4, 1)):
        house(m, paint, x, bays, floors)
    m.face(-8, 0, 90)
    for paint, x, bays, floors in (("sage", -9.2, 2, 1), ("ochre", -4, 2, 2), ("coral", 1.2, 3, 1)):
        house(m, paint, x, bays, floors)
    m.face(0, 13, 180)
    for bay in range(-3, 4):
        m.arch("stone", 2.6 * bay, 2.6, 1, 2.1, 3.6, 0.5)
    m.face(0, 0, 0)
    for x, z in ((-5.5, 1), (-4.6, -6), (3.6, -4.5)):
        m.lathe("iron", x, z, [(0.16, 0), (0.14, 0.5), (0.055, 0.7), (0.04, 3), (0.14, 3.1)], 14)
        m.lathe("lit", x, z, [(0.13, 3.1), (0.21, 3.5)], 6)
        m.lathe("iron", x, z, [(0, 3.5), (0.27, 3.5), (0, 3.75)], 6)
    for x, z in ((-6.8, -3), (0, -7.8), (6.5, -7.6)):
        m.lathe("roof", x, z, [(0.3, 0), (0.45, 0.6), (0, 0.6)])
        m.lathe("cypress", x, z, [(0.55 * sin(pi * (t / 10) ** 0.65) * (t < 10), 0.55 + 0.27 * t) for t in range(11)])
    m.lathe("stone", -1, -2, [(1.1, 0), (1.1, 0.14), (0.7, 0.14), (0.6, 0.5), (0, 0.5)], 40)
    m.save()


# Each letter's strokes, as the digits of points on a grid of 3 by 5.
STROKES = {"A": "0003142320 0222", "B": "00041423120212211000", "C": "241403011020", "E": "24040020 0212",
           "F": "240400 0212", "H": "0004 2024 0222", "L": "040020", "O": "10010314232110",
           "R": "000414231202 1220", "T": "0424 1410"}


def sign(m: Model, material: str, text: str, x: float, y: float, size: float, upright: bool = False) -> None:
    """Neon letters in a frame. (x, y) is the lower left corner of the first."""
    step = (0, -1.3 * size) if upright else (0.8 * size, 0)
    for i, letter in enumerate(text):
        for stroke in STROKES[letter].split():
            grid = [(int(a), int(b)) for a, b in zip(stroke[::2], stroke[1::2])]
            points = [(x + i * step[0] + a * size / 4, y + i * step[1] + b * size / 4) for a, b in grid]
            m.tube(material, points, 0.2, 0.025)
    last = len(text) - 1
    xs, ys = (x - 0.3 * size, x + last * step[0] + 0.8 * size), (y + last * step[1] - 0.3 * size, y + 1.3 * size)
    m.box("iron", xs, ys, (0, 0.12))


def shop(m: Model, paint: str, xs: Span, top: float, glow: str) -> None:
    m.box(paint, xs, (0, top), (-5, 0))
    m.panel(glow, (xs[0] + 0.7, xs[1] - 1.9), (0.8, 2.5), 0.01)
    m.border("iron", (xs[0] + 0.7, xs[1] - 1.9), (0.8, 2.5), 0.08, (0, 0.1))
    m.box("iron", (xs[1] - 1.4, xs[1] - 0.5), (0.12, 2.4), (0, 0.06))
    for column in range(int(xs[1] - xs[0]) // 2):
        for floor in range(int(top - 4) // 3):
            x, y = xs[0] + 0.6 + 2 * column, 4.7 + 3 * floor
            m.panel("window" if (3 * column + floor + int(top)) % 4 == 0 else "pane", (x, x + 0.9), (y, y + 1.5), 0.01)
            m.border("kerb", (x, x + 0.9), (y, y + 1.5), 0.07, (0, 0.08))


def street() -> None:
    m = Model("street")
    m.ground("asphalt", (-6, 6), (-16, 10), 9)
    for x, degrees in ((-5.5, 90), (5.5, -90)):
        m.face(x, -3, degrees)
        m.box("kerb", (-13, 13), (0, 0.12), (0, 1.6))
        for i, paint in enumerate(("brick", "render", "brick", "render")):
            shop(m, paint, (6.5 * i - 13, 6.5 * i - 6.5), 8 + 3 * ((i + (x > 0)) % 2), "window" if i % 2 else "pane")
    m.face(0, -16, 0)
    shop(m, "render", (-5.5, 0), 11, "window")
    shop(m, "brick", (0, 5.5), 8, "pane")
    sign(m, "amber", "CAFE", 0.6, 3, 0.95)
    m.face(-5.5, -3, 90)
    sign(m, "pink", "BAR", -1, 2.9, 1)
    m.face(5.5, -3, -90)
    m.tube("cyan", [(-6, 2.9), (6, 2.9)], 0.1, 0.025)
    m.face(0, -7, 0)  # These two stand out from the walls, and face down the street.
    sign(m, "cyan", "HOTEL", 4.65, 6.6, 0.7, upright=True)
    m.face(0, -10, 0)
    sign(m, "pink", "ALE", -5.2, 5, 0.75, upright=True)
    m.face(0, 0, 0)
    for z in range(-12, 6, 3):
        for x in (-4.1, 4.1):
            m.lathe("iron", x, z, [(0.07, 0.12), (0.06, 0.85), (0.09, 0.9), (0, 1)], 12)
    m.save()


def studio() -> None:
    m = Model("studio", 5)
    body = [(0.125 + 0.085 * sin(t / 5.2 - 0.45) + 0.0009 * (16 - t), 0.02 * t) for t in range(33)]
    m.lathe("lacquer", 0, 0, [(0, 0), *body, (body[-1][0] - 0.012, body[-1][1]), (0.02, 0.56), (0, 0.56)], 56)
    bowl = [(0.01 + 0.085 * sin(0.7 * pi * t / 12) ** 0.7, 0.2 + 0.22 * (t / 12) ** 1.5) for t in range(13)]
    inner = [(r - 0.005, y + 0.004) for r, y in bowl[:0:-1]]
    foot = [(0, 0.001), (0.08, 0.001), (0.08, 0.005), (0.025, 0.014), (0.01, 0.04)]
    m.lathe("crystal", 0.5, 0.22, [*foot, *bowl, *inner, (0, 0.206)], 40)
    # The wine reaches a little into the glass, so that no air lies between the two.
    wine = [(r - 0.003, y + 0.002) for r, y in bowl[1:9]]
    m.lathe("wine", 0.5, 0.22, [(0, 0.204), *wine, (0, wine[-1][1])], 40)
    m.save()


def noise(size: int, falloff: float, seed: int) -> NDArray[np.float64]:
    """Tiles, and has unit variance. A larger `falloff` is smoother."""
    frequency = np.hypot(*np.meshgrid(*2 * [np.fft.fftfreq(size, 1 / size)]))
    white = np.fft.fft2(np.random.default_rng(seed).normal(size=(size, size)))
    field = np.fft.ifft2(white * (frequency > 0) / np.maximum(frequency, 3) ** falloff).real
    return field / field.std()


def save_texture(name: str, values: NDArray[np.float64]) -> None:
    Image.fromarray(np.uint8(np.clip(values, 0, 1) * 255)).save(HERE / name, quality=88)


def textures() -> None:
    y, x = np.mgrid[:1024, :1024]
    cloud, swirl = noise(1024, 1.5, 1), noise(1024, 2, 2)
    slab = (x // 256 + y // 256) % 2
    veins = np.exp(-np.abs(np.where(slab, swirl, swirl.T) % 1.1 - 0.55) * 45)
    shade = 0.27 + 0.06 * slab + 0.014 * cloud + 0.06 * veins - 0.12 * ((x % 256 < 1) | (y % 256 < 1))
    save_texture("marble.jpg", shade[..., None] * [1, 1, 1.04])

    along = x + 32 * (y // 32 % 2)
    stone = np.random.default_rng(3).normal(size=(32, 16))[y // 32, along // 64 % 16]
    joint = (along % 64 < 2) | (y % 32 < 2)
    dry = np.clip(0.4 + 2.2 * noise(1024, 2.3, 5) + 0.12 * stone - 0.5 * joint, 0, 1)
    shade = (0.4 + 0.03 * stone + 0.015 * cloud) * np.where(joint, 0.62, 1) * (0.62 + 0.38 * dry)
    save_texture("paving.jpg", shade[..., None] * [1.04, 0.98, 0.93])
    save_texture("paving_roughness.png", np.round(dry * 12) / 12 * 0.3)

    wet = np.clip(0.5 + 3.5 * noise(512, 2.4, 8) + 0.3 * noise(512, 1, 9), 0, 1)
    save_texture("puddles.png", np.round(wet * 8) / 8)
    save_texture("asphalt.jpg", (0.3 + 0.025 * noise(512, 0.4, 10)) * (1 - 0.4 * wet))

    inks = ["#f3e9d2", "#e4452b", "#f4b41a", "#16406e", "#1d1d22", "#2a9d8f", "#f3e9d2"]
    canvas, random = Image.new("RGB", (3072, 1024)), np.random.default_rng(11)
    for left in range(0, 3072, 256):
        for top in range(0, 1024, 256):
            ground, figure = random.choice(inks[: 5 + left // 768 % 3], 2, replace=False)
            cell, turn = Image.new("RGB", (256, 256), ground), 90 * random.integers(4)
            circles = [(-256, -256, 256, 256), (24, 24, 232, 232), (0, 128, 256, 384)]
            ImageDraw.Draw(cell).ellipse(circles[random.integers(3)], figure)
            canvas.paste(cell.rotate(turn), (left, top))
    canvas.reduce(2).save(HERE / "paintings.png")


gallery()
courtyard()
street()
studio()
textures()
