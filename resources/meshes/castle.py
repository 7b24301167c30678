"""The sample castle. The road runs along +Z: field, gate, courtyard, three wards side by side, arena.

Each ward is entered through a screened doorway, so that its enemies can come and go out of the player's sight.
"""
from masonry import DOOR_HEIGHT, FOOT, crag, gable, hut, merlons, mirrored, pierced_wall, porch, tower, tree, yard
from shapes import Model, Point, add, ring

WALK = 5.0  # The height of the battlements.
HIGH = 8.0  # The height of the inner walls, which nobody on the battlements can see over.
WARD_DOORS = (-22.0, 0.0, 22.0)
ARENA: Point = (0, 0, 85)
COLOURS = {"stone": 0xA9A69E, "paving": 0x8F8B82, "grass": 0x6F8A58, "sand": 0xB8A582, "rock": 0x6B6862,
           "slate": 0x55657E, "wood": 0x86643F, "leaves": 0x446B45, "banner": 0xA8323A}


def approach(model: Model) -> None:
    corners = [(-14, -10), (14, -10), (21, -16), (19, -29), (8, -36), (-9, -36), (-20, -28), (-21, -15)]
    crag(model, "field", "grass", [(x, 0, z) for x, z in corners])
    wood = model.part("wood", "bridge")
    wood.block((-2.6, 2.6), (-0.4, 0), (-10, -3))
    for side in (1, -1):
        wood.block(mirrored(side, 2.4, 2.6), (0, 0.8), (-10, -7))
    for x, z, height in ((-16, -18, 8), (-14, -27, 7), (-9, -32, 6), (16, -17, 7), (15, -26, 9), (9, -32, 6)):
        tree(model, x, z, height)


def outer_walls(model: Model) -> None:
    gate, walls = model.part("stone", "gate"), model.part("stone", "battlements")
    gate.block((-2.2, 2.2), (4, WALK), (-3, 0))
    merlons(walls, (-36, WALK, -2.75), (36, WALK, -2.75))
    for side in (1, -1):
        gate.plate([(side * 2.2, 2.9, -3), (side * 2.2, 4, -3), (side * 1.0, 4, -3)], (0, 0, 3))
        tower(model, "gate", side * 5.4, -5.2, 2.5, 10)
        walls.block(mirrored(side, 2.2, 36), (FOOT, WALK), (-3, 0))
        walls.block(mirrored(side, 33, 36), (FOOT, WALK), (0, 32))
        merlons(walls, (side * 35.75, WALK, -2.5), (side * 35.75, WALK, 32))
        tower(model, "towers", side * 37.5, -4.5, 3.6, 11)
        stairs = model.part("paving", "stairs")
        for step in range(20):
            end = 27 if step == 19 else 12.6 + step * 0.6
            stairs.block(mirrored(side, 12 + step * 0.6, end), (0, (step + 1) * WALK / 20), (0, 2.6))
    ladder = model.part("wood", "ladder")
    for z in (19.6, 20.4):
        ladder.limb([((-32.6, 0, z), 0.06), ((-32.95, WALK + 0.3, z), 0.06)], 3)
    for rung in range(1, 8):
        x, y = -32.6 - rung * 0.043, rung * 0.65
        ladder.limb([((x, y, 19.6), 0.04), ((x, y, 20.4), 0.04)], 3)


def inner_walls(model: Model) -> None:
    walls = model.part("stone", "inner_walls")
    pierced_wall(walls, (-36, 36), (32, 36), HIGH, WARD_DOORS)
    pierced_wall(walls, (-36, 36), (66, 69), HIGH, (0,))
    for x in WARD_DOORS:
        porch(model, x, 32, -1)
        porch(model, x, 36, 1)
    porch(model, 0, 66, -1)
    for side in (1, -1):
        walls.block(mirrored(side, 33, 36), (FOOT, HIGH), (36, 66))
        merlons(walls, (side * 35.75, HIGH, 36), (side * 35.75, HIGH, 66))
        for z in (32.25, 68.75):
            merlons(walls, (side * 11, HIGH, z), (side * 34, HIGH, z))
        tower(model, "towers", side * 37, 35, 3.2, 13)
        tower(model, "towers", side * 36.5, 69.5, 3.6, 13)


