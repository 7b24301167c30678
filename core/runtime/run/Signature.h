#pragma once

#include "core/ai/State.h"

namespace garrison {

/// A hash of each part of a layout and its level that decides how it plays. It is the same for a layout and for its
/// export, so a run can say whether it is played where it was made, and what has changed if not.
struct Signature {
    struct Part {
        std::string sort; ///< An entity's kind, or words such as "enemy type".
        std::string id; ///< Empty unless it is an entity.
        std::string name;
        std::uint32_t hash = 0;

        bool operator==(const Part&) const = default;
    };

    std::string release;
    std::string variant;
    std::vector<Part> parts;

    /// Of a layout's own world. It reads the whole level.
    static Signature of(const World& world);

    bool playsLike(const Signature& other) const { return release == other.release && parts == other.parts; }
};

/// What a game's saves must share with its level. Notes, `custom` data and the folder of the export are no part of it.
std::uint64_t saveFingerprintOf(const World& world);

/// Sums up what a designer could see of a state. Unlike its hash, this compares the runs of two layouts or releases.
class Likeness {
public:
    std::uint64_t of(const World& world, const State& state);
    /// From the `id` of an entity of the world last given, or 0 for none.
    std::uint64_t keyOf(EntityId entity) const { return entity == kNone ? 0 : m_keys[entity]; }

private:
    ById<EntityId, std::uint64_t> m_keys;
    std::uint64_t m_additionsStamp = 0;
};

/// The byte of a likeness that a run holds for each frame.
inline std::uint8_t glimpseOf(std::uint64_t likeness)
{
    return static_cast<std::uint8_t>(mixBits(likeness));
}

} // namespace garrison
