#include "core/replay/Breakpoints.h"
#include "core/replay/explain/Explanation.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/testing/Expectations.h"
#include "tests/replay/Bouts.h"

namespace garrison::test {

class FightReasonsTest : public QObject {
    Q_OBJECT

    static constexpr const char* kSidestep = "{'frame':40,'do':'teleport','who':'player','to':[2,0,0]}";
    static constexpr const char* kHit =
        "{'frame':20,'do':'damage','who':'it','by':'player','amount':1,'poise_damage':20}";

    /// The window, which has the whole history and comes back from later, must say what the command says.
    static void verifySays(const Stage& stage, const std::string& steps, int frame,
                           const std::vector<std::string>& wanted, const char* who = "it")
    {
        const auto world = stage.world();
        Timeline brief = Timeline::endingAt(world, Yard::scenario(steps), frame);
        const std::string text = explanationText(*world, explain(brief, world->find(who)));
        for (const std::string& words : wanted)
            VERIFY_CONTAINS(text, words);
        Timeline whole(world, Yard::scenario(steps));
        whole.seek(frame + 90);
        explain(whole, world->find(who));
        whole.seek(frame);
        QCOMPARE(explanationText(*world, explain(whole, world->find(who))), text);
    }

private slots:
    void aBlowThatADodgeBeatSaysSo()
    {
        const Stage stage = Stage(60, 60)
                                .fighter("f", "", "{'name':'blow','cooldown':60,'wind_up':1}", "{'ability':'blow'}")
                                .player({0, 0, 0},
                                        "'ability_set':'player','dodge_time':0.5,'dodge_distance':0,'dodge_safe_from':"
                                        "0.1,'dodge_safe_time':0.2")
                                .enemy("it", {0, 0, 1.5}, "'enemy':'f','yaw':180");
        const auto dodgeIn = [](int frame) { return fmt::format("{{'frame':{},'do':'dodge','who':'player'}}", frame); };
        verifySays(stage, dodgeIn(50), 70,
                   {"blow missed in frame 60: player dodged through it, and was safe from frame 56 to 67"});
        verifySays(stage, dodgeIn(50), 70,
                   {"+ It beat the blow of it in frame 60", "x slash cannot start: it is dodging"}, "player");
        verifySays(stage, dodgeIn(57), 70, {"x it hit it in frame 60: the dodge was 3 frames too late"}, "player");
        verifySays(stage, dodgeIn(42), 90, {"the dodge was 1 frame too early", "+ It can dodge"}, "player");
    }

    void aMoveIsExplainedLongAfterItWasTaken()
    {
        const std::string moves = std::string(kBackOff)
            + ",{'name':'idle','weight':0.5},{'name':'flee','when':[{'input':'own_health','curve':'inverse'}]}";
        verifySays(shooter(4, "'wind_up':0", moves), "", 100,
                   {"it is running to the spot of its move back_off", "Moves, as it chose in frame 0",
                    "+ back_off scores 1 and is taken", "(0, 0, 12.7): 0.783 = travel 0.78", "back_off is kept",
                    "It tried 36 spots, 12 to 16 m from its target", "(0, 0, 12.7) wins", "Travel is 8.7 m",
                    "x idle scores 0.5, which another beats", "x flee is vetoed",
                    "Own health is 100%, which rules it out"});
    }

    void aMoveWithNoSpotSaysWhatRuledThemOut()
    {
        const Stage stage =
            shooter(4, "'wind_up':0", "{'name':'hide','near':3,'far':4,'considerations':[{'input':'cover'}]}");
        // In the think that searched, and in one that has set the move aside.
        for (const int frame : {61, 75})
            verifySays(stage, "", frame,
                       {"as it thought in frame 60", "hide scores 1, but no spot scores above 0",
                        "12 spots: ruled out by cover", "It takes none"});
    }

