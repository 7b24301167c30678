"""Brings a Garrison export into the open level of Unreal Engine 5. Each export replaces this file.

Run it with Tools > Execute Python Script, or as `py garrison_import.py FOLDER` for an export in another folder.
To place a kind as your own class, put garrison_classes.json beside the export's tables:

    {"Placer": "/Game/AI/BP_Placer.BP_Placer_C"}
"""
import hashlib
import json
import re
import sys
from pathlib import Path
from typing import Any

import unreal

KINDS = ("Player", "Placer", "Volume", "TriggerActor", "DeathActor", "Relay", "WaveSpawner", "Door", "Destructible",
         "Route", "MarkupSet", "Markup", "NavLink", "Checkpoint", "Marker", "Switch")
ENTITY_TABLES = {kind + ("es" if kind.endswith("ch") else "s"): kind for kind in KINDS}
TABLES = {**ENTITY_TABLES,
          "EnemyTypes": "EnemyType", "AbilitySets": "AbilitySet", "AiRules": "AiRules", "Settings": "Settings"}
MARK = "garrison-placed/"
STAMP = f"{MARK}rows/"
SNAPSHOT = "GarrisonRows"

Row = dict[str, Any]


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8-sig"))


def generated(name: str) -> Any:
    if not hasattr(unreal, name):
        raise RuntimeError(f"{name} is missing. Add GarrisonRows.h and GarrisonActors.h to a C++ module and build it.")
    return getattr(unreal, name)


def warn_of_stale_headers(folder: Path) -> None:
    """Unreal passes over a field that a struct lacks, so headers from another release would lose data in silence."""
    wanted = folder / "garrison_headers.txt"
    if not wanted.exists():
        return
    for header in ("GarrisonRows", "GarrisonActors"):
        stamp = getattr(unreal, f"{header}Stamp", None)
        if stamp is None or stamp().get_editor_property("value") != wanted.read_text(encoding="utf-8").strip():
            unreal.log_warning(f"Garrison: the project was built with a {header}.h that does not fit these tables, so "
                               "fields may be lost. Export with the code, copy both headers, build, and import again.")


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


def package_of(layout: str) -> str:
    return "/Game/Garrison/" + re.sub(r"\W", "_", layout)


def stamp_of(snapshot: str) -> str:
    return STAMP + hashlib.sha1(snapshot.encode()).hexdigest()


def keep_snapshot(layout: str, tables: dict[str, list[Row]]) -> str:
    """Notes the rows as the level now has them, for a write-back to tell edits by. Gives the tag that ties an actor to
    that note, since the level and the asset are saved, and undone, apart."""
    snapshot = json.dumps(tables)
    settings = unreal.EditorAssetLibrary.load_asset(f"{package_of(layout)}/Settings")
    settings.modify()
    unreal.EditorAssetLibrary.set_metadata_tag(settings, SNAPSHOT, snapshot)
    return stamp_of(snapshot)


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
        unreal.log_warning(f"Garrison: {path} did not take its rows")


def load_unloaded_actors(classes: dict[str, Any], names: set[str]) -> dict[str, str]:
    """Under World Partition, an actor in an unloaded cell is not listed, and would be placed a second time.

    Its tags cannot be read until it is loaded, so this loads all that might be ours. It gives their labels, by GUID.
    """
    derives = unreal.MathLibrary.class_is_child_of
    entity = generated("GarrisonEntity").static_class()
    foreign = [chosen for chosen in classes.values() if not derives(chosen, entity)]

    def may_be_ours(native: Any) -> bool:
        return derives(native, entity) or any(derives(chosen, native) for chosen in foreign)

    # A level without World Partition has no descriptors.
    descriptors = unreal.WorldPartitionBlueprintLibrary.get_actor_descs() or []
    wanted = [each for each in descriptors if str(each.label) in names or may_be_ours(each.native_class)]
    if wanted:
        unreal.WorldPartitionBlueprintLibrary.load_actors([each.guid for each in wanted])
    return {each.guid.to_string(): str(each.label) for each in wanted if may_be_ours(each.native_class)}


def guid_of(actor: Any) -> str:
    return str(actor.get_editor_property("actor_guid").to_string())


def tags_of(actor: Any) -> list[str]:
    """In lower case, because a tag may come back in any."""
    return [str(tag).lower() for tag in actor.tags]


