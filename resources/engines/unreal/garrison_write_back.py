"""Writes what was changed in the open level of Unreal Engine 5 into a Garrison export, for `garrison pull`.
Each export replaces this file.

Run it with Tools > Execute Python Script, or as `py garrison_write_back.py FOLDER` for an export in another folder.
It writes only what differs from the last import or write-back, so tables that were exported since then lose nothing.
"""
import importlib
import json
import math
import re
import sys
import uuid
from pathlib import Path
from typing import Any

import unreal

# The editor keeps a module for as long as it runs, and an export may have replaced this one.
sys.path.insert(0, str(Path(__file__).parent))
importer: Any = importlib.reload(importlib.import_module("garrison_import"))
del sys.path[0]

Row = dict[str, Any]
Tables = dict[str, list[Row]]


def like(was: Any, now: Any) -> Any:
    """`now` in the export's spelling, and `was` itself wherever Unreal has only rounded or respelt it."""
    if isinstance(now, dict):
        old = was if isinstance(was, dict) else {}
        named = {key[:1].upper() + key[1:]: value for key, value in now.items()}
        return {**old, **{key: like(old.get(key), value) for key, value in named.items()}}
    if isinstance(now, list):
        items = was if isinstance(was, list) else []
        return [like(items[i] if i < len(items) else None, item) for i, item in enumerate(now)]
    if isinstance(now, float) and isinstance(was, (int, float)):
        return was if math.isclose(was, now, rel_tol=2e-7, abs_tol=1e-9) else now
    return was if was == "" and now == "None" else now


def row_of(actor: Any, was: Row) -> Row:
    """The actor's fields, which a class that is not Garrison's lacks, under its transform and label."""
    fields = json.loads(actor.save_row() or "{}") if isinstance(actor, importer.generated("GarrisonEntity")) else {}
    row: Row = like(was, fields)
    row.update({key: was[key] for key in ("Name", "Id", "Links", "Location", "Rotation")})
    at, yaw, scale = actor.get_actor_location(), actor.get_actor_rotation().yaw, actor.get_actor_scale3d()
    row["Location"] = like(was["Location"], {"X": at.x, "Y": at.y, "Z": at.z})
    if abs(math.remainder(yaw - was["Rotation"]["Yaw"], 360)) > 1e-4:
        row["Rotation"] = {**was["Rotation"], "Yaw": yaw}
    if importer.marks_for(actor)[1] not in importer.tags_of(actor):
        row["Label"] = str(actor.get_actor_label())
    if fields and row.get("Shape") == "Sphere":
        row["Radius"] *= min(abs(scale.x), abs(scale.y), abs(scale.z))
    elif fields and "Size" in row:
        row["Size"] = {axis: row["Size"][axis] * abs(by) for axis, by in zip("XYZ", (scale.x, scale.y, scale.z))}
    return row


def free_key(label: str, taken: set[str]) -> str:
    key = stem = re.sub(r"[\"', \x00-\x1f]", "_", label)
    number = 1
    while key.lower() in taken:
        number += 1
        key = f"{stem}_{number}"
    taken.add(key.lower())
    return key


def read_actors(level: Any, imported: Tables, exported: Tables) -> list[tuple[str, Row, Any]]:
    """The table, row and actor of each entity in the level. A duplicate is a new entity."""
    taken = {"none", *(row["Name"].lower() for tables in (imported, exported) for name in importer.ENTITY_TABLES
                       for row in tables.get(name, []))}
    found = []
    for name in importer.ENTITY_TABLES:
        for was in imported.get(name, []):
            for actor in level.tagged.get(level.tag(was["Id"]), []):
                row = row_of(actor, was)
                if actor != level.unclaimed.get(level.tag(was["Id"])):
                    label = str(actor.get_actor_label())
                    row.update(Name=free_key(label, taken), Label=label, Id=uuid.uuid4().hex[:16])
                found.append((name, row, actor))
    return found