    void aMoveSaysWhyItEnded()
    {
        verifySays(shooter(4, "'wind_up':0", kBackOff), "", 400,
                   {"Its last move, back_off, ended", "its hold was over"});
        verifySays(shooter(4, "'wind_up':0", kBackOff), "{'frame':33,'do':'call','who':'it','verb':'hold'}", 99,
                   {"ended in frame 33: an order", "It considered none, because it holds its position"});
        verifySays(shooter(4, "'wind_up':0", kBackOff), "{'frame':33,'do':'kill','who':'player'}", 99,
                   {"it lost its target"});
        verifySays(
            shooter(
                4, "'wind_up':0",
                "{'name':'lurk','hold':60,'considerations':[{'input':'variable','name':'seen','curve':'inverse'}]}"),
            "{'frame':33,'do':'set','name':'seen','value':1}", 99,
            {"ended in frame 40: its spot stopped scoring (the variable \"seen\" is 1, which rules it out)"});
    }

    void aMissGivesItsNumbers()
    {
        verifySays(bout(1.5f, "'wind_up':1,'aim_lock':0.5,'arc':60", "'melee_range':3"), kSidestep, 300,
                   {"blow missed in frame 60: player was 53° off its facing, and the arc covers 30° to each side",
                    "locked for the last 0.5 s"});
        verifySays(bout(1.5f, "'wind_up':1,'aim_lock':0.5"), kSidestep, 70,
                   {"player was 2.5 m away, beyond its range of 2 m"});
        verifySays(shooter(20, "'wind_up':1,'aim_lock':0.5"), kSidestep, 70,
                   {"player dodged, and the shot passed 2 m from it"});
        verifySays(shooter(20, "'wind_up':0.1,'projectile_speed':10")
                       .add("destructible", "wall", {0, 0, 5}, "'size':[4,3,1],'standing':false"),
                   "{'frame':30,'do':'raise','who':'wall'}", 200, {"wall was in the way"});
    }

    void aStaggerNamesTheHitThatBrokeThePoise()
    {
        const Stage stage = bout(1.5f, "'wind_up':2", "'poise':30");
        const std::string twice =
            std::string(kHit) + ",{'frame':30,'do':'damage','who':'it','by':'player','amount':15}";
        verifySays(stage, twice, 25, {"took 20 of the 30 poise that it had", "It has 10 of 30 poise"});
        verifySays(stage, twice, 50,
                   {"it is staggered by player, and recovers in 0.67 s (frame 90)",
                    "it did 15 poise damage, and 10 was left", "blow was interrupted in frame 30: player staggered it",
                    "blow waits for the stagger to end"});
        verifySays(bout(1.5f, "'wind_up':2,'unstoppable':true", "'poise':5"), kHit, 25,
                   {"cost no poise, because blow is unstoppable"});
    }

    void aGuardSaysWhetherItMetTheHit()
    {
        const Stage stage =
            bout(1.5f, "'kind':'defend','wind_up':0,'duration':5,'arc':90,'amount':200", "'turn_speed':1");
        verifySays(stage, kHit, 25, {"met blow, which added 200 armor"});
        verifySays(stage, std::string(kHit) + ",{'frame':15,'do':'teleport','who':'player','to':[0,0,3]}", 25,
                   {"came from outside the 90° that blow covers"});
    }

    void waitingIsExplained()
    {
        verifySays(bout(5, "'wind_up':1", "'reaction_time':1"), "", 30,
                   {"reacts in 0.5 s (frame 60): its reaction time is 1 s"});
        verifySays(bout(1.5f, "'wind_up':1,'min_range':1.8", "'speed':0"), "", 30,
                   {"nearer than its min range of 1.8 m"});
        verifySays(bout(1.5f, "'wind_up':3").settings("'max_attackers':1").enemy("other", {0, 0, -1.5f}), "", 100,
                   {"for a turn at player: max attackers is 1", "it has a turn now", "It is next"}, "other");
    }

