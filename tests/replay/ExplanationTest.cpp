#include "core/replay/explain/Explanation.h"
#include "core/replay/overlays/Overlays.h"
#include "tests/replay/Yard.h"

#include <numeric>
#include <set>

namespace garrison::test {

class ExplanationTest : public QObject {
    Q_OBJECT

    static std::string barricade(const std::string& fields)
    {
        return "{'kind': 'destructible', 'name': 'barricade', 'position': [0, 0, 0], 'size': [14, 3, 1], 'health': "
               "9999, "
            + fields + "},";
    }

    static std::string perches()
    {
        return "{'kind': 'markup_set', 'name': 'perches', 'position': [0, 0, 0], 'interval': 10},"
               "{'kind': 'markup', 'name': 'ahead', 'set': 'perches', 'position': [0, 1.6, 25]},"
               "{'kind': 'markup', 'name': 'behind', 'set': 'perches', 'position': [0, 1.6, -5]},"
               "{'kind': 'markup', 'name': 'inside', 'set': 'perches', 'position': [4, 1.6, 36]},";
    }

    static DrawList drawn(Timeline& timeline, Overlay overlay, const std::string& selected)
    {
        OverlaySet one;
        one.set(overlay);
        return drawOverlays(timeline, one, std::array{timeline.world().find(selected)});
    }

private slots:
    void overlaysLeaveOutWhoIsFarFromTheViewUnlessSelected()
    {
        Timeline timeline(Yard::world(Yard::hero() + Yard::placer("it", "0, 0, -10")), {});
        timeline.seek(30);
        OverlaySet paths;
        paths.set(Overlay::Paths);
        const auto linesWith = [&](std::span<const EntityId> selection, bool isInView) {
            return drawOverlays(timeline, paths, selection, [&](const Bounds&) { return isInView; }).lines.size();
        };
        const std::array it{timeline.world().find("it")};
        QVERIFY(linesWith(it, false) > 0);
        QCOMPARE(linesWith(it, false), linesWith(it, true));
        QCOMPARE(linesWith({}, true), drawOverlays(timeline, paths, {}).lines.size());
        QCOMPARE(linesWith({}, false), 0U);
    }

