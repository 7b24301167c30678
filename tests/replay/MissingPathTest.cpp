#include "core/replay/explain/Explanation.h"
#include "tests/replay/Yard.h"

namespace garrison::test {

class MissingPathTest : public QObject {
    Q_OBJECT

    static std::string whyGrunt(const std::string& entities)
    {
        Timeline timeline(Yard::world(entities),
                          Yard::scenario("{'frame': 1, 'do': 'give_target', 'who': 'e', 'target': 'hero'}"));
        timeline.seek(30);
        return explanationText(timeline.world(), explain(timeline, timeline.world().find("e")));
    }

private slots:
    void namesTheDropThatIsBeyondIt()
    {
        const std::string why = whyGrunt(Yard::hero("-2, 0, 28") + Yard::placer("e", "4, 4, 36"));
        VERIFY_CONTAINS(why, "No path leads to hero");
        VERIFY_CONTAINS(why, "needs a max_drop of 4 m (it has none)");
    }

    void namesTheLinkThatDoesNotPassIt()
    {
        const std::string scene = Yard::hero("4, 4, 38")
            + "{'kind': 'nav_link', 'name': 'ladder', 'position': [4, 0, 33], 'to': [4, 4, 35], 'filter': ['hands']},";
        VERIFY_CONTAINS(whyGrunt(scene + Yard::placer("e", "0, 0, 25")), "The filter of ladder does not pass it");
        QCOMPARE(whyGrunt(scene + Yard::placer("e", "0, 0, 25", "'tags': ['hands']")).find("No path"),
                 std::string::npos);
    }
};

GARRISON_SUITE(MissingPathTest);

} // namespace garrison::test

#include "MissingPathTest.moc"
