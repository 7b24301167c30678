#include "core/analysis/playtest/Comparison.h"
#include "core/analysis/review/Review.h"
#include "tests/analysis/Site.h"

namespace garrison::test {

/// Whether the bot's figures answer a designer's questions.
class BotNumbersTest : public QObject {
    Q_OBJECT

    static constexpr const char* kKit = "'ability_set': 'player', 'melee_range': 1.6, 'dodge_time': 0.45";

    static Site& twoFights(Site& site, int guards)
    {
        site.player({0, 0, -45}, "'health': 500")
            .grunt("porter", {0, 0, -25}, "'trigger': 'begin_play', 'ai_range': 8, 'layer': 'Porch'");
        for (int i = 0; i < guards; ++i)
            site.grunt(QString("guard%1").arg(i), {2 * i - 3, 0, 30},
                       "'trigger': 'begin_play', 'ai_range': 8, 'layer': 'Hall'");
        return site;
    }

    static const EncounterChange& named(const Array<EncounterChange>& changes, const std::string& name)
    {
        return *std::ranges::find(changes, name, [](const EncounterChange& change) { return change.after.name; });
    }

private slots:
    void aQuickerBotIsHurtLess()
    {
        Site site(20, 40);
        site.player({0, 0, -15}, QString("'health': 5000, ") + kKit);
        site.put("placer", "a", {0, 0, 0}, "'enemy': 'giant', 'trigger': 'begin_play'");
        const auto world = site.put("placer", "b", {0, 0, 15}, "'enemy': 'duellist', 'trigger': 'begin_play'").world();
        const auto damageAt = [&](Skill skill) {
            return summarise(playtest(world, 1, 12, {.skill = skill}).value()).back().damage.mean;
        };
        QVERIFY(damageAt(Skill::Novice) > damageAt(Skill::Average));
        QVERIFY(damageAt(Skill::Average) > damageAt(Skill::Expert));
    }

    void aComparisonNamesTheEncounterThatGotHarderAndNoOther()
    {
        using enum EncounterChange::Verdict;
        Site site(12, 100);
        const Array<BotRun> before = playtest(twoFights(site, 1).world(), 1, 8, {}).value();
        const Array<BotRun> after = playtest(twoFights(site, 4).world(), 1, 8, {}).value();
        QCOMPARE(named(comparePlaytests(before, after), "Hall").verdict, Harder);
        QCOMPARE(named(comparePlaytests(before, after), "Porch").verdict, Same);
        QCOMPARE(named(comparePlaytests(after, before), "Hall").verdict, Easier);
        QCOMPARE(comparePlaytests(before, before).back().verdict, Same);
    }

    void aDeathIsPutDownToWhoDidTheMostHarmAndNotToTheLastBlow()
    {
        // The archer's few arrows may finish what the mob began.
        Site site(12, 50);
        site.player({0, 0, -22}, "'health': 80");
        for (int i = 0; i < 4; ++i)
            site.grunt(QString("e%1").arg(i), {2 * i - 3, 0, 5}, "'trigger': 'begin_play', 'layer': 'Mob'");
        site.put("placer", "archer", {0, 0, 15}, "'enemy': 'bowman', 'trigger': 'begin_play', 'layer': 'Wall'");
        int lastBlows = 0;
        const Array<BotRun> runs = playtest(site.world(), 1, 12, {.damage = 5}).value();
        for (const BotRun& run : runs) {
            QCOMPARE(run.deaths.front().encounter, "Mob");
            lastBlows += static_cast<int>(std::ranges::count(run.deaths, "archer", &Incident::entity));
        }
        QVERIFY(lastBlows > 0);
    }

