#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class SwitchTest : public QObject {
    Q_OBJECT

    /// The player stands by the lock. The key is 10 m off.
    static Stage vault(std::string_view keyFields = {})
    {
        Stage stage;
        stage.player({0, 0, 1}).add("door", "gate", {9, 0, 9}).add("switch", "key", {-10, 0, 0}, keyFields);
        return stage.add("switch", "lock", {0, 1, 0}, "'needs':['key'],'targets':['gate']");
    }

    static Play& use(Play& play, const std::string& lever)
    {
        const Vec3 place = play.world().entities[play.world().find(lever)].position;
        return play.put("player", {place.x, 0, place.z + 1}).then("use", "player", "'target':'" + lever + "'").run();
    }

private slots:
    void aLockRefusesUntilItsKeyHasBeenTaken()
    {
        auto play = vault().start();
        QCOMPARE(use(play, "lock").others(EventKind::Refused, "lock"), Names{"player"});
        QCOMPARE(play.statusOf("gate"), Status::Shut);
        use(use(use(play, "key"), "lock"), "lock");
        QCOMPARE(play.subjects(EventKind::Fired), (Names{"key", "lock"}));
        QCOMPARE(play.statusOf("gate"), Status::Open);
    }

    void aUseFromTooFarOrThroughAGratingIsSilent()
    {
        auto play =
            vault().add("destructible", "grating", {-10, 0, 0.6f}, "'size':[4,3,0.1],'blocks_sight':false").start();
        play.put("player", {-10, 0, -2.05f}).then("use", "player", "'target':'key'").run();
        use(play, "key");
        QVERIFY(play.events.empty());
        use(play.then("lower", "grating"), "key");
        QCOMPARE(play.subjects(EventKind::Fired), Names{"key"});
    }

    void aRespawnTakesTheKeyBackUnlessItIsKept()
    {
        for (const bool isKept : {false, true}) {
            auto play = vault(isKept ? "'on_reset':'keep'" : "").start();
            use(use(play, "key").then("respawn", "player").run(), "lock");
            QCOMPARE(play.statusOf("gate"), isKept ? Status::Open : Status::Shut);
        }
    }

    void aButtonFiresAgainAndAgain()
    {
        auto play = vault("'once':false").start();
        QCOMPARE(use(use(play, "key"), "key").frames(EventKind::Fired, "key"), (Frames{1, 2}));
    }

    void aRelayThatNeedsItsCallersFiresWithTheLast()
    {
        Stage stage = vault("'targets':['both']");
        stage.add("switch", "other", {5, 0, 0}, "'targets':['both']")
            .add("relay", "both", {}, "'needs':['key','other']");
        auto play = stage.start();
        QCOMPARE(use(use(play, "key"), "other").frames(EventKind::Fired, "both"), Frames{2});
    }

    void aTriggerSeesWhoIsInsideOnceItsNeedIsMet()
    {
        auto play = vault()
                        .add("volume", "room", {-10, 0, 0})
                        .add("trigger_actor", "trap", {}, "'volume':'room','needs':['key']")
                        .start();
        play.put("player", {-10, 0, 1}).run(5);
        QCOMPARE(use(play, "key").frames(EventKind::Fired, "trap"), Frames{6});
    }
};

GARRISON_SUITE(SwitchTest);

} // namespace garrison::test

#include "SwitchTest.moc"
