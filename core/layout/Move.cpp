#include "core/layout/Move.h"

#include "core/layout/PropertyBuilder.h"

namespace garrison {

std::span<const std::string_view> choicesOf(Spots)
{
    static constexpr std::string_view kNames[] = {"around_target", "around_self", "cover", "markers"};
    return kNames;
}

std::span<const std::string_view> choicesOf(Gait)
{
    static constexpr std::string_view kNames[] = {"run", "walk"};
    return kNames;
}

std::span<const std::string_view> choicesOf(Face)
{
    static constexpr std::string_view kNames[] = {"target", "travel"};
    return kNames;
}

const PropertyTable& Move::table()
{
    static const PropertyTable table = tableFor<Move>({
        property("name", &Move::name).required().help("What events and Why call it."),
        property("weight", &Move::weight).between(0, 1e6).help("The score before any consideration."),
        property("when", &Move::when).help("Factors that multiply the weight, measured where the enemy stands."),
        property("spots", &Move::spots)
            .help("Where it looks for a spot. `cover` is beside the level's solids, and needs no markup."),
        property("tag", &Move::tag)
            .onlyIf(+[](const Move& m) { return m.spots == Spots::Markers; })
            .help("The tag of the markers that are its spots."),
        property("near", &Move::nearest)
            .metres()
            .between(0, 500)
            .help("The least distance of a spot: from the target for `around_target`, else from the enemy."),
        property("far", &Move::farthest).metres().between(0, 500).help("The greatest distance of a spot."),
        property("considerations", &Move::considerations)
            .help("Factors measured as if the enemy stood at each spot. The best spot above 0 wins."),
        property("pace", &Move::pace).help("Whether it goes at its speed or its walk speed."),
        property("face", &Move::face).help("What it faces on the way."),
        property("hold", &Move::hold).seconds().help("How long it stays after it arrives."),
    });
    return table;
}

} // namespace garrison
