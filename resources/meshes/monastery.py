"""The sample monastery. The way runs along +Z: an orchard to sneak through, a cloister to fight in, and the summit.

Every gap in the cloister and on the summit is wide enough for the charger and the warlord, so there is nowhere to hide
from them.
"""
from masonry import DOOR_HEIGHT, FOOT, crag, gable, hut, mirrored, pierced_wall, porch, tower, tree, yard
from shapes import Model, Point, Span, add, ring

LOW_WALL = 1.0  # Hides a player who crouches from a sentry, and not one who stands.
TERRACE = 1.2  # Too high to step onto, and low enough to mantle.
WALL = 5.0
SUMMIT: Point = (0, 3, 63)
COLOURS = {"stone": 0xC4B49A, "paving": 0x94897A, "grass": 0x7C8450, "path": 0xA39372, "rock": 0x6B625C,
           "slate": 0xA5553A, "wood": 0x6E4F35, "leaves": 0x55803C, "banner": 0x2F6F78, "brass": 0xE3B341}


def stairs(model: Model, node: str, x: Span, z: Span, height: float) -> None:
    """Rises from `z[0]` to `z[1]`."""
    count = round(height / 0.2)
    for step in range(count):
        start, end = (z[0] + (z[1] - z[0]) * i / count for i in (step, step + 1))
        model.part("paving", node).block(x, (FOOT, height * (step + 1) / count), (start, end))


def belfry(model: Model, x: float, z: float) -> None:
    for side in (1, -1):
        model.part("wood", "belfry").box((x + side * 1.4, 2.1, z), (0.3, 4.2, 0.3))
    model.part("brass", "belfry").lathe((x, 2.6, z), [(0, 0.75), (0.25, 0.55), (1.1, 0.4), (1.6, 0.08)])
    gable(model.part("slate", "belfry"), (x - 1.9, x + 1.9), (z - 0.9, z + 0.9), 4.2, along_z=False)


def orchard(model: Model) -> None:
    corners = [(-19, -2), (19, -2), (20, -30), (14, -44), (6, -52), (-6, -52), (-15, -44), (-20, -30)]
    crag(model, "orchard", "grass", [(x, 0, z) for x, z in corners])
    model.part("path", "orchard").block((-1.6, 1.6), (0, 0.02), (-51, -5))
    walls = model.part("stone", "orchard_walls")
    walls.block((-5, 4), (0, 2.6), (-42.6, -42))
    for stretch in ((-38, -29), (-26, -15), (-12, -7)):
        walls.block((-8.6, -8), (0, LOW_WALL), stretch)
    walls.block((4, 10), (0, LOW_WALL), (-33, -32.4))
    walls.block((4, 4.6), (0, LOW_WALL), (-24, -18))
    for x, z, size in ((-4.5, -22, 2.2), (9, -27, 2.2), (10.8, -26.4, 1.3)):
        model.part("wood", "crates").box((x, size / 2, z), (size, size, size))
    for x, z, height in ((-15, -36, 6), (-16, -26, 7), (-15, -16, 6), (13, -38, 6), (16, -29, 7), (6, -47, 5)):
        tree(model, x, z, height)
    hut(model, "guardhouse", (9, 19), (-12, -2), 11)
    belfry(model, 12, -18)


def cell(model: Model, side: float) -> None:
    """A roofed room beside the cloister, where waves gather behind a screen."""
    stone = model.part("stone", "cells")
    model.part("rock", "cliffs").block(mirrored(side, 18, 25), (-6, -0.4), (9, 25))
    yard(model, "cells", "paving", mirrored(side, 18, 25), (9, 25))
    for z in (9, 24.5):
        stone.block(mirrored(side, 18, 25), (0, 4), (z, z + 0.5))
    stone.block(mirrored(side, 24.5, 25), (0, 4), (9.5, 24.5))
    stone.block(mirrored(side, 20.8, 21.2), (0, 4), (12.5, 21.5))
    gable(model.part("slate", "cells"), mirrored(side, 17.9, 25.3), (8.7, 25.3), 4)


def cloister(model: Model) -> None:
    model.part("rock", "cliffs").block((-18, 18), (-6, -0.4), (-2, 36))
    yard(model, "cloister", "paving", (-18, 18), (-2, 36))
    walls, ruins = model.part("stone", "cloister_walls"), model.part("stone", "ruins")
    for z in ((-2, 0), (34, 36)):
        pierced_wall(walls, (-18, 18), z, WALL, (0,))
        gable(model.part("slate", "cloister_walls"), (-18, 18), (z[0] - 0.3, z[1] + 0.3), WALL, along_z=False)
    porch(model, 0, -2, -1)
    for side in (1, -1):
        for start, end, sill in ((0, 15.2, FOOT), (15.2, 18.8, DOOR_HEIGHT), (18.8, 34, FOOT)):
            walls.block(mirrored(side, 17, 18), (sill, WALL), (start, end))
        gable(model.part("slate", "cloister_walls"), mirrored(side, 16.7, 18.3), (0, 34), WALL)
        cell(model, side)
        tower(model, "towers", side * 19.5, 36.5, 2.6, 9)
        # Two terraces, with a gap between them to jump.
        model.part("stone", "terraces").block(mirrored(side, 1.5, 17), (FOOT, TERRACE), (29, 34))
        stairs(model, "terraces", mirrored(side, 12, 17), (26, 29), TERRACE)
        ruins.block(mirrored(side, 7, 10.5), (0, 2.4), (22, 22.8))
        ruins.block(mirrored(side, 10.2, 11), (0, 2.4), (7, 10.5))
        ruins.lathe((side * 7, 0, 14.5), [(0, 1), (0.4, 0.85), (3 + side * 0.6, 0.8)])
    model.part("banner", "cloister").lathe((0, 0, 16), [(0, 5), (0.02, 5)], 16)


def summit(model: Model) -> None:
    sides, height = 16, SUMMIT[1]
    model.part("rock", "cliffs").block((-3.6, 3.6), (-6, -0.4), (36, 49))
    yard(model, "stairway", "paving", (-3.6, 3.6), (36, 49))
    stairs(model, "stairway", (-2.9, 2.9), (41, 49), height)
    inner, outer = ring(SUMMIT, 14, 14, sides), ring(SUMMIT, 14.8, 14.8, sides)
    model.part("paving", "summit").loft([add(point, (0, -0.4, 0)) for point in outer], outer)
    model.part("rock", "cliffs").loft(ring(add(SUMMIT, (0, -9, 0)), 15.4, 15.4, sides),
                                      [add(point, (0, -0.4, 0)) for point in outer])
    model.part("banner", "summit").lathe(SUMMIT, [(0, 4), (0.02, 4)], sides)
    wall = model.part("stone", "summit_wall")
    for i in range(sides):
        if i != sides // 2:
            wall.plate([inner[i - 1], inner[i], outer[i], outer[i - 1]], (0, 2.2, 0))
        wall.lathe(add(inner[i], add(outer[i], inner[i], -1), 0.5), [(0, 0.6), (3.6, 0.5), (4.6, 0)], 4)
    for side in (1, -1):
        model.part("stone", "stairway").block(mirrored(side, 2.9, 3.6), (0, height + 2.2), (36, 48.6))
        for z in (57, 69):
            model.part("stone", "braziers").lathe((side * 7, height, z), [(0, 0.9), (2.2, 0.7), (2.7, 1.1)])
            model.part("brass", "braziers").lathe((side * 7, height + 2.7, z), [(0, 0.8), (1.2, 0)], 5)


def monastery() -> Model:
    model = Model(COLOURS)
    for build in (orchard, cloister, summit):
        build(model)
    return model
