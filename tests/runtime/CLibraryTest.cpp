#include "tests/allocations/Allocations.h"
#include "tests/stage/CGame.h"
#include "tests/support/Suite.h"

#include <QFile>
#include <QRegularExpression>

namespace garrison::test {

class CLibraryTest : public QObject {
    Q_OBJECT

    static constexpr garrison_vec3 kMiddle{0, 0, 0};

    /// A wall with a shut gate divides the yard at z = 10.
    static Stage yard()
    {
        Stage stage;
        stage.block({-11, 0, 10}, {18, 3, 1})
            .block({11, 0, 10}, {18, 3, 1})
            .add("door", "gate", {0, 0, 10}, "'size':[4,3,1]");
        stage.player({0, 0, 1.5f}).enemy("a guard with a long name", {0, 0, 0}, "'enemy':'it'");
        stage.fighter(
            "it", "'health':1e6", "{'name':'a blow with a long name'}", "{'ability':'a blow with a long name'}",
            "{'name':'back off','when':[{'input':'variable','name':'a variable with a long name'}],'near':6,'far':7}");
        return stage.enemy("late", {9, 0, 0}, "'trigger':'external_call'");
    }

    static bool submit(CGame& game, std::string step)
    {
        std::ranges::replace(step, '\'', '"');
        return garrison_submit(game, step.c_str());
    }

    static std::vector<char> saveOf(CGame& game)
    {
        std::vector<char> save(garrison_save(game, nullptr, 0));
        garrison_save(game, save.data(), save.size());
        return save;
    }

    static constexpr const char* kGuard = "a guard with a long name";

private slots:
    void eachEnumeratorHasTheNameOfItsValue()
    {
        QFile header(GARRISON_SOURCE_DIR "/core/runtime/include/garrison/garrison.h");
        QVERIFY(header.open(QFile::ReadOnly));
        int types = 0;
        for (const auto& type : QRegularExpression("typedef enum garrison_(\\w+) {([^}]*)}")
                                    .globalMatch(QString::fromUtf8(header.readAll()))) {
            const QByteArray what = type.captured(1).toUtf8();
            int value = 0;
            for (const auto& name :
                 QRegularExpression("GARRISON_" + type.captured(1).toUpper() + "_(\\w+)").globalMatch(type.captured(2)))
                QCOMPARE(QString(garrison_name_of(what, value++)), name.captured(1).toLower());
            QVERIFY(value > 1 && !garrison_name_of(what, value) && !garrison_name_of(what, -1));
            ++types;
        }
        QCOMPARE(types, 9);
    }

    void anInputIsJudgedAsIfThoseBeforeItHadRun()
    {
        CGame game(*yard().world());
        const garrison_id guard = game.run()[kGuard];
        const std::uint64_t before = garrison_hash(game);
        QVERIFY(garrison_kill(game, guard, 0));
        QVERIFY(!garrison_damage(game, guard, 1, GARRISON_UNSET, 0));
        QCOMPARE(game.error(), "damage \"a guard with a long name\": it is dead");
        QVERIFY(garrison_call(game, game["gate"], "call", nullptr)
                && !garrison_call(game, game["gate"], "call", nullptr));
        QVERIFY(!garrison_give_target(game, game["late"], game["player"]));
        QVERIFY(garrison_call(game, game["late"], nullptr, nullptr)
                && garrison_give_target(game, game["late"], game["player"]));
        QCOMPARE(garrison_hash(game), before);
        QCOMPARE(garrison_status(game, guard), "alive");
        QCOMPARE(garrison_status(game.run(), guard), "dead");
    }

