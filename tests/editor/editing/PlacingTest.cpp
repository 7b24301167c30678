#include "editor/workbench/Editing.h"
#include "tests/editor/support/EditorFixture.h"

#include <QAbstractItemView>

namespace garrison::test {

class PlacingTest : public QObject {
    Q_OBJECT

private slots:
    void anEnemyDraggedFromThePaletteShowsAGhostAndLandsOnTheFloor()
    {
        EditorFixture editor;
        editor.openYard();
        auto& palette = *editor.find<QAbstractItemView>({}, &editor.panel("Palette"));
        const QPoint over =
            palette.viewport()->mapFromGlobal(editor.viewport().mapToGlobal(editor.pixelOf({110, 0, 225})));
        editor.mouse(*palette.viewport(), QEvent::MouseButtonPress, editor.cellOf(palette, "archer"));
        editor.mouse(*palette.viewport(), QEvent::MouseMove, over);
        QCOMPARE(editor.viewport().layer("~tool")->models.size(), 1U);
        QCOMPARE(editor.document().count(), 0);

        editor.mouse(*palette.viewport(), QEvent::MouseButtonRelease, over);
        VERIFY_AT(editor.entity("archer").position, 110, 0, 225);
        QCOMPARE(editor.entity("archer").position.y, 0);
        QCOMPARE(editor.selected(), "archer");
        QVERIFY(!editor.window().editing().tool());
    }

    void everyKindCanBePlacedWithOneUndoStep()
    {
        EditorFixture editor;
        editor.openYard();
        editor.lookFromAbove();
        for (int placed = 0; const KindInfo& info : allKinds()) {
            const Position spot(103 + placed * 2.3, 0, 230);
            editor.take(info.kind == Kind::Placer ? "knight" : QString::fromStdString(std::string(info.title)));
            editor.click(spot);
            if (info.kind == Kind::Route || info.kind == Kind::NavLink) {
                editor.click(spot + Position(0, 0, 5));
                if (info.kind == Kind::Route)
                    editor.press(Qt::Key_Return);
            }
            QCOMPARE(editor.document().history().count(), ++placed);
            QCOMPARE(editor.document().current()->kind(), info.kind);
            VERIFY_AT(editor.document().current()->position, spot);
        }
        QCOMPARE(editor.entity("markup").as<Markup>()->set, "markup_set");
    }

    void placingSnapsToTheGridTheAngleAndTheNavmesh()
    {
        EditorFixture editor;
        editor.openYard();
        editor.lookFromAbove();
        editor.take("knight");
        editor.click({119.35, 0, 210});
        VERIFY_BETWEEN(editor.entity("knight").position.x, 118.5, 119.11);

        editor.hover({143, 0, 230});
        QCOMPARE(editor.viewport().layer("~tool")->drawing.labels.at(0).text, "off the navmesh");
        editor.hover({135, 0, 230});
        QVERIFY(editor.viewport().layer("~tool")->drawing.labels.empty());

        editor.press(Qt::Key_G);
        editor.drag(Position(110.1, 0, 229.9), Position(116, 0, 230.4));
        QCOMPARE(editor.entity("knight_2").position, Position(110, 0, 230));
        QCOMPARE(editor.entity("knight_2").yaw, 90);

        editor.take("Marker");
        editor.click({120, 3, 210});
        QCOMPARE(editor.entity("marker").position, Position(120, 3, 210));
    }