def read_data_table(layout: str, name: str, imported: list[Row]) -> list[Row]:
    path = f"{importer.package_of(layout)}/{name}"
    if not unreal.EditorAssetLibrary.does_asset_exist(path):
        return imported
    text = unreal.DataTableFunctionLibrary.export_data_table_to_json_string(unreal.EditorAssetLibrary.load_asset(path))
    if text is None:
        raise RuntimeError(f"{path} could not be read")
    by_name = {row["Name"].lower(): row for row in imported}
    rows: list[Row] = [like(by_name.get(row["Name"].lower()), row) for row in json.loads(text)]
    return [{**row, "Name": by_name.get(row["Name"].lower(), row)["Name"]} for row in rows]


def with_edits(exported: list[Row], imported: list[Row], present: list[Row], key: str) -> list[Row]:
    """The exported rows, with what differs between the imported and the present ones."""
    was, now, rows = ({row[key]: row for row in each} for each in (imported, present, exported))
    for identity, row in now.items():
        edits = {field: value for field, value in row.items() if value != was.get(identity, {}).get(field)}
        if identity not in was:
            rows.setdefault(identity, row)
        elif identity in rows:
            for field in (f for f in edits if rows[identity].get(f) not in (was[identity].get(f), edits[f])):
                unreal.log_warning(f"Garrison: {field} of {row['Label']} was also changed in Garrison, and is replaced")
            rows[identity] = {**rows[identity], **edits}
        elif edits:
            unreal.log_warning(f"Garrison: {row['Label']} is no longer in the export, so its edits are left out")
    return [row for identity, row in rows.items() if identity in now or identity not in was]


def open_level(folder: Path, layout: str) -> tuple[Any, Tables]:
    """With the rows that its actors came from. It makes sure that a missing actor means a deleted one."""
    path = f"{importer.package_of(layout)}/Settings"
    assets = unreal.EditorAssetLibrary
    snapshot = assets.get_metadata_tag(assets.load_asset(path), importer.SNAPSHOT) \
        if assets.does_asset_exist(path) else ""
    imported: Tables = json.loads(snapshot or "{}")
    entities = [row for name in importer.ENTITY_TABLES for row in imported.get(name, [])]
    saved_labels = importer.load_unloaded_actors(importer.classes_for_kinds(folder), {row["Name"] for row in entities})
    level = importer.Level(layout, entities)
    stamp = importer.stamp_of(snapshot)
    if not level.unclaimed or any(stamp not in importer.tags_of(actor) for actor in level.unclaimed.values()):
        raise RuntimeError(f"This level does not hold the last import of {layout}, so its edits cannot be told. Open "
                           "the level that does, or import into this one first.")
    level.check_none_is_hidden(entities, saved_labels, "taken for deleted")
    return level, imported


def adopt(level: Any, actor: Any, row: Row, stamp: str) -> None:
    """Makes the actor what an import of its row would, so that the next one finds a duplicate placed already."""
    importer.remove_tags(actor, level.tag(""))
    actor.set_editor_property("tags", [*actor.tags, unreal.Name(level.tag(row["Id"]))])
    importer.mark(actor, stamp)
    if isinstance(actor, importer.generated("GarrisonEntity")):
        actor.load_row(json.dumps(row))
        if "Size" in row:
            actor.set_actor_scale3d(unreal.Vector(1, 1, 1))


def write_back(folder: Path) -> None:
    exported: Tables = {name: importer.read(folder / f"{name}.json") for name in importer.TABLES}
    layout = exported["Settings"][0]["Name"]
    level, imported = open_level(folder, layout)
    actors = read_actors(level, imported, exported)
    present = {name: [row for table, row, _ in actors if table == name] if name in importer.ENTITY_TABLES
               else read_data_table(layout, name, imported.get(name, [])) for name in importer.TABLES}

    written = []
    for name, rows in exported.items():
        edited = with_edits(rows, imported.get(name, []), present[name],
                            "Id" if name in importer.ENTITY_TABLES else "Name")
        if edited != rows:
            staged = folder / f".{name}.json.new"
            staged.write_text(json.dumps(edited, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
            staged.replace(folder / f"{name}.json")
            written.append(name)
    if present != imported:
        stamp = importer.keep_snapshot(layout, present)
        for _, row, actor in actors:
            adopt(level, actor, row, stamp)
    unreal.log(f"Garrison: wrote back {', '.join(written) or 'nothing'}. Now pull it in Garrison.")


if __name__ == "__main__":
    write_back(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
