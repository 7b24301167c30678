#include "core/base/Math.h"
#include "core/base/Box.h"
#include "core/base/Hash.h"
#include "core/base/Random.h"
#include "tests/support/Suite.h"

#include <numbers>

using namespace garrison;

class MathTest : public QObject {
    Q_OBJECT

private slots:
    void trigonometryAgreesWithTheCLibrary()
    {
        Random random(7);
        for (int i = 0; i < 5000; ++i) {
            const double degrees = random.between(-1000, 1000);
            const double radians = degrees * std::numbers::pi / 180;
            VERIFY_NEAR(sinDegrees(degrees), std::sin(radians), 1e-11);
            VERIFY_NEAR(cosDegrees(degrees), std::cos(radians), 1e-11);
            VERIFY_NEAR(atan2Degrees(std::sin(radians), std::cos(radians)), std::remainder(degrees, 360), 1e-7);
        }
    }

    void yawZeroFacesZAndNinetyFacesX()
    {
        QCOMPARE(facingOf(0), Vec2(0, 1));
        QCOMPARE(facingOf(90), Vec2(1, 0));
        QCOMPARE(turned(Vec3(0, 2, 1), facingOf(90)), Vec3(1, 2, 0));
        QCOMPARE(yawOf({-1, 0}), -90.0f);
    }

    void aTurnedBoxContainsPointsAndStopsRays()
    {
        const Box box{{10, 0, 0}, {2, 3, 8}, facingOf(90)};
        QVERIFY(box.contains({13.5f, 1, 0}));
        QVERIFY(!box.contains({10, 1, 1.5f}));
        QVERIFY(!box.contains({10, -0.1f, 0}));
        VERIFY_NEAR(box.entry({0, 1, 0}, {20, 1, 0}).value(), 0.3, 1e-6);
        QVERIFY(!box.entry({0, 3.1f, 0}, {20, 3.1f, 0}));
        QVERIFY(!box.entry({0, 1, 0}, {5, 1, 0}));
    }

    void theHashTellsHowTextWasSplit()
    {
        QVERIFY(Hash().add("ab").add("c").value() != Hash().add("a").add("bc").value());
    }
};

GARRISON_SUITE(MathTest);
#include "MathTest.moc"
