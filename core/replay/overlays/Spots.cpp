// Where an enemy could stand in a fight.

#include "core/ai/Questions.h"
#include "core/replay/Decisions.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/overlays/Sketch.h"

#include <algorithm>
#include <set>

namespace garrison {

static void addScoredSpots(Sketch& sketch, const MoveRecord& move, const std::string& name)
{
    constexpr std::size_t kMostScoresShown = 6;
    std::set<std::string> vetoesNamed;
    std::size_t scoresShown = 0;
    // A product of many factors is small, so the colours go by the winner's.
    const float best = move.best == kNone ? 1 : move.spots[move.best].score;
    for (const SpotScore* spot : spotsByScore(move)) {
        const Vec3 at = raised(spot->position, kOffTheGround);
        const bool wins = move.best != kNone && spot == &move.spots[move.best];
        const Colour colour = sketch.addScore(at, spot->score / best, wins, 1);
        if (wins) {
            sketch.list.labels.push_back({at, fmt::format("{} {:.2f}", name, spot->score), colour, 70});
        } else if (spot->score > 0 && ++scoresShown <= kMostScoresShown) {
            sketch.list.labels.push_back({at, fmt::format("{:.2f}", spot->score), colour, 30});
        } else if (move.best == kNone && vetoesNamed.insert(vetoText(*spot)).second) {
            sketch.list.labels.push_back({at, fmt::format("{}: {}", name, vetoText(*spot)), colour, 40});
        }
    }
}

void sketchSpots(Sketch& sketch, const Body& enemy)
{
    if (!sketch.isSelected(enemy.entity)) {
        if (sketch.frame.moveOf(enemy)) {
            const Vec3 spot = raised(sketch.frame.state.mindOf(enemy).manoeuvre.spot, kOffTheGround);
            sketch.list.markers.push_back({spot, DrawList::Shape::Star, sketch.inkFor(enemy.entity, ink::kChosen), 12});
        }
        return;
    }
    const ThinkRecord* think = moveChoiceOf(sketch.timeline, enemy);
    if (!think)
        return;
    // Those of the moves that lost would be taken for the winner's.
    const bool hasWinner = std::ranges::count(think->moves, MoveRecord::Verdict::Taken, &MoveRecord::verdict) > 0;
    for (const MoveRecord& move : think->moves) {
        if (!hasWinner || move.verdict == MoveRecord::Verdict::Taken)
            addScoredSpots(sketch, move,
                           sketch.frame.world.behaviours[think->behaviour].moves[move.move].authored.name);
    }
}

void sketchCover(Sketch& sketch, const Body& body)
{
    constexpr float kAround = 20; // metres
    if (body.role == Role::Destructible
        || (sketch.selection.empty() ? body.role != Role::Player : !sketch.isSelected(body.entity)))
        return;
    Array<CoverSpot> spots;
    findCoverNear(sketch.frame, body, kAround, spots);
    for (const CoverSpot& spot : spots) {
        const Vec3 foot = raised(spot.ground.position, kOffTheGround);
        const Vec3 wall = foot + atHeight(spot.towardsSolid * 0.3f, 0);
        const Vec3 side = turned(Vec3(0.35f, 0, 0), spot.towardsSolid);
        sketch.list.triangles.push_back(
            {wall - side, wall + side, glm::mix(wall, foot, 2.0f), ink::kArmor.faded(0.45f)});
        sketch.list.lines.push_back({wall - side, wall + side, ink::kArmor, 2.4f});
    }
}

} // namespace garrison
