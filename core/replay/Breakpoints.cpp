#include "core/replay/Breakpoints.h"

#include "core/replay/EventFields.h"
#include "core/replay/explain/Wording.h"

#include <algorithm>

namespace garrison {

namespace {

std::optional<Break> breakIn(const World& world, const History& history, const Breakpoint& breakpoint,
                             std::span<const EntityId> selection, int frame)
{
    const auto counts = [&](EntityId entity) {
        return !breakpoint.onlySelection || std::ranges::count(selection, entity) > 0;
    };
    const FrameSample& sample = history.sampleOf(frame);
    switch (breakpoint.condition) {
    case Breakpoint::Condition::Event:
        for (const Event& event : history.eventsBetween(frame, frame)) {
            if (event.kind == breakpoint.event.value_or(event.kind) && (counts(event.who) || counts(event.other()))
                && (breakpoint.who.empty() || breakpoint.who == world.nameOf(event.who))
                && hasFields(world, event, breakpoint.fields))
                return Break{frame, event.who, describeEvent(world, event)};
        }
        break;
    case Breakpoint::Condition::OverBudget:
        if (const int budget = world.settings().liveBudget;
            sample.live > budget && (frame == history.firstFrame() || history.sampleOf(frame - 1).live <= budget))
            return Break{frame, kNone, fmt::format("{} are alive, over the budget of {}", sample.live, budget)};
        break;
    case Breakpoint::Condition::Stuck:
        // The sample names only the first to get stuck in its frame.
        for (const EntityId entity : sample.stuck == kNone
                 ? IdRange<EntityId>()
                 : IdRange<EntityId>{sample.stuck.index(), world.entities.count()}) {
            const Array<Track::Stretch>& stretches = history.trackOf(entity).stretches;
            const auto now = std::ranges::lower_bound(stretches, frame, {}, &Track::Stretch::frame);
            if (now != stretches.end() && now->frame == frame && now->stuck && counts(entity)
                && (now == stretches.begin() || !std::prev(now)->stuck))
                return Break{frame, entity, mention(entity) + " is stuck"};
        }
        break;
    case Breakpoint::Condition::CostlySpawns:
        if (sample.spawnCostMs > kSpawnCostLimitMs)
            return Break{frame, kNone, fmt::format("spawning would cost {} ms", numberText(sample.spawnCostMs))};
        break;
    }
    return std::nullopt;
}

} // namespace

std::string describeBreakpoint(const Breakpoint& breakpoint)
{
    return fmt::format("{}: {}{}", breakpoint.who.empty() ? "anyone" : breakpoint.who,
                       breakpoint.event ? wordsOf(nameOf(*breakpoint.event)) : "any event",
                       breakpoint.fields.isEmpty() ? "" : fmt::format(" ({})", fieldsText(breakpoint.fields)));
}

std::optional<Break> findBreak(const World& world, const History& history, std::span<const Breakpoint> breakpoints,
                               std::span<const EntityId> selection, int first, int last)
{
    const int stride = last < first ? -1 : 1;
    for (int frame = first; frame != last + stride && !breakpoints.empty(); frame += stride) {
        for (const Breakpoint& breakpoint : breakpoints) {
            if (auto found = breakIn(world, history, breakpoint, selection, frame))
                return found;
        }
    }
    return std::nullopt;
}

} // namespace garrison
