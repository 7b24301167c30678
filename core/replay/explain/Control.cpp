// What a game has taken charge of, and what it has added and removed.

#include "core/replay/explain/Explainer.h"

#include <algorithm>

namespace garrison {

namespace {

void explainMotion(Explainer& why, const Body& enemy)
{
    constexpr float kStands = 0.05f; // metres a second
    const Mind& mind = why.state.mindOf(enemy);
    const float wanted = glm::length(flat(mind.steering.velocity));
    why.note(fmt::format("The game moves it, at {}/s. The core would have it {}.",
                         metresText(glm::length(enemy.velocity)),
                         wanted < kStands ? "stand" : fmt::format("go at {}/s", metresText(wanted))));
    const Explainer::Under under(why);
    if (mind.posedAt == kNever)
        why.verdict(false, "The game has not posed it yet.");
    else if (wanted >= kStands && why.state.frame - mind.posedAt >= kFramesPerSecond)
        why.verdict(false, fmt::format("The game last posed it in frame {}.", mind.posedAt));
    if (enemy.cell == kNone && enemy.mayWalk)
        why.verdict(false, "The game has put it off the navmesh, where the core cannot steer it.");
}

/// What the game made of the last blow that it was left to apply.
void explainStrikes(Explainer& why, const Body& enemy)
{
    const Event* landed = why.inThisLife(EventKind::Landed, enemy);
    if (!landed)
        return;
    const std::span<const Event> frame = why.timeline.eventsIn(landed->frame);
    const Array<Event> events(frame.begin(), frame.end());
    std::size_t told = 0;
    for (const Event& struck : events) {
        if (struck.kind != EventKind::Struck || struck.by != enemy.entity || ++told > kMostCauses)
            continue;
        const std::string lead = fmt::format("{} struck {} for {} in frame {}", abilityOf(why.world, struck),
                                             mention(struck.who), numberText(struck.amount), struck.frame);
        if (struck.frame == why.state.frame) {
            why.note(lead + ". The game answers in the next.");
            continue;
        }
        const std::span<const Event> next = why.timeline.eventsIn(struck.frame + 1);
        const auto answer = std::ranges::find_if(next, [&](const Event& event) {
            return event.kind == EventKind::Damaged && event.who == struck.who
                && (event.by == struck.by || event.by == kNone);
        });
        if (answer != next.end())
            why.verdict(true, fmt::format("{}, and the game took {} health.", lead, numberText(answer->amount)));
        else
            why.verdict(false,
                        lead + ", and the game did no damage in the next frame, as for a block, parry or dodge.");
    }
}

} // namespace

void explainControl(Explainer& why, const Body& enemy)
{
    const Control control = why.state.controlOf(enemy.entity);
    if (!enemy.posed && !enemy.isTimedByGame && control.outcome != Control::Word::Game)
        return;
    why.heading("The game's part");
    const Explainer::Under under(why);
    if (enemy.posed)
        explainMotion(why, enemy);
    if (enemy.isTimedByGame) {
        why.note(control.timing == Control::Word::Game
                     ? "The game says when its abilities land."
                     : "The game says when its abilities land, because it posed it before any control step.");
    }
    if (control.outcome == Control::Word::Game) {
        why.note("The game applies the results of its blows.");
        const Explainer::Under strikes(why);
        explainStrikes(why, enemy);
    }
}

bool explainAbsence(Explainer& why, EntityId entity)
{
    const EntityState& own = why.state.entities[entity];
    if (own.absent && own.changedAt == kNever)
        why.verdict(false, fmt::format("{} has not been added yet.", mention(entity)));
    else if (own.absent)
        why.verdict(false, fmt::format("{} was removed in frame {}.", mention(entity), own.changedAt));
    return own.absent;
}

void explainAddition(Explainer& why, EntityId entity)
{
    if (!why.world.wasAdded(entity) || why.state.entities[entity].absent)
        return;
    const Event* added = why.latest(EventKind::Added, entity);
    why.heading("Origin");
    const Explainer::Under under(why);
    why.note(fmt::format("It is not in the layout. It was added {}.",
                         added ? fmt::format("in frame {}", added->frame) : "before this run began"));
}

} // namespace garrison
