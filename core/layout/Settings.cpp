#include "core/layout/Settings.h"

#include "core/layout/PropertyBuilder.h"

namespace garrison {

std::span<const std::string_view> choicesOf(SpawnOrder)
{
    static constexpr std::string_view kNames[] = {"fifo", "nearest"};
    return kNames;
}

const PropertyTable& NavSettings::table()
{
    using N = NavSettings;
    static const PropertyTable table = tableFor<N>({
        property("cell_size", &N::cellSize)
            .metres()
            .between(0.02, 5)
            .help("The width of a voxel. Smaller finds narrower gaps and bakes more slowly."),
        property("cell_height", &N::cellHeight).metres().between(0.01, 5).help("The height of a voxel."),
        property("tile_cells", &N::tileCells).between(8, 512).help("The width of a tile, in voxels."),
        property("max_climb", &N::maxClimb).metres().between(0, 10).help("The highest step that can be walked up."),
        property("max_slope", &N::maxSlope).unit("°").between(0, 89).help("The steepest ground that can be walked on."),
        property("two_sided", &N::twoSided).help("Floors that face down can be walked on too."),
        property("bounds", &N::bounds)
            .inGroupsOf(2)
            .help("Two opposite corners of the part of the level to bake. Empty for all of it."),
    });
    return table;
}

const PropertyTable& SignificanceTier::table()
{
    static const PropertyTable table = tableFor<SignificanceTier>({
        property("within", &SignificanceTier::within)
            .metres()
            .help("The distance to the nearest player. Left out, any distance."),
        property("every", &SignificanceTier::every)
            .required()
            .unit("frames")
            .between(1, 600)
            .help("How often an enemy in this tier moves."),
    });
    return table;
}

const PropertyTable& Settings::table()
{
    using S = Settings;
    static const PropertyTable table = tableFor<S>({
        property("think_frames", &S::thinkFrames)
            .unit("frames")
            .between(1, 600)
            .help("Each enemy thinks once in this many frames."),
        property("spawns_per_frame", &S::spawnsPerFrame)
            .atLeast(1)
            .help("How many requests the spawn queue serves in a frame."),
        property("spawn_order", &S::spawnOrder).help("The oldest request first, or the placer nearest to a player."),
        property("reach_points", &S::reachPoints)
            .between(0, 64)
            .help("How many spots on the half circle round a target are tried for melee."),
        property("max_threats", &S::maxThreats).between(1, 256).help("The most entries in a threat table."),
        property("max_attackers", &S::maxAttackers)
            .atLeast(0)
            .help("How many enemies strike one target at a time. 0 for any number."),
        property("live_budget", &S::liveBudget)
            .atLeast(0)
            .help("How many live enemies the game can afford. Reports and the timeline check it."),
        property("allies", &S::allies).inGroupsOf(2).names(Names::Faction).help("Pairs of factions that are friendly."),
        property("significance", &S::significance)
            .help("How often enemies move, by their distance to the nearest player."),
        property("nav", &S::nav).help("How the navmesh is baked."),
    });
    return table;
}

} // namespace garrison
