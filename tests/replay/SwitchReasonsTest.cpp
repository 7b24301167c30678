#include "core/replay/explain/Explanation.h"
#include "tests/replay/Bouts.h"

namespace garrison::test {

class SwitchReasonsTest : public QObject {
    Q_OBJECT

    static std::string why(const std::string& steps, const char* who)
    {
        Stage stage;
        stage.player({0, 0, 1}).add("door", "gate", {9, 0, 9}).add("switch", "key", {-10, 0, 0});
        stage.add("destructible", "crate", {-10, 0, 0.6f}, "'size':[2,3,0.2]");
        stage.add("switch", "lock", {0, 1, 0}, "'needs':['key'],'targets':['gate']");
        Timeline run = Timeline::endingAt(stage.world(), Yard::scenario(steps), 50);
        return explanationText(run.world(), explain(run, run.world().find(who)));
    }

    static std::string use(int frame, const char* lever, const char* from)
    {
        return fmt::format("{{'frame':{0},'do':'teleport','who':'player','to':{2}}},{{'frame':{0},'do':'use','who':'"
                           "player','target':'{1}'}}",
                           frame, lever, from);
    }

private slots:
    void aShutDoorLeadsToItsLockAndOnToItsKey()
    {
        const std::string text = why(use(5, "lock", "[0,0,1]"), "gate");
        for (const char* words :
             {"x lock waits for a player to use it", "+ player is within reach of it", "It refused player in frame 5",
              "x It needs key, which has not fired", "x player is 10 m away, beyond its radius of 2 m"})
            VERIFY_CONTAINS(text, words);
    }

    void aSilentUseSaysWhatWasInTheWay()
    {
        VERIFY_CONTAINS(why(use(5, "key", "[-10,0,1.5]"), "key"), "x player is near enough, but crate is in the way");
    }

    void anOpenDoorNamesWhoUsedItsLock()
    {
        VERIFY_CONTAINS(why(use(5, "key", "[-10,0,-1]") + ',' + use(9, "lock", "[0,0,1]"), "gate"),
                        "when player used it");
    }

    void aKeyThatARespawnTookBackSaysSo()
    {
        VERIFY_CONTAINS(why(use(5, "key", "[-10,0,-1]") + ",{'frame':9,'do':'respawn','who':'player'}", "lock"),
                        "x It needs key, which has been reset since it fired");
    }
};

GARRISON_SUITE(SwitchReasonsTest);

} // namespace garrison::test

#include "SwitchReasonsTest.moc"
