// The part of the Unreal plugin that needs no engine, with stand-ins for its actors.

#include "bindings/unreal/Source/GarrisonAi/Public/GarrisonStage.h"
#include "tests/stage/CGame.h"
#include "tests/support/Suite.h"

#include <deque>

namespace garrison::test {

namespace ue = garrison_stage;

class UnrealStageTest : public QObject {
    Q_OBJECT

    struct Pawn : ue::Actor {
        ue::Stance at;
        bool moves = false;
        bool times = false;
        ue::Body* body = nullptr;
        Names heard;

        ue::Stance stance() const override { return at; }
        void place(const ue::Stance& stance) override { at = stance; }
        bool movesItself() const override { return moves; }
        bool timesItself() const override { return times; }
        void enter(ue::Body& entered) override { body = &entered; }
        void hear(const garrison_event& event) override
        {
            heard.emplace_back(garrison_name_of("event_kind", event.kind));
        }
        void leave(bool hasDied) override
        {
            body = nullptr;
            heard.emplace_back(hasDied ? "left dead" : "left");
        }
    };

    struct Scene {
        explicit Scene(bool takesOver = false)
            : level(runtimeFileOf(*Stage()
                                       .player({2, 0, -6})
                                       .enemy("e", {2, 0, 3}, "'yaw':180")
                                       .add("door", "gate", {15, 0, 10})
                                       .add("death_actor", "won", {}, "'watch':['e'],'targets':['gate']")
                                       .world()))
            , stage(garrison_load(level.data(), level.size(), nullptr, 0))
        {
            hero.moves = true;
            stage.attach("player", hero);
            stage.spawn = [this, takesOver](const ue::Body&) {
                Pawn& pawn = enemies.emplace_back();
                pawn.moves = pawn.times = takesOver;
                return &pawn;
            };
            stage.solidChanged = [this](const ue::Solid& solid) { stood.push_back(solid.stands); };
        }

        void run(double seconds, double rate = 60)
        {
            for (int i = 0; i < std::lround(seconds * rate); ++i)
                stage.update(1 / rate);
        }

        std::string level;
        Pawn hero;
        std::deque<Pawn> enemies;
        std::vector<bool> stood;
        ue::Stage stage;
    };

private slots:
    void itStepsSixtyTimesASecondAtAnyRate()
    {
        for (const double rate : {24, 60, 144}) {
            Scene scene;
            scene.run(2, rate);
            QCOMPARE(garrison_frame(scene.stage.game()), 119);
        }
        QCOMPARE(Scene().stage.update(10), 5);
    }

    void actorsAreInUnrealsSpace()
    {
        Scene scene;
        scene.run(1.0 / 60);
        QVERIFY(ue::distance(scene.hero.at.feet, {200, -600, 0}) < 1);
        QCOMPARE(scene.hero.at.yaw, 90);
        QVERIFY(ue::distance(scene.enemies[0].at.feet, {200, 300, 0}) < 15);
        QCOMPARE(scene.enemies[0].at.yaw, -90);
        scene.hero.at.feet.x += 50;
        scene.run(1.0 / 60);
        VERIFY_NEAR(scene.hero.body->character.position.x, 2.5, 0.002);
    }

    void anEnemyIsShownMovingInEveryPictureBetweenSteps()
    {
        Scene scene;
        scene.run(0.75);
        for (int i = 0; i < 40; ++i) {
            const garrison_vec3 before = scene.enemies[0].at.feet;
            scene.run(1.0 / 240, 240);
            VERIFY_BETWEEN(ue::distance(before, scene.enemies[0].at.feet), 0.5, 3);
        }
    }

    void anEnemyThatTheGameAnimatesWaitsForItsLanding()
    {
        Scene scene(true);
        scene.stage.gameAppliesHits = true;
        scene.run(0.5);
        Pawn& enemy = scene.enemies[0];
        for (int i = 0; i < 400; ++i, scene.run(1.0 / 60)) {
            enemy.at.feet.x += enemy.body->wantedVelocity().x / 60;
            enemy.at.feet.y += enemy.body->wantedVelocity().y / 60;
            enemy.at.yaw = enemy.body->wantedYaw();
        }
        QVERIFY(enemy.body->awaitsLanding() && scene.hero.heard.empty());
        QVERIFY(garrison_land(scene.stage.game(), enemy.body->character.id));
        scene.run(0.1);
        QCOMPARE(scene.hero.heard, Names{"struck"});
    }

    void deathsDoorsAndRestoresReachTheEngine()
    {
        Scene scene;
        garrison_game* game = scene.stage.game();
        scene.run(0.2);
        std::vector<char> save(garrison_save(game, nullptr, 0));
        garrison_save(game, save.data(), save.size());
        garrison_kill(game, garrison_find(game, "e"), 0);
        scene.run(0.2);
        QCOMPARE(Names(scene.enemies[0].heard.end() - 2, scene.enemies[0].heard.end()), (Names{"died", "left dead"}));
        garrison_restore(game, save.data(), save.size());
        scene.stage.noteJump();
        scene.run(0.1);
        QVERIFY(scene.enemies.size() == 2 && scene.enemies[1].body);
        QCOMPARE(scene.stood, (std::vector{true, false, true}));
    }
};

GARRISON_SUITE(UnrealStageTest);

} // namespace garrison::test

#include "UnrealStageTest.moc"
