"""The large characters and the beasts. They face +Z, with their feet at the origin."""
from shapes import Model, add


def giant() -> Model:
    model = Model({"skin": 0x8FA08A, "hide": 0x6B4A32, "wood": 0x7A5634, "bone": 0xEDE4CC, "dark": 0x25272E,
                   "shoulder_plate": 0x6E7681, "shin_guards": 0x7D8590})
    skin, head = model.part("skin"), (0, 2.95, 0.28)
    skin.lathe((0, 0, 0), [(1.45, 0.6), (1.9, 0.72), (2.65, 0.88), (3.05, 0.45)], depth=0.72)
    skin.lathe(head, [(0, 0.3), (0.2, 0.36), (0.5, 0.29), (0.64, 0.12)])
    model.part("hide").lathe((0, 0, 0), [(1.1, 0.76), (1.65, 0.66)], depth=0.76)
    for side in (1, -1):
        knee, ankle, hand = (side * 0.44, 0.82, 0.1), (side * 0.46, 0.12, 0), (side * 1.08, 1.5, 0.45)
        skin.limb([((side * 0.32, 1.5, 0), 0.33), (knee, 0.25), (ankle, 0.2)], 6)
        skin.box((side * 0.46, 0.1, 0.14), (0.42, 0.2, 0.68))
        skin.limb([((side * 0.75, 2.78, 0), 0.32), ((side * 1.08, 2.1, 0), 0.24), (hand, 0.2)], 6)
        skin.box(hand, (0.38, 0.38, 0.38))
        model.part("shin_guards").limb([(knee, 0.31), (add(ankle, (0, 0.14, 0.02)), 0.26)], 6)
        model.part("dark").box(add(head, (side * 0.11, 0.37, 0.29)), (0.09, 0.05, 0.04))
        model.part("bone").lathe(add(head, (side * 0.16, 0.08, 0.34)), [(0, 0.05), (0.22, 0)], 4)
    model.part("shoulder_plate").lathe((0.8, 2.62, 0), [(0, 0.48), (0.3, 0.4), (0.44, 0.14), (0.78, 0)], 6)
    model.part("wood").limb([((-1.08, 1.3, 0.2), 0.08), ((-1.12, 2.4, 1.45), 0.27), ((-1.12, 2.55, 1.62), 0.14)], 6)
    model.sockets = {"head": (0, 3.3, 0.28), "chest": (0, 2.4, 0.6), "shoulder": (0.8, 2.95, 0),
                     "knee": (0.44, 0.82, 0.35), "hand_right": (-1.08, 1.5, 0.45)}
    return model


def wyvern() -> Model:
    model = Model({"scales": 0x6B3FA0, "wings": 0xB0508F, "horns": 0xEDE4CC, "chest_plates": 0xE3B341,
                   "eyes": 0xFFE066})
    scales, skull = model.part("scales"), (0, 3.1, 0.6)
    scales.limb([((0, 0.5, -2.5), 0.03), ((0, 0.35, -1.5), 0.14), ((0, 0.85, -0.55), 0.34), ((0, 1.4, -0.1), 0.55),
                 ((0, 2.1, 0.2), 0.5), ((0, 2.6, 0.28), 0.25), (skull, 0.19)], 7)
    scales.limb([(add(skull, (0, 0.05, -0.2)), 0.18), (add(skull, (0, 0.03, 0.2)), 0.27), ((0, 3, 1.4), 0.11)], 6)
    scales.limb([(add(skull, (0, -0.14, 0.1)), 0.16), ((0, 2.72, 1.25), 0.06)], 4)
    model.part("wings").plate([(0, 0.48, -2.3), (0.26, 0.5, -2.5), (0, 0.56, -3), (-0.26, 0.5, -2.5)], (0, 0.04, 0))
    model.part("chest_plates").limb([((0, 1.1, 0.12), 0.2), ((0, 1.85, 0.44), 0.36), ((0, 2.5, 0.5), 0.14)], 6)
    for side in (1, -1):
        shoulder, wrist = (side * 0.35, 2.2, 0), (side * 1.5, 3.2, 0.1)
        tips = [(side * 3.2, 2.9, -0.5), (side * 2.5, 1.9, -0.7), (side * 1.5, 1.5, -0.65), (side * 0.3, 1.3, -0.3)]
        scales.limb([(shoulder, 0.16), (wrist, 0.09), (tips[0], 0.02)])
        for tip, following in zip(tips, [*tips[1:], shoulder]):
            model.part("wings").plate([wrist, tip, following], (0, 0, -0.03))
        scales.limb([((side * 0.35, 1.2, -0.15), 0.26), ((side * 0.55, 0.7, 0.25), 0.15),
                     ((side * 0.5, 0.25, -0.05), 0.09), ((side * 0.52, 0.05, 0.35), 0.04)])
        model.part("horns").limb([(add(skull, (side * 0.13, 0.18, 0.05)), 0.08), ((side * 0.3, 3.6, 0.05), 0)], 4)
        model.part("eyes").box(add(skull, (side * 0.19, 0.09, 0.36)), (0.07, 0.07, 0.13))
    model.sockets = {"head": skull, "mouth": (0, 2.9, 1.35), "chest": (0, 1.8, 0.7)}
    return model


