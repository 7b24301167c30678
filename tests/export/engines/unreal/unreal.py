"""A stand-in for the part of Unreal's Python module that the importer uses. It keeps a level and assets in memory."""
import contextlib
import json
from collections import namedtuple

Name = str
Vector = namedtuple("Vector", "x y z")
Rotator = namedtuple("Rotator", "roll pitch yaw")
level, assets, classes, warnings = [], {}, {}, []
log, log_warning = (lambda text: None), warnings.append


class Object:
    @classmethod
    def static_class(cls):
        return cls

    static_struct = get_class = static_class

    def set_editor_property(self, name, value):
        getattr(self, name)
        setattr(self, name, value)

    def modify(self):
        pass


class Actor(Object):
    tags, label = (), ""

    def get_actor_label(self):
        return self.label

    def set_actor_label(self, label):
        self.label = label

    def set_folder_path(self, path):
        self.folder = path

    def set_actor_location_and_rotation(self, location, rotation, sweep, teleport):
        self.location, self.rotation = location, rotation


class GarrisonEntity(Actor):
    links = None

    def load_row(self, text):
        self.data = json.loads(text)
        return True


class EditorActorSubsystem:
    destroy_actor = level.remove
    get_all_level_actors = level.copy

    def spawn_actor_from_class(self, actor_class, location, rotation):
        level.append(actor_class())
        return level[-1]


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


class DataTableFunctionLibrary:
    @staticmethod
    def fill_data_table_from_json_string(table, text):
        table.rows = {row["Name"]: row for row in json.loads(text)}
        return bool(table.rows)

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
