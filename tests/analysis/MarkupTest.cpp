#include "core/analysis/markup/Placement.h"
#include "core/analysis/reports/ground/WalkableGround.h"
#include "tests/analysis/Site.h"

namespace garrison::test {

class MarkupTest : public QObject {
    Q_OBJECT

    static Site& arena(Site& site, const QString& boss = {})
    {
        site.player({0, 0, -5})
            .put("markup_set", "set", {0, 0, 0}, "'optimal_distance': 8, 'distance_limit': 14, 'angle_limit': 150");
        return site.grunt("boss", {0, 0, 0}, "'trigger': 'begin_play', 'markup_set': 'set', " + boss);
    }

    static std::string sentencesOn(Site& site)
    {
        std::string text;
        const Report report = runReport(site.world(), ReportKind::Markup).value();
        for (const Finding& finding : report.findings)
            text += finding.code + " " + finding.sentence() + "\n";
        return text;
    }

    static std::shared_ptr<const World> rebuilt(const World& world, const Layout& layout)
    {
        return World::create(layout, world.level, {world.navGraphs[0]->sharedMesh()});
    }

    /// By the report, which shares only the scoring with the placing.
    static float lowestScoreIn(const std::shared_ptr<const World>& world)
    {
        const Report report = runReport(world, ReportKind::Markup).value();
        float lowest = 1;
        for (const float score : report.maps[0].values)
            lowest = std::isnan(score) ? lowest : std::min(lowest, score);
        return lowest;
    }

private slots:
    void aSetIsJudgedInEachPhaseWithTheMarkupThatThePhaseHas()
    {
        Site site(16, 16);
        site.put("markup", "north", {0, 2, 7}, "'set': 'set'").put("markup", "south", {0, 2, -7}, "'set': 'set'");
        QCOMPARE(sentencesOn(arena(site)), "");
        arena(site,
              "'on_health': [{'percent': 50, 'targets': [{'to': 'north', 'do': 'disable'}, {'to': 'south', 'do': "
              "'disable'}]}]");
        VERIFY_CONTAINS(sentencesOn(site), "markup-fallback");
        VERIFY_CONTAINS(sentencesOn(site), "from 50% of boss's health");
    }

    void markupBehindAWallThatFallsInALaterPhaseWins()
    {
        Site site(16, 24);
        site.put("markup", "front", {0, 2, -6}, "'set': 'set'").put("markup", "behind", {0, 1, 9}, "'set': 'set'");
        site.put("door", "screen", {0, 0, 6}, "'size': [20, 9, 0.4]");
        VERIFY_CONTAINS(sentencesOn(arena(site)), "markup-never-wins behind");
        QVERIFY(sentencesOn(arena(site, "'on_health': [{'percent': 30, 'targets': ['screen']}]")).find("never-wins")
                == std::string::npos);
    }

    void placedMarkupReachesTheScoreFromEverywhereAndNoneIsSpare()
    {
        Site site(24, 24);
        const auto world = arena(site).block({4, 0, 3}, {2, 12, 6}).world();
        const MarkupWish wish{"set", 0.5f};
        const MarkupPlacement placement = placeMarkup(world, wish).value();
        QCOMPARE(placement.areaShort, 0);
        VERIFY_BETWEEN(placement.spots.count(), 2, 12);
        Layout layout = world->layout;
        const std::vector<std::string> names = applyPlacement(layout, wish, placement);
        const auto filled = rebuilt(*world, layout);
        VERIFY_BETWEEN(lowestScoreIn(filled), 0.5, 1);
        for (const std::string& name : names) {
            Layout fewer = layout;
            std::erase_if(fewer.entities, [&](const Entity& entity) { return entity.name == name; });
            VERIFY_BETWEEN(lowestScoreIn(rebuilt(*world, fewer)), 0, 0.505);
        }
        QCOMPARE(placeMarkup(filled, wish).value().spots.count(), 0);
        QCOMPARE(placeMarkup(filled, {"set", 0.2f, true}).value().replaced.size(), names.size());
    }

    void aWishThatCannotBeGrantedSaysSo()
    {
        Site site(24, 24);
        const auto world = arena(site).world();
        VERIFY_CONTAINS(placeMarkup(world, {"set", 1}).value().words({"set", 1}),
                        "no spots that were tried reach 1.00");
        VERIFY_CONTAINS(placeMarkup(world, {"boss"}).error().message, "no markup set \"boss\", only set");
        VERIFY_CONTAINS(placeMarkup(world, {"set", 0}).error().message, "above 0");
    }
};

GARRISON_SUITE(MarkupTest);

} // namespace garrison::test

#include "MarkupTest.moc"
