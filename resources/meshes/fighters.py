"""The cast's characters of human size. Each carries one big shape that tells it apart from above and from the side."""
import math

from people import ORIGIN, cape, figure, hood
from shapes import Model, Point, add, ring, unit


def spear(model: Model, butt: Point, tip: Point, head: str = "steel") -> None:
    neck = add(tip, unit(add(butt, tip, -1)), 0.26)
    model.part("wood").limb([(butt, 0.022), (neck, 0.022)], 4)
    model.part(head).limb([(neck, 0.065), (tip, 0)], 4)


def duellist() -> Model:
    """A wide hat and a level rapier."""
    hand = (-0.24, 1.25, 0.5)
    model = figure(0xC2388F, (0.5, 1.55, -0.22), hand, hat=0x3A1F45, plume=0xF5F0E6)
    model.part("hat").lathe(ORIGIN, [(1.7, 0.44), (1.73, 0.42), (1.75, 0.16), (1.88, 0.12)], 10)
    model.part("plume").limb([((0.12, 1.78, 0.12), 0.03), ((0.18, 1.97, -0.15), 0.09), ((0.14, 1.85, -0.62), 0.02)])
    model.part("plume").lathe(ORIGIN, [(1.44, 0.2), (1.5, 0.18)])
    cape(model.part("hat"), 0.9)
    model.part("gold").limb([(add(hand, (0, 0, 0.04)), 0.12), (add(hand, (0, 0, 0.15)), 0.04)], 6)
    model.part("steel").limb([(hand, 0.035), ((-0.08, 1.35, 1.7), 0.012)], 4)
    return model


def skirmisher() -> Model:
    """A fan of javelins on its back, and one held high."""
    hand = (-0.42, 1.68, -0.08)
    model = figure(0xE6C93C, (0.3, 1.3, 0.45), hand, paint=0x1F7A70)
    model.part("paint").lathe(ORIGIN, [(1.67, 0.14), (1.73, 0.135)])
    model.part("paint").plate([(-0.025, 1.74, 0.12), (-0.025, 1.95, 0.06), (-0.025, 1.9, -0.16), (-0.025, 1.6, -0.18)],
                              (0.05, 0, 0))
    model.part("paint").lathe(ORIGIN, [(0.58, 0.3), (0.96, 0.2)], 6, 0.75)
    spear(model, add(hand, (0, -0.12, -0.7)), add(hand, (0, 0.16, 0.95)))
    for spread in (-0.7, -0.35, 0, 0.35, 0.7):
        spear(model, (-spread * 0.2, 0.8, -0.16), (spread, 1.95 - abs(spread) * 0.4, -0.85), "cloth")
    return model


def shield_bearer() -> Model:
    """A wall of a shield."""
    hand = (-0.5, 1.2, 0.1)
    model = figure(0x39565E, (0.2, 1.1, 0.36), hand, shield=0xC98A3C, iron=0x59626E)
    model.part("iron").lathe(ORIGIN, [(1.46, 0.19), (1.82, 0.18), (1.86, 0.12)], 6)
    model.part("dark").box((0, 1.68, 0.16), (0.17, 0.035, 0.03))
    model.part("iron").lathe(ORIGIN, [(0.55, 0.34), (1.0, 0.26), (1.36, 0.4), (1.48, 0.2)], depth=0.72)
    bend = [(-0.62, 0.24), (-0.28, 0.5), (0.28, 0.5), (0.62, 0.24)]
    for (x, z), (next_x, next_z) in zip(bend, bend[1:]):
        for material, low, high, depth in (("shield", 0.16, 1.48, 0.12), ("iron", 0.08, 0.16, 0.15),
                                           ("gold", 1.48, 1.56, 0.15)):
            model.part(material).plate([(x, low, z), (next_x, low, next_z), (next_x, high, next_z), (x, high, z)],
                                       (0, 0, depth))
    model.part("steel").limb([((0, 0.9, 0.62), 0.2), ((0, 0.9, 0.7), 0.12), ((0, 0.9, 0.88), 0)], 6)
    model.part("wood").limb([(hand, 0.03), (add(hand, (-0.12, 0.5, -0.1)), 0.03)], 4)
    model.part("iron").lathe(add(hand, (-0.13, 0.45, -0.11)), [(0, 0.04), (0.12, 0.15), (0.26, 0.04)], 6)
    return model


