#pragma once

#include "core/store/Store.h"
#include "tests/support/BlockMesh.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

#include <algorithm>

namespace garrison::test {

/// A "hero" and a "grunt" who see each other through a door of 1.1 m at (100, 0, 0), which cells of 0.2 m close.
class TwoRooms {
public:
    TwoRooms()
    {
        m_scratch.put("rooms.obj",
                      blockObj({90, -1, -10}, {110, 0, 10}) + blockObj({90, 0, -0.15}, {99.45, 3, 0.15})
                          + blockObj({100.55, 0, -0.15}, {110, 3, 0.15}));
    }

    /// It has no nav settings. In `entity`, single quotes stand for double ones.
    Layout layout(const std::string& entity = {}) const
    {
        std::string text =
            "{'format': 'garrison-layout', 'level': {'mesh': 'rooms.obj'}, 'enemy_types': {'grunt': {}},"
            "'entities': [{'kind': 'player', 'name': 'hero', 'position': [100, 0, 5]},"
            "{'kind': 'placer', 'name': 'grunt', 'enemy': 'grunt', 'trigger': 'begin_play', 'position': [100, 0, -5]}"
            + (entity.empty() ? "" : "," + entity) + "]}";
        std::ranges::replace(text, '\'', '"');
        return decodeLayout(text, m_scratch.folder()).value();
    }

private:
    Scratch m_scratch;
};

} // namespace garrison::test
