#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "app/cli/Uninterrupted.h"
#include "core/analysis/markup/Placement.h"
#include "core/layout/VariantEdits.h"
#include "core/store/Store.h"

#include <nlohmann/json.hpp>

namespace garrison {

class PlaceMarkupCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.layout(m_path);
        arguments.variant(m_variant);
        arguments.add("--set", m_wish.set, "The markup set, if there is more than one").shownAs("NAME");
        arguments.add("--score", m_score, "The best score to reach from everywhere, as a mean of the facings (0.3)");
        arguments.add("--replace", m_wish.replaces, "Take away the set's present markup");
        arguments.add("-o,--output", m_output, "Write the result here, and leave LAYOUT as it is").shownAs("OUT");
        arguments.add("--dry-run", m_isDryRun, "List the spots, and write nothing");
        arguments.json(m_isJson);
        arguments.example("Example: garrison place-markup castle.json --set perches --score 0.5 --replace");
    }

    Result<Outcome> run() override
    {
        Result<Layout> layout = openLayout(m_path);
        const auto world = layout.and_then([&](const Layout& whole) { return pickVariant(whole, m_path, m_variant); })
                               .and_then([](const Layout& variant) { return openWorld(variant); });
        if (!world)
            return fail(world.error());
        const Array<EntityId>& sets = (*world)->markupSets;
        if (m_wish.set.empty() && sets.count() != 1)
            return fail("{}: it has {}, so name one with --set", m_path, counted(sets.size(), "markup set"));
        m_wish.set = m_wish.set.empty() ? (*world)->nameOf(sets.front()) : m_wish.set;
        m_wish.score = static_cast<float>(m_score);
        const Result<MarkupPlacement> placement = placeMarkup(*world, m_wish, {}, ConsoleProgress());
        if (!placement)
            return failIn(m_path, placement.error());

        std::vector<std::string> names;
        editVariant(*layout, m_variant, [&](Layout& variant) { names = applyPlacement(variant, m_wish, *placement); });
        if (!m_isDryRun && (!names.empty() || !placement->replaced.empty() || !m_output.empty())) {
            const Uninterrupted whole;
            if (const Result<> saved = saveLayout(*layout, m_output.empty() ? m_path : m_output); !saved)
                return fail(saved.error());
        }
        print(*placement, names);
        return placement->areaShort > 0 ? Outcome::FoundSomething : Outcome::Fine;
    }

private:
    void print(const MarkupPlacement& placement, const std::vector<std::string>& names) const
    {
        Json added = Json::array();
        for (int i = 0; i < placement.spots.count(); ++i) {
            const Position spot = placement.spots[i];
            const std::string& name = names[static_cast<std::size_t>(i)];
            added.push_back({{"name", name}, {"position", {spot.x, spot.y, spot.z}}});
            if (!m_isJson)
                fmt::print("{} at {}\n", name, placeInWords(spot));
        }
        if (m_isJson)
            printJson({{"set", m_wish.set},
                       {"added", added},
                       {"removed", std::vector<std::string>(placement.replaced)},
                       {"area", placement.area},
                       {"area_short", placement.areaShort},
                       {"lowest_before", placement.worstBefore},
                       {"lowest_after", placement.worstAfter}});
        else
            fmt::print("{}\n", placement.words(m_wish));
    }

    std::string m_path;
    std::string m_variant;
    MarkupWish m_wish;
    double m_score = m_wish.score;
    std::string m_output;
    bool m_isDryRun = false;
    bool m_isJson = false;
};

GARRISON_COMMAND(PlaceMarkupCommand, "place-markup",
                 "Fill a boss's arena with few spots that score well from everywhere");

} // namespace garrison