def sentry() -> Model:
    """A lantern that hangs out ahead on a pole, which shows where it looks, and a hand bell."""
    left, right = (0.55, 1.3, 0.1), (-0.3, 1.1, 0.28)
    model = figure(0x6C7A99, left, right, straw=0xD8BE7A, flame=0xFFE680)
    model.part("cloth").lathe(ORIGIN, [(0.35, 0.31), (0.96, 0.2)], depth=0.8)
    model.part("straw").lathe(ORIGIN, [(1.68, 0.3), (1.98, 0)], 4)
    hook = (-0.12, 2.03, 1.15)
    model.part("wood").limb([((-0.36, 0.25, -0.1), 0.028), (right, 0.028), ((-0.22, 1.85, 0.65), 0.025), (hook, 0.02)])
    model.part("dark").lathe(hook, [(-0.2, 0.2), (-0.1, 0.03), (0, 0.01)], 6)
    model.part("flame").lathe(hook, [(-0.56, 0.13), (-0.4, 0.24), (-0.2, 0.2)], 6)
    model.part("gold").lathe(left, [(-0.36, 0.19), (-0.28, 0.13), (-0.1, 0.09), (-0.04, 0.03)])
    return model


def summoner() -> Model:
    """Antlers, and a ring of floating shards."""
    model = figure(0x35284F, (0.58, 1.42, 0.22), (-0.58, 1.42, 0.22), bone=0xEDE4CC, shards=0x9BF04A)
    model.part("cloth").lathe(ORIGIN, [(0, 0.5), (0.35, 0.32), (0.96, 0.19)], 7)
    hood(model.part("cloth"))
    model.part("bone").limb([((0, 1.66, 0.06), 0.12), ((0, 1.56, 0.32), 0.04)])
    for side in (1, -1):
        fork = (side * 0.3, 1.86, -0.04)
        model.part("bone").limb([((side * 0.08, 1.74, 0), 0.04), (fork, 0.035), ((side * 0.62, 1.98, -0.1), 0)], 4)
        model.part("bone").limb([(fork, 0.03), ((side * 0.3, 2.05, 0.1), 0)], 4)
    for i, point in enumerate(ring((0, 0.95, 0), 0.8, 0.8, 7)):
        model.part("shards").lathe(add(point, (0, 0.12 * math.sin(i * 2), 0)), [(-0.2, 0), (0, 0.11), (0.2, 0)], 4)
    return model


def companion() -> Model:
    """The player's blue, and a staff with a blade at each end."""
    left, right = (0.3, 1.18, 0.3), (-0.3, 1.02, 0.3)
    model = figure(0x8FD3F4, left, right, sash=0x2459A8, hair=0xB5482A)
    model.part("hair").lathe((0, 0, -0.03), [(1.56, 0.13), (1.73, 0.155), (1.82, 0.07)])
    model.part("hair").limb([((0, 1.78, -0.1), 0.06), ((0, 1.8, -0.3), 0.09), ((0, 1.2, -0.45), 0.02)])
    model.part("sash").lathe(ORIGIN, [(0.5, 0.31), (1.05, 0.2)], 6, 0.75)
    model.part("sash").lathe(ORIGIN, [(1.32, 0.33), (1.5, 0.14)], depth=0.72)
    along = unit(add(left, right, -1))
    model.part("wood").limb([(add(right, along, -0.4), 0.028), (add(left, along, 0.4), 0.028)], 4)
    for side, hand in ((1, left), (-1, right)):
        root, belly, tip = (add(hand, along, side * reach) for reach in (0.36, 0.55, 0.85))
        model.part("steel").limb([(root, 0.03), (belly, 0.1), (add(tip, (0, 0, 0.12 * side)), 0)], 4)
    return model
