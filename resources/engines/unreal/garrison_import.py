"""Brings a Garrison export into the open level of Unreal Engine 5. Each export replaces this file.

Run it with Tools > Execute Python Script, or as `py garrison_import.py FOLDER` for an export in another folder.
To place a kind as your own class, put garrison_classes.json beside the export's tables:

    {"Placer": "/Game/AI/BP_Placer.BP_Placer_C"}
"""
import json
import re
import sys
from pathlib import Path
from typing import Any

import unreal

KINDS = ("Player", "Placer", "Volume", "TriggerActor", "DeathActor", "Relay", "WaveSpawner", "Door", "Destructible",
         "Route", "MarkupSet", "Markup", "NavLink", "Checkpoint", "Marker")
TABLES = {**{f"{kind}s": kind for kind in KINDS},
          "EnemyTypes": "EnemyType", "AbilitySets": "AbilitySet", "AiRules": "AiRules", "Settings": "Settings"}

Row = dict[str, Any]


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8-sig"))


def generated(name: str) -> Any:
    if not hasattr(unreal, name):
        raise RuntimeError(f"{name} is missing. Add GarrisonRows.h and GarrisonActors.h to a C++ module and build it.")
    return getattr(unreal, name)


def classes_for_kinds(folder: Path) -> dict[str, Any]:
    classes = {kind: generated(f"Garrison{kind}").static_class() for kind in KINDS}
    choices = folder / "garrison_classes.json"
    for kind, path in (read(choices) if choices.exists() else {}).items():
        if kind not in KINDS:
            raise RuntimeError(f"{choices}: {kind} is not one of {', '.join(KINDS)}")
        classes[kind] = unreal.load_class(None, path)
        if classes[kind] is None:
            raise RuntimeError(f"{choices}: there is no class {path}")
    return classes


def enemy_classes(enemy_types: list[Row]) -> dict[str, Any]:
    paths = {row["Name"]: row["Engine"]["Unreal"] for row in enemy_types if row["Engine"]["Unreal"]}
    classes = {name: unreal.load_class(None, path) for name, path in paths.items()}
    for name in (name for name, found in classes.items() if found is None):
        unreal.log_warning(f"Garrison: the enemy type {name} names {paths[name]}, which is not a class")
    return classes


def fill_data_table(package: str, name: str, rows: list[Row]) -> None:
    path = f"{package}/{name}"
    table: Any
    if unreal.EditorAssetLibrary.does_asset_exist(path):
        table = unreal.EditorAssetLibrary.load_asset(path)
    elif rows:
        factory = unreal.DataTableFactory()
        factory.set_editor_property("struct", generated(f"Garrison{TABLES[name]}Row").static_struct())
        table = unreal.AssetToolsHelpers.get_asset_tools().create_asset(
            name, package, unreal.DataTable.static_class(), factory)
    else:
        return
    if not rows:
        # Unreal takes an empty list for a mistake.
        for key in unreal.DataTableFunctionLibrary.get_data_table_row_names(table):
            unreal.DataTableFunctionLibrary.remove_data_table_row(table, key)
    elif not unreal.DataTableFunctionLibrary.fill_data_table_from_json_string(table, json.dumps(rows)):
        unreal.log_warning(f"Garrison: {path} did not take its rows. Is GarrisonRows.h from this export?")


class Level:
    """The actors that earlier imports of one layout made. A tag on each holds its entity's id."""

    def __init__(self, layout: str) -> None:
        self.editor: Any = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
        self.layout = layout
        self.unclaimed: dict[str, Any] = {}
        prefix = self.tag("")
        # A copy that someone made by hand has the tag too. It has a later label, and is left alone.
        for actor in sorted(self.editor.get_all_level_actors(), key=lambda a: str(a.get_actor_label()), reverse=True):
            tags = [str(tag).lower() for tag in actor.tags]
            self.unclaimed.update({tag: actor for tag in tags if tag.startswith(prefix)})

    def tag(self, entity_id: str) -> str:
        """In lower case, because a tag may come back in any."""
        return f"garrison/{self.layout}/{entity_id}".lower()

    def place(self, row: Row, actor_class: Any) -> Any:
        location = unreal.Vector(*(row["Location"][axis] for axis in "XYZ"))
        rotation = unreal.Rotator(roll=0, pitch=0, yaw=row["Rotation"]["Yaw"])
        actor = self.unclaimed.pop(self.tag(row["Id"]), None)
        if actor is not None and actor.get_class() != actor_class:
            self.editor.destroy_actor(actor)
            actor = None
        if actor is None:
            actor = self.editor.spawn_actor_from_class(actor_class, location, rotation)
            actor.set_editor_property("tags", [*actor.tags, unreal.Name(self.tag(row["Id"]))])
            actor.set_folder_path(unreal.Name(f"Garrison/{self.layout}"))
        actor.modify()
        actor.set_actor_location_and_rotation(location, rotation, False, True)
        actor.set_actor_label(row["Name"])
        return actor

    def remove_the_rest(self) -> None:
        for actor in self.unclaimed.values():
            self.editor.destroy_actor(actor)


def import_layout(folder: Path) -> None:
    """Reads and checks everything before it changes the level. The actors are one undo step."""
    tables: dict[str, list[Row]] = {name: read(folder / f"{name}.json") for name in TABLES}
    classes, enemies = classes_for_kinds(folder), enemy_classes(tables["EnemyTypes"])
    layout = tables["Settings"][0]["Name"]
    for name, rows in tables.items():
        fill_data_table("/Game/Garrison/" + re.sub(r"\W", "_", layout), name, rows)

    with unreal.ScopedEditorTransaction("Import Garrison layout"):
        level = Level(layout)
        placed = {row["Name"]: (row, level.place(row, classes[kind])) for kind in KINDS for row in tables[f"{kind}s"]}
        level.remove_the_rest()
        for row, actor in placed.values():
            if isinstance(actor, generated("GarrisonEntity")):
                if not actor.load_row(json.dumps(row)):
                    unreal.log_warning(f"Garrison: {row['Name']} did not take its fields")
                actor.set_editor_property("links", {unreal.Name(key): placed[key][1] for key in row["Links"]})
            if isinstance(actor, generated("GarrisonPlacer")):
                actor.set_editor_property("enemy_class", enemies.get(row["Enemy"]))
    unreal.log(f"Garrison: placed {len(placed)} entities of {layout}")


if __name__ == "__main__":
    import_layout(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
