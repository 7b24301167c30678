#pragma once

#include "core/layout/json/LayoutJson.h"
#include "core/runtime/file/RuntimeFile.h"
#include "tests/stage/Stage.h"

#include <garrison/garrison.h>
#include <nlohmann/json.hpp>

#include <stdexcept>

namespace garrison::test {

inline std::string runtimeFileOf(const World& world)
{
    Layout layout = world.layout;
    layout.level.mesh = "level.obj";
    return encodeRuntimeFile(layoutToJson(layout).dump(), world);
}

/// A world, loaded through the C library.
class CGame {
public:
    explicit CGame(const World& world)
        : CGame(runtimeFileOf(world))
    {
    }
    explicit CGame(const std::string& bytes)
    {
        std::array<char, 256> error{};
        m_game.reset(garrison_load(bytes.data(), bytes.size(), error.data(), error.size()));
        if (!m_game)
            throw std::runtime_error(error.data());
    }

    operator garrison_game*() const { return m_game.get(); }
    garrison_id operator[](const char* name) const { return garrison_find(*this, name); }
    std::string error() const { return garrison_error(*this); }

    CGame& run(int frames = 1)
    {
        for (int i = 0; i < frames; ++i) {
            if (!garrison_step(*this))
                throw std::runtime_error(error());
        }
        return *this;
    }

    /// `read` is a function such as garrison_events.
    template <typename Item>
    std::vector<Item> all(size_t (*read)(const garrison_game*, Item*, size_t, size_t)) const
    {
        std::vector<Item> items(read(*this, nullptr, 0, sizeof(Item)));
        read(*this, items.data(), items.size(), sizeof(Item));
        return items;
    }

    /// Poses each enemy that the game moves where the core wants it.
    void followIntents()
    {
        const size_t count = garrison_intents(*this, m_intents.data(), m_intents.size(), sizeof(garrison_intent));
        if (count > m_intents.size())
            m_intents = all(garrison_intents);
        m_poses.clear();
        for (const garrison_intent& intent : std::span(m_intents).first(count)) {
            const auto [x, y, z] = intent.position;
            const garrison_vec3& wanted = intent.wanted_velocity;
            constexpr double kSeconds = 1.0 / GARRISON_STEPS_PER_SECOND;
            m_poses.push_back({{x + wanted.x * kSeconds, y + wanted.y * kSeconds, z + wanted.z * kSeconds},
                               intent.id,
                               intent.wanted_yaw});
        }
        garrison_set_poses(*this, m_poses.data(), m_poses.size(), sizeof(garrison_pose));
    }

private:
    std::unique_ptr<garrison_game, decltype(&garrison_free)> m_game{nullptr, garrison_free};
    std::vector<garrison_intent> m_intents;
    std::vector<garrison_pose> m_poses;
};

} // namespace garrison::test
