#pragma once

#include "core/import/WorldLoader.h"
#include "core/layout/json/JsonText.h"
#include "core/replay/Timeline.h"
#include "core/store/Store.h"
#include "tests/support/BlockMesh.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

#include <nlohmann/json.hpp>

namespace garrison::test {

/// A floor 12 m wide (x from -6 to 6) and 80 m long (z from -40 to 40), with a "tower" 4 m high on its corner from
/// (2, 34) to (6, 40). In the JSON that these take, single quotes stand for double ones.
class Yard {
public:
    /// `entities` is the inside of a list. The enemy types are a "grunt" with the bare defaults, a "snail", a "bow"
    /// that shoots and a "sentry" with a narrow, short view.
    static std::shared_ptr<const World> world(const std::string& entities, const std::string& settings = {})
    {
        static Yard yard;
        const auto layout = decodeLayout(
            doubleQuoted("{'format': 'garrison-layout', 'level': {'mesh': 'yard.obj'}, 'enemy_types': {'grunt': {}, "
                         "'snail': {'speed': 0.01}, 'bow': {'missile_range': 20}, 'sentry': {'view_angle': 90, "
                         "'notice_range': 10}}, "
                         "'settings': {"
                         + settings + "}, 'entities': [" + entities + "]}"),
            yard.m_scratch.folder());
        const auto made = layout.and_then([](const Layout& read) { return yard.m_loader.world(read); });
        if (!made)
            qFatal("%s", made.error().message.c_str());
        return *made;
    }

    static Scenario scenario(const std::string& steps, const std::string& expect = {}, int frames = 2000)
    {
        const auto read = parseJson(doubleQuoted(fmt::format("{{'frames': {}, 'steps': [{}], 'expect': [{}]}}", frames,
                                                             steps, expect)))
                              .and_then(scenarioFromJson);
        if (!read)
            qFatal("%s", read.error().message.c_str());
        return *read;
    }

    static std::string hero(const std::string& position = "0, 0, 10")
    {
        return "{'kind': 'player', 'name': 'hero', 'health': 100000, 'position': [" + position + "]},";
    }

    /// A grunt that spawns when play begins, unless `fields` say otherwise.
    static std::string placer(const std::string& name, const std::string& position, const std::string& fields = {})
    {
        const auto unlessGiven = [&](const char* key, const char* value) {
            return fields.find(key) == std::string::npos ? fmt::format("{}: '{}',", key, value) : "";
        };
        return fmt::format("{{'kind': 'placer', 'name': '{}', 'position': [{}], {}{}{}}},", name, position,
                           unlessGiven("'enemy'", "grunt"), unlessGiven("'trigger'", "begin_play"), fields);
    }

private:
    Yard()
    {
        m_scratch.put("yard.obj",
                      "o floor\n" + blockObj({-6, -1, -40}, {6, 0, 40}) + "o tower\n"
                          + blockObj({2, 0, 34}, {6, 4, 40}));
    }

    static std::string doubleQuoted(std::string text)
    {
        std::ranges::replace(text, '\'', '"');
        return text;
    }

    Scratch m_scratch;
    WorldLoader m_loader;
};

} // namespace garrison::test
