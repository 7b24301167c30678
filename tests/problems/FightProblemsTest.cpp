#include "core/layout/Following.h"
#include "core/layout/References.h"
#include "tests/problems/Listing.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class FightProblemsTest : public QObject {
    Q_OBJECT

    /// A placer "e" of an ogre that has a rule for "slam", and whose set and rules are both called "own".
    struct Ogre {
        QString slam;
        QString abilities;
        QString move;
        QString type;
        QString placer;
        QString entities;

        QString fields() const
        {
            return "'enemy_types': {'ogre': {'ability_set': 'own', 'ai_rules': 'own'," + type + "}},"
                + "'ability_sets': {'own': {'abilities': [{'name': 'slam'," + slam + "}," + abilities + "]},"
                + "'siege': {'abilities': [{'name': 'howl', 'kind': 'custom'}]}},"
                + "'ai_rules': {'siege': {'rules': [{'ability': 'howl'}]}, 'own': {'rules': [{'ability': 'slam'}], "
                  "'moves': [{'name': 'hide',"
                + move + "}]}}," + "'entities': [{'kind': 'placer', 'name': 'e', 'enemy': 'ogre'," + placer + "},"
                + "{'kind': 'marker', 'name': 'post', 'tags': ['perch']}, {'kind': 'door', 'name': 'gate'}," + entities
                + "]";
        }
    };

    static Ogre ordered(const QString& fields)
    {
        return {.entities = "{'kind': 'relay', 'name': 'r', 'tags': ['called_by_game'], 'targets': [{'to': 'e',"
                    + fields + "}]}"};
    }

    static Ogre route(const QString& stops)
    {
        return {.entities = "{'kind': 'route', 'name': 'r', 'points': [[0, 0, 0], [1, 0, 0], [2, 0, 0]], 'stops': ["
                    + stops + "]}"};
    }

    enum class Fix { None, Mends };

    static void row(const char* name, const Ogre& ogre, const char* wanted = "", Fix fix = Fix::None)
    {
        QTest::newRow(name) << ogre.fields() << QString(wanted) << (fix == Fix::Mends);
    }

    static void addAttacks()
    {
        row("a combo", {.slam = "'next': 'stamp', 'aim_lock': 0.3, 'arc': 90", .abilities = "{'name': 'stamp'}"});
        row("next is nothing", {.slam = "'next': 'kick'"},
            "dangling-reference: ability_sets 'own': 'slam': next: the set has no ability named 'kick'", Fix::Mends);
        row("next is itself", {.slam = "'next': 'slam'"}, "combo-cycle", Fix::Mends);
        row("a cycle with a tail",
            {.slam = "'next': 'a'", .abilities = "{'name': 'a', 'next': 'b'}, {'name': 'b', 'next': 'a'}"},
            "never ends: a → b → a", Fix::Mends);
        row("next cannot be used", {.slam = "'next': 'spit'", .abilities = "{'name': 'spit', 'kind': 'ranged'}"},
            "'spit' is never used");
        row("a long lock", {.slam = "'aim_lock': 1"}, "aim_lock is 1 s, but the wind_up is only 0.3 s", Fix::Mends);
        row("min_range beyond range", {.slam = "'min_range': 3"}, "'ogre' starts it only within 2 m", Fix::Mends);
        row("min_range within a lunge", {.slam = "'min_range': 3, 'advance': 4"});
        row("a thrown punch", {.slam = "'projectile_speed': 9"}, "projectile_speed does nothing for the kind melee",
            Fix::Mends);
        row("a blast that flies", {.slam = "'kind': 'area', 'lead': 1"},
            "lead does nothing for an area ability with no range", Fix::Mends);
        row("a block with poise damage", {.slam = "'kind': 'defend', 'poise_damage': 99"}, "idle-field", Fix::Mends);
        row("a block as exported", {.slam = "'kind': 'defend', 'amount': 5, 'poise_damage': 5"});
        row("an instant shot that leads", {.slam = "'kind': 'ranged', 'lead': 1", .type = "'missile_range': 9"},
            "lead does nothing", Fix::Mends);
        row("a lunge in no time", {.slam = "'advance': 2, 'wind_up': 0"}, "advance does nothing");
        row("a touch with no lunge", {.slam = "'lands_on_touch': true"}, "lands_on_touch does nothing", Fix::Mends);
        row("no arc", {.slam = "'arc': 0"}, "empty-arc", Fix::Mends);
        row("a stagger with no poise", {.type = "'stagger_time': 2"}, "stagger_time does nothing with no poise");
        row("a fast walk", {.type = "'walk_speed': 9"}, "walk-speed", Fix::Mends);
    }

    static void addMoves()
    {
        const auto when = [](const char* list) { return Ogre{.move = QString("'when': [%1]").arg(list)}; };
        row("no weight", {.move = "'weight': 0"}, "never-scores: ai_rules 'own': the move 'hide': weight is 0",
            Fix::Mends);
        row("near beyond far", {.move = "'near': 12"}, "near is 12 m and far only 10 m", Fix::Mends);
        row("markers", {.move = "'spots': 'markers', 'tag': 'perch'"});
        row("no tag", {.move = "'spots': 'markers'"}, "names no tag");
        row("a misspelt tag", {.move = "'spots': 'markers', 'tag': 'pearch'"},
            "e no-spots: ai_rules 'own': the move 'hide': no marker has the tag 'pearch'. Is it 'perch'?", Fix::Mends);
        row("an idle tag", {.move = "'tag': 'perch'"}, "tag does nothing for the spots around_target", Fix::Mends);
        row("one name twice", {.move = "}, {'name': 'hide'"}, "duplicate-move");
        row("a band", when("{'input': 'distance', 'from': 5, 'to': 6}, {'input': 'distance', 'from': 5.1, 'to': 4}"));
        row("near and far at once",
            when("{'input': 'distance', 'from': 5, 'to': 6}, {'input': 'distance', 'from': 5, 'to': 4}"),
            "when: no distance gives each of its curves a factor above 0");
        row("yes and no", when("{'input': 'cover'}, {'input': 'cover', 'curve': 'inverse'}"), "never-scores");
        row("health in points", when("{'input': 'own_health', 'from': 50, 'to': 100}"),
            "no own_health gives its curve");
        row("two variables",
            when("{'input': 'variable', 'name': 'a'}, {'input': 'variable', 'name': 'b', 'curve': 'inverse', 'from': "
                 "-1, 'to': 0}"));
        row("no name", when("{'input': 'variable'}"),
            "missing-reference: ai_rules 'own': the move 'hide': when: a variable has no name");
        row("an idle name", when("{'input': 'flank', 'name': 'a'}"), "name does nothing for the input flank",
            Fix::Mends);
        row("spots that are all too far",
            {.move = "'near': 12, 'far': 16, 'considerations': [{'input': 'distance', 'from': 8, 'to': 7}]"},
            "only a distance below its near");
        row("spots that are all too near",
            {.move = "'near': 3, 'far': 5, 'considerations': [{'input': 'distance', 'from': 10, 'to': 11}]"},
            "only a distance beyond its far");
    }

    static void addOrders()
    {
        row("go", ordered("'do': 'go', 'with': 'post'"));
        row("go with no with", ordered("'do': 'go'"), "r missing-reference: targets: go to 'e' has no with",
            Fix::Mends);
        row("go to a misspelling", ordered("'do': 'go', 'with': 'psot'"), "Is it 'post'?", Fix::Mends);
        row("go to nothing", ordered("'do': 'go', 'with': 'nowhere'"), "dangling-reference", Fix::Mends);
        row("follow a door", ordered("'do': 'follow', 'with': 'gate'"),
            "with needs a player or placer, and 'gate' is a door");
        row("follow itself", ordered("'do': 'follow', 'with': 'e'"), "follows-itself", Fix::Mends);
        row("markup that is a marker", ordered("'do': 'use_markup', 'with': 'post'"), "wrong-kind");
        row("rules that are an entity", ordered("'do': 'use_rules', 'with': 'post'"), "no AI rules named 'post'",
            Fix::Mends);
        row("hold with a with", ordered("'do': 'hold', 'with': 'post'"), "takes no with", Fix::Mends);
        row("an order to a door", {.placer = "'on_alert': [{'to': 'gate', 'do': 'hold'}]"}, "verb-no-effect");
        row("go to a volume",
            {.placer = "'on_alert': [{'to': 'e', 'do': 'go', 'with': 'hall'}]",
             .entities = "{'kind': 'volume', 'name': 'hall'}"});
        row("sentries that alert each other",
            {.placer = "'on_alert': ['f']",
             .entities = "{'kind': 'placer', 'name': 'f', 'enemy': 'ogre', 'on_alert': ['e']}"});

        const QString onHowl = "'on_ability': [{'ability': 'howl', 'targets': ['gate']}],";
        row("an ability that it lacks", {.placer = onHowl},
            "e never-lands: on_ability: its enemy has no ability named 'howl'", Fix::Mends);
        row("one that comes by order",
            {.placer = onHowl + "'on_alert': [{'to': 'e', 'do': 'use_rules', 'with': 'siege'}]"});
        row("one that comes by a threshold",
            {.type = "'thresholds': [{'percent': 50, 'ability_set': 'siege', 'ai_rules': 'siege'}]", .placer = onHowl});
        row("one that ends a combo", {.slam = "'next': 'howl'", .abilities = "{'name': 'howl'}", .placer = onHowl});
        row("a misspelt one", {.placer = "'on_ability': [{'ability': 'salm'}]"}, "Is it 'slam'?", Fix::Mends);

        row("stops", route("{'point': 2, 'wait': 1, 'yaw': 90}"));
        row("a stop past the end", route("{'point': 3}"), "r stop-off-route", Fix::Mends);
        row("two stops at a point", route("{'point': 1}, {'point': 1, 'wait': 2}"), "listed-twice");
        row("a facing for no time", route("{'point': 1, 'yaw': 90}"), "does nothing with no wait");
    }

