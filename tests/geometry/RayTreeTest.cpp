#include "tests/support/BlockLevel.h"
#include "tests/support/Embree.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class RayTreeTest : public QObject {
    Q_OBJECT

private slots:
    void agreesWithEmbree()
    {
        Random random(1);
        const auto level = levelOf(randomYard(random, 80, 400));
        const Embree embree(level->mesh);
        int blocked = 0;
        for (int i = 0; i < 20000; ++i) {
            Ray ray{randomSpot(random, 40), randomSpot(random, 40)};
            ray.from.y = random.between(0.1f, 5);
            ray.to.y = random.between(-0.5f, 5);
            QCOMPARE(level->rays.isBlocked(ray), embree.isBlocked(ray));
            VERIFY_NEAR(level->rays.firstHit(ray).fraction, embree.firstFraction(ray), 1e-3);
            blocked += level->rays.isBlocked(ray) ? 1 : 0;
        }
        VERIFY_BETWEEN(blocked, 2000, 18000);
    }

    void noRaySlipsThroughAnEdgeOrACorner()
    {
        Random random(2);
        for (const float yaw : {0.0f, 45.0f, 17.3f}) {
            const Box room{{3, -2, 7}, {4, 4, 4}, facingOf(yaw)};
            const auto level = levelOf({&room, 1});
            const Mesh& mesh = level->mesh;
            for (int i = 0; i < 6000; ++i) {
                const int triangle = i % mesh.triangles.count();
                const float along = i % 5 == 0 ? 0 : random.between(0, 1);
                const Vec3 onEdge = glm::mix(mesh.corner(triangle, i % 3), mesh.corner(triangle, (i + 1) % 3), along);
                const Vec3 inside = Vec3(3, 0, 7) + (i % 2 == 0 ? Vec3(0) : randomSpot(random, 1));
                QVERIFY(level->rays.isBlocked({inside, inside + (onEdge - inside) * 2.0f}));
            }
        }
    }

    void listsEveryHitNearestFirst()
    {
        const auto level = levelOf(Array<Box>{{{0, 0, 7}, {2, 3, 2}}, {{0, 0, 3}, {2, 3, 2}}});
        const auto hits = level->rays.allHits({{0.1f, 1, 0}, {0.1f, 1, 10}});
        QCOMPARE(hits.count(), 4);
        for (int i = 0; i < 4; ++i)
            VERIFY_NEAR(hits[i].fraction, 0.2 * (i + 1), 1e-5);
    }

    void anEmptyTreeOrRayHitsNothing()
    {
        QVERIFY(!RayTree().isBlocked({{0, 0, 0}, {1, 1, 1}}));
        QVERIFY(!levelOf(Array<Box>{floorOf(4, 4)})->rays.isBlocked({{0, 1, 0}, {0, 1, 0}}));
    }

    void norDoesARayThatIsNotFinite()
    {
        const auto level = levelOf(Array<Box>{floorOf(4, 4)});
        for (const float odd : {kInfinity, -kInfinity, std::numeric_limits<float>::quiet_NaN()}) {
            QVERIFY(!level->rays.isBlocked({Vec3(odd), Vec3(0)}));
            QVERIFY(level->rays.allHits({{0, 1, 0}, {0, odd, 0}}).empty());
        }
    }

    void findsEveryTriangleThatTouchesABox()
    {
        Random random(3);
        const auto level = levelOf(randomYard(random, 80, 100));
        Array<int> found;
        for (int i = 0; i < 100; ++i) {
            const Vec3 spot = randomSpot(random, 40);
            const Bounds box{spot - 3.0f, spot + 3.0f};
            level->rays.findTriangles(box, found);
            QVERIFY(found.count() < level->mesh.triangles.count() / 4);
            for (int triangle = 0; triangle < level->mesh.triangles.count(); ++triangle) {
                Bounds own;
                for (int corner = 0; corner < 3; ++corner)
                    own.add(level->mesh.corner(triangle, corner));
                if (glm::all(glm::lessThanEqual(glm::max(own.min, box.min), glm::min(own.max, box.max))))
                    QCOMPARE(std::ranges::count(found, triangle), 1);
            }
        }
    }

    void tellsTheInsideOfASolidFromARoom()
    {
        const auto level = levelOf(Array<Box>{floorOf(20, 20), {{5, 0, 0}, {3, 3, 3}}, {{-5, 3, 0}, {6, 1, 6}}});
        QVERIFY(level->isInsideSolid({5, 1, 0}));
        QVERIFY(!level->isInsideSolid({-5, 1, 0}));
        QVERIFY(!level->isInsideSolid({5, 4, 0}));
    }
};

GARRISON_SUITE(RayTreeTest);

} // namespace garrison::test

#include "RayTreeTest.moc"