    void aDoorSpansTheOpeningThatItIsClickedInto()
    {
        EditorFixture editor;
        QString mesh = "v 0 0 0\nv 0 0 40\nv 40 0 40\nv 40 0 0\nf 1 2 3 4\n";
        const auto wall = [&](double x1, double z1, double x2, double z2) {
            mesh +=
                QString("v %1 0 %2\nv %3 0 %4\nv %3 4 %4\nv %1 4 %2\nf -4 -3 -2 -1\n").arg(x1).arg(z1).arg(x2).arg(z2);
        };
        // A wall 0.3 m thick with a doorway from z = 14 to 20, and a lintel 3.5 m up.
        for (const auto& [end, jamb] : {std::pair(0, 14), std::pair(40, 20)}) {
            wall(20, end, 20, jamb);
            wall(20.3, end, 20.3, jamb);
            wall(20, jamb, 20.3, jamb);
        }
        mesh += "v 20 3.5 14\nv 20.3 3.5 14\nv 20.3 3.5 20\nv 20 3.5 20\nf -4 -3 -2 -1\n";
        wall(0, 0, 20, 0); // makes a corner
        wall(26, 26, 34, 34); // a diagonal passage
        wall(28, 24, 36, 32);
        wall(20.3, 12, 30, 12); // a passage behind the doorway, a little wider than it
        wall(20.3, 21, 30, 21);
        editor.write("rooms.obj", mesh.toUtf8());
        VERIFY_OK(editor.window().load(editor.write(
            "rooms.json", R"({"format": "garrison-layout", "version": 1, "level": {"mesh": "rooms.obj"}})")));
        editor.settle();
        editor.lookFromAbove();
        editor.take("Door");
        const auto size = [&] { return editor.document().current()->as<Door>()->size; };

        editor.click({19.6, 0, 15.5});
        VERIFY_AT(editor.entity("door").position, 20.1, 0, 17);
        QCOMPARE(editor.entity("door").yaw, 90);
        QCOMPARE(size(), Position(6, 3.5, 0.4));

        editor.click({31.4, 0, 28.6});
        VERIFY_AT(editor.entity("door_2").position, 31, 0, 29);
        QCOMPARE(editor.entity("door_2").yaw, 45);
        QCOMPARE(size(), Position(2.828, 3, 0.4));

        editor.click({21.6, 0, 14.5});
        QCOMPARE(editor.entity("door_3").yaw, 90);
        QCOMPARE(size(), Position(9, 3, 0.4));

        for (const Position spot : {Position(8, 0, 28), Position(18.5, 0, 1.5)}) {
            editor.click(spot);
            VERIFY_AT(editor.document().current()->position, spot);
            QCOMPARE(editor.document().current()->yaw, 0);
            QCOMPARE(size(), Door().size);
        }
        editor.drag(Position(19.6, 0, 18), Position(12, 0, 18));
        QCOMPARE(size(), Door().size);
    }

    void aScatteredSquadKeepsClearOfWallsAndOfEachOther()
    {
        EditorFixture editor;
        editor.openYard();
        editor.lookFromAbove();
        editor.take("raider");
        editor.press(Qt::Key_B);
        editor.press(Qt::Key_Plus);
        editor.drag(Position(118, 0, 212), Position(113, 0, 212));
        editor.click({118, 0, 212});
        QCOMPARE(editor.document().count(), 14);
        QCOMPARE(editor.document().history().count(), 2);
        for (const Entity& one : editor.document().layout().entities) {
            QCOMPARE(one.as<Placer>()->enemy, "raider");
            QVERIFY(std::abs(one.position.x - 120) > 0.8 && glm::distance(one.position, Position(118, 0, 212)) < 5.7);
            for (const Entity& other : editor.document().layout().entities)
                QVERIFY(&one == &other || glm::distance(one.position, other.position) > 0.7);
        }
    }

