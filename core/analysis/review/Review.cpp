#include "core/analysis/review/Review.h"

#include "core/ai/World.h"
#include "core/analysis/playtest/Comparison.h"
#include "core/analysis/review/PlanSvg.h"

namespace garrison {

namespace {

constexpr std::string_view kStyleSheet = R"(
body{margin:0 auto;max-width:1100px;padding:24px;background:#17191e;color:#d9dde5;font:15px/1.45 system-ui,sans-serif;overflow-wrap:anywhere}
h1{margin:0}h2{margin:36px 0 4px;padding-top:16px;border-top:1px solid #343945}a{color:inherit}p{margin:4px 0 12px}
.dim,th,summary{color:#8d95a5;font-weight:400}.bad{color:#f0806c}.good{color:#6fd0a0}
nav{display:flex;flex-wrap:wrap;gap:8px;margin-top:16px}nav a{padding:6px 12px;border-radius:6px;background:#23262e;text-decoration:none}
.row{display:flex;flex-wrap:wrap;gap:24px;align-items:start}.words{flex:1;min-width:300px}figure{margin:0;max-width:512px}
.plan{max-width:100%;background:#0f1114;border-radius:6px}.plan text{font:700 11px sans-serif;text-anchor:middle}
figcaption{font-size:13px;width:min-content;min-width:100%}figcaption span{white-space:nowrap;margin-right:10px}
i{display:inline-block;width:10px;height:10px;margin-right:4px}ol,ul{margin:0 0 12px;padding-left:24px}li{margin-bottom:6px}
details li{margin:0}summary{cursor:pointer}code{font-size:12px;color:#8d95a5}
table{border-collapse:collapse;margin:0 0 16px}td,th{padding:4px 16px 4px 0;text-align:right;white-space:nowrap}
tr>:first-child,.verdict{text-align:left;white-space:normal}tbody tr{border-top:1px solid #2a2e38})";

constexpr Colour kPin = Colour::rgb(0xffffff);
constexpr Colour kRoute = Colour::rgb(0x8fd8ff);
constexpr Colour kDeath = Colour::rgb(0xf0625a);

std::string plural(int count, std::string_view noun)
{
    return fmt::format("{} {}{}", count == 0 ? "no" : std::to_string(count), noun, count == 1 ? "" : "s");
}

std::string findingsHtml(const Array<Finding>& findings, std::string_view list, std::string_view prefix)
{
    std::string html;
    for (const Finding& finding : findings) {
        html += fmt::format("<li>{}{} <code>{} {}</code>", prefix, escapedHtml(finding.sentence()), finding.code,
                            placeInWords(finding.position));
        if (finding.proof) {
            html += "<details><summary>How it is played</summary><ol>";
            for (const Proof::Line& line : finding.proof->lines)
                html += fmt::format("<li>{} <code>{}</code></li>", escapedHtml(line.words()), clockOf(line.frame));
            html += "</ol></details>";
        }
        html += "</li>";
    }
    return html.empty() ? html : fmt::format("<{0}>{1}</{0}>", list, html);
}

void drawRoute(PlanSvg& plan, const Proof& proof)
{
    Array<Position> points;
    for (const Proof::Footstep& step : proof.route) {
        if (step.isAfterGap)
            plan.drawLine(std::exchange(points, {}), kPin);
        points.push_back(step.position);
    }
    plan.drawLine(points, kPin);
}

std::string reportHtml(const Report& report)
{
    const ReportInfo& info = infoOf(report.kind);
    const HeatMap& map = report.maps.front();
    PlanSvg plan(report);
    plan.drawGround(&map);
    for (const Kind kind : {Kind::Door, info.subject, Kind::Player})
        plan.drawEntities(kind);
    for (const Array<Finding>* list : {&report.findings, &report.suggestions}) {
        for (const Finding& finding : *list) {
            if (finding.proof)
                drawRoute(plan, *finding.proof);
        }
    }
    for (int i = report.findings.count() - 1; i >= 0; --i)
        plan.drawPin(report.findings[i].position, std::to_string(i + 1), report.findings[i].sentence(), kPin);

    std::string legend;
    for (const HeatMap::Stop& stop : map.stops)
        legend += fmt::format(R"(<span><i style="background:{}"></i>{}</span> )", cssOf(stop.colour),
                              escapedHtml(stop.label));
    std::string figures;
    for (const Figure& figure : report.figures)
        figures += fmt::format("{}: {:.0f}<br>", figure.title, figure.value);
    return fmt::format(
        R"(<h2 id="{}">{}</h2><p class="dim">{}</p><div class="row"><figure>{}<figcaption>{}<br>{}</figcaption>)"
        R"(</figure><div class="words">{}{}{}<p class="dim">{}{}</p></div></div>)",
        info.name, info.title, escapedHtml(info.help), plan.finish(), escapedHtml(map.title), legend,
        report.findings.empty() ? R"(<p class="good">No findings.</p>)" : findingsHtml(report.findings, "ol", ""),
        findingsHtml(report.suggestions, "ul", R"(<span class="dim">Note:</span> )"),
        findingsHtml(report.accepted, "ul", R"(<span class="dim">Accepted:</span> )"), figures,
        escapedHtml(report.coverage));
}

std::string summaryHtml(std::span<const BotRun> runs)
{
    std::string html =
        "<table><thead><tr><th>encounter<th>damage<th>deaths<th>kills<th>seconds<th>alerted</thead><tbody>";
    for (const EncounterSummary& row : summarise(runs))
        html += fmt::format("<tr><td>{}<td>{}<td>{}<td>{}<td>{}<td>{}", escapedHtml(row.name), row.damage.words(0),
                            row.deaths.words(1), row.kills.words(1), row.seconds.words(0), row.alerted.words(1));
    return html + "</tbody></table>";
}

std::string comparisonHtml(std::string_view baseline, std::span<const BotRun> before, std::span<const BotRun> after)
{
    using enum EncounterChange::Verdict;
    std::string html =
        fmt::format("<h3>Against {}</h3><table><thead><tr><th>encounter<th>damage there<th>here<th>deaths there"
                    R"(<th>here<th class="verdict">here it is</thead><tbody>)",
                    escapedHtml(baseline));
    for (const EncounterChange& row : comparePlaytests(before, after))
        html += fmt::format(R"(<tr><td>{}<td>{}<td>{}<td>{}<td>{}<td class="verdict {}">{})",
                            escapedHtml(row.after.name), row.before.damage.words(0), row.after.damage.words(0),
                            row.before.deaths.words(1), row.after.deaths.words(1),
                            row.verdict == Harder       ? "bad"
                                : row.verdict == Easier ? "good"
                                                        : "dim",
                            escapedHtml(row.words()));
    return html + "</tbody></table>";
}

std::string playtestHtml(const Report& anyReport, const ReviewRequest& request, std::span<const BotRun> runs)
{
    constexpr double kLongestStride = 20; // Metres. A longer one is a respawn.
    constexpr std::size_t kMostListed = 20;
    PlanSvg plan(anyReport);
    plan.drawGround(nullptr);
    plan.drawEntities(Kind::Door);
    Array<Position> points;
    for (const Pace& pace : runs.front().pacing) {
        if (!points.empty() && glm::distance(points.back(), pace.position) > kLongestStride)
            plan.drawLine(std::exchange(points, {}), kRoute);
        points.push_back(pace.position);
    }
    plan.drawLine(points, kRoute);
    std::string list;
    std::size_t listed = 0;
    for (const BotRun& run : runs) {
        for (const Incident& death : run.deaths)
            plan.drawPin(death.position, "×", fmt::format("Seed {}: died to {}", run.seed, death.entity), kDeath);
        if ((!run.foundSomething() && runs.size() > kMostListed) || ++listed > kMostListed)
            continue;
        list += fmt::format(R"(<li class="{}">Seed {} {})", run.foundSomething() ? "bad" : "", run.seed,
                            escapedHtml(endingInWords(run)));
        for (const Incident& stuck : run.stuck)
            list += fmt::format("; {} was stuck at {}", escapedHtml(stuck.entity), placeInWords(stuck.position));
    }
    return fmt::format(
        R"(<h2 id="playtest">Playtest</h2><p class="dim">{} of a bot of {} skill that {}s, with {}. )"
        R"(Each figure is a mean and a standard deviation.</p><div class="row"><figure>{}<figcaption>)"
        R"(The route of seed {}, and every run's deaths</figcaption></figure><div class="words">{}<ul>{}</ul></div></div>)",
        plural(static_cast<int>(runs.size()), "run"), nameOf(request.bot.skill), nameOf(request.bot.style),
        plural(runs.front().players, "player"), plan.finish(), runs.front().seed, summaryHtml(runs), list);
}

} // namespace

std::string titleWithVariant(const std::string& name, const std::string& variant)
{
    return variant.empty() ? name : fmt::format("{} ({})", name, variant);
}

Result<ReviewPage> writeReview(const ReviewRequest& request, const Progress& progress)
{
    ReviewPage page;
    std::string contents;
    std::string body;
    const auto list = [&](std::string_view id, std::string_view title, int count, std::string_view noun) {
        contents += fmt::format(R"(<a href="#{}">{}: <span class="{}">{}</span></a>)", id, title,
                                count > 0 ? "bad" : "good", plural(count, noun));
    };
    Result<Report> report;
    for (const ReportKind kind : usualReportsFor(*request.world)) {
        if (report = runReport(request.world, kind, request.reports, progress); !report)
            return fail(report.error());
        page.findings += report->findings.count();
        list(infoOf(kind).name, infoOf(kind).title, report->findings.count(), "finding");
        body += reportHtml(*report);
    }
    if (request.lastSeed >= request.firstSeed) {
        const auto play = [&](const std::shared_ptr<const World>& world) {
            return playtest(world, request.firstSeed, request.lastSeed, request.bot, progress);
        };
        const Result<Array<BotRun>> runs = play(request.world);
        const Result<Array<BotRun>> before = request.baseline && runs ? play(request.baseline) : Array<BotRun>();
        if (!runs || !before)
            return runs ? failIn(request.baselineTitle, before.error()) : fail(runs.error());
        page.troubledRuns = static_cast<int>(std::ranges::count_if(*runs, &BotRun::foundSomething));
        list("playtest", "Playtest", page.troubledRuns, "troubled run");
        body += playtestHtml(*report, request, *runs);
        body += request.baseline ? comparisonHtml(request.baselineTitle, *before, *runs) : "";
    }
    page.html = fmt::format(
        R"(<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">)"
        R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">)"
        R"(<title>{0}</title><style>{1}</style><h1>{0}</h1><p class="dim">A Garrison review. )"
        "The maps look down, with +X to the right and +Z towards the foot.</p><nav>{2}</nav>{3}</html>\n",
        escapedHtml(request.title), kStyleSheet, contents, body);
    return page;
}

} // namespace garrison