    void whatCanDoNothingIsRefusedWithItsCause_data()
    {
        QTest::addColumn<QString>("step");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* step, const char* cause) { QTest::newRow(step) << step << cause; };
        row("{'do':'land','who':'late'}", "no living body");
        row("{'do':'interrupt','who':'player'}", "no ability");
        row("{'do':'call','who':'gate','verb':'shut'}", "so already");
        row("{'do':'call','who':'gate','verb':'hold'}", "means nothing");
        row("{'do':'remove','who':'gate'}", "only a player");
        row("{'do':'add','who':'gate','kind':'marker'}", "name is taken");
        row("{'do':'add','who':'new','kind':'door'}", "kind must be");
        row("{'do':'teleport','who':'a guard with a long name','to':[90,0,0]}", "no navmesh");
        row("{'do':'give_target','who':'a guard with a long name','target':'late'}", "no living body");
        row("{'do':'pose','who':'gate','to':[0,0,0]}", "pose");
        row("{'do':'set_health','who':'player'}", "amount");
        row("{'do':'control'}", "motion, timing or outcome");
        row("{'do':'ray','ray':0}", "garrison_answer_rays");
        row("[1]", "object");
    }
    void whatCanDoNothingIsRefusedWithItsCause()
    {
        QFETCH(QString, step);
        QFETCH(QString, cause);
        const auto world = yard().world();
        CGame game(*world);
        QVERIFY(!submit(game.run(), step.toStdString()));
        QVERIFY2(QString::fromStdString(game.error()).contains(cause), game.error().c_str());
        QCOMPARE(garrison_hash(game.run(9)), garrison_hash(CGame(*world).run(10)));
    }

    void numbersOutOfRangeAndNullsAreRefused()
    {
        CGame game(*yard().world());
        const garrison_id player = game.run()["player"];
        const garrison_vec3 nowhere{NAN, 0, 0};
        const std::array<garrison_pose, 3> poses{{{nowhere, player}, {kMiddle, 99}, {kMiddle, player}}};
        QCOMPARE(garrison_set_poses(game, poses.data(), poses.size(), sizeof poses[0]), 1U);
        QCOMPARE(garrison_set_poses(game, nullptr, 1, sizeof poses[0]), 0U);
        QVERIFY(!garrison_damage(game, player, NAN, GARRISON_UNSET, 0) && !garrison_damage(game, player, -1, 0, 0));
        QVERIFY(!garrison_teleport(game, player, &nowhere, 0) && !garrison_walk(game, player, nullptr, 0));
        QVERIFY(!garrison_control(game, 0, 7, 0, 0) && !garrison_set_faction(game, player, nullptr));
        QVERIFY(!garrison_add(game, nullptr, GARRISON_KIND_MARKER, nullptr, 0, nullptr)
                && !garrison_add(game, "x", -1, nullptr, 0, nullptr));
        QVERIFY(!garrison_add(game, "\xff", GARRISON_KIND_MARKER, nullptr, 0, nullptr));
        QVERIFY(!garrison_nav_nearest(game, 0, &nowhere, 1, nullptr) && !garrison_submit(game, nullptr));
        QVERIFY(!garrison_step(nullptr) && garrison_find(nullptr, "player") == 0);
    }

    void aHandleGoesStaleWithItsEntityAndComesBackWithARestore()
    {
        CGame game(*yard().world());
        const garrison_id first = garrison_add(game, "guest", GARRISON_KIND_PLAYER, &kMiddle, 0, R"({"health": 7})");
        QVERIFY(garrison_damage(game, first, 2, GARRISON_UNSET, 0));
        QCOMPARE(garrison_name(game, first), "guest");
        const std::vector<char> save = saveOf(game.run());
        QVERIFY(garrison_remove(game, first));
        const garrison_id second = garrison_add(game, "guest", GARRISON_KIND_PLAYER, &kMiddle, 0, R"({"health": 7})");
        QVERIFY(second != 0 && second != first && !garrison_kill(game, first, 0));
        const auto events = game.run().all(garrison_events);
        QCOMPARE(std::ranges::find(events, GARRISON_EVENT_KIND_REMOVED, &garrison_event::kind)->who, first);
        QCOMPARE(std::ranges::find(events, GARRISON_EVENT_KIND_ADDED, &garrison_event::kind)->who, second);

        QVERIFY(garrison_restore(game, save.data(), save.size()));
        garrison_entity entity{};
        QVERIFY(!garrison_get_entity(game, second, &entity, sizeof entity)
                && garrison_get_entity(game, first, &entity, sizeof entity));
        QCOMPARE(entity.health, 5);
    }

