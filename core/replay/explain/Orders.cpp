// What an enemy has been told, by whom, and what it does about that.

#include "core/replay/explain/Explainer.h"

namespace garrison {

static std::string giverText(const World& world, const Cause& cause)
{
    if (cause.source != Cause::Source::Call)
        return "the scenario";
    return mention(world.wiring[cause.edge].from);
}

static void explainObedience(Explainer& why, const Body& enemy)
{
    const EntityState& orders = why.state.entities[enemy.entity];
    const std::string with = mention(orders.orderedWith);
    const std::string away = orders.orderedWith == kNone
        ? ""
        : metresText(glm::distance(enemy.position, why.frame.positionOf(orders.orderedWith)));
    switch (orders.order) {
    case Order::Go:
        if (enemy.activity == Activity::Obeying && !why.state.mindOf(enemy).course.active)
            return why.verdict(false, fmt::format("{} is {} away, and it has found no way there.", with, away));
        return why.note(fmt::format("{} is {} away. It neither chases nor attacks until it is there.", with, away));
    case Order::Posted:
        if (const Event* arrival = why.inThisLife(EventKind::Arrived, enemy))
            why.verdict(
                true,
                fmt::format("It arrived in frame {}, and that is its post until it is released.", arrival->frame));
        return;
    case Order::Follow:
        if (!why.state.bodyOf(orders.orderedWith))
            return why.verdict(false, fmt::format("{} is not alive, so there is nobody to follow.", with));
        if (enemy.target != kNone)
            return why.note(fmt::format("{} is {} away. It follows again once it has no target.", with, away));
        return why.note(fmt::format("{} is {} away.", with, away));
    case Order::Hold:
        return why.note("It stays where it is, and fights from there, until it is released.");
    case Order::None:
        break;
    }
}

void explainOrders(Explainer& why, EntityId placer)
{
    const EntityState& orders = why.state.entities[placer];
    const Body* enemy = why.state.bodyOf(placer);
    if (orders.orderedBy.at == kNever)
        return;
    why.heading(enemy ? "Orders" : "Orders that wait for its enemy");
    const Explainer::Under under(why);
    if (orders.order != Order::None) {
        why.note(fmt::format("It is to {}.", orderText(orders)));
        const Explainer::Under doing(why);
        if (enemy)
            explainObedience(why, *enemy);
    }
    if (orders.orderedRules != kNone)
        why.note(fmt::format("It is to use the rules \"{}\".", why.world.ruleNames[orders.orderedRules]));
    if (orders.orderedMarkup != kNone)
        why.note(fmt::format("It is to use the markup of {}.", mention(orders.orderedMarkup)));
    const bool hasAny = orders.order != Order::None || orders.orderedRules != kNone || orders.orderedMarkup != kNone;
    why.note(fmt::format("{} {} in frame {}.", hasAny ? "The latest came from" : "It was released by",
                         giverText(why.world, orders.orderedBy), orders.orderedBy.at));
    explainOrigin(why, orders.orderedBy);
}

} // namespace garrison
