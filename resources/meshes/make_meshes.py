#!/usr/bin/env python3
"""Remakes the built-in enemies' models and the sample castle's mesh. Needs nothing but Python."""
from pathlib import Path

from castle import castle
from glb import encode
from monsters import giant, wyvern
from people import archer, healer, knight, player, raider

RESOURCES = Path(__file__).resolve().parent.parent

if __name__ == "__main__":
    for make in (archer, giant, healer, knight, player, raider, wyvern):
        (RESOURCES / "enemies" / f"{make.__name__}.glb").write_bytes(encode(make()))
    (RESOURCES / "sample" / "castle.glb").write_bytes(encode(castle()))
