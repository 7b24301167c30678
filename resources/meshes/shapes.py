"""Flat-shaded solids, collected into named nodes. Metres, Y up, faces wound anticlockwise from outside."""
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

Point = tuple[float, float, float]
Triangle = tuple[Point, Point, Point]
Span = tuple[float, float]


def add(a: Point, b: Point, times: float = 1) -> Point:
    return (a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times)


def cross(a: Point, b: Point) -> Point:
    return (a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0])


def dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def unit(a: Point) -> Point:
    return add((0, 0, 0), a, 1 / math.hypot(*a))


def middle(points: Sequence[Point]) -> Point:
    x, y, z = (sum(axis) / len(points) for axis in zip(*points))
    return (x, y, z)


def normal(triangle: Triangle) -> Point:
    a, b, c = triangle
    return cross(add(b, a, -1), add(c, a, -1))


def ring(centre: Point, radius_x: float, radius_z: float, sides: int) -> list[Point]:
    """A level polygon with a flat side towards +Z."""
    angles = [math.tau * (i + 0.5) / sides for i in range(sides)]
    return [add(centre, (radius_x * math.sin(a), 0, radius_z * math.cos(a))) for a in angles]


@dataclass
class Part:
    """The triangles of one material in one node. Every solid is convex."""

    triangles: list[Triangle] = field(default_factory=list)

    def loft(self, start: Sequence[Point], end: Sequence[Point], caps: tuple[bool, bool] = (True, True)) -> None:
        """The solid between two polygons with the same number of corners."""
        inside = middle([*start, *end])
        faces = [[start[i - 1], start[i], end[i], end[i - 1]] for i in range(len(start))]
        faces += [list(polygon) for polygon, wanted in zip((start, end), caps) if wanted]
        for face in faces:
            for b, c in zip(face[1:], face[2:]):
                outwards = dot(normal((face[0], b, c)), add(face[0], inside, -1))
                if abs(outwards) > 1e-9:
                    self.triangles.append((face[0], b, c) if outwards > 0 else (face[0], c, b))

    def tube(self, rings: Sequence[Sequence[Point]]) -> None:
        for i in range(len(rings) - 1):
            self.loft(rings[i], rings[i + 1], (i == 0, i == len(rings) - 2))

    def block(self, x: Span, y: Span, z: Span) -> None:
        corners = [(x[0], z[0]), (x[1], z[0]), (x[1], z[1]), (x[0], z[1])]
        self.loft([(a, y[0], b) for a, b in corners], [(a, y[1], b) for a, b in corners])

    def box(self, centre: Point, size: Point) -> None:
        x, y, z = ((c - s / 2, c + s / 2) for c, s in zip(centre, size))
        self.block(x, y, z)

    def lathe(self, base: Point, profile: Sequence[Span], sides: int = 8, depth: float = 1) -> None:
        """An upright round shape from (height, radius) pairs, squashed along Z by `depth`."""
        self.tube([ring(add(base, (0, height, 0)), radius, radius * depth, sides) for height, radius in profile])

    def limb(self, joints: Sequence[tuple[Point, float]], sides: int = 5) -> None:
        """Tapering rods through (point, radius) joints."""
        whole = unit(add(joints[-1][0], joints[0][0], -1))
        reference = (1, 0, 0) if abs(whole[0]) < 0.7 else (0, 0, 1)
        rings = []
        for i, (point, radius) in enumerate(joints):
            along = unit(add(joints[min(i + 1, len(joints) - 1)][0], joints[max(i - 1, 0)][0], -1))
            across = unit(cross(along, reference))
            other = cross(along, across)
            rings.append([add(add(point, across, x), other, z) for x, _, z in ring((0, 0, 0), radius, radius, sides)])
        self.tube(rings)

    def plate(self, outline: Sequence[Point], thickness: Point) -> None:
        self.loft(outline, [add(point, thickness) for point in outline])


@dataclass
class Model:
    """`colours` maps each material to its sRGB colour, as 0xRRGGBB."""

    colours: dict[str, int]
    nodes: dict[str, dict[str, Part]] = field(default_factory=dict)
    sockets: dict[str, Point] = field(default_factory=dict)

    def part(self, material: str, node: str = "body") -> Part:
        return self.nodes.setdefault(node, {}).setdefault(material, Part())

    def move(self, by: Point) -> None:
        self.sockets = {name: add(at, by) for name, at in self.sockets.items()}
        for parts in self.nodes.values():
            for part in parts.values():
                part.triangles = [(add(a, by), add(b, by), add(c, by)) for a, b, c in part.triangles]
