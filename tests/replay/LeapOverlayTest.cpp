#include "core/replay/overlays/Overlays.h"
#include "tests/replay/Yard.h"

namespace garrison::test {

class LeapOverlayTest : public QObject {
    Q_OBJECT

private slots:
    void leapsAreDrawnForThoseWhoTakeThemAndNotAboveTheCut()
    {
        const auto world = Yard::world("{'kind': 'player', 'name': 'hero', 'position': [0, 0, 0], 'max_drop': 4}");
        const NavView agile = world->authoredNav(world->types[world->entities[world->find("hero")].type].agent);
        const float midAir = world->level->toLevel({0, 2, 0}).y;
        const auto linesThroughMidAir = [&](const DrawList& list) {
            return std::ranges::count_if(
                list.lines, [&](const auto& line) { return (line.from.y > midAir) != (line.to.y > midAir); });
        };
        QVERIFY(agile.graph().links.count() >= 3);
        QCOMPARE(linesThroughMidAir(drawNavmesh(agile)), agile.graph().links.count());
        QCOMPARE(linesThroughMidAir(drawNavmesh(world->authoredNav(0))), 0);

        const DrawList cut = drawNavmesh(agile, midAir);
        QVERIFY(!cut.lines.empty());
        QVERIFY(std::ranges::none_of(cut.lines, [&](const auto& line) { return line.from.y > midAir; }));
    }
};

GARRISON_SUITE(LeapOverlayTest);

} // namespace garrison::test

#include "LeapOverlayTest.moc"
