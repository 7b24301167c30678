#include "core/analysis/reports/Inquiry.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace garrison {

std::span<const ReportInfo> allReports()
{
    static const Array<ReportInfo> reports = [] {
#define GARRISON_DESCRIBE_REPORT(Name) describe##Name##Report(),
        Array<ReportInfo> all{GARRISON_REPORTS(GARRISON_DESCRIBE_REPORT)};
        for (int i = 0; i < all.count(); ++i)
            all[i].kind = static_cast<ReportKind>(i);
        return all;
    }();
    return reports;
}

const ReportInfo& infoOf(ReportKind kind)
{
    return allReports()[static_cast<std::size_t>(kind)];
}

Array<ReportKind> usualReportsFor(const World& world)
{
    bool isTagged = false;
    for (const EntityId entity : world.entities.ids())
        isTagged = isTagged || hasTag(world, entity, kRequiredTag) || hasTag(world, entity, kSneakTag);
    Array<ReportKind> kinds;
    for (const ReportInfo& info : allReports()) {
        if (isTagged || !info.waitsForTags)
            kinds.push_back(info.kind);
    }
    return kinds;
}

Scenario Report::scenarioOf(const Finding& finding) const
{
    Scenario scenario = finding.scenario;
    if (!finding.proof)
        scenario.steps.insert(scenario.steps.begin(), setUp.begin(), setUp.end());
    scenario.variant = world->layout.variant;
    scenario.note = finding.sentence();
    return scenario;
}

std::string listInWords(std::span<const std::string> items)
{
    constexpr std::size_t kMostNamed = 4;
    const auto first =
        items.first(items.size() > kMostNamed ? kMostNamed - 1 : std::max<std::size_t>(items.size(), 1) - 1);
    const std::string last = items.size() > kMostNamed ? fmt::format("{} more", items.size() - first.size())
        : items.empty()                                ? ""
                                                       : items.back();
    return first.empty() ? last : fmt::format("{} and {}", fmt::join(first, ", "), last);
}

std::string acceptTagOf(ReportKind kind)
{
    return fmt::format("accept:{}", infoOf(kind).name);
}

std::string placeInWords(Position position)
{
    // Adding 0 turns -0 into 0.
    const Position rounded = glm::round(position * 10.0) / 10.0 + 0.0;
    return fmt::format("({:.1f}, {:.1f}, {:.1f})", rounded.x, rounded.y, rounded.z);
}

Colour HeatMap::colourOf(int sample) const
{
    const float value = values[sample];
    if (std::isnan(value))
        return {0, 0, 0, 0};
    const auto above = std::ranges::upper_bound(stops, value, {}, &Stop::value);
    if (above == stops.begin() || above == stops.end())
        return (above == stops.begin() ? stops.front() : stops.back()).colour;
    const Stop& below = *(above - 1);
    if (isBanded)
        return below.colour;
    const auto blend = [&](std::uint8_t Colour::*channel) {
        const float fraction = (value - below.value) / (above->value - below.value);
        return static_cast<std::uint8_t>(glm::mix<float>(below.colour.*channel, above->colour.*channel, fraction));
    };
    return {blend(&Colour::red), blend(&Colour::green), blend(&Colour::blue)};
}

Result<> inquire(const std::shared_ptr<const World>& world, Report& report, const ReportOptions& options,
                 const Progress& progress, const std::function<void(Inquiry&)>& work)
{
    using Doors = Progression::Doors;
    progress.report("Following the wiring", 0);
    const auto progression = Progression::find(world, options.attackRange, Doors::ThatCanOpen, progress);
    if (!progression)
        return fail(progression.error());
    const auto sampled = infoOf(report.kind).coversSealedGround
        ? Progression::find(world, options.attackRange, Doors::All, progress)
        : progression;
    if (!sampled)
        return fail(sampled.error());

    progress.report("Sampling the ground", 0);
    StandIn standIn(world, sampled->state, sampled->player);
    report.world = world;
    report.ground = std::make_shared<WalkableGround>(standIn.nav(), sampled->reached, options.spacing);
    report.setUp = progression->setUp;
    for (const EntityId other : world->players) {
        if (other != progression->player && world->authored(other).enabled)
            report.setUp.push_back({.kind = StepKind::Call, .who = world->nameOf(other), .verb = Verb::Disable});
    }
    Inquiry inquiry(report, options, *progression, progress);
    work(inquiry);
    progress.report("Done", 1);
    return progress.isCancelled() ? cancelled() : Result<>();
}

Result<Report> runReport(const std::shared_ptr<const World>& world, ReportKind kind, const ReportOptions& options,
                         const Progress& progress)
{
    Report report{kind};
    return inquire(world, report, options, progress, infoOf(kind).write).map([&] { return std::move(report); });
}

static Json findingsToJson(const Array<Finding>& findings)
{
    Json list = Json::array();
    for (const Finding& finding : findings) {
        list.push_back({{"code", finding.code},
                        {"entity", finding.entity.empty() ? Json() : Json(finding.entity)},
                        {"position", {finding.position.x, finding.position.y, finding.position.z}},
                        {"message", finding.message},
                        {"area", finding.area}});
        for (const Proof::Line& line : finding.proof ? std::span(finding.proof->lines) : std::span<const Proof::Line>())
            list.back()["steps"].push_back({{"frame", line.frame}, {"text", line.words()}});
    }
    return list;
}

static Json samplesToJson(const Report& report)
{
    Json list = Json::array();
    for (int sample = 0; sample < report.ground->count(); ++sample) {
        const Position position = report.world->level->toWorld(report.ground->positionOf(sample));
        Json entry{{"position", {position.x, position.y, position.z}}};
        for (const HeatMap& map : report.maps)
            entry[map.name] = std::isnan(map.values[sample]) ? Json() : Json(map.values[sample]);
        list.push_back(std::move(entry));
    }
    return list;
}

Json reportToJson(const Report& report, bool withSamples)
{
    Json summary{{"samples", report.ground->count()}, {"spacing", report.ground->spacing()}};
    for (const Figure& figure : report.figures) {
        const bool isWhole = figure.value == std::floor(figure.value);
        summary[figure.name] = isWhole ? Json(static_cast<std::int64_t>(figure.value)) : Json(figure.value);
    }
    Json json{{"report", infoOf(report.kind).name},
              {"findings", findingsToJson(report.findings)},
              {"suggestions", findingsToJson(report.suggestions)},
              {"accepted", findingsToJson(report.accepted)},
              {"summary", std::move(summary)}};
    if (!report.coverage.empty())
        json["coverage"] = report.coverage;
    if (withSamples)
        json["samples"] = samplesToJson(report);
    return json;
}

} // namespace garrison
