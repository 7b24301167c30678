#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/files/Files.h"
#include "core/import/Import.h"
#include "core/import/MeshFacts.h"
#include "core/import/NavMeshLoader.h"
#include "core/layout/Variants.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

class InfoCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.layout(m_path);
        arguments.variant(m_variant);
        arguments.add("--nodes", m_listsNodes, "List the level's nodes too, with their roles and why any are left out");
        arguments.add("--leaps", m_countsLeaps, "Count the drops, mantles and jumps that its characters can take");
        arguments.json(m_isJson);
    }

    Result<Outcome> run() override
    {
        const auto layout = openLayout(m_path).and_then([&](const Layout& whole) {
            m_variants = variantNames(whole);
            return pickVariant(whole, m_path, m_variant);
        });
        if (!layout)
            return fail(layout.error());
        const auto level = loadLevel(layout->level, ConsoleProgress());
        if (!level)
            return listNodesAndFail(layout->level, level.error());
        const auto navMesh = loadNavMesh(*level, bakeSettingsOf(layout->settings.nav, *level), {}, ConsoleProgress());
        if (!navMesh)
            return listNodesAndFail(layout->level, failIn(m_path, navMesh.error()).value());
        if (!(*navMesh)->whyEmpty().empty())
            printMessage("warning: the navmesh is empty. " + (*navMesh)->whyEmpty());
        const Result<Json> leaps = m_countsLeaps ? leapsOf(*layout) : Json::array();
        if (!leaps)
            return fail(leaps.error());
        if (m_isJson)
            printAsJson(*layout, *level, **navMesh, *leaps);
        else
            printForPeople(*layout, *level, **navMesh, *leaps);
        return Outcome::Fine;
    }

