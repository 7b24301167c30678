#include "core/replay/explain/Explanation.h"
#include "tests/replay/Bouts.h"

namespace garrison::test {

class LinkReasonsTest : public QObject {
    Q_OBJECT

private slots:
    void onALinkItIsCrossingAndNothingElse()
    {
        Stage stage = bout(-9, "'wind_up':0.3").block({0, 0, 1}, {6, 5, 6});
        stage.add("nav_link", "drain", {2, 0, -3}, "'to':[0,5,-1.2],'enabled':false");
        stage.add("nav_link", "ladder", {0, 0, -3}, "'to':[0,5,-1.2]");
        Timeline run = runOf(stage,
                             "{'frame':0,'do':'teleport','who':'player','to':[0,5,-0.2]},"
                             "{'frame':1,'do':'give_target','who':'it','target':'player'}");
        const int thinkFrames = run.world().settings().thinkFrames;
        int crossingFor = 0;
        int checked = 0;
        for (int frame = 0; frame < 400; ++frame) {
            run.seek(frame);
            const EntityId it = run.world().find("it");
            crossingFor = run.query().isCrossing(*run.state().bodyOf(it)) ? crossingFor + 1 : 0;
            if (crossingFor <= thinkFrames + 1)
                continue;
            ++checked;
            const std::string text = explanationText(run.world(), explain(run, it));
            for (const char* right :
                 {"crossing the nav link ladder", "blow waits until it is across", "Where it will land"})
                VERIFY_CONTAINS(text, right);
            for (const char* wrong : {"present ability", "is in range of", "standing still", "Where it stands"})
                QVERIFY2(text.find(wrong) == std::string::npos, text.c_str());
        }
        QVERIFY(checked > 30);
    }
};

GARRISON_SUITE(LinkReasonsTest);

} // namespace garrison::test

#include "LinkReasonsTest.moc"
