#include "core/analysis/problems/Problems.h"
#include "core/import/WorldLoader.h"
#include "tests/support/TwoRooms.h"

namespace garrison::test {

class ClosedWayTest : public QObject {
    Q_OBJECT

    std::vector<Problem> problemsOf(const Layout& layout)
    {
        const auto world = m_loader.world(layout).value();
        return findProblems(layout, world->level.get(), world.get());
    }

    TwoRooms m_rooms;
    WorldLoader m_loader;

private slots:
    void isOneWarningWhoseFixOpensIt()
    {
        Layout layout = m_rooms.layout();
        const std::vector<Problem> problems = problemsOf(layout);
        QCOMPARE(problems.size(), 1);
        QCOMPARE(problems[0].code, "way-closed");
        QCOMPARE(problems[0].severity, Severity::Warning);
        VERIFY_CONTAINS(problems[0].message, "nav.cell_size to 0.1");
        VERIFY_NEAR(glm::distance(problems[0].position.value(), Position(100, 0, 0)), 0, 0.6);

        problems[0].fix.value().apply(layout);
        QCOMPARE(layout.settings.nav.cellSize, 0.1);
        QCOMPARE(layout.settings.nav.tileCells, 96);
        QVERIFY(problemsOf(layout).empty());
    }

    void mattersOnlyWhereCharactersAre()
    {
        Layout layout = m_rooms.layout();
        layout.entities.clear();
        QVERIFY(problemsOf(layout).empty());
    }

    void aLinkOrABlockingVolumeSettlesIt()
    {
        for (const char* entity :
             {"{'kind': 'nav_link', 'name': 'hop', 'position': [100, 0, -2], 'to': [100, 0, 2]}",
              "{'kind': 'volume', 'name': 'no', 'position': [100, 0, 0], 'size': [2, 2, 0.1], 'blocks_nav': true}"})
            QVERIFY2(problemsOf(m_rooms.layout(entity)).empty(), entity);
    }

    void aDoorInItDoesNot()
    {
        const auto problems = problemsOf(
            m_rooms.layout("{'kind': 'door', 'name': 'gate', 'position': [100, 0, 0], 'size': [1.1, 2, 0.2]}"));
        QCOMPARE(std::ranges::count(problems, "way-closed", &Problem::code), 1);
    }
};

GARRISON_SUITE(ClosedWayTest);

} // namespace garrison::test

#include "ClosedWayTest.moc"