private:
    /// An entry for each agent that does more than walk.
    static Result<Json> leapsOf(const Layout& layout)
    {
        const auto opened = openWorld(layout);
        if (!opened)
            return fail(opened.error());
        const World& world = **opened;
        Json entries = Json::array();
        for (int agent = 0; agent < world.agents.count(); ++agent) {
            const auto count = [&](Leap::Kind kind) {
                return std::ranges::count_if(world.navGraphs[agent]->links,
                                             [&](const auto& link) { return link.leap && link.leap->kind == kind; });
            };
            if (world.agents[agent].agility != Agility()) {
                entries.push_back({{"for", world.usersOf(agent)},
                                   {"drops", count(Leap::Kind::Drop)},
                                   {"mantles", count(Leap::Kind::Mantle)},
                                   {"jumps", count(Leap::Kind::Jump)}});
            }
        }
        return entries;
    }

    static Json nodesOf(const LevelSource& level)
    {
        Json nodes = Json::array();
        for (const MeshSource& source : level.files()) {
            const MeshFacts facts = describeMesh(source).value_or(MeshFacts());
            for (const NodeFacts& node : facts.nodes) {
                const Vec3 size = node.bounds.size();
                nodes.push_back({{"mesh", fileNameOf(source.mesh)},
                                 {"node", node.name},
                                 {"role", nameOf(node.role)},
                                 {"triangles", node.triangles},
                                 {"size", Json::array({size.x, size.y, size.z})},
                                 {"left_out", isLeftOut(node) ? Json(nameOf(node.leftOut)) : Json()}});
            }
        }
        return nodes;
    }

    static bool isLeftOut(const NodeFacts& node)
    {
        return node.role == NodeRole::Ignored && node.leftOut != LeftOut::No;
    }

    static void printNodes(const LevelSource& level)
    {
        bool isAnyLeftOut = false;
        for (const MeshSource& source : level.files()) {
            const MeshFacts facts = describeMesh(source).value_or(MeshFacts());
            for (const NodeFacts& node : facts.nodes) {
                const Vec3 size = node.bounds.size();
                fmt::print("node      {:<15} {}: {}  ({:.1f} by {:.1f} m and {:.1f} m high{}{})\n", nameOf(node.role),
                           fileNameOf(source.mesh), node.name, size.x, size.z, size.y,
                           isLeftOut(node) ? "; left out: " : "", isLeftOut(node) ? reasonText(node.leftOut) : "");
                isAnyLeftOut |= isLeftOut(node);
            }
        }
        if (isAnyLeftOut)
            printMessage(R"(To keep a node that is left out, add {"node": "NAME", "role": "solid"} to level.nodes.)");
    }

    /// The nodes are how to find the one at fault.
    Result<Outcome> listNodesAndFail(const LevelSource& level, const Error& error) const
    {
        if (m_listsNodes && !m_isJson)
            printNodes(level);
        else if (const Json nodes = m_listsNodes ? nodesOf(level) : Json(); !nodes.empty())
            printJson({{"level", {{"nodes", nodes}}}, {"error", error.message}});
        return fail(error);
    }

    void printAsJson(const Layout& layout, const Level& level, const NavMesh& navMesh, const Json& leaps) const
    {
        const auto corner = [&](Vec3 point) {
            const Position world = level.toWorld(point);
            return Json::array({world.x, world.y, world.z});
        };
        Json json;
        json["level"] = {{"triangles", level.mesh.triangles.size()},
                         {"bounds", Json::array({corner(level.bounds.min), corner(level.bounds.max)})}};
        if (m_listsNodes)
            json["level"]["nodes"] = nodesOf(layout.level);
        json["navmesh"] = {{"polygons", navMesh.polygonCount()}, {"area", navMesh.area()}};
        if (m_countsLeaps)
            json["leaps"] = leaps;
        json["entities"] = layout.entities.size();
        json["variants"] = m_variants;
        printJson(json);
    }

    void printForPeople(const Layout& layout, const Level& level, const NavMesh& navMesh, const Json& leaps) const
    {
        const Vec3 size = level.bounds.size();
        const Position low = level.toWorld(level.bounds.min);
        const Position high = level.toWorld(level.bounds.max);
        fmt::print("level     {}, {:.1f} by {:.1f} m and {:.1f} m high\n",
                   counted(level.mesh.triangles.size(), "triangle"), size.x, size.z, size.y);
        fmt::print("bounds    {:.2f},{:.2f},{:.2f} to {:.2f},{:.2f},{:.2f}\n", low.x, low.y, low.z, high.x, high.y,
                   high.z);
        fmt::print("navmesh   {}, {:.0f} m²\n", counted(static_cast<std::size_t>(navMesh.polygonCount()), "polygon"),
                   navMesh.area());
        for (const Json& entry : leaps) {
            fmt::print("leaps     {}, {} and {} for {}\n", counted(entry["drops"].get<std::size_t>(), "drop"),
                       counted(entry["mantles"].get<std::size_t>(), "mantle"),
                       counted(entry["jumps"].get<std::size_t>(), "jump"),
                       fmt::join(entry["for"].get<std::vector<std::string>>(), ", "));
        }
        if (m_countsLeaps && leaps.empty())
            fmt::print("leaps     none: no character has a max_drop, max_mantle or max_jump\n");
        if (m_variants.size() > 1)
            fmt::print("variants  {}\n", fmt::join(m_variants, ", "));
        fmt::print("entities  {}\n", layout.entities.size());
        for (const KindInfo& kind : allKinds()) {
            if (const auto count = std::ranges::count(layout.entities, kind.kind, &Entity::kind); count > 0)
                fmt::print("{:>8}  {}\n", count, kind.name);
        }
        if (m_listsNodes)
            printNodes(layout.level);
    }

    std::string m_path;
    std::string m_variant;
    std::vector<std::string> m_variants;
    bool m_listsNodes = false;
    bool m_countsLeaps = false;
    bool m_isJson = false;
};

GARRISON_COMMAND(InfoCommand, "info", "Measure a layout's level and navmesh");

} // namespace garrison