    void suspicionSaysWhichWayItIsGoing()
    {
        verifySays(sentry(180), "", 70, {"it is suspicious of player", "It is 65% sure of player", "rising"});
        verifySays(sentry(180), "{'frame':65,'do':'teleport','who':'player','to':[0,0,-20]}", 80,
                   {"last saw player in frame 60, so this is draining"});
        verifySays(sentry(180), "", 70, {"It is suspected by it"}, "player");
    }

    void aNoiseIsHeardOrNot()
    {
        const auto noise = [](int range) {
            return fmt::format("{{'frame':10,'do':'noise','to':[0,0,16],'range':{}}}", range);
        };
        verifySays(sentry(), noise(10), 30,
                   {"it is going to where it heard a noise", "8 m away in a clear line, and carried 10 m",
                    "It searches there for 4 s"});
        verifySays(sentry(), noise(10), 200,
                   {"it is searching where it heard a noise, and gives up in", "so it looks about"});
        verifySays(sentry(), noise(5), 30, {"did not go to the noise in frame 10: it was 8 m away, and carried 5 m"});
    }

    void anOrderIsFollowedBackToWhoGaveIt()
    {
        const Stage stage = bout(5, "'kind':'custom','range':20,'wind_up':0.5", {}, {},
                                 "'on_ability':[{'ability':'blow','targets':[{'to':'aide','do':'go','with':'gate'}]}],'"
                                 "on_alert':['late']")
                                .enemy("aide", {20, 0, 20}, "'enemy':'blind'")
                                .enemy("late", {-20, 0, 20}, "'trigger':'external_call'")
                                .add("marker", "gate", {20, 0, 10});
        verifySays(stage, "", 60,
                   {"aide is going to gate, as it was ordered", "The latest came from it in frame 30",
                    "it landed blow on player in frame 30"},
                   "aide");
        verifySays(stage, "", 400, {"It is to stay at gate", "It arrived in frame"}, "aide");
        verifySays(stage, "", 60, {"it was alerted to player in frame 0"}, "late");
        verifySays(stage, "", 60,
                   {"It sends off aide (go to gate) when blow lands", "It spawns late on being alerted"});
    }

    void breakpointsAndExpectationsPickByFields()
    {
        Timeline run = runOf(shooter(20, "'wind_up':1,'aim_lock':0.5"), kSidestep);
        run.seek(100);
        const auto frameOf = [&](const std::string& who, const char* fields) {
            const Breakpoint wanted{.event = EventKind::Missed, .who = who, .fields = {fields}};
            return findBreak(run.world(), run.history(), {&wanted, 1}, {}, 0, 100).value_or(Break{-1}).frame;
        };
        QCOMPARE(frameOf("it", R"({"ability":"blow","reason":"dodged"})"), 60);
        QCOMPARE(frameOf("", R"({"reason":"blocked"})"), -1);
        QCOMPARE(frameOf("player", ""), -1);

        const Event& miss = *run.history().latest(EventKind::Missed, run.world().find("it"), 100);
        QCOMPARE(plainText(run.world(), describeEvent(run.world(), miss)), "it missed player with blow: dodged");
        VERIFY_CONTAINS(describeExpectation(expectationOf(run.world(), miss, true)), "reason \"dodged\"");
        const auto mistakes = mistakesIn(
            run.sharedWorld(),
            Yard::scenario(
                {},
                "{'event':'missed','fields':{'ability':'blow','reason':'dodged'}},"
                "{'event':'missed','never':true,'fields':{'reason':'ducked'}},{'event':'landed','never':true,'fields':{"
                "'ability':'blew'}},{'event':'moved','never':true,'fields':{'move':'waltz'}}"));
        QCOMPARE(mistakes.size(), 3U);
        VERIFY_CONTAINS(mistakes[0], "expectation 2: reason must be one of blocked, dodged");
        VERIFY_CONTAINS(mistakes[1], "there is no ability called \"blew\"");
        VERIFY_CONTAINS(mistakes[2], "there is no move called \"waltz\"");
    }
};

GARRISON_SUITE(FightReasonsTest);

} // namespace garrison::test

#include "FightReasonsTest.moc"
