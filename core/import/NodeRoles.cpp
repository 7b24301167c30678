#include "core/import/NodeRoles.h"

#include "core/import/MeshFile.h"
#include "core/import/NodeNames.h"
#include "core/import/Scenery.h"

#include <algorithm>

namespace garrison {

namespace {

struct JudgedNode : NodeShape, NodeVerdict {
    bool isSkinned = true; ///< All of it.
    bool isCoarse = true; ///< All of it, by its LodGroup.
    std::vector<JudgedNode*> subjects; ///< Of a collision hull, what it stands in for.
};

/// Works out the roles of one file's nodes, a convention at a time.
class NodeJudge {
public:
    NodeJudge(const MeshFile& file, const MeshSource& source)
        : m_mesh(file.mesh)
        , m_conversion(conversionOf(file, source))
    {
        for (int i = 0; i < m_mesh.parts.count(); ++i) {
            const MeshPart& part = m_mesh.parts[i];
            const PartTraits& traits = file.traits[i];
            JudgedNode& node = m_nodes[part.name];
            node.add(m_mesh, part, m_conversion);
            node.isSkinned &= traits.isSkinned;
            node.isCoarse &= traits.isCoarse;
            if (!traits.lodGroup.empty() && !traits.isCoarse && !collisionSubject(part.name))
                m_finestOf[traits.lodGroup].push_back(&node);
        }
        readNames();
        leaveOutCoarseDetail();
        pairHulls();
    }

    void leaveOutCharacters()
    {
        const auto isStill = [](const auto& entry) { return isOwnShape(entry.second) && !entry.second.isSkinned; };
        if (std::ranges::none_of(m_nodes, isStill))
            return;
        for (auto& [name, node] : m_nodes) {
            // A rope bridge or a deck may have bones too.
            const Vec3 size = node.bounds.size();
            const bool isDeck = std::max(size.x, size.z) >= std::max(4.0f, 5 * size.y);
            if (isOwnShape(node) && node.isSkinned && !isDeck)
                node.leftOut = LeftOut::Character;
        }
    }

    void leaveOutScenery()
    {
        Array<JudgedNode*> nodes;
        for (auto& [name, node] : m_nodes) {
            if (isOwnShape(node))
                nodes.push_back(&node);
        }
        const Array<LeftOut> found = findScenery(m_mesh, m_conversion, {nodes.begin(), nodes.end()});
        for (int i = 0; i < nodes.count(); ++i)
            nodes[i]->leftOut = found[i];
    }

    NodeRoles finish()
    {
        NodeRoles roles;
        for (auto& [name, node] : m_nodes) {
            const LeftOut why = node.subjects.empty() ? LeftOut::No : node.subjects[0]->leftOut;
            // The hull of a sky would fill the level.
            if (why == LeftOut::Sky || why == LeftOut::Backdrop || why == LeftOut::Character)
                node.leftOut = why;
            node.role = node.usualRole();
            roles.emplace_hint(roles.end(), name, static_cast<const NodeVerdict&>(node));
        }
        return roles;
    }

private:
    static bool isOwnShape(const JudgedNode& node) { return node.leftOut == LeftOut::No && node.subjects.empty(); }

    static bool areTogether(const JudgedNode& a, const JudgedNode& b)
    {
        return gapBetween(a.bounds, b.bounds) <= 0.1f * std::min(a.extent(), b.extent());
    }

    void readNames()
    {
        for (auto& [name, node] : m_nodes) {
            const auto has = [&own = name](std::string_view hint) { return hasImportHint(own, hint); };
            if (isConvexHull(name) || has("colonly"))
                node.roleIfKept = NodeRole::CollisionOnly;
            else if (has("noimp") || has("navmesh") || has("occonly"))
                node.leftOut = LeftOut::Hint;
            else if (node.isCoarse)
                node.leftOut = LeftOut::CoarseDetail;
        }
    }

