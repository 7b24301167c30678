#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/nav/Pathfinder.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

class PathCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.layout(m_path);
        arguments.variant(m_variant);
        arguments.add("--from", m_from, "Where the walk starts").required();
        arguments.add("--to", m_to, "Where it ends").required();
        arguments.add("--enemy", m_enemy, "Walk as an enemy of this type; by default, of the usual size")
            .shownAs("TYPE");
        arguments.add("--as", m_character, "Walk as this player, or as this placer's enemy").shownAs("NAME");
        arguments.json(m_isJson);
        arguments.example("garrison path keep.garrison --from=0,0,-12 --to=4,6,20 --enemy giant");
    }

    Result<Outcome> run() override
    {
        auto layout = openVariant(m_path, m_variant);
        if (!layout)
            return fail(layout.error());
        const auto walker = findWalker(*layout);
        if (!walker)
            return fail(walker.error());
        // A world has navmeshes only for those who are placed in it, so the walker takes the characters' place.
        std::erase_if(layout->entities, isCharacter);
        if (*walker)
            layout->entities.push_back(**walker);
        const auto world = openWorld(*layout);
        if (!world)
            return fail(world.error());

        const Level& level = *(*world)->level;
        const NavView nav = (*world)->authoredNav(*walker ? (*world)->types[(*world)->entities.back().type].agent : 0);
        const Path path = Pathfinder().findPath(nav, level.toLevel(m_from), level.toLevel(m_to));
        if (m_isJson)
            printAsJson(path, level);
        else
            printForPeople(path, level);
        return path.complete ? Outcome::Fine : Outcome::FoundSomething;
    }

private:
    static bool isCharacter(const Entity& entity) { return entity.as<Placer>() || entity.as<Player>(); }

    /// Empty for someone of the usual size, who only walks and passes no filter.
    Result<std::optional<Entity>> findWalker(const Layout& layout) const
    {
        if (!m_character.empty() && !m_enemy.empty())
            return fail("Give --enemy or --as, not both.");
        if (m_character.empty() && m_enemy.empty())
            return std::nullopt;
        Entity walker = Entity::make(Kind::Placer, "");
        walker.as<Placer>()->enemy = m_enemy;
        if (!m_character.empty()) {
            const auto found = std::ranges::find(layout.entities, m_character, &Entity::name);
            if (found == layout.entities.end() || !isCharacter(*found))
                return fail("{}: there is no player or placer \"{}\"", m_path, m_character);
            walker = *found;
        }
        if (const Placer* placer = walker.as<Placer>(); placer && !resolveEnemy(*placer, layout.allDefinitions()))
            return fail("{}: there is no enemy type \"{}\"", m_path, placer->enemy);
        return walker;
    }

    static void printAsJson(const Path& path, const Level& level)
    {
        Json points = Json::array();
        for (const Vec3 point : path.points) {
            const Position world = glm::round(level.toWorld(point) * 1e4) / 1e4;
            points.push_back({world.x, world.y, world.z});
        }
        Json leaps = Json::array();
        for (const auto& [point, kind] : path.leaps)
            leaps.push_back({{"kind", nameOf(kind)}, {"from_point", point}});
        printJson({{"complete", path.complete},
                   {"length", std::round(path.length * 1e4) / 1e4},
                   {"points", points},
                   {"leaps", leaps}});
    }

    void printForPeople(const Path& path, const Level& level) const
    {
        if (path.points.empty())
            fmt::print("No path: there is no navmesh within {:g} m of the start.\n", NavGraph::kSnapRange);
        else if (path.complete)
            fmt::print("A path of {:.2f} m:\n", path.length);
        else
            fmt::print("No complete path. A walk of {:.2f} m ends {:.2f} m from the goal:\n", path.length,
                       glm::distance(path.points.back(), level.toLevel(m_to)));
        auto leap = path.leaps.begin();
        for (int point = 0; point < path.points.count(); ++point) {
            const Position world = level.toWorld(path.points[point]);
            fmt::print("  {:.2f},{:.2f},{:.2f}", world.x, world.y, world.z);
            if (leap != path.leaps.end() && leap->first == point)
                fmt::print("  then a {}", nameOf((leap++)->second));
            fmt::print("\n");
        }
    }

    std::string m_path;
    std::string m_variant;
    Position m_from{0};
    Position m_to{0};
    std::string m_enemy;
    std::string m_character;
    bool m_isJson = false;
};

GARRISON_COMMAND(PathCommand, "path", "Find the way between two points, with doors and walls as authored");

} // namespace garrison
