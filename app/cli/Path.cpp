#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/nav/Pathfinder.h"

#include <nlohmann/json.hpp>

namespace garrison {

class PathCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.layout(m_path);
        arguments.add("--from", m_from, "Where the walk starts").required();
        arguments.add("--to", m_to, "Where it ends").required();
        arguments.add("--enemy", m_enemy, "Walk as an enemy of this type; by default, of the usual size")
            .shownAs("TYPE");
        arguments.json(m_isJson);
        arguments.example("garrison path keep.garrison --from=0,0,-12 --to=4,6,20 --enemy giant");
    }

    Result<Outcome> run() override
    {
        auto layout = openLayout(m_path);
        if (!layout)
            return fail(layout.error());
        const Definitions definitions = layout->allDefinitions();
        const EnemyType usual;
        const EnemyType* type = m_enemy.empty() ? &usual : findNamed(definitions.enemyTypes, m_enemy);
        if (!type)
            return fail("{}: there is no enemy type \"{}\"", m_path, m_enemy);
        // A world has navmeshes only for the sizes that are placed in it, so the walker takes the characters' place.
        std::erase_if(layout->entities,
                      [](const Entity& entity) { return entity.as<Placer>() || entity.as<Player>(); });
        layout->entities.push_back(Entity::make(Kind::Player, ""));
        static_cast<CharacterFields&>(*layout->entities.back().as<Player>()) =
            static_cast<const CharacterFields&>(*type);
        const auto world = openWorld(*layout);
        if (!world)
            return fail(world.error());

        const Level& level = *(*world)->level;
        const NavView nav = (*world)->authoredNav((*world)->agentOf(agentSizeOf(*type, layout->settings.nav)));
        const Path path = Pathfinder().findPath(nav, level.toLevel(m_from), level.toLevel(m_to));
        if (m_isJson)
            printAsJson(path, level);
        else
            printForPeople(path, level);
        return path.complete ? Outcome::Fine : Outcome::FoundSomething;
    }

private:
    static void printAsJson(const Path& path, const Level& level)
    {
        Json points = Json::array();
        for (const Vec3 point : path.points) {
            const Position world = glm::round(level.toWorld(point) * 1e4) / 1e4;
            points.push_back({world.x, world.y, world.z});
        }
        printJson({{"complete", path.complete}, {"length", std::round(path.length * 1e4) / 1e4}, {"points", points}});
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
        for (const Vec3 point : path.points) {
            const Position world = level.toWorld(point);
            fmt::print("  {:.2f},{:.2f},{:.2f}\n", world.x, world.y, world.z);
        }
    }

    std::string m_path;
    Position m_from{0};
    Position m_to{0};
    std::string m_enemy;
    bool m_isJson = false;
};

GARRISON_COMMAND(PathCommand, "path", "Find the way between two points, with doors and walls as authored");

} // namespace garrison
