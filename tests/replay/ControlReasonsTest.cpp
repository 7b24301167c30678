#include "core/replay/explain/Explanation.h"
#include "core/replay/testing/ScenarioRun.h"
#include "tests/replay/Bouts.h"

namespace garrison::test {

class ControlReasonsTest : public QObject {
    Q_OBJECT

    /// "it" starts a blow in frame 0, to land in frame 30.
    static std::shared_ptr<const World> duel()
    {
        Stage stage;
        stage.player({0, 0, 1.5f})
            .fighter("it", "", "{'name':'blow','cooldown':20,'wind_up':0.5}", "{'ability':'blow'}");
        return stage.enemy("it", {0, 0, 0}, "'enemy':'it'").world();
    }

    /// It comes back from later, as the window does.
    static std::string why(const std::string& steps, int frame, const char* who = "it")
    {
        Timeline run(duel(), Yard::scenario(steps));
        run.seek(frame + 90);
        run.seek(frame);
        return explanationText(run.world(), explain(run, run.world().find(who)));
    }

private slots:
    void aBlowThatWasLeftToTheGameSaysWhatTheGameDid()
    {
        const std::string control = "{'frame':0,'do':'control','outcome':'game'}";
        VERIFY_CONTAINS(why(control, 30), "blow struck player for 10 in frame 30. The game answers in the next");
        VERIFY_CONTAINS(why(control, 40), "x blow struck player for 10 in frame 30, and the game did no damage");
        VERIFY_CONTAINS(why(control + ",{'frame':31,'do':'damage','who':'player','by':'it','amount':4}", 40),
                        "+ blow struck player for 10 in frame 30, and the game took 4 health");
    }

    void aParryIsTheGamesDoing()
    {
        const std::string text = why("{'frame':10,'do':'interrupt','who':'it','time':1}", 20);
        VERIFY_CONTAINS(text, "it is staggered by the game, and recovers in 0.83 s");
        VERIFY_CONTAINS(text, "blow was interrupted in frame 10: the game interrupted it");
        QVERIFY(text.find("Poise") == std::string::npos && text.find("Guard") == std::string::npos);
    }

    void anEnemyThatTheGameHasForgottenSaysSo()
    {
        VERIFY_CONTAINS(why("{'frame':5,'do':'control','timing':'game'}", 200), "to land when the game says");
        const std::string text =
            why("{'frame':1,'do':'control','motion':'game'},{'frame':2,'do':'pose','who':'it','to':[0,0,-9]}", 200);
        VERIFY_CONTAINS(text, "The game moves it, at 0 m/s. The core would have it go at 4 m/s");
        VERIFY_CONTAINS(text, "x The game last posed it in frame 2");
    }

    void whatIsAddedIsExplainedBeforeDuringAndAfter()
    {
        const std::string steps =
            "{'frame':50,'do':'add','who':'guest','kind':'player'},{'frame':70,'do':'remove','who':'guest'}";
        VERIFY_CONTAINS(why(steps, 10, "guest"), "guest has not been added yet");
        VERIFY_CONTAINS(why(steps, 60, "guest"), "It is not in the layout. It was added in frame 50");
        VERIFY_CONTAINS(why(steps, 80, "guest"), "guest was removed in frame 70");
    }

    void aScenarioCanExpectThingsOfWhatItAdds()
    {
        const Scenario scenario = Yard::scenario(
            "{'frame':5,'do':'add','who':'guest','kind':'player'},{'frame':9,'do':'damage','who':'guest','amount':1}",
            "{'event':'damaged','who':'guest'},{'frame':9,'who':'guest','fields':{'health':99}},{'frame':2,'who':'"
            "guest','fields':{'health':100}}");
        QCOMPARE(mistakesIn(duel(), scenario), std::vector<std::string>());
        const ScenarioRun run = runScenario(duel(), scenario, 20);
        QCOMPARE(run.count(Judgement::Verdict::Passed), 2);
        QCOMPARE(run.judgements[2].reason, "it has not been added yet");
    }
};

GARRISON_SUITE(ControlReasonsTest);

} // namespace garrison::test

#include "ControlReasonsTest.moc"
