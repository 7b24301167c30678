#pragma once

#include "core/ai/Simulation.h"

namespace garrison {

/// Runs a frame whose rays a game answers, and asks it for them in a few large batches.
///
/// Most rays depend on the answers to those before, so they cannot be gathered first. Instead the frame runs on
/// guesses, which are the triangles' answers, and the game is then asked for all its rays at once. If it disagrees with
/// any, the frame runs again with what is now known. The result is the same as if each ray had been asked in its turn.
class GameRays {
public:
    /// Gives false to abandon the frame.
    using Answer = std::function<bool(std::span<const Ray> rays, std::span<std::uint8_t> blocked)>;

    /// Gives nothing, and leaves the state as it was, if the frame is abandoned.
    std::optional<std::span<const Event>> step(Simulation& simulation, const Inputs& inputs, const Answer& answer);
    /// Calls `visit` with the `ray` steps that make a replay, which has only the triangles, run that frame alike.
    template <typename Visit>
    void forEachDifference(Visit visit) const
    {
        for (int ray = 0; ray < m_asked.count(); ++ray) {
            if (const int known = m_asked[ray]; m_blocked[known] != m_byTriangles[known])
                visit(Step{.kind = StepKind::Ray, .ray = ray, .blocked = m_blocked[known] != 0});
        }
    }

private:
    int& slotOf(const Ray& ray);
    int enter(const Ray& ray);
    /// Has the game answer the rays from `first` on. Gives whether all were guessed rightly.
    bool ask(int first);

    const RayTree* m_triangles = nullptr;
    const Answer* m_answer = nullptr;
    int m_round = 0;
    bool m_isAbandoned = false;
    State m_before;
    // For each different ray of the frame:
    Array<Ray> m_rays;
    Array<std::uint8_t> m_blocked;
    Array<std::uint8_t> m_byTriangles;
    Array<int> m_slots; ///< A hash table of those.
    Array<int> m_asked; ///< Those of the latest round, in order.
    Array<std::uint8_t> m_answers;
};

} // namespace garrison
