#include "core/ai/Questions.h"
#include "core/runtime/c/Game.h"
#include "core/runtime/session/Steps.h"

using namespace garrison;

namespace {

/// One question to someone's navmesh. It is false once it has been refused.
class NavQuestion {
public:
    NavQuestion(const garrison_game* game, garrison_id who)
        : m_game(enter(game))
    {
        const EntityId entity = m_game && who != 0 ? m_game->entityOf(m_game->state(), who) : kNone;
        if (!m_game || (who != 0 && entity == kNone))
            return;
        const World& world = m_game->world();
        const TypeId type = entity == kNone ? TypeId() : world.entities[entity].type;
        const int agent = type == kNone ? kNone : world.types[type].agent;
        if (who != 0 && agent == kNone)
            m_game->refuse("\"{}\" is not a player, or a placer with an enemy type", world.nameOf(entity));
        else
            m_nav = &m_game->session->query().nav(std::max(0, agent));
    }

    explicit operator bool() const { return m_nav != nullptr; }
    garrison_game& game() const { return *m_game; }
    const NavView& nav() const { return *m_nav; }

    Vec3 point(const garrison_vec3* given)
    {
        if (m_nav && !(given && isValidPose(fromC(*given), 0, 0)))
            refuse("a point is null, or out of range");
        return m_nav ? m_game->world().level->toLevel(fromC(*given)) : Vec3(0);
    }

    NavPoint ground(const garrison_vec3* given, float range = NavGraph::kSnapRange)
    {
        const Vec3 at = point(given);
        const NavPoint found = m_nav && range >= 0 ? m_nav->nearest(at, std::min(range, kFarthest)) : NavPoint();
        if (m_nav && !found)
            refuse("there is no navmesh near enough to the point");
        return found;
    }

    garrison_vec3 toWorld(Vec3 point) const { return toC(m_game->world().level->toWorld(point)); }
    bool answer(Vec3 point, garrison_vec3* out) const
    {
        if (m_nav && out)
            *out = toWorld(point);
        return m_nav != nullptr;
    }

    static constexpr float kFarthest = 1e5f; // metres

private:
    void refuse(std::string_view why)
    {
        m_game->refuse("{}", why);
        m_nav = nullptr;
    }

    garrison_game* m_game;
    const NavView* m_nav = nullptr;
};

/// Even over the ground, as far as a few dozen tries can make it. The last resort is the centre.
NavPoint randomGroundNear(const NavView& nav, NavPoint centre, float radius, Random random, Array<int>& cells)
{
    constexpr int kTries = 64;
    const NavGraph& graph = nav.graph();
    graph.findCells({centre.position - radius, centre.position + radius}, cells);
    std::erase_if(cells, [&](int cell) { return !nav.connects(centre.cell, cell); });
    const Vec2 middle = flat(centre.position);
    Bounds ground;
    for (const int cell : cells) {
        for (const Corner& corner : graph.cornersOf(cell))
            ground.add(atHeight(glm::clamp(corner.position, middle - radius, middle + radius), 0));
    }
    for (int i = 0; i < kTries && !cells.empty(); ++i) {
        const float x = random.between(ground.min.x, ground.max.x);
        const Vec2 spot(x, random.between(ground.min.z, ground.max.z));
        // Starting anywhere in the list gives each storey its chance.
        for (int tried = 0, first = random.below(cells.count()); tried < cells.count(); ++tried) {
            const int cell = cells[(first + tried) % cells.count()];
            const NavPoint found = graph.clampInto(cell, spot) == spot ? graph.pointAt(cell, spot) : NavPoint();
            if (found && glm::distance(found.position, centre.position) <= radius)
                return found;
        }
    }
    return centre;
}

} // namespace

bool garrison_nav_nearest(const garrison_game* game, garrison_id who, const garrison_vec3* point, float range,
                          garrison_vec3* out)
{
    NavQuestion question(game, who);
    const NavPoint ground = question.ground(point, range);
    return question.answer(ground.position, out);
}

bool garrison_nav_connects(const garrison_game* game, garrison_id who, const garrison_vec3* from,
                           const garrison_vec3* to)
{
    NavQuestion question(game, who);
    const NavPoint start = question.ground(from);
    const NavPoint end = question.ground(to);
    return question && question.nav().connects(start.cell, end.cell);
}

size_t garrison_nav_path(const garrison_game* game, garrison_id who, const garrison_vec3* from, const garrison_vec3* to,
                         garrison_vec3* out, size_t capacity, bool* complete)
{
    NavQuestion question(game, who);
    const NavPoint start = question.ground(from);
    const Vec3 end = question.point(to);
    Filler filler(out, capacity, sizeof *out);
    if (question) {
        question.game().pathfinder.forget();
        question.game().pathfinder.findPath(question.nav(), start.position, end, question.game().path);
        for (const Vec3 corner : question.game().path.points)
            filler.add([&] { return question.toWorld(corner); });
    }
    if (complete)
        *complete = question && question.game().path.complete;
    return filler.count();
}

bool garrison_nav_random(const garrison_game* game, garrison_id who, const garrison_vec3* centre, float radius,
                         uint32_t seed, garrison_vec3* out)
{
    NavQuestion question(game, who);
    const NavPoint middle = question.ground(centre);
    if (question && !(radius >= 0))
        return question.game().refuse("a radius cannot be below 0");
    return question
        && question.answer(randomGroundNear(question.nav(), middle, std::min(radius, NavQuestion::kFarthest),
                                            Random(seed), question.game().cells)
                               .position,
                           out);
}

bool garrison_nav_ray(const garrison_game* game, garrison_id who, const garrison_vec3* from, const garrison_vec3* to,
                      garrison_nav_hit* out, size_t size)
{
    NavQuestion question(game, who);
    const NavPoint start = question.ground(from);
    const Vec3 end = question.point(to);
    if (!question)
        return false;
    const NavView::Walk walk = question.nav().walkStraight(start.cell, flat(start.position), flat(end));
    const Vec3 reached = question.nav().graph().pointAt(walk.cell, walk.position).position;
    Filler(out, 1, size).add([&] {
        return garrison_nav_hit{question.toWorld(reached), toC(walk.blocked ? atHeight(-walk.wall, 0) : Vec3(0)),
                                walk.blocked ? 1U : 0U, glm::distance(start.position, reached)};
    });
    return true;
}

bool garrison_nav_spot(const garrison_game* game, garrison_id enemy, const char* move, garrison_vec3* out)
{
    const NavQuestion question(game, enemy);
    if (!question)
        return false;
    garrison_game& self = question.game();
    const Frame frame = self.session->query();
    const Body* body = frame.state.bodyOf(self.handles.find(frame.state, enemy));
    if (!body || body->role != Role::Enemy || body->target == kNone)
        return self.refuse("only a living enemy with a target has spots");
    const Array<MovePlan>& moves = frame.behaviourOf(*body).moves;
    const auto found =
        std::ranges::find_if(moves, [&](const MovePlan& plan) { return plan.authored.name == textOf(move); });
    if (found == moves.end())
        return self.refuse("the rules of \"{}\" have no move \"{}\"", frame.world.nameOf(body->entity), textOf(move));
    const NavPoint spot = bestSpotFor(frame, *body, static_cast<int>(found - moves.begin()));
    return spot ? question.answer(spot.position, out) : self.refuse("no spot for \"{}\" scores above 0", textOf(move));
}