    void everyPlayerHasABotAndBothFight()
    {
        Site site(12, 100);
        const auto world = twoFights(site, 4).put("player", "p2", {2, 0, -45}, "'health': 500").world();
        const BotRun pair = playtest(world, 1, 1, {}).value().front();
        QCOMPARE(pair.ending, Ending::Finished);
        QCOMPARE(pair.players, 2);
        QCOMPARE(pair.kills, 5);
        const auto isBlowOfP2 = [](const Step& step) { return step.who == "p2" && step.kind == StepKind::Attack; };
        QVERIFY(std::ranges::any_of(pair.scenario.steps, isBlowOfP2));
        QCOMPARE(Played(world, pair.scenario).simulation.state().hash(), pair.hash);
        QVERIFY(std::ranges::none_of(playtest(world, 1, 1, {.players = 1}).value().front().scenario.steps, isBlowOfP2));
    }

    void aSneakingBotLeavesAGuardAloneThatAFightingOneKills()
    {
        Site site(30, 60);
        site.player({0, 0, -25}).put("marker", "out", {0, 0, 27}, "'tags': ['exit']");
        const auto world = site.grunt("watch", {0, 0, 0}, "'trigger': 'begin_play', 'ai_range': 9").world();
        QCOMPARE(playtest(world, 1, 1, {}).value().front().kills, 1);
        const Array<BotRun> runs = playtest(world, 1, 3, {.style = PlayStyle::Sneak}).value();
        QCOMPARE(summarise(runs).back().alerted.most, 0);
        for (const BotRun& run : runs) {
            QCOMPARE(run.ending, Ending::Finished);
            VERIFY_NEAR(run.pacing.back().position.z, 27, 4);
        }
    }

    void itGetsThroughADoorOnATimerAndACornerLeftBehindDoesNotBlockIt()
    {
        Site site(24, 60);
        site.player({0, 0, -25}).put("marker", "out", {0, 0, 27}, "'tags': ['exit']");
        site.put("door", "gate", {0, 0, -10}, "'size': [26, 3, 0.4]");
        site.put("switch", "lever", {0, 1, -16}, "'targets': ['gate', {'to': 'gate', 'do': 'shut', 'delay': 4}]");
        const Array<BotRun> runs = playtest(site.world(), 1, 6, {}).value();
        for (const BotRun& run : runs)
            QCOMPARE(run.ending, Ending::Finished);
        QVERIFY(!std::ranges::all_of(runs, &BotRun::gotEverywhere));
    }

    void aBossThatItNeverBeatsIsGivenUp()
    {
        Site site(30, 30);
        site.player({0, 0, -10}, "'health': 400").block({0, 0, 5}, {3, 6, 3});
        site.put("placer", "sniper", {0, 6, 5}, "'enemy': 'bowman', 'trigger': 'begin_play', 'layer': 'Tower'");
        site.put("door", "gate", {12, 0, 12})
            .put("death_actor", "won", {0, 0, 0}, "'watch': ['sniper'], 'targets': ['gate']");
        QCOMPARE(playtest(site.world(), 1, 1, {}).value().front().gaveUpOn, Array<std::string>{"Tower"});
    }

    void namesStayTextInTheReviewPageWhichLoadsNothing()
    {
        Site site(12, 50);
        site.player({0, 0, -22})
            .grunt("<script>a</script>", {0, 0, 10},
                   "'trigger': 'distance', 'spawn_range': 8, 'layer': '<img src=x> & co'");
        const std::string html =
            writeReview({.title = "</title><b>", .world = site.world(), .lastSeed = 2}).value().html;
        VERIFY_CONTAINS(html, "&#60;script&#62;a&#60;/script&#62;");
        VERIFY_CONTAINS(html, "&#60;img src=x&#62; &#38; co");
        VERIFY_CONTAINS(html, "<svg");
        for (const char* banned : {"<script", "<img", "</title><b>", "<link", "https:", "url("})
            QVERIFY2(html.find(banned) == std::string::npos, banned);
    }
};

GARRISON_SUITE(BotNumbersTest);

} // namespace garrison::test

#include "BotNumbersTest.moc"
