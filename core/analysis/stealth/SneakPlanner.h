#pragma once

#include "core/analysis/reports/ground/WalkableGround.h"
#include "core/analysis/stealth/Lookouts.h"

#include <unordered_map>

namespace garrison {

struct SneakPath {
    /// One straight walk.
    struct Stride {
        Vec3 to{0};
        int leavesAt = 0; ///< frames
        int arrivesAt = 0;
        bool waitsCrouched = false;
        bool isCrouched = false;
        EntityId watcher; ///< Whom a wait or a crouch is for, if that is known.
    };

    Array<Stride> strides;
    bool isPart = false; ///< The goal is too far for one forecast, so it ends on the way, out of sight.
    float exposure = 0; ///< In units of what it takes to be noticed. 0 if it is never in view.
};

/// Finds ways through space and time: the one that is least in view, and of those the quickest.
class SneakPlanner {
public:
    /// `open` is the player's navmesh with no obstacle standing.
    SneakPlanner(const std::shared_ptr<const World>& world, const WalkableGround& ground, const NavView& open,
                 const State& now, EntityId player, Lookouts lookouts);

    const Lookouts& lookouts() const { return m_lookouts; }
    /// Takes the ground round a place to be in view between those frames.
    void blot(Vec3 place, int from, int until);
    /// Nothing if there is no way there at all.
    std::optional<SneakPath> find(Vec3 goal);

private:
    class Search;

    const Lookouts::Exposure& exposureOf(int sample);
    bool isOpen(int from, int to);
    Array<float> distancesTo(int goal);

    const WalkableGround& m_ground;
    const NavView& m_open;
    StandIn m_standIn;
    NavPoint m_start;
    Lookouts m_lookouts;
    std::unordered_map<int, Lookouts::Exposure> m_exposures;
    Array<int> m_tripwires; ///< By sample: how many armed trigger actors it lies in.
};

/// Follows a path, a frame at a time.
class Stalk {
public:
    enum class Going { On, Arrived, Astray };

    explicit Stalk(SneakPath path)
        : m_path(std::move(path))
    {
    }

    /// Adds the steps for the next frame, with neither `frame` nor `who`.
    Going advance(const Frame& frame, const Body& player, std::vector<Step>& steps);
    /// The stride that it is on or waits for, or null.
    const SneakPath::Stride* stride() const
    {
        return m_next < m_path.strides.count() ? &m_path.strides[m_next] : nullptr;
    }
    bool isWaiting() const { return !m_isWalking; }

private:
    SneakPath m_path;
    int m_next = 0;
    bool m_isWalking = false;
};

} // namespace garrison
