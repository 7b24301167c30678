"""Characters of human size. They face +Z, so their left is +X, and their feet are at the origin."""
from shapes import Model, Part, Point, add

ORIGIN = (0, 0, 0)
LEFT_HAND, RIGHT_HAND = (0.34, 1.02, 0.24), (-0.34, 1.02, 0.24)
COMMON = {"skin": 0xE0B08C, "leather": 0x5C4030, "wood": 0x8A6238, "steel": 0xD5DBE2, "dark": 0x25272E,
          "gold": 0xE3B341}


def figure(cloth: int, left: Point = LEFT_HAND, right: Point = RIGHT_HAND, **colours: int) -> Model:
    model = Model({**COMMON, "cloth": cloth, **colours})
    model.part("cloth").lathe(ORIGIN, [(0.72, 0.24), (1.0, 0.18), (1.36, 0.26), (1.48, 0.13)], depth=0.68)
    model.part("leather").lathe(ORIGIN, [(0.96, 0.2), (1.04, 0.2)], depth=0.72)
    model.part("skin").lathe(ORIGIN, [(1.47, 0.07), (1.56, 0.125), (1.69, 0.13), (1.77, 0.07)])
    for side, hand in ((1, left), (-1, right)):
        model.part("dark").box((side * 0.05, 1.64, 0.118), (0.03, 0.03, 0.02))
        model.part("dark").limb([((side * 0.1, 0.85, 0), 0.1), ((side * 0.13, 0.42, 0.02), 0.075)])
        model.part("leather").limb([((side * 0.13, 0.44, 0.02), 0.09), ((side * 0.14, 0.05, 0), 0.07)])
        model.part("leather").box((side * 0.14, 0.045, 0.05), (0.13, 0.09, 0.27))
        model.part("cloth").limb([((side * 0.24, 1.39, 0), 0.08), ((side * 0.33, 1.11, 0), 0.065), (hand, 0.05)])
        model.part("skin").box(hand, (0.1, 0.1, 0.1))
    model.sockets = {"head": (0, 1.66, 0), "chest": (0, 1.25, 0.16), "hand_left": left, "hand_right": right}
    return model


def sword(model: Model, hand: Point, length: float) -> None:
    along = (0, 0.8, 0.6)
    guard = add(hand, along, 0.09)
    model.part("gold").limb([(add(guard, (-0.11, 0, 0)), 0.025), (add(guard, (0.11, 0, 0)), 0.025)], 4)
    blade = [(guard, 0.045), (add(guard, along, length * 0.85), 0.04), (add(guard, along, length), 0)]
    model.part("steel").limb(blade, 4)


def hood(part: Part) -> None:
    part.lathe((0, 0, -0.05), [(1.34, 0.3), (1.5, 0.15), (1.7, 0.16), (1.88, 0)], depth=0.9)


def cape(part: Part, hem: float) -> None:
    part.plate([(-0.2, 1.45, -0.15), (0.2, 1.45, -0.15), (0.32, hem, -0.32), (-0.32, hem, -0.32)], (0, 0, -0.025))


def player() -> Model:
    model = figure(0x3F8FE0, cape=0x2459A8, hair=0xD9A441)
    model.part("hair").lathe((0, 0, -0.025), [(1.6, 0.125), (1.73, 0.15), (1.82, 0.07)])
    cape(model.part("cape"), 0.5)
    sword(model, RIGHT_HAND, 0.85)
    model.part("cape").limb([(add(LEFT_HAND, (0, 0.05, 0.05)), 0.24), (add(LEFT_HAND, (0.02, 0.05, 0.1)), 0.2)], 10)
    model.part("gold").limb([(add(LEFT_HAND, (0.02, 0.05, 0.1)), 0.07), (add(LEFT_HAND, (0.04, 0.05, 0.16)), 0.02)])
    return model


