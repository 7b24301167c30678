"""A stand-in for the part of Unreal's Python module that the scripts use. It keeps a level and assets in memory."""
import contextlib
import copy
import itertools
import json
import struct
from collections import namedtuple

Name = str
Vector = namedtuple("Vector", "x y z")
Rotator = namedtuple("Rotator", "roll pitch yaw")
ActorDesc = namedtuple("ActorDesc", "guid label native_class")
guids = itertools.count(0xA0)
saved = []  # Under World Partition, the actors that are on disk, loaded or not.
level, assets, classes, warnings = [], {}, {}, []
log, log_warning = (lambda text: None), warnings.append


def as_saved(value, spell=str, key=""):
    """Through 32-bit floats, and with "None" for a name that is empty."""
    if isinstance(value, dict):
        return {spell(name): as_saved(item, spell, name) for name, item in value.items()}
    if isinstance(value, list):
        return [as_saved(item, spell) for item in value]
    if isinstance(value, float):
        return struct.unpack("f", struct.pack("f", value))[0]
    return "None" if value == "" and key in ("Route", "Volume", "With", "AbilitySet", "AiRules") else value


class Guid:
    def __init__(self):
        self.number = next(guids)

    def to_string(self):
        return f"{self.number:032X}"


class Object:
    @classmethod
    def static_class(cls):
        return cls

    static_struct = get_class = static_class

    def get_editor_property(self, name):
        return getattr(self, name)

    def set_editor_property(self, name, value):
        getattr(self, name)
        setattr(self, name, value)

    def modify(self):
        pass


class Actor(Object):
    tags, label, is_in_unloaded_data_layer = (), "", False
    scale = Vector(1, 1, 1)

    def __init__(self):
        self.actor_guid = Guid()

    def get_actor_label(self):
        return self.label

    def set_actor_label(self, label):
        self.label = label

    def set_folder_path(self, path):
        self.folder = path

    def set_actor_location_and_rotation(self, location, rotation, sweep, teleport):
        self.location, self.rotation = location, rotation

    def get_actor_location(self):
        return self.location

    def get_actor_rotation(self):
        return self.rotation._replace(yaw=(self.rotation.yaw + 180) % 360 - 180 + 1e-9)

    def get_actor_scale3d(self):
        return self.scale

    def set_actor_scale3d(self, scale):
        self.scale = scale


class GarrisonEntity(Actor):
    links = None

    def load_row(self, text):
        self.data = json.loads(text)
        return True

    def save_row(self):
        fields = {key: value for key, value in self.data.items() if key != "Name"}
        return json.dumps(as_saved(fields, lambda key: key[0].lower() + key[1:]))


class EditorActorSubsystem:
    destroy_actor = level.remove
    get_all_level_actors = level.copy

    def spawn_actor_from_class(self, actor_class, location, rotation):
        level.append(actor_class())
        return level[-1]


def duplicate(actor, label):
    """What Ctrl+D does."""
    level.insert(0, made := copy.copy(actor))
    made.actor_guid, made.label = Guid(), label
    return made


class MathLibrary:
    class_is_child_of = issubclass


class WorldPartitionBlueprintLibrary:
    @staticmethod
    def get_actor_descs():
        return [ActorDesc(a.actor_guid, a.label, getattr(a, "native_class", type(a))) for a in saved] or None

    @staticmethod
    def load_actors(wanted):
        loadable = [a for a in saved if a not in level and not a.is_in_unloaded_data_layer]
        level.extend(a for a in loadable if a.actor_guid in wanted)


class DataTable(Object):
    rows = {}


class DataTableFactory(Object):
    struct = None


class AssetToolsHelpers:
    @classmethod
    def get_asset_tools(cls):
        return cls()

    def create_asset(self, name, package, asset_class, factory):
        asset = assets[f"{package}/{name}"] = asset_class()
        asset.struct = factory.struct
        return asset


class EditorAssetLibrary:
    does_asset_exist = assets.__contains__
    load_asset = assets.get

    @staticmethod
    def set_metadata_tag(asset, tag, value):
        asset.metadata = {tag: value}

    @staticmethod
    def get_metadata_tag(asset, tag):
        return getattr(asset, "metadata", {}).get(tag, "")


class DataTableFunctionLibrary:
    @staticmethod
    def fill_data_table_from_json_string(table, text):
        table.rows = {row["Name"]: row for row in json.loads(text)}
        return bool(table.rows)

    @staticmethod
    def export_data_table_to_json_string(table):
        return json.dumps(as_saved(list(table.rows.values())))

    @staticmethod
    def get_data_table_row_names(table):
        return list(table.rows)

    @staticmethod
    def remove_data_table_row(table, name):
        del table.rows[name]


def get_editor_subsystem(subsystem):
    return subsystem()


def load_class(outer, path):
    return classes.get(path)


def ScopedEditorTransaction(description):
    return contextlib.nullcontext()
