"""Walls, roofs and ground, from which the samples' levels are put together."""
import math

from shapes import Model, Part, Point, Span, add

FOOT = 0.02  # A thick wall starts just off the floor, or the two would flicker when the view cuts it open.
DOOR_WIDTH, DOOR_HEIGHT = 2.4, 3.2


def mirrored(side: float, a: float, b: float) -> Span:
    return (side * a, side * b)


def merlons(part: Part, start: Point, end: Point) -> None:
    """A parapet with teeth along a line parallel to X or Z."""
    length = math.dist(start, end)
    along = add((0, 0, 0), add(end, start, -1), 1 / length)

    def piece(at: float, run: float, y: Span) -> None:
        x, base, z = add(start, along, at)
        size = (run, y[1] - y[0], 0.5) if along[0] else (0.5, y[1] - y[0], run)
        part.box((x, base + (y[0] + y[1]) / 2, z), size)

    piece(length / 2, length, (0, 0.7))
    count = round(length / 3.2)
    for i in range(count):
        piece(length * (i + 0.5) / count, 1.4, (0.7, 1.6))


def pierced_wall(part: Part, x: Span, z: Span, height: float, doors: tuple[float, ...]) -> None:
    """A wall along X, with doorways centred on `doors`."""
    edges = [x[0], *(door + side * DOOR_WIDTH / 2 for door in doors for side in (-1, 1)), x[1]]
    for i, span in enumerate(zip(edges, edges[1:])):
        part.block(span, (DOOR_HEIGHT if i % 2 else FOOT, height), z)


def gable(part: Part, x: Span, z: Span, eaves: float, along_z: bool = True) -> None:
    """A roof too steep to walk on."""
    (a, b), ends = (x, z) if along_z else (z, x)
    section = [(a, eaves), (b, eaves), ((a + b) / 2, eaves + abs(b - a) * 0.55)]
    start, end = ([(u, y, at) if along_z else (at, y, u) for u, y in section] for at in ends)
    part.loft(start, end)


def tower(model: Model, node: str, x: float, z: float, radius: float, height: float) -> None:
    profile = [(-4, radius * 1.15), (height - 2, radius), (height - 1.2, radius * 1.18), (height, radius * 1.18)]
    model.part("stone", node).lathe((x, 0, z), profile, 10)
    peak = height + radius * 1.9
    model.part("slate", node).lathe((x, 0, z), [(height, radius * 1.3), (peak, 0)], 10)
    model.part("wood", node).lathe((x, peak, z), [(-0.4, 0.08), (2, 0.06)], 3)
    model.part("banner", node).plate([(x, peak + 2, z), (x, peak + 1, z), (x + 2.2, peak + 1.5, z)], (0, 0, 0.05))


def crag(model: Model, node: str, material: str, outline: list[Point]) -> None:
    """Level ground on a cliff."""
    centre = (sum(p[0] for p in outline) / len(outline), 0, sum(p[2] for p in outline) / len(outline))
    lip = [add(point, (0, -0.4, 0)) for point in outline]
    model.part(material, node).loft(lip, outline)
    foot = [add(add(point, add(point, centre, -1), 0.04), (0, -6, 0)) for point in outline]
    model.part("rock", "cliffs").loft(foot, lip)


def yard(model: Model, node: str, material: str, x: Span, z: Span) -> None:
    model.part(material, node).block(x, (-0.4, 0), z)


def hut(model: Model, node: str, x: Span, z: Span, door_x: float) -> None:
    """A roofed room whose doorway, in the -Z wall, is screened from the back of the room."""
    stone = model.part("stone", node)
    pierced_wall(stone, x, (z[0], z[0] + 0.5), 3.6, (door_x,))
    stone.block(x, (0, 3.6), (z[1] - 0.5, z[1]))
    for edge in (x[0], x[1] - 0.5):
        stone.block((edge, edge + 0.5), (0, 3.6), (z[0] + 0.5, z[1] - 0.5))
    screen = (x[0] + 0.5, x[1] - 2.6) if door_x < sum(x) / 2 else (x[0] + 2.6, x[1] - 0.5)
    model.part("wood", node).block(screen, (0, 3.6), (z[0] + 2.6, z[0] + 2.9))
    gable(model.part("slate", node), (x[0] - 0.3, x[1] + 0.3), (z[0] - 0.3, z[1] + 0.3), 3.6, along_z=False)


def tree(model: Model, x: float, z: float, height: float) -> None:
    model.part("wood", "trees").lathe((x, 0, z), [(0, 0.35), (2.6, 0.25)], 5)
    for base, radius in ((2.4, 0.3), (2.4 + height * 0.25, 0.22)):
        model.part("leaves", "trees").lathe((x, base, z), [(0, height * radius), (height * 0.5, 0)], 7)


def porch(model: Model, x: float, wall: float, outwards: float) -> None:
    """A screen in front of the doorway at `x`, open at both ends."""
    face, back = wall + outwards * 2.4, wall + outwards * 2.9
    model.part("stone", "porches").block((x - 5, x + 5), (0, 3.6), (face, back))
    gable(model.part("slate", "porches"), (x - 5.3, x + 5.3), (wall, back + outwards * 0.3), 3.6, along_z=False)
    model.part("banner", "porches").box((x, 2.2, back), (1.4, 2.4, 0.1))