    void aStructOfAnotherSizeIsFilledAsFarAsItGoes()
    {
        struct Grown {
            garrison_character known;
            double later = 1;
        };
        CGame game(*yard().world());
        const auto wanted = game.run().all(garrison_characters);
        std::array<Grown, 3> grown{};
        QCOMPARE(garrison_characters(game, &grown[0].known, 1, sizeof(Grown)), 2U);
        QVERIFY(grown[0].known.id == wanted[0].id && grown[0].later == 0 && grown[1].later == 1);
        std::array<garrison_vec3, 3> shrunk{{{}, {}, {7, 7, 7}}};
        garrison_characters(game, reinterpret_cast<garrison_character*>(shrunk.data()), 2, sizeof(garrison_vec3));
        QVERIFY(shrunk[0].z == wanted[0].position.z && shrunk[1].z == wanted[1].position.z && shrunk[2].x == 7);
    }

    void aGameThatOwnsTheBlowSeesItComingAndLand()
    {
        CGame game(*yard().world());
        QVERIFY(garrison_control(game, 0, GARRISON_OWNER_UNCHANGED, GARRISON_OWNER_GAME, GARRISON_OWNER_GAME));
        const garrison_action action = game.run(100).all(garrison_actions).at(0);
        QCOMPARE(garrison_text(game, action.ability), "a blow with a long name");
        QVERIFY(action.phase == GARRISON_PHASE_AIMING && action.progress == 1 && action.target == game["player"]);
        QVERIFY(garrison_land(game, action.who) && !garrison_land(game, action.who));
        const garrison_event struck = game.run().all(garrison_events).at(1);
        QVERIFY(struck.kind == GARRISON_EVENT_KIND_STRUCK && struck.other == action.who
                && struck.ability == action.ability);
        QCOMPARE(struck.amount, 10);
    }

    void aCallbackCannotCallBack()
    {
        struct Heard {
            garrison_game* game;
            Names messages;
            int accepted = 0;
        };
        CGame game(*yard().world());
        Heard heard{game};
        garrison_log_to(
            game,
            [](void* user, const char* message) {
                auto& log = *static_cast<Heard*>(user);
                log.accepted += garrison_step(log.game);
                log.messages.emplace_back(message);
            },
            &heard);
        garrison_answer_rays(
            game,
            [](void* user, const garrison_ray*, uint8_t*, size_t) {
                auto& log = *static_cast<Heard*>(user);
                garrison_free(log.game);
                log.accepted += garrison_step(log.game) + garrison_restart(log.game, 1) + garrison_kill(log.game, 1, 0);
                return true;
            },
            &heard);
        game.run();
        QCOMPARE(game.error(), "a game cannot be called from inside its own callback");
        QCOMPARE(game["nobody"], 0U);
        QCOMPARE(heard.messages, Names{"there is no entity \"nobody\""});
        QCOMPARE(heard.accepted, 0);
    }

