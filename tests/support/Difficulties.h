#pragma once

#include "core/layout/Layout.h"

namespace garrison::test {

/// A layout with three variants, for a floor.obj that reaches from (0, 0, 0) to (20, 0, 10).
inline constexpr const char* kDifficulties = R"({"format": "garrison-layout", "level": {"mesh": "floor.obj"},
    "settings": {"nav": {"two_sided": true}},
    "enemy_types": {"grunt": {"armor": 7}},
    "variants": {"easy": {},
                 "hard": {"entities": {"sentry": {"enemy": "knight"}, "bell": {"targets": ["sentry", "extra"]}},
                          "enemy_types": {"grunt": {"health": 200}}, "settings": {"nav": {"cell_size": 0.25}}}},
    "scenarios": {"both": {"variant": "hard", "frames": 20, "expect": [{"event": "spawned", "who": "extra"}]},
                  "any": {"frames": 20, "steps": [{"frame": 1, "do": "call", "who": "bell"}],
                          "expect": [{"event": "spawned", "who": "sentry"}]}},
    "entities": [{"kind": "player", "name": "hero", "position": [2, 0, 5]},
                 {"kind": "placer", "name": "sentry", "enemy": "grunt", "position": [12, 0, 5]},
                 {"kind": "placer", "name": "extra", "enemy": "grunt", "position": [15, 0, 5], "only_in": ["hard"]},
                 {"kind": "relay", "name": "bell", "targets": [{"to": "extra", "do": "enable"}, "extra"]}]})";

inline Entity& entityNamed(Layout& layout, std::string_view name)
{
    return const_cast<Entity&>(*layout.find(name));
}

} // namespace garrison::test
