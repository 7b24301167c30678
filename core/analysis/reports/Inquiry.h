#pragma once

#include "core/analysis/proofs/Performance.h"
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
    Inquiry(Report& written, const ReportOptions& chosen, const Progression& found, const Progress& told);
    ~Inquiry();

    /// Calls `work(standIn, i)` for each i below `count`, on all cores, or stops early if the report is cancelled.
    /// Each thread has its own stand-in, so `work` must leave the enemies as it found them.
    void inParallel(std::string_view stage, int count, const std::function<void(StandIn&, int)>& work) const;
    /// The same, with stand-ins in another state of the world.
    void inParallel(std::string_view stage, const State& state, int count,
                    const std::function<void(StandIn&, int)>& work) const;
    /// The calling thread's.
    StandIn& standIn() const;
    bool isCancelled() const { return progress.isCancelled(); }

    /// In rising order: the samples within a walk of where the player stands to kill any of these.
    Array<int> groundOfFights(std::span<const EntityId> targets, float metres) const;
    bool isAccepted(EntityId entity) const;

    Step playerStep(int frame, StepKind kind, Vec3 to, std::optional<Vec3> lookingAt = {}) const;
    /// Puts the player on a spot.
    Scenario scenarioAt(Vec3 spot, std::optional<Vec3> lookingAt = {}) const;
    Finding findingAt(Vec3 place, std::string code, EntityId entity, std::string message) const;
    /// With that run as its scenario and proof, and where it ends as its place.
    Finding findingOf(Performance::Replay replay, std::string code, EntityId entity, std::string message) const;
    void add(Finding finding);
    /// A note that something was not settled.
    void leaveUnproved(EntityId entity, Vec3 place, std::string message);
    std::string namesOf(std::span<const EntityId> entities) const;

    Report& report;
    const World& world;
    const WalkableGround& ground;
    const ReportOptions& options;
    const Progression& progression;
    const Progress& progress;
    Array<int> startSamples;
    Array<EntityId> spawningPlacers; ///< Those whose enemies can appear, in layout order.

private:
    class StandIns;

    void inParallel(std::string_view stage, StandIns& standIns, int count,
                    const std::function<void(StandIn&, int)>& work) const;

    std::unique_ptr<StandIns> m_standIns;
};

/// Fills in what a report of its kind begins with, and does the work. Fails as runReport() does.
Result<> inquire(const std::shared_ptr<const World>& world, Report& report, const ReportOptions& options,
                 const Progress& progress, const std::function<void(Inquiry&)>& work);

/// A heat map, as yet without values, of a number of enemies.
HeatMap headCountMap(std::string name, std::string title);

} // namespace garrison
