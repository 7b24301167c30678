#include "core/import/WorldLoader.h"
#include "core/layout/NewSettings.h"
#include "core/replay/explain/Explanation.h"
#include "tests/support/TwoRooms.h"

namespace garrison::test {

class ClosedWayReasonTest : public QObject {
    Q_OBJECT

    static std::string whyGrunt(const Layout& layout)
    {
        Timeline timeline(WorldLoader().world(layout).value(), {});
        timeline.seek(120);
        return explanationText(timeline.world(), explain(timeline, timeline.world().find("grunt")));
    }

private slots:
    void namesTheWayAndTheSettingUntilItIsOpen()
    {
        const TwoRooms rooms;
        Layout layout = rooms.layout();
        VERIFY_CONTAINS(whyGrunt(layout), "x No path leads to hero. The bake closed a way at (");
        VERIFY_CONTAINS(whyGrunt(layout), "set nav.cell_size to 0.1");
        layout.settings = settingsOfNewLayout();
        QCOMPARE(whyGrunt(layout).find("bake"), std::string::npos);
    }
};

GARRISON_SUITE(ClosedWayReasonTest);

} // namespace garrison::test

#include "ClosedWayReasonTest.moc"