    void leaveOutCoarseDetail()
    {
        // By stem, then copy, then level.
        std::map<std::string_view, std::map<std::string_view, std::map<int, JudgedNode*>>> families;
        for (auto& [name, node] : m_nodes) {
            if (const auto detail = detailNameOf(name))
                families[detail->stem][detail->copy][detail->level] = &node;
        }
        for (const auto& [stem, copies] : families) {
            const auto plain = m_nodes.find(stem);
            for (const auto& [copy, levels] : copies) {
                const auto [level, finest] = *levels.begin();
                for (const auto& entry : levels) {
                    if (entry.second != finest)
                        entry.second->leftOut = LeftOut::CoarseDetail;
                }
                // Tools number each name's copies apart, so a finer level may have another number, or no suffix.
                const auto hasFiner = [level = level, finest = finest](const auto& other) {
                    const auto& [otherLevel, node] = *other.second.begin();
                    return otherLevel < level && areTogether(*node, *finest);
                };
                const bool hasPlain = plain != m_nodes.end() && areTogether(plain->second, *finest);
                if (level > 0 && (hasPlain || std::ranges::any_of(copies, hasFiner)))
                    finest->leftOut = LeftOut::CoarseDetail;
                else
                    m_finestOf[std::string(stem).append(copy)].push_back(finest);
            }
        }
    }

    /// The node of that name, or else the finest level of the group of that name.
    std::vector<JudgedNode*> nodesCalled(std::string_view name)
    {
        if (const auto node = m_nodes.find(name); node != m_nodes.end())
            return {&node->second};
        const auto group = m_finestOf.find(name);
        return group == m_finestOf.end() ? std::vector<JudgedNode*>() : group->second;
    }

    /// UCX_Arch_left_01.002 is tried as a hull of Arch_left_01.002, Arch_left_01, Arch_left.002 and so on to Arch.
    std::vector<JudgedNode*> subjectsOf(const JudgedNode& hull, std::string_view subject)
    {
        if (auto exact = nodesCalled(subject); !exact.empty())
            return exact;
        const std::string_view suffix = subject.substr(unnumbered(subject).size());
        const std::string_view copy = suffix.starts_with('.') ? suffix : "";
        for (std::string_view stem = subject.substr(0, subject.size() - copy.size()); !stem.empty();) {
            for (const std::string_view ending : {copy, std::string_view()}) {
                // A namesake elsewhere in the level must not lose its collision to a guess.
                auto found = nodesCalled(std::string(stem).append(ending));
                if (std::ranges::any_of(found, [&](const JudgedNode* node) { return areTogether(*node, hull); }))
                    return found;
            }
            const std::size_t cut = stem.rfind('_');
            stem = stem.substr(0, cut == std::string_view::npos ? 0 : cut);
        }
        return nodesCalled(unnumbered(subject));
    }

    void pairHulls()
    {
        for (auto& [name, node] : m_nodes) {
            const auto subject = collisionSubject(name);
            if (!subject || node.leftOut != LeftOut::No)
                continue;
            node.subjects = subjectsOf(node, *subject);
            for (JudgedNode* replaced : node.subjects) {
                if (replaced->roleIfKept == NodeRole::Solid)
                    replaced->roleIfKept = NodeRole::VisibleOnly;
            }
        }
    }

    const Mesh& m_mesh;
    glm::dmat3 m_conversion;
    std::map<std::string_view, JudgedNode> m_nodes;
    std::map<std::string, std::vector<JudgedNode*>, std::less<>> m_finestOf; ///< By LodGroup, or name without "_LOD0".
};

} // namespace

std::span<const std::string_view> choicesOf(LeftOut)
{
    static constexpr std::string_view kNames[] = {"no", "sky", "backdrop", "character", "import_hint", "coarse_detail"};
    return kNames;
}

std::string_view reasonText(LeftOut why)
{
    static constexpr std::string_view kTexts[] = {
        "", "a sky", "a distant backdrop", "a skinned character", "its name says so", "a coarser level of detail"};
    return kTexts[static_cast<std::size_t>(why)];
}

NodeRoles modelRolesOf(const MeshFile& file)
{
    return NodeJudge(file, {}).finish();
}

NodeRoles levelRolesOf(const MeshFile& file, const MeshSource& source)
{
    NodeJudge judge(file, source);
    judge.leaveOutCharacters();
    judge.leaveOutScenery();
    NodeRoles roles = judge.finish();
    for (const NodeRule& rule : source.nodes) {
        if (const auto found = roles.find(rule.node); found != roles.end())
            found->second.role = rule.role;
    }
    return roles;
}

} // namespace garrison