def marks_for(actor: Any) -> list[str]:
    """Tags that are true of this actor. A duplicate gets the tags too, but has another GUID and another label."""
    return [f"{MARK}guid/{guid_of(actor)}".lower(), f"{MARK}label/{actor.get_actor_label()}".lower()]


def remove_tags(actor: Any, *prefixes: str) -> None:
    actor.modify()
    actor.set_editor_property("tags", [tag for tag in actor.tags if not str(tag).lower().startswith(prefixes)])


def mark(actor: Any, stamp: str) -> None:
    remove_tags(actor, MARK)
    actor.set_editor_property("tags", [*actor.tags, *map(unreal.Name, [*marks_for(actor), stamp])])


def original_among(actors: list[Any], name: str) -> Any:
    """Of the actors with one entity's id, the one that an import placed. None if only duplicates are left."""
    # A duplicate of the whole level, or a cut and paste, changes the GUID and keeps the label.
    for which in range(2):
        for actor in actors:
            if marks_for(actor)[which] in tags_of(actor):
                return actor
    # Garrison 0.1 left no marks. Unreal labels a duplicate with a higher number.
    unmarked = {str(actor.get_actor_label()): actor for actor in reversed(actors)
                if not any(tag.startswith(MARK) for tag in tags_of(actor))}
    return unmarked[min(unmarked, key=lambda label: (label != name, len(label), label))] if unmarked else None


class Level:
    """The actors that earlier imports of one layout made. A tag on each holds its entity's id."""

    def __init__(self, layout: str, rows: list[Row]) -> None:
        self.editor: Any = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
        self.layout = layout
        self.actors: list[Any] = list(self.editor.get_all_level_actors())
        self.tagged: dict[str, list[Any]] = {}
        for actor in self.actors:
            for tag in (tag for tag in tags_of(actor) if tag.startswith(self.tag(""))):
                self.tagged.setdefault(tag, []).append(actor)
        names = {self.tag(row["Id"]): row["Name"] for row in rows}
        originals = {tag: original_among(actors, names.get(tag, "")) for tag, actors in self.tagged.items()}
        self.unclaimed = {tag: actor for tag, actor in originals.items() if actor is not None}

    def tag(self, entity_id: str) -> str:
        return f"garrison/{self.layout}/{entity_id}".lower()

    def check_none_is_hidden(self, rows: list[Row], saved_labels: dict[str, str], fate: str) -> None:
        listed = {guid_of(actor) for actor in self.actors}
        hidden = {label for guid, label in saved_labels.items() if guid not in listed}
        names = [row["Name"] for row in rows if row["Name"] in hidden and self.tag(row["Id"]) not in self.unclaimed]
        if names:
            raise RuntimeError(f"These actors could not be loaded, and would be {fate}: {', '.join(names)}. "
                               "Load their data layers or, if you have deleted them, save the level.")

    def disown_duplicates(self) -> None:
        """They are their maker's own, and no later import will touch them."""
        for tag, actors in self.tagged.items():
            for actor in actors:
                if actor != self.unclaimed.get(tag):
                    remove_tags(actor, self.tag(""), MARK)

    def place(self, row: Row, actor_class: Any, stamp: str) -> Any:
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
        mark(actor, stamp)
        return actor

    def remove_the_rest(self) -> None:
        for actor in self.unclaimed.values():
            self.editor.destroy_actor(actor)


def import_layout(folder: Path) -> None:
    """Reads and checks everything before it changes the level. The actors are one undo step."""
    tables: dict[str, list[Row]] = {name: read(folder / f"{name}.json") for name in TABLES}
    classes, enemies = classes_for_kinds(folder), enemy_classes(tables["EnemyTypes"])
    warn_of_stale_headers(folder)
    layout = tables["Settings"][0]["Name"]
    entities = [row for name in ENTITY_TABLES for row in tables[name]]
    saved_labels = load_unloaded_actors(classes, {row["Name"] for row in entities})
    level = Level(layout, entities)
    level.check_none_is_hidden(entities, saved_labels, "placed twice")
    for name, rows in tables.items():
        fill_data_table(package_of(layout), name, rows)
    stamp = keep_snapshot(layout, tables)

    with unreal.ScopedEditorTransaction("Import Garrison layout"):
        level.disown_duplicates()
        placed = {row["Name"]: (row, level.place(row, classes[kind], stamp))
                  for name, kind in ENTITY_TABLES.items() for row in tables[name]}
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
