#pragma once

#include "core/layout/Entity.h"
#include "core/layout/Scenario.h"

#include <cstdint>
#include <glm/ext/vector_int3_sized.hpp>

namespace garrison {

/// A `pose` step as the core takes it: rounded, and small enough for a game to send a thousand in each frame.
struct Pose {
    static constexpr int kNoYaw = -1;
    static constexpr int kFullTurn = 3600;

    EntityId who;
    int after = 0; ///< How many of its frame's steps come before it.
    std::string_view name; ///< Stands for `who` if that is kNone.
    glm::i64vec3 millimetres{0}; ///< In world space.
    int yaw = kNoYaw; ///< Tenths of a degree, from 0 up to kFullTurn.
    int pitch = 0; ///< Tenths of a degree.

    /// The numbers must be within the limits of a step's.
    static Pose rounded(Position to, std::optional<double> yaw, double pitch)
    {
        const auto nearest = [](double value) { return static_cast<std::int64_t>(value + (value < 0 ? -0.5 : 0.5)); };
        return {.millimetres = {nearest(to.x * 1000), nearest(to.y * 1000), nearest(to.z * 1000)},
                .yaw = yaw ? static_cast<int>((nearest(*yaw * 10) % kFullTurn + kFullTurn) % kFullTurn) : kNoYaw,
                .pitch = static_cast<int>(nearest(pitch * 10))};
    }

    /// It keeps a view of the step's `who`.
    static Pose of(const Step& step)
    {
        Pose pose = rounded(step.to.value_or(Position(0)), step.yaw, step.pitch.value_or(0));
        pose.name = step.who;
        return pose;
    }

    Position position() const { return Position(millimetres) / 1000.0; }
    float yawInDegrees() const { return static_cast<float>(yaw) / 10; }
    float pitchInDegrees() const { return static_cast<float>(pitch) / 10; }

    /// The step that does the same.
    Step toStep(std::string_view whose) const
    {
        return {.kind = StepKind::Pose,
                .who = std::string(whose),
                .to = position(),
                .yaw = yaw == kNoYaw ? std::nullopt : std::optional(yaw / 10.0),
                .pitch = pitch == 0 ? std::nullopt : std::optional(pitch / 10.0)};
    }
};

/// All that comes into one frame.
struct Inputs {
    std::span<const Step> steps;
    std::span<const Pose> poses; ///< In order of `after`.

    /// Calls `visit` on each step and pose, in the order in which they were given.
    template <typename Visit>
    void forEach(Visit visit) const
    {
        auto pose = poses.begin();
        for (std::size_t i = 0; i <= steps.size(); ++i) {
            for (; pose != poses.end() && (static_cast<std::size_t>(pose->after) <= i || i == steps.size()); ++pose)
                visit(*pose);
            if (i < steps.size())
                visit(steps[i]);
        }
    }
};

} // namespace garrison
