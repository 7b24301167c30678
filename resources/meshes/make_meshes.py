#!/usr/bin/env python3
"""Remakes the built-in enemies' models and the samples' meshes. Needs nothing but Python."""
from pathlib import Path

from castle import castle
from fighters import companion, duellist, sentry, shield_bearer, skirmisher, summoner
from glb import encode
from monastery import monastery
from monsters import charger, giant, pack_hunter, warlord, wyvern
from people import archer, healer, knight, player, raider

RESOURCES = Path(__file__).resolve().parent.parent
FOLDERS = {
    "enemies": (archer, charger, companion, duellist, giant, healer, knight, pack_hunter, player, raider, sentry,
                shield_bearer, skirmisher, summoner, warlord, wyvern),
    "sample": (castle, monastery),
}

if __name__ == "__main__":
    for folder, makers in FOLDERS.items():
        for make in makers:
            (RESOURCES / folder / f"{make.__name__}.glb").write_bytes(encode(make()))