private slots:
    void areListed_data()
    {
        QTest::addColumn<QString>("fields");
        QTest::addColumn<QString>("wanted");
        QTest::addColumn<bool>("isFixed");
        addAttacks();
        addMoves();
        addOrders();
    }

    void areListed()
    {
        QFETCH(QString, fields);
        QFETCH(QString, wanted);
        QFETCH(bool, isFixed);
        Layout layout = layoutWith(fields);
        const std::vector<Problem> problems = findProblems(layout, nullptr, nullptr);
        QVERIFY2(problems.size() == (wanted.isEmpty() ? 0 : 1) && linesOf(problems).contains(wanted),
                 qPrintable(linesOf(problems)));
        for (const Problem& problem : problems) {
            QCOMPARE(problem.fix.has_value(), isFixed);
            if (problem.fix) {
                problem.fix->apply(layout);
                QCOMPARE(linesOf(findProblems(layout, nullptr, nullptr)), "");
            }
        }
    }

    void anIncludedFileGetsItsProblemsButNoFix()
    {
        Layout layout = layoutWith(Ogre{.slam = "'aim_lock': 1"}.fields());
        layout.includes.push_back({"/ogre.json", std::exchange(layout.definitions, {}), ""});
        const std::vector<Problem> problems = findProblems(layout, nullptr, nullptr);
        QVERIFY(problems.size() == 1 && problems[0].code == "aim-lock" && !problems[0].fix);
    }

    void aWithFollowsOnlyTheSortOfThingThatItNames()
    {
        Layout layout = layoutWith(Ogre{.placer = "'on_alert': [{'to': 'e', 'do': 'use_rules', 'with': 'siege'}, "
                                                  "{'to': 'e', 'do': 'go', 'with': 'siege'}]",
                                        .entities = "{'kind': 'marker', 'name': 'siege'}"}
                                       .fields());
        renameEverywhere(layout, Names::Entity, {{"siege", "tower"}});
        renameEverywhere(layout, Names::AiRules, {{"siege", "war"}});
        const std::vector<Call>& calls = layout.find("e")->as<Placer>()->onAlert;
        QCOMPARE(calls[0].with + ' ' + calls[1].with, "war tower");
    }

    void combosAndCallsFollowAnAbility()
    {
        Layout layout = layoutWith(Ogre{.slam = "'next': 'howl'",
                                        .abilities = "{'name': 'howl'}",
                                        .placer = "'on_ability': [{'ability': 'howl'}]",
                                        .entities = "{'kind': 'placer', 'name': 'other', 'enemy': 'ogre', "
                                                    "'ability_set': 'siege', 'on_ability': [{'ability': 'howl'}]}"}
                                       .fields());
        AbilitySet& set = layout.definitions.abilitySets.at("own");
        const auto callsOn = [&](const char* name) { return layout.find(name)->as<Placer>()->onAbility; };
        AbilitySet before = set;
        set.abilities[1].name = "roar";
        QCOMPARE(followAbilityInCalls(layout, "own", before), std::vector<std::string>{"e"});
        QCOMPARE(set.abilities[0].next + ' ' + callsOn("e").at(0).ability + ' ' + callsOn("other").at(0).ability,
                 "roar roar howl");
        before = set;
        set.abilities.pop_back();
        followAbilityInCalls(layout, "own", before);
        QVERIFY(set.abilities[0].next.empty() && callsOn("e").empty() && callsOn("other").size() == 1);
    }

    void movesFollowTheLastMarkerOfATag()
    {
        Layout layout = layoutWith(Ogre{.move = "'spots': 'markers', 'tag': 'perch'",
                                        .entities = "{'kind': 'marker', 'name': 'roof', 'tags': ['perch']}"}
                                       .fields());
        const auto retag = [&](std::size_t index) {
            const Entity before = layout.entities.at(index);
            layout.entities[index].tags = {"nest"};
            followTagRename(layout, before);
            return layout.definitions.aiRules.at("own").moves.at(0).tag;
        };
        QCOMPARE(retag(1), "perch");
        QCOMPARE(retag(3), "nest");
    }

    void stopsKeepToTheirPoints()
    {
        Route route{.points = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}}, .stops = {{.point = 1}, {.point = 2}}};
        const auto stopsAfter = [&](const std::vector<Position>& points) {
            const std::vector<Position> before = std::exchange(route.points, points);
            followRoutePoints(route, before);
            std::vector<int> at;
            std::ranges::transform(route.stops, std::back_inserter(at), &RouteStop::point);
            return at;
        };
        QCOMPARE(stopsAfter({{0, 0, 0}, {1, 0, 0}, {9, 0, 0}, {2, 0, 0}}), (std::vector{1, 3}));
        QCOMPARE(stopsAfter({{0, 0, 0}, {1, 0, 5}, {9, 0, 0}, {2, 0, 0}}), (std::vector{1, 3}));
        QCOMPARE(stopsAfter({{0, 0, 0}, {1, 0, 5}, {2, 0, 0}, {9, 0, 0}}), (std::vector{1, 2}));
        QCOMPARE(stopsAfter({{0, 0, 0}, {2, 0, 0}, {9, 0, 0}}), std::vector{1});
    }
};

GARRISON_SUITE(FightProblemsTest);

} // namespace garrison::test

#include "FightProblemsTest.moc"
