#pragma once

#include "core/export/Export.h"

namespace garrison {

struct SheetRow {
    std::string name;
    const Record* record;
};

/// All the records of one sort: the placers, say, or the enemy types.
struct Sheet {
    std::string singular;
    std::string plural;
    const PropertyTable* table;
    std::optional<Kind> kind;
    std::vector<SheetRow> rows;
};

/// One for each kind, and then the enemy types, ability sets, AI rules and settings, with no rows.
std::span<const Sheet> blankSheets();
/// The sort of reference that names one of its rows.
Names namedBy(const Sheet& sheet);

/// What every format is made from.
struct ExportSource {
    ExportSource(const Layout& authored, std::string layoutName, std::string exportFolder, const World* baked);

    std::string name;
    std::string folder;
    const World* world;
    /// Runs as the authored layout does, but needs no included or built-in definitions: it has those in use as its own.
    /// Placers' overrides hold the values in effect. Models' paths are from `folder`.
    Layout layout;
    /// Those of its definitions that its entities use. The others are there for a game to add or order.
    Definitions placed;

    /// As blankSheets(), filled. The definitions that are placed come first.
    std::vector<Sheet> sheets() const;
    /// The settings and the three sorts of definition, keyed as in a layout file, with every field written out.
    Json sharedFields() const;
};

/// Gives a placer's unset overrides the values in effect.
void writeOutOverrides(Placer& placer, const Definitions& all);
/// The entities that this one refers to, each once.
std::vector<std::string> linksOf(const Entity& entity);

/// What `layout.json` and the runtime file hold: the layout with every field written out.
Json exportedDocument(const ExportSource& source);

std::vector<ExportFile> exportCsv(const ExportSource& source);
std::vector<ExportFile> exportGltf(const ExportSource& source);
std::vector<ExportFile> exportGodot3(const ExportSource& source);
std::vector<ExportFile> exportGodot4(const ExportSource& source);
std::vector<ExportFile> exportJson(const ExportSource& source);
std::vector<ExportFile> exportRuntime(const ExportSource& source);
std::vector<ExportFile> exportUnity(const ExportSource& source);
std::vector<ExportFile> exportUnreal(const ExportSource& source);

extern const ExportReader kCsvReader;
extern const ExportReader kGltfReader;
extern const ExportReader kGodotReader;
extern const ExportReader kUnityReader;
extern const ExportReader kUnrealReader;

} // namespace garrison