    void namesTheCause_data()
    {
        QTest::addColumn<QString>("entities");
        QTest::addColumn<QString>("steps");
        QTest::addColumn<QStringList>("wanted");
        const auto row = [](const char* name, const std::string& entities, const char* steps,
                            const QStringList& wanted) {
            QTest::newRow(name) << QString::fromStdString(entities) << steps << wanted;
        };
        const auto it = [](const std::string& position, const std::string& fields = {}) {
            return Yard::placer("it", position, fields);
        };
        const std::string hero = Yard::hero();
        const char* alert = "{'frame': 20, 'do': 'damage', 'who': 'it', 'by': 'hero', 'amount': 5}";

        row("out of spawn range", hero + it("0, 0, -25", "'trigger': 'distance'"), "",
            {"it has not spawned: hero is 35 m from the placer, beyond its spawn range of 30 m"});
        row("just out of range", hero + it("0, 0, -20.02", "'trigger': 'distance'"), "", {"30.02 m"});
        row("nothing calls it", hero + it("0, 0, 0", "'trigger': 'external_call'"), "",
            {"Nothing in the layout spawns it"});
        row("a call to come", hero + it("0, 0, 0", "'trigger': 'external_call'"),
            "{'frame': 500, 'do': 'call', 'who': 'it'}", {"The scenario spawns it in frame 500"});
        row("back along the wiring",
            hero + it("0, 0, 0", "'trigger': 'external_call'")
                + Yard::placer("key", "0, 0, -35", "'trigger': 'distance'")
                + "{'kind': 'relay', 'name': 'relay', 'targets': ['it']}, {'kind': 'death_actor', 'name': 'watcher', "
                  "'watch': ['key'], 'targets': ['relay']}",
            "",
            {"relay spawns it", "watcher starts it", "watcher needs 1 dead of the 1 it watches, and has 0",
             "key has not spawned: hero is 45 m"});
        row("a loop of relays",
            it("0, 0, 0", "'trigger': 'external_call'")
                + "{'kind': 'relay', 'name': 'a', 'targets': ['it', 'b']}, {'kind': 'relay', 'name': 'b', 'targets': "
                  "['a']}",
            "", {"b starts it", "a is explained above"});
        row("a filter",
            hero
                + "{'kind': 'volume', 'name': 'room', 'position': [0, 0, 10]}, {'kind': 'trigger_actor', 'name': 'it', "
                  "'volume': 'room', 'filter': ['boss']}",
            "", {"tagged boss to enter room", "hero is inside, but has no such tag"});
        row("a door waits for a wave",
            hero + Yard::placer("last", "0, 0, -30", "'trigger': 'external_call'")
                + "{'kind': 'door', 'name': 'it', 'open': true}, {'kind': 'wave_spawner', 'name': 'waves', 'waves': "
                  "[['last']], 'doors': ['it']}",
            "{'frame': 5, 'do': 'call', 'who': 'waves'}",
            {"it is shut, since frame 5, when waves shut it", "waves waits for wave 1 of 1", "last is alive"});
        const std::string door = "{'kind': 'door', 'name': 'it'},";
        row("who shut a door",
            door
                + "{'kind': 'relay', 'name': 'key', 'targets': ['it']}, {'kind': 'relay', 'name': 'idle', 'targets': "
                  "[{'to': 'it', 'do': 'shut'}]}, {'kind': 'relay', 'name': 'trap', 'targets': [{'to': 'it', 'do': "
                  "'shut', 'delay': 0.1}]}",
            "{'frame': 2, 'do': 'call', 'who': 'key'}, {'frame': 4, 'do': 'call', 'who': 'trap'}",
            {"it is shut, since frame 10, when trap shut it.", "key opens it."});
        row("a wound opened a door",
            hero + door + Yard::placer("key", "0, 0, 0", "'on_health': [{'percent': 90, 'targets': ['it']}]"),
            "{'frame': 7, 'do': 'damage', 'who': 'key', 'amount': 30}", {"when key opened it"});
        row("a call that did nothing is not blamed", door + "{'kind': 'relay', 'name': 'winch', 'targets': ['it']}",
            "{'frame': 3, 'do': 'call', 'who': 'winch'}, {'frame': 3, 'do': 'call', 'who': 'it'}",
            {"since frame 3, when winch opened it", "winch fired in frame 3, when the scenario called it"});
        row("a call that came before its enable is named",
            door
                + "{'kind': 'relay', 'name': 'winch', 'enabled': false, 'targets': ['it']}, "
                  "{'kind': 'relay', 'name': 'lever', 'targets': ['winch', {'to': 'winch', 'do': 'enable'}]}",
            "{'frame': 3, 'do': 'call', 'who': 'lever'}", {"A call from lever came in frame 3, while it was disabled"});
        row("a chain is followed back to its start",
            hero + door
                + "{'kind': 'volume', 'name': 'room', 'position': [0, 0, 10]}, {'kind': 'trigger_actor', 'name': "
                  "'step', 'volume': 'room', 'targets': ['winch']}, "
                  "{'kind': 'relay', 'name': 'winch', 'delay': 0.1, 'targets': [{'to': 'it', 'delay': 0.1}]}",
            "",
            {"since frame 12, when winch opened it",
             "winch fired in frame 6. That began in frame 0, when step started it",
             "step fired in frame 0, with hero inside room"});
        std::string pricks;
        for (int i = 0; i < 12; ++i)
            pricks +=
                fmt::format("{{'frame': {}, 'do': 'damage', 'who': 'captain', 'amount': 0.7, 'by': 'hero'}},", 2 + i);
        row("many small wounds call for help",
            hero + Yard::placer("captain", "0, 0, 0", "'on_health': [{'percent': 93, 'targets': ['it']}]")
                + it("0, 0, -30", "'trigger': 'external_call'"),
            pricks.c_str(), {"when captain spawned it", "captain fell to 93% health in frame 11, hit by hero"});
        row("a rule whose ability is gone", hero + it("0, 0, 0", "'ai_rules': 'giant'"), "",
            {"stamp never runs: the set \"basic\" has no such ability"});
        row("the scenario opened a door", door, "{'frame': 3, 'do': 'call', 'who': 'it'}",
            {"it is open, since frame 3, when the scenario opened it"});
        row("a respawn shut a door", hero + "{'kind': 'door', 'name': 'it', 'on_reset': 'restore'}",
            "{'frame': 3, 'do': 'call', 'who': 'it'}, {'frame': 6, 'do': 'respawn', 'who': 'hero'}",
            {"when the respawn of hero shut it", "Nothing in the layout opens it"});
        row("disabled", hero + it("0, 0, 0", "'enabled': false"), "",
            {"it is disabled", "Nothing in the layout enables it"});
        row("off the navmesh", hero + it("30, 0, 0"), "", {"could not spawn in frame 0", "no navmesh"});
        row("killed", hero + it("0, 0, 0"), "{'frame': 7, 'do': 'kill', 'who': 'it', 'by': 'hero'}",
            {"killed in frame 7 by hero"});
        row("no kiting", hero + it("0, 0, 0", "'trigger': 'distance', 'spawn_range': 12, 'despawn_range': 13"),
            "{'frame': 30, 'do': 'teleport', 'who': 'hero', 'to': [0, 0, -30]}", {"hero has threat in its table"});
        row("asleep", hero + it("0, 0, 0", "'asleep': true, 'wake_range': 4"), "",
            {"is asleep", "within 4 m. hero is 10 m away"});
        row("looking away", hero + it("0, 0, 5", "'enemy': 'sentry', 'yaw': 180"), "",
            {"standing still: it has noticed nobody", "hero is 180° off its facing, and it sees 45° to each side"});
        row("too far to notice", hero + it("0, 0, -5", "'enemy': 'sentry'"), "",
            {"hero is 15 m away, beyond its notice range of 10 m"});
        row("hidden by a mesh", Yard::hero("4, 4, 39") + it("4, 0, 31"), "", {"hidden by the mesh \"tower\""});
        row("on a ledge", Yard::hero("4, 4, 34.6") + it("0, 0, 20"), "",
            {"it knows of hero, but has no way to attack", "x Melee: every spot that it tried failed",
             "x Reach point 3", "It does not shoot"});
        row("a blocker", hero + it("0, 0, -10") + barricade("'lock_on': 'ai'"), alert,
            {"barricade is what keeps it from hero", "barricade (threat 16) is the target", "blocked by barricade",
             "barricade cuts the way"});
        row("this target and not that",
            hero + it("0, 0, 0") + "{'kind': 'player', 'name': 'friend', 'position': [2, 0, 2]}", alert,
            {"hero (threat 15) is the target", "friend (threat 10) has less threat than hero"});
        row("an ability", hero + it("0, 0, 9"), "",
            {"Abilities, by the rules \"basic\", as it chose in frame", "is winding up strike at hero",
             "strike runs, with the best score"});
        row("markup, chosen long ago", hero + it("0, 0, 0", "'markup_set': 'perches'") + perches(),
            "{'frame': 30, 'do': 'teleport', 'who': 'hero', 'yaw': 180}",
            {"Markup, as it asked in frame 0", "ahead wins, with 1", "behind is vetoed: 180° off the view",
             "inside is vetoed: hidden by the mesh \"tower\""});
    }

