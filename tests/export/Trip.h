#pragma once

#include "core/export/pull/Pull.h"
#include "core/files/Files.h"
#include "core/layout/Variants.h"
#include "core/store/Store.h"
#include "tests/support/Scratch.h"

#include <nlohmann/json.hpp>

namespace garrison::test {

/// A layout that has been exported to "out", to be edited there and pulled back.
class Trip : public Scratch {
public:
    static Layout yard() { return loadLayout(GARRISON_SOURCE_DIR "/tests/export/programs/yard.json").value(); }

    explicit Trip(const char* target, Layout authored = yard(), const std::string& variant = {})
        : layout(std::move(authored))
        , request{exportFormatNamed(target), path("out"), path("yard.json")}
    {
        exportAgain(variant);
    }

    void exportAgain(const std::string& variant = {}) const
    {
        exportLayout(resolveVariant(layout, variant).value(), {request.format, request.folder, request.layoutPath})
            .value();
    }

    std::vector<std::string> unpulled() const { return unpulledFiles({request.format, request.folder}); }

    /// Replaces the first `from` that follows `after`.
    void retype(const std::string& file, std::string_view from, std::string_view to, std::string_view after = {}) const
    {
        std::string text = read("out/" + file);
        const std::size_t at = text.find(from, text.find(after));
        if (at == std::string::npos)
            qFatal("%s has no %s", file.c_str(), std::string(from).c_str());
        put("out/" + file, text.replace(at, from.size(), to));
    }

    template <typename Change>
    void editJson(const std::string& file, Change change) const
    {
        Json json = Json::parse(read("out/" + file));
        change(json);
        put("out/" + file, json.dump());
    }

    /// As the command does it.
    Result<Pull> pull()
    {
        Result<Pull> made = readBase(request.folder, *request.format).and_then([&](const ExportBase& base) {
            return pullEdits(layout, request, base);
        });
        if (made) {
            layout = made->layout;
            if (const Result<> written = writeBase(request.folder, *request.format, made->base); !written)
                return fail(written.error());
        }
        return made;
    }

    /// What a pull prints, a line each.
    std::string pulled()
    {
        const Result<Pull> made = pull();
        if (!made)
            return made.error().message;
        std::string text;
        for (const LayoutChange& change : made->changes)
            text += change.text() + '\n';
        for (const MergeConflict& conflict : made->conflicts)
            text += "conflict: " + conflict.text() + '\n';
        return text;
    }

    Entity& entity(std::string_view name) { return const_cast<Entity&>(*layout.find(name)); }

    Layout layout;
    PullRequest request;
};

} // namespace garrison::test

#define VERIFY_PULLS(trip, wanted) QCOMPARE(QString::fromStdString((trip).pulled()), QString(wanted))