def charger() -> Model:
    """A bull that is all shoulders and horns."""
    model = Model({"hide": 0x7A3B24, "mane": 0x3B241C, "horns": 0xF2E9D0, "eyes": 0xFF5A36, "brass": 0xE3B341})
    hide, mane, head = model.part("hide"), model.part("mane"), (0, 0.95, 0.85)
    hide.limb([((0, 1.0, -1.3), 0.25), ((0, 1.0, -0.95), 0.46), ((0, 1.05, -0.1), 0.6)], 7)
    mane.limb([((0, 1.1, -0.25), 0.62), ((0, 1.15, 0.25), 0.72), ((0, 1.05, 0.75), 0.42)], 7)
    mane.limb([((0, 1.15, -1.3), 0.04), ((0, 1.3, -1.6), 0.04), ((0, 0.9, -1.75), 0.09)], 4)
    hide.limb([(add(head, (0, 0.05, -0.15)), 0.36), (add(head, (0, -0.05, 0.2)), 0.32), ((0, 0.62, 1.35), 0.19)], 6)
    model.part("brass").box((0, 0.52, 1.4), (0.16, 0.16, 0.05))
    for side in (1, -1):
        model.part("horns").limb([(add(head, (side * 0.22, 0.15, 0.05)), 0.14), ((side * 0.75, 1.15, 0.95), 0.12),
                                  ((side * 0.92, 1.25, 1.35), 0.08), ((side * 0.72, 1.38, 1.8), 0)])
        model.part("eyes").box(add(head, (side * 0.2, 0.05, 0.33)), (0.09, 0.07, 0.09))
        for z, thigh in ((0.3, 0.26), (-0.9, 0.22)):
            hide.limb([((side * 0.36, 0.95, z), thigh), ((side * 0.42, 0.45, z - 0.08), 0.14),
                       ((side * 0.42, 0.12, z), 0.11)])
            mane.box((side * 0.42, 0.07, z + 0.02), (0.24, 0.14, 0.28))
    model.sockets = {"head": head, "chest": (0, 0.8, 0.6)}
    model.move((0, 0, -0.45))  # A charge stops at its radius, where the muzzle must not be inside the target.
    return model


def pack_hunter() -> Model:
    """A lean white wolf, low and long."""
    model = Model({"fur": 0xE9EDF2, "ruff": 0x3A3F4A, "dark": 0x25272E, "eyes": 0xE8582A})
    fur, ruff, head = model.part("fur"), model.part("ruff"), (0, 0.8, 0.55)
    fur.limb([((0, 0.62, -0.62), 0.14), ((0, 0.66, -0.45), 0.18), ((0, 0.66, -0.2), 0.14), ((0, 0.62, 0.2), 0.24)], 6)
    ruff.limb([((0, 0.66, 0.08), 0.3), ((0, 0.76, 0.48), 0.17)], 6)
    fur.limb([(add(head, (0, 0, -0.1)), 0.15), (add(head, (0, 0, 0.1)), 0.15), ((0, 0.73, 0.95), 0.05)])
    model.part("dark").box((0, 0.75, 0.95), (0.07, 0.06, 0.06))
    fur.limb([((0, 0.68, -0.6), 0.04), ((0, 0.7, -0.92), 0.11)])
    ruff.limb([((0, 0.7, -0.92), 0.11), ((0, 0.82, -1.25), 0)])
    for side in (1, -1):
        model.part("dark").lathe(add(head, (side * 0.09, 0.09, -0.02)), [(0, 0.065), (0.19, 0)], 4)
        model.part("eyes").box(add(head, (side * 0.085, 0.05, 0.17)), (0.04, 0.035, 0.06))
        for hip, knee, paw in ((0.22, 0.2, 0.32), (-0.45, -0.62, -0.55)):
            fur.limb([((side * 0.14, 0.62, hip), 0.11), ((side * 0.18, 0.3, knee), 0.05),
                      ((side * 0.19, 0.03, paw), 0.04)])
            ruff.box((side * 0.19, 0.03, paw + 0.03), (0.09, 0.06, 0.15))
    model.sockets = {"head": head, "chest": (0, 0.6, 0.35)}
    return model