    void namesTheCause()
    {
        QFETCH(QString, entities);
        QFETCH(QString, steps);
        QFETCH(QStringList, wanted);
        Timeline timeline(Yard::world(entities.toStdString()), Yard::scenario(steps.toStdString()));
        timeline.seek(100);
        const std::string text = explanationText(timeline.world(), explain(timeline, timeline.world().find("it")));
        for (const QString& part : wanted)
            VERIFY_CONTAINS(text, part.toStdString());
    }

    void aComboIsTracedBackToTheThinkThatOpenedIt()
    {
        const auto world = loadLayout(GARRISON_SOURCE_DIR "/resources/sample/monastery.json")
                               .and_then([](const Layout& layout) { return WorldLoader().world(layout); })
                               .value();
        Timeline timeline(world, world->definitions.scenarios.at("duellist"));
        timeline.seek(150);
        const std::string text = explanationText(*world, explain(timeline, world->find("duellist")));
        for (const char* part : {"winding up thrust", "as it chose in frame 80", "feint runs", "has led on to thrust"})
            VERIFY_CONTAINS(text, part);
    }

    void aVeryLongChainIsCutShort()
    {
        std::string entities = Yard::placer("r0", "0, 0, 0", "'trigger': 'external_call'");
        for (int i = 1; i < 500; ++i)
            entities += fmt::format("{{'kind': 'relay', 'name': 'r{}', 'targets': ['r{}']}},", i, i - 1);
        Timeline timeline(Yard::world(entities), {});
        timeline.seek(0);
        const Explanation explanation = explain(timeline, EntityId(0));
        QVERIFY(explanation.lines.size() < 50);
        VERIFY_CONTAINS(explanationText(timeline.world(), explanation), "The chain goes on from r");
    }