    void aRouteIsDrawnForTheSelectedPlacerAndThenEdited()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "placer", "name": "guard", "position": [105, 0, 225], "enemy": "knight"})");
        editor.lookFromAbove();
        editor.click({105, 0, 225});
        editor.press(Qt::Key_P);
        for (const Position point : {Position(110, 0, 225), {130, 0, 225}, {135, 0, 238}, {130, 0, 235}}) {
            editor.click(point);
            if (point.z == 238)
                editor.press(Qt::Key_Backspace);
        }
        editor.press(Qt::Key_Return);
        QCOMPARE(editor.document().history().count(), 1);
        QCOMPARE(editor.entity("guard").as<Placer>()->mode, Mode::Patrol);
        QCOMPARE(editor.entity("guard").as<Placer>()->route, "route");
        const auto points = [&] { return editor.entity("route").as<Route>()->points; };
        QCOMPARE(points().size(), 3U);

        editor.drag(Position(130, 0, 235), Position(134, 0, 232));
        VERIFY_AT(points()[2], 134, 0, 232);
        editor.doubleClick({124, 0, 225});
        QCOMPARE(points().size(), 4U);
        VERIFY_AT(points()[1], 124, 0, 225);
        editor.doubleClick({130, 0, 225});
        QCOMPARE(points().size(), 3U);
        VERIFY_AT(points()[2], 134, 0, 232);
    }

    void dragsBetweenEntitiesWireAnAmbush()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "volume", "name": "zone", "position": [105, 0, 230]},
        {"kind": "trigger_actor", "name": "trap", "position": [112, 0, 230]},
        {"kind": "placer", "name": "lurker", "position": [125, 0, 230], "enemy": "raider"},
        {"kind": "death_actor", "name": "cleared", "position": [133, 0, 230]})");
        editor.lookFromAbove();
        editor.press(Qt::Key_L);
        editor.drag(Position(105, 0, 230), Position(112, 0, 230));
        editor.drag(Position(112, 0, 230), Position(125, 0, 230));
        editor.click({125, 0, 230});
        editor.click({133, 0, 230});
        QCOMPARE(editor.entity("trap").as<TriggerActor>()->volume, "zone");
        QCOMPARE(editor.entity("trap").as<TriggerActor>()->targets.at(0).to, "lurker");
        QCOMPARE(editor.entity("lurker").as<Placer>()->trigger, Trigger::ExternalCall);
        QCOMPARE(editor.entity("cleared").as<DeathActor>()->watch, std::vector<std::string>{"lurker"});
        QCOMPARE(editor.document().history().count(), 3);
    }

    void oneDragLinksASelectedSquadAsAWave()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "wave_spawner", "name": "waves", "position": [112, 0, 210]})");
        editor.lookFromAbove();
        for (const double x : {110, 130}) {
            editor.press(Qt::Key_B);
            editor.click({x, 0, 230});
            editor.press(Qt::Key_L);
            editor.drag(Position(112, 0, 210), editor.document().current()->position);
        }
        const auto& waves = editor.entity("waves").as<WaveSpawner>()->waves;
        QCOMPARE(waves.size(), 2U);
        QVERIFY(waves[0].size() == 6 && waves[1].size() == 6);
        QCOMPARE(editor.document().history().count(), 4);
    }

    void eachStampOfATemplateIsWiredToItself()
    {
        EditorFixture editor;
        editor.openYard();
        editor.lookFromAbove();
        editor.take("Ambush");
        editor.click({108, 0, 225});
        editor.click({130, 0, 225});
        const TriggerActor& second = *editor.entity("ambush_trigger_2").as<TriggerActor>();
        QCOMPARE(second.volume, "ambush_zone_2");
        QCOMPARE(second.targets.at(0).to, "ambush_left_2");
        VERIFY_AT(editor.entity("ambush_left_2").position, 134, 0, 228);

        editor.enterText("Mine", [&] { editor.trigger("Save the selection as a template"); });
        editor.take("Mine");
        editor.click({130, 0, 208});
        QCOMPARE(editor.entity("ambush_trigger_3").as<TriggerActor>()->volume, "ambush_zone_3");
    }

    void theBuiltInTemplatesHaveNoProblems()
    {
        EditorFixture editor;
        editor.openYard();
        editor.lookFromAbove();
        for (const char* name : {"Ambush", "Patrol", "Waves", "Guarded door", "Boss arena"}) {
            editor.take(name);
            editor.click({130, 0, 229});
        }
        editor.settle();
        QCOMPARE(editor.document().history().count(), 5);
        QCOMPARE(editor.find<QWidget>("problem count")->property("text"), "No problems");
    }
};

GARRISON_SUITE(PlacingTest);

} // namespace garrison::test

#include "PlacingTest.moc"
