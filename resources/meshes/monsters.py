"""The two large characters. They face +Z, with their feet at the origin."""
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
