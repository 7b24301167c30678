#include "tests/replay/Bouts.h"

namespace garrison::test {

class DeedsTest : public QObject {
    Q_OBJECT

    static Stage duel() { return bout(1.5f, "'wind_up':1,'aim_lock':0.5,'recovery':0.5", "'poise':30"); }

    static std::string textOf(const Timeline& run, Array<Deed> Deeds::*list)
    {
        std::string text;
        for (const Deed& deed : run.history().trackOf(run.world().find("it")).deeds.*list)
            text += fmt::format("{} {} {}-{}; ", deed.nameIn(run.world()), deed.phase(), deed.frame, deed.last);
        return text;
    }

private slots:
    void anAttackIsItsWindUpLockAndRecovery()
    {
        Timeline run = runOf(duel());
        run.seek(200);
        QCOMPARE(textOf(run, &Deeds::actions), "blow winding up 0-29; blow aim locked 30-59; blow recovering 60-89; ");
    }

    void aStaggerCutsItShortAndARewriteTakesThatBack()
    {
        Timeline run = runOf(duel(), "{'frame':40,'do':'damage','who':'it','amount':30}");
        run.seek(200);
        QCOMPARE(textOf(run, &Deeds::actions), "blow winding up 0-29; blow aim locked 30-39; staggered  40-99; ");
        run.rewrite(Yard::scenario("{'frame':70,'do':'kill','who':'it'}"));
        run.seek(200);
        QCOMPARE(textOf(run, &Deeds::actions), "blow winding up 0-29; blow aim locked 30-59; blow recovering 60-69; ");
        const Array<Deed>& actions = run.history().trackOf(run.world().find("it")).deeds.actions;
        QCOMPARE(deedsBetween(actions, 29, 30).size(), 2U);
        QCOMPARE(deedsBetween(actions, 70, 500).size(), 0U);
    }

    void aPlayersDodgeIsAMove()
    {
        Timeline run =
            runOf(Stage().player({0, 0, 0}, "'dodge_time':0.5", "it"), "{'frame':10,'do':'dodge','who':'it'}");
        run.seek(100);
        QCOMPARE(textOf(run, &Deeds::moves), "dodge  10-39; ");
    }

    void aMoveLastsAsLongAsTheEnemyMakesIt()
    {
        Timeline run = runOf(shooter(4, "'wind_up':0", kBackOff));
        run.seek(400);
        const Array<Deed> moves = run.history().trackOf(run.world().find("it")).deeds.moves;
        QVERIFY(!moves.empty());
        QCOMPARE(moves[0].nameIn(run.world()), "back_off");
        for (int frame = 0; frame <= 400; ++frame) {
            run.seek(frame);
            QCOMPARE(!deedsBetween(moves, frame, frame).empty(),
                     run.query().moveOf(*run.state().bodyOf(run.world().find("it"))) != nullptr);
        }
    }
};

GARRISON_SUITE(DeedsTest);

} // namespace garrison::test

#include "DeedsTest.moc"
