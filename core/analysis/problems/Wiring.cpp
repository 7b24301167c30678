#include "core/analysis/problems/Survey.h"
#include "core/analysis/reports/ground/Progression.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_set>

namespace garrison {

namespace {

/// The names that something calls or relies on. A scenario's call stands for one that the game makes.
struct NamesInUse {
    explicit NamesInUse(const Survey& survey)
    {
        for (const Edge& edge : survey.wiring.edges()) {
            if (edge.starts())
                called.insert(survey.entity(edge.to).name);
            if (edge.effect == Effect::Go)
                watched.insert(edge.with);
        }
        for (const auto& entry : survey.definitions.scenarios) {
            for (const Step& step : entry.second.steps) {
                if (step.kind == StepKind::Call)
                    called.insert(step.who);
            }
        }
        survey.forEach<Placer>([&](const Entity&, const Placer& placer) {
            watched.insert({placer.volume, placer.reference});
        });
        survey.forEach<TriggerActor>([&](const Entity&, const TriggerActor& actor) { watched.insert(actor.volume); });
        for (const Entity& entity : survey.layout.entities) {
            if (const std::vector<std::string>* needs = needsOf(entity))
                needed.insert(needs->begin(), needs->end());
        }
        survey.forEach<Markup>([&](const Entity&, const Markup& markup) { filled.insert(markup.set); });
    }

    std::unordered_set<std::string_view> called;
    std::unordered_set<std::string_view> watched;
    std::unordered_set<std::string_view> filled;
    std::unordered_set<std::string_view> needed;
};

void reportCycle(Survey& survey, std::span<const int> members)
{
    constexpr std::size_t kMostNamed = 6;
    const auto entityAt = [&](int index) { return &survey.layout.entities[static_cast<std::size_t>(index)]; };
    std::vector<std::string_view> names;
    for (const int member : members.first(std::min(members.size(), kMostNamed)))
        names.push_back(entityAt(member)->name);
    names.push_back(members.size() > kMostNamed ? "…" : names.front());
    survey.report(Severity::Warning, "call-cycle", entityAt(members.front()),
                  fmt::format("its calls come back to it: {}", fmt::join(names, " → ")));
}

} // namespace

void checkUnusedEntities(Survey& survey)
{
    const NamesInUse names(survey);
    for (const Entity& entity : survey.layout.entities) {
        const auto* placer = entity.as<Placer>();
        const auto* volume = entity.as<Volume>();
        const bool isCalled =
            names.called.contains(entity.name) || std::ranges::count(entity.tags, kCalledByGameTag) > 0;
        if (placer && placer->trigger == Trigger::ExternalCall && !isCalled) {
            survey
                .report(
                    Severity::Warning, "never-called", &entity,
                    fmt::format("nothing calls it, so it never spawns; tag it {} if the game does", kCalledByGameTag))
                .fix = fixEntity("Trigger it by distance", entity, [](Entity& e) {
                if (auto* changed = e.as<Placer>())
                    changed->trigger = Trigger::Distance;
            });
        } else if (has(entity.kind(), Trait::NeedsACall) && !isCalled) {
            survey.report(
                Severity::Warning, "never-called", &entity,
                fmt::format("nothing calls it, so it never starts; tag it {} if the game does", kCalledByGameTag));
        } else if (volume && !volume->blocksNav && !names.watched.contains(entity.name)
                   && std::ranges::none_of(entity.tags,
                                           [](const std::string& tag) { return tag.starts_with("arena:"); })) {
            survey.report(Severity::Warning, "unused-volume", &entity, "no placer or trigger actor uses this volume")
                .fix = deleteEntity(entity);
        } else if (const auto* lever = entity.as<Switch>(); lever && lever->targets.empty()
                   && !names.needed.contains(entity.name) && std::ranges::count(entity.tags, kCalledByGameTag) == 0) {
            survey.report(Severity::Warning, "unused-switch", &entity,
                          fmt::format("has no targets, and nothing needs it; tag it {} if the game listens for it",
                                      kCalledByGameTag));
        } else if (entity.as<MarkupSet>() && !names.filled.contains(entity.name)) {
            survey.report(Severity::Warning, "empty-markup-set", &entity,
                          "has no markup, so its enemy stays at the fallback");
        }
    }
}

void checkVerbs(Survey& survey)
{
    for (const Edge& edge : survey.wiring.edges()) {
        if (edge.effect != Effect::Nothing)
            continue;
        const Entity& target = survey.entity(edge.to);
        std::vector<std::string_view> verbs;
        for (const VerbEffect& taken : infoOf(target.kind()).verbs)
            verbs.push_back(nameOf(taken.verb));
        survey.report(Severity::Warning, "verb-no-effect", &survey.entity(edge.from),
                      fmt::format("{} does nothing to the {} \"{}\", which takes {}", nameOf(edge.verb),
                                  infoOf(target.kind()).name, target.name, fmt::join(verbs, ", ")));
    }
}

void checkCallCycles(Survey& survey)
{
    Array<Array<int>> calls;
    calls.resize(survey.layout.entities.size());
    for (auto edge = survey.wiring.edges().rbegin(); edge != survey.wiring.edges().rend(); ++edge) {
        // Sentries may well alert each other, and each alarm is raised only once.
        if (edge->starts() && edge->moment != Moment::Alerted)
            calls[edge->from.index()].push_back(edge->to.index());
    }

    // Depth first with a stack of its own, since a chain may be any length. Each entity heads at most one report.
    enum class Mark : char { Unseen, OnPath, Reported, Done };
    Array<Mark> marks;
    marks.fill(calls.count());
    Array<int> depths;
    depths.fill(calls.count());
    Array<int> path;
    const auto enter = [&](int entity) {
        marks[entity] = Mark::OnPath;
        depths[entity] = path.add(entity);
    };
    for (int start = 0; start < calls.count(); ++start) {
        if (marks[start] == Mark::Unseen)
            enter(start);
        while (!path.empty()) {
            Array<int>& left = calls[path.back()];
            if (left.empty()) {
                marks[path.back()] = Mark::Done;
                path.pop_back();
                continue;
            }
            const int next = left.back();
            left.pop_back();
            if (marks[next] == Mark::Unseen) {
                enter(next);
            } else if (marks[next] == Mark::OnPath) {
                marks[next] = Mark::Reported;
                reportCycle(survey, {path.begin() + depths[next], path.end()});
            }
        }
    }
}

} // namespace garrison