def knight() -> Model:
    model = figure(0xA8323A, shield=0xC9414A, pauldrons=0xAEB8C4, helmet=0xC3CBD6, breastplate=0xB8C1CC)
    model.part("helmet").lathe(ORIGIN, [(1.47, 0.17), (1.61, 0.17)])
    model.part("helmet").lathe(ORIGIN, [(1.665, 0.17), (1.76, 0.16), (1.85, 0.05)])
    model.part("helmet").box((0, 1.64, -0.05), (0.3, 0.08, 0.2))
    model.part("helmet").plate([(-0.015, 1.8, 0.1), (-0.015, 1.96, 0.04), (-0.015, 1.92, -0.18),
                                (-0.015, 1.72, -0.2)], (0.03, 0, 0))
    model.part("breastplate").lathe(ORIGIN, [(1.03, 0.21), (1.3, 0.29), (1.47, 0.19)], depth=0.76)
    for side in (1, -1):
        model.part("pauldrons").lathe((side * 0.29, 1.3, 0), [(0, 0.15), (0.13, 0.135), (0.21, 0.05)], 6)
        model.part("steel").limb([((side * 0.13, 0.52, 0.03), 0.105), ((side * 0.14, 0.12, 0.01), 0.085)])
    outline = [(-0.22, 0.36), (0.22, 0.36), (0.22, -0.05), (0, -0.42), (-0.22, -0.05)]
    model.part("shield").plate([add(LEFT_HAND, (x, y, 0.08 - x * 0.3)) for x, y in outline], (0.012, 0, 0.04))
    sword(model, RIGHT_HAND, 0.95)
    model.sockets["shoulder"] = (0.29, 1.45, 0)
    return model


def archer() -> Model:
    model = figure(0x6F9A45, hood=0x3F6B35, string=0xEFE8D2)
    hood(model.part("hood"))
    bow = [(-0.68, -0.14, 0.012), (-0.36, 0.0, 0.026), (0, 0.04, 0.03), (0.36, 0.0, 0.026), (0.68, -0.14, 0.012)]
    joints = [(add(LEFT_HAND, (0.05, y + 0.08, z)), radius) for y, z, radius in bow]
    model.part("wood").limb(joints, 4)
    model.part("string").limb([(joints[0][0], 0.007), (joints[-1][0], 0.007)], 3)
    model.part("leather").limb([((0.1, 0.92, -0.22), 0.06), ((-0.16, 1.48, -0.28), 0.08)])
    model.part("string").limb([((-0.16, 1.48, -0.28), 0.04), ((-0.24, 1.66, -0.3), 0.07)])
    return model


def raider() -> Model:
    model = figure(0xD9822B, scarf=0x7A2A22)
    model.part("scarf").lathe(ORIGIN, [(1.42, 0.19), (1.6, 0.14)])
    model.part("scarf").lathe(ORIGIN, [(1.68, 0.142), (1.75, 0.125), (1.8, 0.05)])
    model.part("scarf").limb([((0, 1.7, -0.12), 0.04), ((0.05, 1.52, -0.3), 0.015)], 4)
    for hand in (LEFT_HAND, RIGHT_HAND):
        sword(model, hand, 0.38)
    return model


def healer() -> Model:
    model = figure(0xEDE6D6, hood=0x2FA79B, crystal=0x8CF5D2)
    model.part("cloth").lathe(ORIGIN, [(0.08, 0.36), (0.96, 0.19)], depth=0.85)
    hood(model.part("hood"))
    model.part("hood").plate([(-0.06, 0.96, 0.155), (0.06, 0.96, 0.155), (0.09, 0.15, 0.28), (-0.09, 0.15, 0.28)],
                             (0, 0, 0.015))
    foot = (RIGHT_HAND[0], 0, RIGHT_HAND[2])
    model.part("wood").lathe(foot, [(0, 0.02), (1.72, 0.028)], 5)
    model.part("gold").lathe(foot, [(1.68, 0.03), (1.76, 0.07)], 5)
    model.part("crystal").lathe(foot, [(1.74, 0), (1.87, 0.1), (2.04, 0)], 4)
    return model
