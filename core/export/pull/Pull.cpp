#include "core/export/pull/Pull.h"

#include "core/export/pull/BaseLayout.h"
#include "core/files/Files.h"
#include "core/files/LayoutPaths.h"
#include "core/layout/EntityReferences.h"
#include "core/layout/References.h"
#include "core/layout/VariantEdits.h"

#include <algorithm>
#include <unordered_set>

namespace garrison {

namespace {

Result<Reading> readAll(const ExportReader& reader, const BaseLayout& kept, const ExportBase& files)
{
    Reading all;
    for (const std::string& name : kept.files) {
        Result<Reading> one = reader.read(name, files.at(name));
        if (!one)
            return failIn(name, one.error());
        std::ranges::move(one->rows, std::back_inserter(all.rows));
        std::ranges::move(one->notes, std::back_inserter(all.notes));
        all.definitionSheets.merge(one->definitionSheets);
    }
    return all;
}

/// A program's Save often writes its own format beside the file, and leaves that as it was.
void noteSavedAsOther(const std::string& path, std::vector<std::string>& notes)
{
    for (const char* extension : {".glb", ".blend", ".scn", ".ods", ".xlsx"}) {
        const std::filesystem::path other = toPath(path).replace_extension(extension);
        std::error_code absentOther;
        std::error_code absentOwn;
        if (last_write_time(other, absentOther) > last_write_time(toPath(path), absentOwn) && !absentOther) {
            notes.push_back(fmt::format("{} is newer than {}, which is the one that is read. Save the edits as that.",
                                        fromPath(other.filename()), fileNameOf(path)));
        }
    }
}

/// The base's files as they now are in the folder.
Result<ExportBase> presentFiles(const std::string& folder, const BaseLayout& kept, ExportBase files,
                                std::vector<std::string>& notes)
{
    for (const std::string& name : kept.files) {
        const std::string path = absolutePath(name, folder);
        if (!fileExists(path) && kept.files.size() > 1) {
            notes.push_back(name + " is missing, and is taken as unchanged");
            continue;
        }
        Result<std::string> bytes = readFile(path);
        if (!bytes)
            return fail(bytes.error());
        if (*bytes == files[name])
            noteSavedAsOther(path, notes);
        files[name] = std::move(*bytes);
    }
    return files;
}

Result<> checkSameLayout(const Layout& layout, const PullRequest& request, const BaseLayout& kept,
                         std::vector<std::string>& notes)
{
    if (kept.name == exportNameOf(request.layoutPath))
        return {};
    std::unordered_set<std::string_view> ids;
    for (const Entity& entity : layout.entities)
        ids.insert(entity.id);
    const std::vector<Entity>& exported = kept.exported.layout.entities;
    if (2 * std::ranges::count_if(exported, [&](const Entity& e) { return ids.contains(e.id); }) < std::ssize(exported))
        return fail("{}: was exported from another layout, \"{}\"", request.folder, kept.name);
    notes.push_back(fmt::format("this was exported from a layout named \"{}\"", kept.name));
    return {};
}

/// As a version to merge: its paths absolute, and what was deleted out of every reference, as in the editor.
Layout versionOf(const ExportedLayout& exported, const std::string& folder)
{
    Layout layout = exported.layout;
    forEachRecord(layout, [&](const PropertyTable& table, Record& record) { resolvePaths(table, record, folder); });
    for (Entity& entity : layout.entities) {
        if (!exported.deleted.empty())
            dropReferences(entity, [&](const std::string& name) { return exported.deleted.contains(name); });
    }
    return layout;
}

template <typename Visit>
void forEachExportedSection(Visit visit)
{
    visit(Names::EnemyType, "enemy_types", &Definitions::enemyTypes);
    visit(Names::AbilitySet, "ability_sets", &Definitions::abilitySets);
    visit(Names::AiRules, "ai_rules", &Definitions::aiRules);
}

/// Gives the layout its own copy of each included or built-in definition that was exported, so that an edit to one is
/// merged by field. Returns the copies.
Definitions borrowDefinitions(Layout& layout, const Definitions& exported)
{
    const Definitions all = layout.allDefinitions();
    Definitions borrowed;
    forEachExportedSection([&](Names, const char*, auto section) {
        for (const auto& [name, definition] : all.*section) {
            if ((exported.*section).contains(name) && (layout.definitions.*section).emplace(name, definition).second)
                (borrowed.*section)[name] = definition;
        }
    });
    return borrowed;
}

/// Puts back a deleted definition that is still in use, or that is not the layout's to delete.
void keepNeededDefinitions(MergeResult& merged, const Layout& ours, const Definitions& borrowed, Layout whole)
{
    forEachExportedSection([&](Names sort, const char* key, auto section) {
        std::set<std::string> named;
        const auto gather = [&](const PropertyTable& table, const Record& record) {
            forEachValue(table, record, [&](const Property& property, const Json& value) {
                if (property.names == sort)
                    named.insert(value.get<std::string>());
            });
        };
        forEachRecord(merged.layout, gather);
        rewriteOverrides(whole, gather);
        for (const auto& [name, definition] : ours.definitions.*section) {
            const bool isInUse = named.contains(name);
            if ((isInUse || (borrowed.*section).contains(name))
                && (merged.layout.definitions.*section).emplace(name, definition).second && isInUse)
                merged.conflicts.push_back({fmt::format("{} \"{}\"", key, name), "", "deleted but still in use; kept"});
        }
    });
}

/// Leaves the layout only the copies that were edited.
void returnDefinitions(Layout& layout, const Definitions& borrowed, Pull& pull)
{
    forEachExportedSection([&](Names sort, const char*, auto section) {
        for (const auto& [name, definition] : borrowed.*section) {
            if ((layout.definitions.*section).at(name) == definition)
                (layout.definitions.*section).erase(name);
            else if (pull.variant.empty())
                pull.notes.push_back(fmt::format(
                    "the {} \"{}\" is included or built in, so the layout gets its own copy", nounFor(sort), name));
        }
    });
}

Result<> mergeInto(Pull& pull, const Layout& base, const Layout& theirs)
{
    Result<Layout> ours = resolveVariant(pull.layout, pull.variant);
    if (!ours)
        return fail("the variant \"{}\" was exported, and the layout no longer has it", pull.variant);
    const Definitions borrowed = borrowDefinitions(*ours, base.definitions);
    Result<MergeResult> merged = mergeLayouts(base, *ours, theirs, {"Garrison", "the export"});
    if (!merged)
        return fail(merged.error());
    merged->layout.includes = ours->includes;
    merged->layout.variant = ours->variant;
    keepNeededDefinitions(*merged, *ours, borrowed, pull.layout);

    pull.changes = diffLayouts(*ours, merged->layout);
    pull.conflicts = std::move(merged->conflicts);
    for (const auto& [wanted, given] : merged->renamed)
        pull.notes.push_back(fmt::format(R"(both sides used the name "{}", so the pulled one is "{}")", wanted, given));
    returnDefinitions(merged->layout, borrowed, pull);
    if (pull.changes.empty())
        return {};
    if (usesVariants(pull.layout))
        keepVariantEdits(pull.layout, pull.variant, merged->layout);
    else
        pull.layout = std::move(merged->layout);
    return {};
}

} // namespace

Result<Pull> pullEdits(const Layout& layout, const PullRequest& request, const ExportBase& base)
{
    const ExportReader& reader = *request.format->reader;
    const std::string folder = exportFolderOf(request.folder);
    Result<BaseLayout> kept = BaseLayout::parse(base.at(kBaseLayoutFile));
    if (!kept)
        return fail(kept.error());
    Pull pull{layout};
    if (kept->exported.layout.variantName() != kDefaultVariant)
        pull.variant = kept->exported.layout.variant;
    Result<ExportBase> files = checkSameLayout(layout, request, *kept, pull.notes).and_then([&] {
        return presentFiles(folder, *kept, base, pull.notes);
    });
    if (!files)
        return fail(files.error());
    pull.base = std::move(*files);
    if (pull.base == base)
        return pull;

    const Result<Reading> was = readAll(reader, *kept, base);
    if (!was)
        return failIn(absolutePath(baseFolderOf(*request.format), folder), was.error());
    const Result<Reading> now = readAll(reader, *kept, pull.base);
    Result<ExportedLayout> edited =
        now ? applyEdits(kept->exported, *was, *now, reader.habits, pull.notes) : fail(now.error());
    if (!edited)
        return failIn(request.folder, edited.error());
    pull.notes.insert(pull.notes.end(), now->notes.begin(), now->notes.end());

    return mergeInto(pull, versionOf(kept->exported, folder), versionOf(*edited, folder)).map([&] {
        kept->exported = std::move(*edited);
        pull.base[kBaseLayoutFile] = kept->bytes();
        return std::move(pull);
    });
}

} // namespace garrison
