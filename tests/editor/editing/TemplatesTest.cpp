#include "tests/editor/play/PlayFixture.h"

#include <fmt/format.h>

namespace garrison::test {

class TemplatesTest : public QObject {
    Q_OBJECT

    /// A cell from (107, 210) to (113, 218) in the yard, with one doorway 2 m wide, at (111, 210).
    static void openCell(EditorFixture& editor)
    {
        std::string mesh = "v 100 0 200\nv 100 0 240\nv 140 0 240\nv 140 0 200\nf 1 2 3 4\n";
        const auto addWall = [&](double x0, double z0, double x1, double z1) {
            for (const int y : {0, 3})
                mesh += fmt::format("v {0} {4} {1}\nv {0} {4} {3}\nv {2} {4} {3}\nv {2} {4} {1}\n", x0, z0, x1, z1, y);
            mesh += "f -4 -3 -2 -1\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n";
        };
        addWall(106.5, 209.5, 107, 218.5);
        addWall(113, 209.5, 113.5, 218.5);
        addWall(107, 218, 113, 218.5);
        addWall(107, 209.5, 110, 210);
        addWall(112, 209.5, 113, 210);
        editor.write("cell.obj", QByteArray::fromStdString(mesh));
        VERIFY_OK(editor.window().load(
            editor.write("cell.json", R"({"format": "garrison-layout", "level": {"mesh": "cell.obj"}})")));
        editor.settle();
        editor.lookFromAbove();
    }

private slots:
    void everyMemberStaysInASmallRoomAndApart()
    {
        EditorFixture editor;
        openCell(editor);
        for (const char* name : {"Ambush", "Patrol", "Waves"}) {
            editor.take(name);
            editor.click({109, 0, 214});
            std::vector<Position> places;
            for (const int index : editor.document().selection()) {
                const Entity& entity = editor.document().entity(index);
                if (entity.as<Placer>())
                    places.push_back(entity.position);
                else if (const auto* route = entity.as<Route>())
                    places = route->points;
            }
            QVERIFY(places.size() >= 3);
            for (const Position& place : places) {
                VERIFY_BETWEEN(place.x, 107.5, 112.5);
                VERIFY_BETWEEN(place.z, 210.5, 217.5);
                QCOMPARE(std::ranges::count_if(places, [&](Position other) { return glm::distance(other, place) < 1; }),
                         1);
            }
        }
        VERIFY_AT(editor.entity("ambush_zone").position, 110, 0, 214);
        VERIFY_NEAR(editor.entity("waves_zone").as<Volume>()->size.x, 6, 0.01);
        VERIFY_NEAR(editor.entity("waves_door").position.x, 111, 0.05);
        VERIFY_BETWEEN(editor.entity("waves_door").position.z, 209.5, 210);
        VERIFY_NEAR(editor.entity("waves_door").as<Door>()->size.x, 2, 0.05);
    }

    void aGuardedDoorFillsItsDoorway()
    {
        EditorFixture editor;
        openCell(editor);
        editor.take("Guarded door");
        editor.click({110.6, 0, 209.8});
        VERIFY_AT(editor.entity("guarded_door").position, 111, 0, 209.75);
        VERIFY_NEAR(editor.entity("guarded_door").as<Door>()->size.x, 2, 0.05);
        VERIFY_NEAR(editor.entity("guard_left").position.x + editor.entity("guard_right").position.x, 222, 0.3);
    }

    void anAmbushIsThereBeforehandAndIsSetOnThePlayer()
    {
        PlayFixture editor;
        editor.openYard(R"({"kind": "player", "name": "hero", "position": [130, 0, 215]})",
                        R"("scenarios": {"in": {"frames": 300, "steps": [
                            {"frame": 200, "do": "teleport", "who": "hero", "to": [130, 0, 224]}]}})");
        editor.lookFromAbove();
        editor.take("Ambush");
        editor.click({130, 0, 225});
        editor.settle();
        for (const int frame : {199, 215}) {
            editor.goTo(frame);
            for (const char* name : {"ambush_left", "ambush_right", "ambush_archer"}) {
                QVERIFY(editor.body(name));
                QCOMPARE(editor.body(name)->target != kNone, frame > 200);
            }
        }
    }
};

GARRISON_SUITE(TemplatesTest);

} // namespace garrison::test

#include "TemplatesTest.moc"
