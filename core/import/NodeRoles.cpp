#include "core/import/NodeRoles.h"

#include <algorithm>
#include <set>

namespace garrison {

namespace {

/// For Unreal's UCX_Wall and UCX_Wall_02, the text after the prefix.
std::optional<std::string_view> collisionSubject(std::string_view name)
{
    for (const std::string_view prefix : {"UCX_", "UBX_", "USP_", "UCP_"}) {
        if (equalsIgnoringCase(name.substr(0, prefix.size()), prefix))
            return name.substr(prefix.size());
    }
    return std::nullopt;
}

/// Without the "_02" or ".001" that tools add to tell copies apart.
std::string_view unnumbered(std::string_view name)
{
    const std::size_t last = name.find_last_not_of("0123456789");
    const bool isNumbered = last != std::string_view::npos && last + 1 < name.size();
    return isNumbered && (name[last] == '_' || name[last] == '.') ? name.substr(0, last) : name;
}

/// For Unity's and Unreal's Rock_LOD2, the name of the finest level of detail, Rock_LOD0.
std::string finestLevelOf(std::string_view name)
{
    const bool isCoarse = name.size() > 5 && equalsIgnoringCase(name.substr(name.size() - 5, 4), "_LOD")
        && name.back() >= '1' && name.back() <= '9';
    return isCoarse ? std::string(name.substr(0, name.size() - 1)) + '0' : std::string();
}

NodeRole roleByName(std::string_view name)
{
    // Godot's import hints.
    const std::string_view stem = unnumbered(name);
    const auto hasHint = [&](std::string_view hint) {
        return stem.size() > hint.size() && equalsIgnoringCase(stem.substr(stem.size() - hint.size()), hint)
            && std::string_view("-_$").find(stem[stem.size() - hint.size() - 1]) != std::string_view::npos;
    };
    if (collisionSubject(name) || hasHint("colonly") || hasHint("convcolonly"))
        return NodeRole::CollisionOnly;
    return hasHint("noimp") || hasHint("navmesh") || hasHint("occonly") ? NodeRole::Ignored : NodeRole::Solid;
}

} // namespace

NodeRoles nodeRolesOf(const Mesh& mesh, std::span<const NodeRule> rules)
{
    NodeRoles roles;
    for (const MeshPart& part : mesh.parts)
        roles.emplace(part.name, roleByName(part.name));

    std::set<std::string_view> replaced;
    for (const auto& [name, role] : roles) {
        if (const auto subject = collisionSubject(name))
            replaced.insert(roles.contains(*subject) ? *subject : unnumbered(*subject));
    }
    for (auto& [name, role] : roles) {
        if (roles.contains(finestLevelOf(name)))
            role = NodeRole::Ignored;
        else if (role == NodeRole::Solid && replaced.contains(name))
            role = NodeRole::VisibleOnly;
    }
    for (const NodeRule& rule : rules) {
        if (const auto found = roles.find(rule.node); found != roles.end())
            found->second = rule.role;
    }
    return roles;
}

} // namespace garrison
