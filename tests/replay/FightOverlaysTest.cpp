#include "core/replay/overlays/Sketch.h"
#include "tests/replay/Bouts.h"

namespace garrison::test {

class FightOverlaysTest : public QObject {
    Q_OBJECT

    static DrawList drawnAt(Timeline& run, int frame, Overlay overlay)
    {
        run.seek(frame);
        OverlaySet one;
        one.set(overlay);
        return drawOverlays(run, one, std::array{run.world().find("it")});
    }

    static Vec3 inWorld(const Timeline& run, Vec3 point) { return Vec3(run.world().level->toWorld(point)); }

    static Bounds extentOf(const Timeline& run, const DrawList& list)
    {
        Bounds bounds;
        for (const DrawList::Line& line : list.lines) {
            bounds.add(inWorld(run, line.from));
            bounds.add(inWorld(run, line.to));
        }
        return bounds;
    }

    /// What is painted twice counts twice.
    static float areaOf(const DrawList& list)
    {
        float area = 0;
        for (const DrawList::Triangle& triangle : list.triangles)
            area += std::abs(cross(flat(triangle.b - triangle.a), flat(triangle.c - triangle.a))) / 2;
        return area;
    }

    static auto countOf(const DrawList& list, DrawList::Shape shape)
    {
        return std::ranges::count(list.markers, shape, &DrawList::Marker::shape);
    }

private slots:
    void anArcFillsAndThenLocks()
    {
        Timeline run = runOf(bout(1.5f, "'wind_up':1,'aim_lock':0.5,'arc':90,'range':2", "'speed':0"));
        const float quarterCircle = 3.14f;
        const DrawList early = drawnAt(run, 15, Overlay::Telegraphs);
        VERIFY_NEAR(areaOf(early), quarterCircle * (1 + square(0.25f)), 0.05);
        VERIFY_NEAR(extentOf(run, early).min.z, -0.5, 0.02);
        QCOMPARE(drawnAt(run, 29, Overlay::Telegraphs).lines.at(0).colour, ink::kWarning);
        QCOMPARE(drawnAt(run, 30, Overlay::Telegraphs).lines.at(0).colour, ink::kLocked);
        VERIFY_NEAR(areaOf(drawnAt(run, 45, Overlay::Telegraphs)), quarterCircle * (1 + square(0.75f)), 0.05);
        QVERIFY(drawnAt(run, 200, Overlay::Telegraphs).lines.empty());
    }

    void aLungeIsDrawnToWhereItWillEnd()
    {
        Timeline run = runOf(bout(5, "'wind_up':1,'aim_lock':0.5,'arc':40,'range':2,'advance':4"),
                             "{'frame':31,'do':'teleport','who':'player','to':[9,0,0]}");
        run.seek(60);
        const float reach = inWorld(run, run.query().positionOf(run.world().find("it"))).z - 2;
        for (const int frame : {32, 45, 59})
            VERIFY_NEAR(extentOf(run, drawnAt(run, frame, Overlay::Telegraphs)).min.z, reach, 0.02);
    }

    void aThrownAreaStaysWhereItWasAimed()
    {
        Timeline run =
            runOf(bout(15, "'kind':'area','range':20,'radius':3,'wind_up':1,'aim_lock':0.5,'projectile_speed':10",
                       "'missile_range':20"),
                  "{'frame':40,'do':'teleport','who':'player','to':[9,0,0]}");
        VERIFY_NEAR(extentOf(run, drawnAt(run, 50, Overlay::Telegraphs)).max.x, 3, 0.02);
        const DrawList flight = drawnAt(run, 90, Overlay::Projectiles);
        VERIFY_NEAR(extentOf(run, flight).min.z, -3, 0.02);
        QCOMPARE(flight.markers.at(0).position, run.state().projectiles.at(0).position);
        QVERIFY(drawnAt(run, 200, Overlay::Projectiles).markers.empty());
    }

    void theStarIsTheSpotThatItGoesTo()
    {
        Timeline run = runOf(shooter(4, "'wind_up':0", kBackOff));
        const DrawList spots = drawnAt(run, 100, Overlay::Spots);
        QCOMPARE(spots.markers.size(), 36U);
        QCOMPARE(countOf(spots, DrawList::Shape::Star), 1);
        QCOMPARE(flat(spots.markers[0].position),
                 flat(run.state().mindOf(*run.state().bodyOf(run.world().find("it"))).manoeuvre.spot));
        QVERIFY(drawnAt(run, 400, Overlay::Spots).markers.empty());
    }

    void poiseAndSuspicionAreBars()
    {
        Timeline hit =
            runOf(bout(5, "'wind_up':1", "'poise':40"),
                  "{'frame':5,'do':'damage','who':'it','amount':10},{'frame':20,'do':'damage','who':'it','amount':30}");
        QCOMPARE(drawnAt(hit, 10, Overlay::Poise).bars.at(0).fraction, 0.75f);
        QCOMPARE(countOf(drawnAt(hit, 30, Overlay::Poise), DrawList::Shape::Star), 3);
        Timeline seen = runOf(sentry(180));
        VERIFY_NEAR(drawnAt(seen, 70, Overlay::Suspicion).bars.at(0).fraction, 0.65, 0.01);
        QVERIFY(drawnAt(seen, 200, Overlay::Suspicion).bars.empty());
    }

    void aNoiseShowsItsRangeAndThenTheHidingPlaces()
    {
        Timeline run =
            runOf(sentry().block({0, 0, 20}, {6, 3, 1}), "{'frame':10,'do':'noise','to':[0,0,16],'range':12}");
        QVERIFY(drawnAt(run, 9, Overlay::Searches).lines.empty());
        VERIFY_NEAR(extentOf(run, drawnAt(run, 20, Overlay::Searches)).max.z, 28, 0.01);
        const DrawList search = drawnAt(run, 160, Overlay::Searches);
        QVERIFY(countOf(search, DrawList::Shape::Ring) > 0);
        for (const DrawList::Marker& marker : search.markers)
            QVERIFY(marker.shape != DrawList::Shape::Ring || inWorld(run, marker.position).z > 19.5);
        const Bounds cover = extentOf(run, drawnAt(run, 0, Overlay::Cover));
        VERIFY_NEAR(cover.centre().z, 20, 1.5);
    }
};

GARRISON_SUITE(FightOverlaysTest);

} // namespace garrison::test

#include "FightOverlaysTest.moc"
