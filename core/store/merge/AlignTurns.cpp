#include "core/store/merge/AlignTurns.h"

#include "core/layout/TurnLayout.h"
#include "core/store/merge/Snapshot.h"

#include <algorithm>

namespace garrison {

namespace {

/// The turn that explains where most of the entities went. A merge has no mesh file to ask.
std::optional<Turn> turnBetween(const Layout& base, const Layout& turned)
{
    const EntityIndex byId(turned);
    std::optional<Turn> best;
    std::ptrdiff_t most = 0;
    for (const double side : {1, -1}) {
        for (const Position forward : {Position(0, 0, 1), Position(1, 0, 0), Position(0, 0, -1), Position(-1, 0, 0)}) {
            const Turn turn{glm::cross(Position(0, side, 0), forward), forward};
            const auto explained = std::ranges::count_if(base.entities, [&](const Entity& was) {
                const Entity* now = byId[was.id];
                return now && now->position == turn.point(was.position)
                    && std::abs(std::remainder(now->yaw - turn.yaw(was.yaw), 360)) < 1e-6;
            });
            if (explained > most) {
                most = explained;
                best = turn;
            }
        }
    }
    return best;
}

} // namespace

std::optional<MergeConflict> alignTurns(Layout& base, Layout& ours, Layout& theirs)
{
    const bool weTurned = ours.level.forward != base.level.forward;
    const bool theyTurned = theirs.level.forward != base.level.forward;
    if (!weTurned && !theyTurned)
        return std::nullopt;
    Layout& other = weTurned ? theirs : ours;
    const bool isOtherBehind = weTurned != theyTurned;
    const std::optional<Turn> turn = turnBetween(base, weTurned ? ours : theirs);
    if (!turn && isOtherBehind && other.entities != base.entities) {
        return MergeConflict{"level", "forward",
                             "changed on one side while the other placed entities; check that they stand where meant"};
    }
    turnLayout(base, turn.value_or(Turn()));
    if (isOtherBehind)
        turnLayout(other, turn.value_or(Turn()));
    return std::nullopt;
}

} // namespace garrison
