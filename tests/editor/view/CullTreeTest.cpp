#include "viewport/CullTree.h"

#include "tests/support/Suite.h"
#include "viewport/Frustum.h"

#include <random>

namespace garrison::test {

class CullTreeTest : public QObject {
    Q_OBJECT

    Vec3 anywhere(float reach)
    {
        std::uniform_real_distribution<float> along(-reach, reach);
        return {along(m_random), along(m_random) / 10, along(m_random)};
    }

    Camera anyCamera(int turn)
    {
        const Vec3 way = anywhere(89);
        return {.target = anywhere(100),
                .distance = 1 + std::abs(way.y) * 10,
                .yaw = way.x * 2,
                .pitch = way.z,
                .isTopView = turn % 3 == 0};
    }

    std::mt19937 m_random{1};

private slots:
    void aFrustumSeesWhatIsOnScreenAndLittleElse()
    {
        int seen = 0;
        for (int turn = 0; turn < 100; ++turn) {
            const Camera camera = anyCamera(turn);
            const Frustum frustum(camera);
            const Projector project(camera);
            for (int i = 0; i < 500; ++i) {
                const Vec3 point = anywhere(100);
                if (project.onScreen(point, Frustum::kMargin - 1)) {
                    ++seen;
                    QVERIFY(frustum.sees(point, 0) && frustum.sees({point, point}));
                    const Vec3 other = anywhere(100);
                    QVERIFY(frustum.sees(other, glm::distance(point, other)));
                    QVERIFY(frustum.sees({glm::min(point, other), glm::max(point, other)}));
                } else if (!project.onScreen(point, Frustum::kMargin + 1)) {
                    QVERIFY(!frustum.sees(point, 0) && !frustum.sees({point, point}));
                }
            }
        }
        QVERIFY(seen > 1000);
    }

    void allThatIsSeenIsFoundInItsOrder()
    {
        constexpr int kFirst = 7;
        CullTree tree(kFirst);
        std::vector<Bounds> items;
        for (int i = 0; i < 2000; ++i) {
            // Some are long, some lie beside the one before, and many are in the very same place.
            const Vec3 from = i % 5 == 0 ? Vec3(3) : (i % 5 == 2 ? items.back().min : anywhere(100));
            const Vec3 to = from + anywhere(i % 50 == 1 ? 100 : 1);
            tree.add(items.emplace_back(Bounds{glm::min(from, to), glm::max(from, to)}));
        }
        for (int turn = 0; turn < 50; ++turn) {
            const Frustum frustum(anyCamera(turn));
            std::vector<bool> isFound(items.size());
            int end = 0;
            for (const Stretch& stretch : tree.find([&](const Bounds& bounds) { return frustum.sees(bounds); })) {
                QVERIFY(stretch.first > end && stretch.count > 0);
                end = stretch.first + stretch.count;
                std::fill_n(isFound.begin() + (stretch.first - kFirst), stretch.count, true);
            }
            for (std::size_t i = 0; i < items.size(); ++i)
                QVERIFY(isFound[i] || !frustum.sees(items[i]));
        }
        QCOMPARE(tree.find([](const Bounds&) { return true; }), std::vector{tree.all()});
    }

    void aSmallViewOfAShuffledListAsksFewQuestions()
    {
        CullTree tree;
        for (int i = 0; i < 100'000; ++i) {
            const Vec3 point = anywhere(2000);
            tree.add({point, point});
        }
        const Frustum frustum({.distance = 60, .isTopView = true});
        int questions = 0;
        const auto sees = [&](const Bounds& bounds) { return ++questions, frustum.sees(bounds); };
        const std::vector<Stretch> first = tree.find(sees);
        questions = 0;
        QCOMPARE(tree.find(sees), first);
        VERIFY_BETWEEN(first.size(), 10, 100);
        VERIFY_BETWEEN(questions, 10, 1000);
    }
};

GARRISON_SUITE(CullTreeTest);

} // namespace garrison::test

#include "CullTreeTest.moc"
