#include "core/replay/Deeds.h"

#include "core/ai/AbilityProgress.h"

#include <algorithm>

namespace garrison {

static void extendDeeds(Array<Deed>& deeds, const Deed& now)
{
    if (!deeds.empty() && deeds.back().last == now.frame - 1 && deeds.back().sort == now.sort
        && deeds.back().since == now.since)
        deeds.back().last = now.frame;
    else
        deeds.push_back(now);
}

std::string_view Deed::nameIn(const World& world) const
{
    if (sort == Sort::Dodging)
        return "dodge";
    if (move != kNone)
        return world.behaviours[behaviour].moves[move].authored.name;
    return ability == kNone ? std::string_view("staggered") : world.abilities[ability].name;
}

std::string_view Deed::phase() const
{
    static constexpr std::string_view kWords[] = {"winding up", "aim locked",        "lasting",          "recovering",
                                                  "",           "going to its spot", "holding its spot", ""};
    return kWords[static_cast<std::size_t>(sort)];
}

void Deeds::note(const World& world, const State& state, const Body& character)
{
    using enum Deed::Sort;
    const Mind& mind = state.mindOf(character);
    const int now = state.frame;
    if (now < mind.staggeredUntil)
        extendDeeds(actions, {now, now, Staggered, mind.staggeredUntil});
    else if (const auto progress = progressOf(world, state, character))
        extendDeeds(actions, {now, now, static_cast<Deed::Sort>(progress->phase), mind.startedAt, character.ability});
    if (now < mind.dodge.endsAt)
        extendDeeds(moves, {now, now, Dodging, mind.dodge.startedAt});
    if (const Manoeuvre& made = mind.manoeuvre; made.move != kNone) {
        extendDeeds(moves,
                    {now, now, made.endsAt == kNever ? GoingToSpot : HoldingSpot, made.takenAt, kNone,
                     character.behaviour, made.move});
    }
}

void Deeds::forgetBefore(int frame)
{
    for (Array<Deed>* deeds : {&actions, &moves})
        *deeds = {std::ranges::lower_bound(*deeds, frame, {}, &Deed::last), deeds->end()};
}

void Deeds::forgetAfter(int frame)
{
    for (Array<Deed>* deeds : {&actions, &moves}) {
        deeds->erase(std::ranges::upper_bound(*deeds, frame, {}, &Deed::frame), deeds->end());
        if (!deeds->empty())
            deeds->back().last = std::min(deeds->back().last, frame);
    }
}

std::span<const Deed> deedsBetween(const Array<Deed>& deeds, int first, int last)
{
    const auto begin = std::ranges::lower_bound(deeds, first, {}, &Deed::last);
    return {begin, std::ranges::upper_bound(begin, deeds.end(), last, {}, &Deed::frame)};
}

} // namespace garrison
