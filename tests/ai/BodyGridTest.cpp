#include "core/ai/shared/BodyGrid.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class BodyGridTest : public QObject {
    Q_OBJECT

private slots:
    void itFindsJustThoseInTheCircleAndEachOnce()
    {
        Random random(1);
        const auto within = [&](float most) { return random.between(0, most); };
        BodyGrid grid;
        std::size_t total = 0;
        for (int round = 0; round < 200; ++round) {
            // From a heap on one square to a scatter whose rows are longer than the table.
            const Vec2 extent(std::exp2(within(11)), std::exp2(within(9)));
            std::vector<Vec2> places(1 + random.next() % 300);
            grid.clear();
            for (std::size_t i = 0; i < places.size(); ++i)
                grid.add(places[i] = {within(extent.x), within(extent.y)}, BodyId(static_cast<int>(i)));
            grid.build(1.4f);
            for (std::size_t self = 0; self < std::min<std::size_t>(places.size(), 20); ++self) {
                const float radius = std::exp2(within(7)) / 2;
                std::vector<int> found;
                std::vector<int> expected;
                grid.forEachNear(
                    places[self], radius, [&](BodyId body) { found.push_back(body.index()); },
                    BodyId(static_cast<int>(self)));
                for (std::size_t i = 0; i < places.size(); ++i) {
                    if (i != self && lengthSquared(places[i] - places[self]) <= square(radius))
                        expected.push_back(static_cast<int>(i));
                }
                std::ranges::sort(found);
                QCOMPARE(found, expected);
                total += found.size();
            }
        }
        QVERIFY(total > 10000);
    }
};

GARRISON_SUITE(BodyGridTest);

} // namespace garrison::test

#include "BodyGridTest.moc"