    void theNavmeshAnswersWithDoorsAsTheyStandAndChangesNothing()
    {
        CGame game(*yard().world());
        const garrison_id guard = game.run()[kGuard];
        const std::uint64_t before = garrison_hash(game);
        const garrison_vec3 from{-9, 0, 5};
        const garrison_vec3 beyond{-9, 0, 15};
        std::array<garrison_vec3, 8> path{};
        bool complete = true;
        QVERIFY(!garrison_nav_connects(game, guard, &from, &beyond));
        QVERIFY(garrison_nav_path(game, guard, &from, &beyond, path.data(), path.size(), &complete) > 0 && !complete);
        garrison_nav_hit hit{};
        QVERIFY(garrison_nav_ray(game, guard, &from, &beyond, &hit, sizeof hit) && hit.blocked);
        VERIFY_NEAR(hit.position.z, 9.1, 0.25);
        VERIFY_NEAR(hit.normal.z, -1, 0.05);
        std::set<double> different;
        for (std::uint32_t seed = 0; seed < 50; ++seed) {
            QVERIFY(garrison_nav_random(game, guard, &from, 9, seed, path.data()));
            QVERIFY(path[0].z < 9.5 && std::hypot(path[0].x - from.x, path[0].z - from.z) <= 9);
            different.insert(path[0].x);
        }
        QCOMPARE(different.size(), 50U);
        QVERIFY(garrison_nav_spot(game, guard, "back off", path.data())
                && !garrison_nav_spot(game, guard, "dance", path.data()));
        VERIFY_NEAR(std::hypot(path[0].x, path[0].z - 1.5), 6.5, 0.75);
        const garrison_vec3 outside{25, 0, 0};
        QVERIFY(!garrison_nav_nearest(game, 0, &outside, 2, path.data())
                && garrison_nav_nearest(game, 0, &outside, 9, path.data()));
        VERIFY_NEAR(path[0].x, 19.5, 0.3);
        QCOMPARE(garrison_hash(game), before);

        garrison_call(game, game["gate"], "call", nullptr);
        QVERIFY(garrison_nav_path(game.run(), guard, &from, &beyond, path.data(), path.size(), &complete) >= 4
                && complete);
    }

    void noCallInAWarmFrameAllocates()
    {
        CGame game(*yard()
                        .add("nav_link", "hatch", {9, 0, 8}, "'to':[9,0,12]")
                        .enemy("doomed", {-9, 0, 0})
                        .enemy("runner", {15, 0, -15})
                        .world());
        const garrison_id guard = game.run()[kGuard];
        const garrison_id player = game["player"];
        const garrison_id gate = game["gate"];
        const garrison_id doomed = game["doomed"];
        garrison_control(game, 0, GARRISON_OWNER_GAME, GARRISON_OWNER_GAME, GARRISON_OWNER_GAME);
        garrison_answer_rays(
            game, [](void*, const garrison_ray*, uint8_t*, size_t) { return true; }, nullptr);
        std::vector<char> buffer(100'000);
        const auto read = [&]<typename Item>(size_t (*function)(const garrison_game*, Item*, size_t, size_t)) {
            function(game, reinterpret_cast<Item*>(buffer.data()), 50, sizeof(Item));
        };
        const auto frame = [&](int i) {
            const garrison_pose pose{{3 * std::sin(i / 50.0), 0, 3 * std::cos(i / 50.0)}, player, 1};
            garrison_set_poses(game, &pose, 1, sizeof pose);
            game.followIntents();
            garrison_damage(game, guard, 1, GARRISON_UNSET, player);
            garrison_damage(game, doomed, 50, GARRISON_UNSET, player);
            garrison_set_health(game, player, static_cast<float>(100 + i % 2), guard);
            i % 3 == 0 ? garrison_land(game, guard) : garrison_interrupt(game, guard, 0);
            garrison_set_variable(game, guard, "a variable with a long name", static_cast<float>(i / 100 % 2));
            garrison_call(game, guard, "alert", nullptr);
            garrison_call(game, gate, i % 50 == 0 ? "call" : "shut", nullptr);
            garrison_noise(game, &kMiddle, 5);
            garrison_crouch(game, player, i % 2 == 0);
            garrison_step(game);
            read(garrison_events);
            read(garrison_characters);
            read(garrison_actions);
            read(garrison_projectiles);
            read(garrison_entities);
            auto* points = reinterpret_cast<garrison_vec3*>(buffer.data());
            garrison_nav_path(game, guard, &kMiddle, &pose.position, points, 50, nullptr);
            garrison_nav_random(game, guard, &kMiddle, 5, 1, points);
            garrison_restore(game, buffer.data(), garrison_save(game, buffer.data(), buffer.size()));
        };
        for (int i = 0; i < 1200; ++i)
            frame(i);
        const std::int64_t before = allocationsSoFar();
        for (int i = 1200; i < 1800; ++i)
            frame(i);
        QCOMPARE(allocationsSoFar() - before, 0);
        QCOMPARE(garrison_frame(game), 1800);
    }
};

GARRISON_SUITE(CLibraryTest);

} // namespace garrison::test

#include "CLibraryTest.moc"