    void everythingInTheSampleHasAnExplanationAndDraws_data()
    {
        QTest::addColumn<QStringList>("scenarios");
        QTest::newRow("castle") << QStringList{"waves", "boss", "respawn", "giant", "raised_wall"};
        QTest::newRow("monastery") << QStringList{"distraction", "bell", "arena", "warlord"};
    }

    void everythingInTheSampleHasAnExplanationAndDraws()
    {
        QFETCH(QStringList, scenarios);
        const auto world =
            loadLayout(fmt::format(GARRISON_SOURCE_DIR "/resources/sample/{}.json", QTest::currentDataTag()))
                .and_then([](const Layout& layout) { return WorldLoader().world(layout); });
        VERIFY_OK(world);
        OverlaySet all;
        for (const OverlayInfo& info : allOverlays())
            all.set(info.overlay);
        std::vector<EntityId> everything;
        for (const EntityId entity : (*world)->entities.ids())
            everything.push_back(entity);
        for (const QString& name : scenarios) {
            Timeline timeline(*world, (*world)->definitions.scenarios.at(name.toStdString()));
            for (int frame = -1; frame < timeline.scenario().frames; frame += 131) {
                timeline.seek(frame);
                for (const EntityId entity : everything) {
                    const std::string text = explanationText(**world, explain(timeline, entity));
                    VERIFY_CONTAINS(text.substr(0, text.find('\n')), (*world)->nameOf(entity));
                }
                QCOMPARE(drawOverlays(timeline, all, everything).markers.empty(),
                         frame < 0 && (*world)->markupSets.empty());
            }
        }
    }

    void aSightRayEndsWhereItIsStopped()
    {
        Timeline timeline(Yard::world(Yard::hero() + Yard::placer("it", "0, 0, -10", "'mode': 'debug'")
                                      + barricade("'lock_on': 'none'")),
                          Yard::scenario("{'frame': 20, 'do': 'give_target', 'who': 'it', 'target': 'hero'}"));
        timeline.seek(60);
        const DrawList sight = drawn(timeline, Overlay::Sight, "it");
        QCOMPARE(sight.markers.size(), 1U);
        VERIFY_NEAR(timeline.world().level->toWorld(sight.lines.at(0).to).z, -0.5, 0.01);
        QCOMPARE(sight.labels.at(0).text, "barricade");

        const DrawList reach = drawn(timeline, Overlay::Reach, "it");
        QCOMPARE(std::ranges::count(reach.labels, "no path", &DrawList::Label::text), 4);
        QVERIFY(drawn(timeline, Overlay::Sight, "hero").lines.at(0).colour.alpha < sight.lines.at(0).colour.alpha);
    }

    void markupIsDrawnBeforeTheFirstFrame()
    {
        Timeline timeline(Yard::world(Yard::hero() + perches()), {});
        const DrawList markup = drawn(timeline, Overlay::Markup, "hero");
        const auto star = std::ranges::find(markup.markers, DrawList::Shape::Star, &DrawList::Marker::shape);
        QVERIFY(star != markup.markers.end());
        VERIFY_NEAR(timeline.world().level->toWorld(star->position).z, 25, 0.01);
        QCOMPARE(std::ranges::count(markup.markers, DrawList::Shape::Cross, &DrawList::Marker::shape), 2);
        QCOMPARE(markup.labels.at(0).text, "1.00");
    }

    void aWallSplitsTheNavmeshUntilItIsRewound()
    {
        Timeline timeline(Yard::world(barricade("'standing': false")),
                          Yard::scenario("{'frame': 10, 'do': 'raise', 'who': 'barricade'}"));
        const auto coloursAt = [&](int frame) {
            timeline.seek(frame);
            std::set<int> colours;
            for (const DrawList::Triangle& triangle : drawNavmesh(timeline.query().nav(0)).triangles)
                colours.insert(triangle.colour.red << 16 | triangle.colour.green << 8 | triangle.colour.blue);
            return colours.size();
        };
        QCOMPARE(coloursAt(20), 4U); // Two sides, the tower's top, and the ground under the wall.
        QCOMPARE(coloursAt(5), 2U);
    }
};

GARRISON_SUITE(ExplanationTest);

} // namespace garrison::test

#include "ExplanationTest.moc"
