#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "app/cli/ReportPicture.h"
#include "core/analysis/playtest/Playtest.h"
#include "core/analysis/reports/Report.h"
#include "core/files/Files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace garrison {

class AnalyzeCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        std::vector<std::string> names;
        for (const ReportInfo& info : allReports())
            names.emplace_back(info.name);
        arguments.layout(m_path);
        arguments.variant(m_variant);
        arguments.add("--report", m_report, "The report to run; without it, all that apply").oneOf(names);
        arguments.add("--png", m_picture, "Draw the heat map from above, with the findings numbered").shownAs("OUT");
        arguments.add("--map", m_map, "Which of the report's heat maps to draw (its first)").shownAs("NAME");
        arguments.add("--below", m_below, "Draw only the storeys below this height").shownAs("Y");
        arguments.add("--save", m_folder, "Write a scenario that shows each finding and each proof, REPORT-N.json")
            .shownAs("DIR");
        arguments.add("--spacing", m_spacing, "Metres between samples (1, or more on very large levels)");
        arguments.add("--facings", m_options.facings, "Facings at each sample, for markup (8)").between(8, 72);
        arguments.add("--attack-range", m_attackRange, "How far the player's attacks reach, for the searches (2.5 m)");
        arguments.add("--sight-range", m_sightRange, "How far off the player can pick at an enemy, for cheese (100 m)");
        arguments.add("--samples", m_withSamples, "With --json, add every sample's position and values");
        arguments.json(m_isJson);
        arguments.example("Example: garrison analyze castle.json --report cheese --png cheese.png");
    }

    Result<Outcome> run() override
    {
        const auto world = checkOptions().and_then([&] { return openWorld(m_path, m_variant); });
        if (!world)
            return fail(world.error());
        std::size_t findings = 0;
        for (const ReportKind kind : m_report.empty()
                 ? usualReportsFor(**world)
                 : Array<ReportKind>{std::ranges::find(allReports(), m_report, &ReportInfo::name)->kind}) {
            const auto report = runReport(*world, kind, m_options, ConsoleProgress());
            if (!report)
                return failIn(m_path, report.error());
            if (const Result<> written = writeFiles(*report); !written)
                return fail(written.error());
            if (m_isJson)
                printJson(reportToJson(*report, m_withSamples));
            else
                printForPeople(*report);
            findings += report->findings.size();
        }
        return findings > 0 ? Outcome::FoundSomething : Outcome::Fine;
    }

private:
    Result<> checkOptions()
    {
        if (m_spacing != 0 && !(m_spacing >= 0.1 && m_spacing <= 100))
            return fail("--spacing must be from 0.1 to 100 metres");
        if (!(m_attackRange > 0 && m_attackRange <= 1000) || !(m_sightRange > 0 && m_sightRange <= 10'000))
            return fail("--attack-range must be above 0 and at most 1000 metres, and --sight-range at most 10000");
        if (!m_picture.empty() && m_report.empty())
            return fail("--png draws one report: choose it with --report");
        if (m_picture.empty() && (!m_map.empty() || m_below != HUGE_VAL))
            return fail("--map and --below are for a picture: add --png OUT");
        m_options.spacing = static_cast<float>(m_spacing);
        m_options.attackRange = static_cast<float>(m_attackRange);
        m_options.sightRange = static_cast<float>(m_sightRange);
        return m_picture.empty() ? Result<>() : checkReplaceable(m_picture);
    }

    Result<> writeFiles(const Report& report) const
    {
        const std::string_view name = infoOf(report.kind).name;
        int number = 0;
        for (const Array<Finding>* list : {&report.findings, &report.suggestions}) {
            for (const Finding& finding : *list) {
                if (m_folder.empty() || (list != &report.findings && !finding.proof))
                    continue;
                const std::string path = fmt::format("{}/{}-{}.json", m_folder, name, ++number);
                if (Result<> written = writeScenarioFile(path, report.scenarioOf(finding)); !written)
                    return written;
            }
        }
        if (m_picture.empty())
            return {};
        const auto map = m_map.empty() ? report.maps.begin() : std::ranges::find(report.maps, m_map, &HeatMap::name);
        if (map != report.maps.end())
            return writeFile(m_picture, drawReportPng(report, *map, m_below));
        std::string names;
        for (const HeatMap& each : report.maps)
            names += (names.empty() ? "" : ", ") + each.name;
        return fail("the {} report has no map \"{}\", only {}", name, m_map, names);
    }

    static void printForPeople(const Report& report)
    {
        fmt::print("{}: {}\n", infoOf(report.kind).title, counted(report.findings.size(), "finding"));
        const auto print = [](const std::string& label, const Finding& finding) {
            fmt::print("  {} {}, at {} [{}]\n", label, finding.sentence(), placeInWords(finding.position),
                       finding.code);
            for (const Proof::Line& line :
                 finding.proof ? std::span(finding.proof->lines) : std::span<const Proof::Line>())
                fmt::print("     {:>6}  {}\n", clockOf(line.frame), line.words());
        };
        for (int i = 0; i < report.findings.count(); ++i)
            print(fmt::format("{}.", i + 1), report.findings[i]);
        for (const Finding& finding : report.accepted)
            print("accepted:", finding);
        for (const Finding& finding : report.suggestions)
            print("note:", finding);
        for (const Figure& figure : report.figures)
            fmt::print("  {}: {:.0f}\n", figure.title, figure.value);
        if (!report.coverage.empty())
            fmt::print("  {}\n", report.coverage);
    }

    std::string m_path;
    std::string m_variant;
    std::string m_report;
    std::string m_picture;
    std::string m_map;
    double m_below = HUGE_VAL;
    std::string m_folder;
    ReportOptions m_options;
    double m_spacing = m_options.spacing;
    double m_attackRange = m_options.attackRange;
    double m_sightRange = m_options.sightRange;
    bool m_withSamples = false;
    bool m_isJson = false;
};

GARRISON_COMMAND(AnalyzeCommand, "analyze", "Find a level's flaws, from every spot that a player can get to");

} // namespace garrison
