#include "tests/stage/CGame.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class GameKitTest : public QObject {
    Q_OBJECT

    /// The blow of "it" lands in frame 60.
    static Stage duel(float distance)
    {
        return Stage()
            .fighter("f", "'speed':0,'health':500", "{'name':'blow','wind_up':1,'cooldown':60}", "{'ability':'blow'}")
            .player({0, 0, 0},
                    "'health':100,'ability_set':'player','sprint_speed':7,'dodge_time':0.5,'dodge_cooldown':1")
            .enemy("it", {0, 0, distance}, "'enemy':'f','yaw':180");
    }

    static garrison_kit kitOf(CGame& game)
    {
        garrison_kit kit{};
        garrison_get_kit(game, game["player"], &kit, sizeof kit);
        return kit;
    }

    /// Poses the player as a game would that lets the kit carry it.
    static void carry(CGame& game, int frames)
    {
        for (int i = 0; i < frames; ++i) {
            const garrison_vec3 at = game.all(garrison_characters)[0].position;
            const garrison_vec3 velocity = kitOf(game).carried_velocity;
            const garrison_pose pose{{at.x + velocity.x / 60, at.y, at.z + velocity.z / 60}, game["player"], 0};
            QCOMPARE(garrison_set_poses(game, &pose, 1, sizeof pose), 1U);
            game.run();
        }
    }

private slots:
    void aGameReadsTheKitsNumbers()
    {
        CGame game(*duel(15).world());
        const garrison_id player = game.run()["player"];
        QVERIFY(garrison_use_ability(game, player, "heavy", 0, 0, 0)
                && !garrison_use_ability(game, player, "knife", 0, 0, 0));
        QCOMPARE(game.error(), "ability \"player\": it is using an ability");
        std::array<garrison_ability, 8> abilities{};
        QCOMPARE(garrison_abilities(game.run(60), player, abilities.data(), abilities.size(), sizeof abilities[0]), 6U);
        QCOMPARE(garrison_text(game, abilities[0].next), std::string("backslash"));
        QCOMPARE(abilities[3].cooldown_left, 3.0f);
        QCOMPARE(game.all(garrison_actions)[0].who, player);
        QVERIFY(garrison_dodge(game.run(10), player, 90) && garrison_sprint(game, player, true));
        QCOMPARE(kitOf(game.run(30)).dodge_cooldown_left, 0.5f);
        QCOMPARE(kitOf(game).sprint_speed, 7.0f);
        QVERIFY(game.all(garrison_characters)[0].flags & GARRISON_FLAG_SPRINTING);
        garrison_kit kit{};
        QVERIFY(!garrison_get_kit(game, game["it"], &kit, sizeof kit));
        QCOMPARE(game.error(), "\"it\" is not a living player");
    }

    void aPosedPlayerLungesAndHits()
    {
        CGame game(*duel(3.5f).world());
        carry(game, 2);
        QVERIFY(garrison_use_ability(game, game["player"], "heavy", 0, 0, 0));
        carry(game, 40);
        VERIFY_BETWEEN(game.all(garrison_characters)[0].position.z, 1.49, 1.51);
        QCOMPARE(game.all(garrison_characters)[1].health, 445.0f);
    }

    void aPosedPlayerIsSafeInItsDodge()
    {
        CGame game(*duel(1).world());
        carry(game, 58);
        QVERIFY(garrison_dodge(game, game["player"], 90));
        carry(game, 3);
        QCOMPARE(std::ranges::count(game.all(garrison_events), GARRISON_EVENT_KIND_EVADED, &garrison_event::kind), 1);
        QVERIFY(game.all(garrison_characters)[0].flags & GARRISON_FLAG_SAFE);
        carry(game, 40);
        QCOMPARE(game.all(garrison_characters)[0].health, 100.0f);
        VERIFY_BETWEEN(game.all(garrison_characters)[0].position.x, 2.89, 3.01);
    }
};

GARRISON_SUITE(GameKitTest);

} // namespace garrison::test

#include "GameKitTest.moc"
