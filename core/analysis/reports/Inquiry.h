#pragma once

#include "core/analysis/reports/Report.h"
#include "core/analysis/reports/ground/Presence.h"
#include "core/analysis/reports/ground/Progression.h"

namespace garrison {

namespace heat {
inline constexpr Colour kCalm = Colour::rgb(0x2f6f8f);
inline constexpr Colour kMild = Colour::rgb(0x5fb89a);
inline constexpr Colour kWarm = Colour::rgb(0xf0d060);
inline constexpr Colour kHot = Colour::rgb(0xf0503c);
inline constexpr Colour kWorst = Colour::rgb(0xc0209a);
inline constexpr float kNoValue = std::numeric_limits<float>::quiet_NaN();
} // namespace heat

/// What the reports share: the level as far as it can be played, its ground in samples, and the report being written.
class Inquiry {
public:
    Inquiry(Report& written, const ReportOptions& chosen, const Progression& found, const Progress& progress);
    ~Inquiry();

    /// Calls `work(standIn, i)` for each i below `count`, on all cores, or stops early if the report is cancelled.
    /// Each thread has its own stand-in, so `work` must leave the enemies as it found them.
    void inParallel(std::string_view stage, int count, const std::function<void(StandIn&, int)>& work) const;
    /// The calling thread's.
    StandIn& standIn() const;
    bool isCancelled() const { return m_progress.isCancelled(); }

    /// The placers whose enemies can appear, in layout order.
    Array<EntityId> spawningPlacers() const;
    /// In rising order: the samples within a walk of where the player stands to kill any of these.
    Array<int> groundOfFights(std::span<const EntityId> targets, float metres) const;
    bool isAccepted(EntityId entity) const;

    Step playerStep(int frame, StepKind kind, Vec3 to, std::optional<Vec3> lookingAt = {}) const;
    /// Opens the level as the report took it to be, and puts the player on a spot.
    Scenario scenarioAt(Vec3 spot, std::optional<Vec3> lookingAt = {}) const;
    Finding findingAt(Vec3 place, std::string code, EntityId entity, std::string message) const;
    void add(Finding finding);
    /// "a", "a and b", or "a, b, c and 4 more".
    std::string namesOf(std::span<const EntityId> entities) const;

    Report& report;
    const World& world;
    const WalkableGround& ground;
    const ReportOptions& options;
    const Progression& progression;
    Array<int> startSamples;

private:
    struct StandIns;

    const Progress& m_progress;
    std::unique_ptr<StandIns> m_standIns;
};

/// A heat map, as yet without values, of a number of enemies.
HeatMap headCountMap(std::string name, std::string title);

} // namespace garrison