def courtyard(model: Model) -> None:
    model.part("rock", "cliffs").loft(ring((0, -6, 33), 53, 53, 4), ring((0, -0.4, 33), 50.9, 50.9, 4))
    yard(model, "courtyard", "paving", (-36, 36), (-3, 34))
    model.part("stone", "well").lathe((0, 0, 16), [(0, 1.3), (1, 1.3)])
    for x in (-1, 1):
        model.part("wood", "well").block((x - 0.08, x + 0.08), (1, 2.5), (15.9, 16.1))
    gable(model.part("slate", "well"), (-1.4, 1.4), (15.1, 16.9), 2.5, along_z=False)
    hut(model, "barracks", (-28, -18), (11, 20), -20)
    hut(model, "stables", (18, 28), (11, 20), 20)


def hall(model: Model) -> None:
    yard(model, "hall", "paving", (-10.5, 10.5), (34, 69))
    gable(model.part("slate", "hall_roof"), (-11, 11), (33, 68), HIGH)
    for z in (32.4, 68):
        gable(model.part("stone", "hall_roof"), (-11.4, 11.4), (z, z + 0.6), HIGH)
    model.part("banner", "hall_roof").limb([((0, 12.5, 32.3), 1.8), ((0, 12.5, 32.4), 1.8)], 10)
    for side in (1, -1):
        model.part("stone", "hall").block(mirrored(side, 9, 10.5), (FOOT, HIGH), (36, 66))
        model.part("wood", "hall_tables").block(mirrored(side, 3.2, 4.4), (0, 0.8), (45, 54))
        for z in (43, 50, 57):
            model.part("stone", "hall_pillars").lathe((side * 8.6, 0, z), [(0, 0.7), (HIGH, 0.55)], 6)
    model.part("stone", "hall_dais").block((-5, 5), (0, 0.3), (58.5, 63.1))
    model.part("wood", "hall_dais").block((-0.6, 0.6), (0.3, 2.4), (62.6, 63.1))


def drill_yard(model: Model) -> None:
    yard(model, "drill_yard", "sand", (-36, -10.5), (34, 69))
    model.part("stone", "plinth").block((-13.5, -10.52), (FOOT, 4.5), (48, 52))
    pierced_wall(model.part("wood", "pen"), (-33, -26), (60, 60.4), 3.6, (-29.5,))
    model.part("wood", "pen").block((-26.4, -26), (0, 3.6), (60.4, 66))


def graveyard(model: Model) -> None:
    yard(model, "graveyard", "grass", (10.5, 36), (34, 69))
    hut(model, "crypt", (23, 33), (57, 66), 25)
    for x in (12, 31.5):
        for z in (42, 45, 48, 51, 54):
            model.part("stone", "graves").box((x, 0.45, z), (0.25, 0.9, 0.8))


def pen(model: Model, side: float) -> None:
    """A roofed room beside the arena, where waves gather behind a screen."""
    stone = model.part("stone", "arena_pens")
    stone.block(mirrored(side, 15.2, 26), (-6, -0.02), (78.5, 91.5))
    for z in (78.5, 91):
        stone.block(mirrored(side, 14.6, 26), (0, 4), (z, z + 0.5))
    stone.block(mirrored(side, 25.5, 26), (0, 4), (79, 91))
    stone.block(mirrored(side, 19, 19.4), (0, 4), (81, 89))
    gable(model.part("slate", "arena_pens"), mirrored(side, 15.6, 26.3), (78.2, 91.8), 4)


def arena(model: Model) -> None:
    sides = 16
    crag(model, "arena", "sand", [(x, 0, max(z, 69)) for x, _, z in ring(ARENA, 17, 17, sides)])
    inner, outer = ring(ARENA, 15, 15, sides), ring(ARENA, 16.5, 16.5, sides)
    wall = model.part("stone", "arena_wall")
    for i in range(sides):
        footprint = [inner[i - 1], inner[i], outer[i], outer[i - 1]]
        # The sides that meet the hall's door and the two pens are arches.
        sill = DOOR_HEIGHT + 0.4 if i in (sides // 4, sides // 2, sides * 3 // 4) else 0
        wall.plate([add(point, (0, sill, 0)) for point in footprint], (0, 6 - sill, 0))
        wall.lathe(add(inner[i], add(outer[i], inner[i], -1), 0.5), [(0, 1), (7, 1), (8.6, 0)], 4)
    for side in (1, -1):
        pen(model, side)
        for z in (79, 91):
            model.part("stone", "arena_pillars").lathe((side * 7, 0, z), [(0, 1.1), (3.4, 0.85), (4, 1.2)])


def castle() -> Model:
    model = Model(COLOURS)
    for build in (approach, outer_walls, inner_walls, courtyard, hall, drill_yard, graveyard, arena):
        build(model)
    return model