def warlord() -> Model:
    """Each phase has its own outline: a cloak hides the flames on its back, and armour hides the embers beneath."""
    model = Model({"embers": 0xE8582A, "flames": 0xFFC23C, "iron": 0x33363F, "armour": 0x4E5461, "cloak": 0x8E1F2F,
                   "gold": 0xE3B341, "steel": 0xD5DBE2})
    embers, iron, armour = model.part("embers"), model.part("iron"), model.part("armour")
    embers.lathe((0, 0, 0), [(1.3, 0.34), (2.1, 0.56), (2.35, 0.25)], depth=0.66)
    embers.lathe((0, 2.3, 0.05), [(0, 0.14), (0.15, 0.21), (0.4, 0.19), (0.48, 0.08)])
    model.part("flames").lathe((0, 2.7, 0.03), [(0, 0.15), (0.2, 0)], 5)
    iron.lathe((0, 0, 0), [(0.85, 0.56), (1.42, 0.38)], depth=0.75)
    model.part("gold").lathe((0, 0, 0), [(1.34, 0.42), (1.48, 0.42)], depth=0.75)
    armour.lathe((0, 0, 0), [(1.48, 0.42), (2.1, 0.64), (2.38, 0.34)], depth=0.72)
    armour.lathe((0, 2.36, 0.05), [(0, 0.26), (0.2, 0.26)])
    armour.lathe((0, 2.62, 0.05), [(0, 0.26), (0.16, 0.23), (0.32, 0.05)])
    model.part("cloak").loft([(-0.7, 2.42, -0.2), (0.7, 2.42, -0.2), (0.55, 2.5, -0.85), (-0.55, 2.5, -0.85)],
                             [(-1.05, 0.15, -0.45), (1.05, 0.15, -0.45), (0.7, 0.1, -1.35), (-0.7, 0.1, -1.35)])
    for side in (1, -1):
        hand = (side * 0.78, 1.4, 0.45)
        iron.limb([((side * 0.22, 1.2, 0), 0.22), ((side * 0.32, 0.65, 0.08), 0.18), ((side * 0.34, 0.1, 0), 0.16)], 6)
        iron.box((side * 0.34, 0.08, 0.1), (0.3, 0.16, 0.52))
        embers.limb([((side * 0.52, 2.15, 0), 0.19), ((side * 0.78, 1.7, 0.05), 0.15), (hand, 0.12)], 6)
        iron.box(hand, (0.26, 0.26, 0.26))
        armour.lathe((side * 0.66, 2.02, 0), [(0, 0.38), (0.25, 0.33), (0.4, 0.1), (0.68, 0)], 6)
        armour.limb([((side * 0.2, 2.72, 0.05), 0.09), ((side * 0.48, 2.85, 0.1), 0.07), ((side * 0.5, 3.25, 0.2), 0)])
        for x, y in ((0.5, 2.35), (0.62, 1.7), (0.2, 1.3)):
            model.part("flames").limb([((side * 0.15, 1.9, -0.3), 0.16), ((side * x, y, -0.8), 0)], 4)
    top = (-0.95, 2.45, 1.5)
    iron.limb([((-0.68, 0.8, -0.15), 0.05), (add(top, (-0.03, 0.2, 0.2)), 0.05)])
    for side in (1, -1):
        edge = [(0, 0.1, 0.1), (0.5, 0.34, 0.34), (0.66, 0, 0), (0.5, -0.34, -0.34), (0, -0.1, -0.1)]
        model.part("steel").plate([add(top, (side * x, y, z)) for x, y, z in edge], (0, 0.04, -0.04))
    model.sockets = {"head": (0, 2.6, 0.05), "chest": (0, 1.95, 0.45), "back": (0, 2.1, -0.5),
                     "hand_right": (-0.78, 1.4, 0.45)}
    return model
