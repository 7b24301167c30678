#pragma once

#include "core/layout/Layout.h"

#include <functional>

namespace garrison {

struct Level;
struct World;

/// An error makes the level play otherwise than it reads, and stops an export. A warning may be meant.
enum class Severity { Error, Warning };
std::span<const std::string_view> choicesOf(Severity);

/// An edit that mends a problem. It finds its entity by id, and does nothing if that has gone.
struct QuickFix {
    std::string title; ///< As in "Move to the navmesh".
    std::function<void(Layout&)> apply;
    /// If not empty, the fixes that share it are offered as one, as in "Lift all onto the floor".
    std::string titleForAll;
    bool isForWholeLayout = false; ///< It takes the layout with all its variants, and not one of them resolved.
};

struct Problem {
    Severity severity = Severity::Error;
    std::string code;
    std::string entity; ///< Its name, or empty if the problem is with the level or the layout as a whole.
    std::string message; ///< Does not repeat the entity's name.
    std::optional<Position> position; ///< Where to look.
    std::optional<QuickFix> fix;
};

/// Errors first, and otherwise in layout order. What needs the level or the world is skipped if that is null.
/// The world must have been built from this layout.
std::vector<Problem> findProblems(const Layout& layout, const Level* level, const World* world);
/// What findProblems() cannot see in a resolved layout: a variant's faulty overrides, and names of variants that do not
/// exist. It takes the layout with all its variants.
std::vector<Problem> findVariantProblems(const Layout& layout, const std::string& variant);
/// Applies the fix of a problem that was found in that variant.
void applyFix(Layout& layout, std::string_view variant, const QuickFix& fix);
/// The problems of the level alone, which findProblems() includes.
std::vector<Problem> findLevelProblems(const Layout& layout, const Level& level);
/// `level-forward` alone, which is what an export should warn of.
std::optional<Problem> forwardProblem(const Layout& layout, const Level& level);
/// Why there is no level or no world, as a problem to list before the others.
/// Given the level, one that is too large to bake gets a fix.
Problem problemOfBuildError(const Error& error, const Level* level = nullptr, const NavSettings& settings = {});
/// Two corners round the part of the level that has the most detail, small enough to bake. Empty if there is none.
std::vector<Position> suggestBakeBounds(const Level& level, NavSettings settings);

} // namespace garrison
