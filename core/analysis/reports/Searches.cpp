#include "core/analysis/reports/Searches.h"

namespace garrison {

bool noteExtent(Inquiry& inquiry, LevelSearch::Extent extent)
{
    using enum LevelSearch::Extent;
    inquiry.report.coverage = extent == Whole ? "Every order of play was searched."
        : extent == WithoutDeaths             ? "Every order of play without a death was searched."
                                              : "The orders of play were not searched.";
    if (extent != Whole)
        inquiry.leaveUnproved(kNone, inquiry.progression.starts.front().position,
                              fmt::format("The search met its limit, so nothing is known of {}: too much of the wiring "
                                          "is tied together, or runs on timers at once",
                                          extent == None ? "the order of play" : "what follows a respawn"));
    return extent != None;
}

Array<EntityId> findPlaces(Inquiry& inquiry, std::string_view tag)
{
    Array<EntityId> places = placesTagged(inquiry.world, inquiry.progression, tag);
    Array<int> scratch;
    std::erase_if(places, [&](EntityId place) {
        const Vec3 position = inquiry.world.entities[place].position;
        if (inquiry.standIn().nav().graph().nearest(position, NavGraph::kSnapRange, scratch, [](int) { return true; }))
            return false;
        inquiry.leaveUnproved(
            place, position,
            fmt::format("is tagged {}, but is more than {} m from the player's navmesh, so no way to it "
                        "was looked for",
                        tag, NavGraph::kSnapRange));
        return true;
    });
    return places;
}

bool endsAt(const Playbook& playbook, const Performance::Replay& replay, EntityId place)
{
    const Body* player = replay.last.bodyOf(playbook.player);
    return player && glm::distance(player->position, playbook.groundAt(place).position) < 1;
}

} // namespace garrison
