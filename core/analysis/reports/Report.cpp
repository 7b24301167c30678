#include "core/analysis/reports/Inquiry.h"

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

Result<Report> runReport(const std::shared_ptr<const World>& world, ReportKind kind, const ReportOptions& options,
                         const Progress& progress)
{
    using Doors = Progression::Doors;
    progress.report("Following the wiring", 0);
    const auto progression = Progression::find(world, options.attackRange, Doors::ThatCanOpen, progress);
    if (!progression)
        return fail(progression.error());
    const auto sampled = infoOf(kind).coversSealedGround
        ? Progression::find(world, options.attackRange, Doors::All, progress)
        : progression;
    if (!sampled)
        return fail(sampled.error());

    progress.report("Sampling the ground", 0);
    StandIn standIn(world, sampled->state, sampled->player);
    Report report{kind, world, std::make_shared<WalkableGround>(standIn.nav(), sampled->reached, options.spacing)};
    Inquiry inquiry(report, options, *progression, progress);
    infoOf(kind).write(inquiry);
    progress.report("Done", 1);
    if (progress.isCancelled())
        return cancelled();
    return report;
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
    if (withSamples)
        json["samples"] = samplesToJson(report);
    return json;
}

} // namespace garrison
