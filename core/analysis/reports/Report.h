#pragma once

#include "core/analysis/proofs/Proof.h"
#include "core/analysis/reports/ReportList.h"
#include "core/base/Array.h"
#include "core/base/DrawList.h"
#include "core/base/Progress.h"
#include "core/layout/Kind.h"
#include "core/layout/Scenario.h"

#include <memory>

namespace garrison {

class Inquiry;
class WalkableGround;
struct World;

#define GARRISON_REPORT_KIND(Name) Name,
enum class ReportKind { GARRISON_REPORTS(GARRISON_REPORT_KIND) };

/// All that the commands and the window know of a report.
struct ReportInfo {
    std::string_view name; ///< On the command line.
    std::string_view title;
    std::string_view help;
    void (*write)(Inquiry&) = nullptr;
    Kind subject = Kind::Placer; ///< The entities that its picture shows, beside players and doors.
    bool coversSealedGround = false; ///< Its maps also show what lies behind doors that never open.
    bool waitsForTags = false; ///< It is among "all reports" only where something is tagged `required` or `sneak`.
    ReportKind kind{}; ///< allReports() fills it in.
};

#define GARRISON_DECLARE_REPORT(Name) ReportInfo describe##Name##Report();
GARRISON_REPORTS(GARRISON_DECLARE_REPORT)

std::span<const ReportInfo> allReports();
const ReportInfo& infoOf(ReportKind kind);
/// Those that run when none is chosen.
Array<ReportKind> usualReportsFor(const World& world);

struct ReportOptions {
    float spacing = 0; ///< Metres between samples. 0 is a metre, or more on very large levels.
    int facings = 8;
    float attackRange = 2.5f; ///< How far the player's attacks reach.
    float sightRange = 100; ///< How far off an enemy can be picked at.
};

struct Finding {
    std::string code;
    std::string entity; ///< Its name, or empty if the finding is about a place.
    std::string message; ///< Does not repeat the entity's name.
    Position position{0};
    float area = 0; ///< Square metres of ground that it stands for.
    Scenario scenario; ///< Its own part of Report::scenarioOf().
    std::optional<Proof> proof; ///< Set if the scenario plays it out with nothing but what a player can do.

    /// The message, after the entity's name if there is one.
    std::string sentence() const { return entity.empty() ? message : entity + ": " + message; }
};

/// As in "(1.0, 0.0, -2.5)".
std::string placeInWords(Position position);
/// "a", "a and b", or "a, b, c and 4 more".
std::string listInWords(std::span<const std::string> items);

/// The code of a suggestion whose `entity` is a markup set and whose `position` is where to add to it.
inline constexpr std::string_view kAddMarkupCode = "add-markup";

/// A value for each sample of the ground.
struct HeatMap {
    /// One entry of the legend. Values between two get a colour between theirs.
    struct Stop {
        float value;
        Colour colour;
        std::string label;
    };

    std::string name;
    std::string title;
    Array<Stop> stops; ///< Lowest first.
    bool lowIsWorse = false;
    bool isBanded = false; ///< Each stop's colour holds up to the next, with no blending.
    Array<float> values; ///< NaN where the report has nothing to say.

    Colour colourOf(int sample) const;
};

/// A number that sums up a report.
struct Figure {
    std::string name;
    std::string title;
    double value = 0;
};

struct Report {
    ReportKind kind{};
    std::shared_ptr<const World> world;
    std::shared_ptr<const WalkableGround> ground;
    Array<Finding> findings;
    Array<Finding> suggestions; ///< What would help, where nothing need be wrong.
    Array<Finding> accepted; ///< Findings on entities that are tagged acceptTagOf(kind).
    Array<Figure> figures;
    Array<HeatMap> maps; ///< At least one.
    std::string coverage; ///< How far a report that proves has searched, in a sentence.
    std::vector<Step> setUp; ///< Opens the level as the report took it to be.

    /// One that shows it happen.
    Scenario scenarioOf(const Finding& finding) const;
};

/// Uses all cores, and gives the same answer on any number of them. Fails if no player starts on the navmesh.
Result<Report> runReport(const std::shared_ptr<const World>& world, ReportKind kind, const ReportOptions& options = {},
                         const Progress& progress = {});

/// The tag that marks an entity's findings in one report as meant, as in "accept:cheese".
std::string acceptTagOf(ReportKind kind);

/// With `withSamples`, it also has every sample's position and its value in each map.
Json reportToJson(const Report& report, bool withSamples);

} // namespace garrison
