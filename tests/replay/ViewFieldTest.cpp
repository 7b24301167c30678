#include "core/replay/overlays/ViewField.h"

#include "core/base/Random.h"
#include "core/replay/overlays/Sketch.h"
#include "tests/replay/Bouts.h"

namespace garrison::test {

class ViewFieldTest : public QObject {
    Q_OBJECT

    /// "it" looks along +Z from the origin, with a wall ahead on one side and a low wall on the other.
    static Stage yard()
    {
        return Stage(60, 60)
            .type("f", "'view_angle':120,'notice_range':12,'ai_range':17,'speed':0")
            .block({3, 0, 5}, {3, 3, 0.5f})
            .block({-3.5f, 0, 5}, {4, 1.1f, 0.5f})
            .player({0, 0, -25})
            .enemy("it", {0, 0, 0}, "'enemy':'f'");
    }

    static DrawList fieldIn(Timeline& run, float cutHeight = kInfinity)
    {
        return drawViewField(run.query(), enemyAtPlacer(run.query(), run.world().find("it")).value(), cutHeight);
    }

    static bool isOpenGround(Timeline& run, Vec3 spot)
    {
        const Vec3 point = run.world().level->toLevel(spot);
        const NavPoint ground = run.query().nav(0).nearest(point);
        return ground && glm::distance(flat(ground.position), flat(point)) < 0.01f && glm::length(spot) > 1;
    }

    /// 1 where it keeps a target in sight, 2 where it notices, and 3 where a crouch is no help.
    static int coatsAt(const Timeline& run, const DrawList& field, Vec3 spot)
    {
        const Vec3 point = run.world().level->toLevel(spot);
        return static_cast<int>(std::ranges::count_if(field.triangles, [&](const DrawList::Triangle& t) {
            const auto side = [&](Vec3 from, Vec3 to) { return cross(flat(to - from), flat(point - from)); };
            const auto [least, most] = std::minmax({side(t.a, t.b), side(t.b, t.c), side(t.c, t.a)});
            return std::abs(t.a.y - point.y) < 0.5f && (least > 0 || most < 0);
        }));
    }

private slots:
    void wallsTheConeAndTheRangesCutIt()
    {
        Timeline run = runOf(yard());
        const DrawList field = fieldIn(run);
        QCOMPARE(coatsAt(run, field, {0.1f, 0, 6}), 3);
        QCOMPARE(coatsAt(run, field, {5.1f, 0, 9}), 0); // behind the wall
        QCOMPARE(coatsAt(run, field, {-4.1f, 0, 7}), 2); // behind the low wall
        QCOMPARE(coatsAt(run, field, {0.1f, 0, -6}), 1);
        QCOMPARE(coatsAt(run, field, {0.1f, 0, 15}), 1);
        QCOMPARE(coatsAt(run, field, {0.1f, 0, 19}), 0);
    }

    void aDoorCutsItWhileItIsShut()
    {
        Timeline run =
            runOf(yard().add("door", "gate", {0, 0, 3}, "'size':[2,3,0.3]"), "{'frame':5,'do':'call','who':'gate'}");
        QCOMPARE(coatsAt(run, fieldIn(run), {0.1f, 0, 6}), 0);
        run.seek(6);
        QCOMPARE(coatsAt(run, fieldIn(run), {0.1f, 0, 6}), 3);
    }

    void itLiesOnEveryStoreyBelowTheCut()
    {
        Timeline run = runOf(yard().block({0, 0, 9}, {3, 1, 3}));
        QCOMPARE(coatsAt(run, fieldIn(run), {0.1f, 1, 9}), 3);
        const DrawList cut = fieldIn(run, run.world().level->toLevel({0, 0.6, 0}).y);
        QCOMPARE(coatsAt(run, cut, {0.1f, 1, 9}), 0);
        QCOMPARE(coatsAt(run, cut, {0.1f, 0, 5}), 3);
    }

    void aRunAgreesWithItAwayFromItsEdges()
    {
        const auto world = yard().world();
        Timeline drawn(world, Yard::scenario(""));
        const DrawList field = fieldIn(drawn);
        Random random(7);
        std::array<int, 4> tried{};
        for (int i = 0; i < 300; ++i) {
            const Vec3 spot(static_cast<float>(random.below(2000)) / 100 - 10, 0,
                            static_cast<float>(random.below(1500)) / 100 - 2);
            const int coats = coatsAt(drawn, field, spot);
            const auto agrees = [&](Vec3 off) { return coatsAt(drawn, field, spot + off) == coats; };
            if (!std::ranges::all_of(std::array<Vec3, 4>{{{0.2f, 0, 0}, {-0.2f, 0, 0}, {0, 0, 0.2f}, {0, 0, -0.2f}}},
                                     agrees)
                || !isOpenGround(drawn, spot))
                continue;
            ++tried[static_cast<std::size_t>(coats)];
            for (const bool crouches : {false, true}) {
                Play play(world);
                play.put("player", spot);
                if (crouches)
                    play.then("crouch", "player");
                play.think();
                QVERIFY2(play.tableOf("it").empty() == (coats < (crouches ? 3 : 2)),
                         fmt::format("at {} {}, with {} coats", spot.x, spot.z, coats).c_str());
            }
        }
        QVERIFY(std::ranges::min(tried) >= 5);
    }

    void askingLeavesTheRunAsItWas()
    {
        Timeline asked = runOf(sentry(180));
        Timeline plain = runOf(sentry(180));
        for (int frame = 0; frame < 200; frame += 40) {
            asked.seek(frame);
            QVERIFY(!drawViewField(asked.query(), *asked.state().bodyOf(asked.world().find("it"))).triangles.empty());
        }
        asked.seek(240);
        plain.seek(240);
        QCOMPARE(asked.state().hash(), plain.state().hash());
    }

    void anUnselectedEnemysStubStopsAtAWall()
    {
        Timeline run = runOf(yard().block({0, 0, 1.25f}, {8, 3, 0.5f}));
        run.seek(0);
        OverlaySet ranges;
        ranges.set(Overlay::Ranges);
        Bounds stub;
        for (const DrawList::Triangle& triangle : drawOverlays(run, ranges, {}).triangles)
            stub.add(Vec3(run.world().level->toWorld(triangle.c)));
        VERIFY_NEAR(stub.max.z, 1, 0.02);
    }
};

GARRISON_SUITE(ViewFieldTest);

} // namespace garrison::test

#include "ViewFieldTest.moc"
