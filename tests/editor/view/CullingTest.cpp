#include "tests/editor/play/PlayFixture.h"
#include "tests/support/BlockMesh.h"
#include "viewport/QtTypes.h"

namespace garrison::test {

class CullingTest : public QObject {
    Q_OBJECT

    /// With no turn of the event loop in between, every picture after the first is a quick one.
    static QImage pictureFrom(EditorFixture& editor, const Camera& camera)
    {
        editor.viewport().setCamera(camera);
        return editor.viewport().grabFramebuffer();
    }

    /// Looks at entity after entity: from afar, from close by, from the ground and from straight above.
    static void compareWithNoCulling(EditorFixture& editor)
    {
        const Document& document = editor.document();
        pictureFrom(editor, {.distance = 1});
        int savedTriangles = 0;
        int savedLines = 0;
        for (int view = 0; view < 12; ++view) {
            Camera camera{.target = raised(document.toLevel(document.entity(view * 7 % document.count()).position), 1),
                          .distance = std::array{3.0f, 12.0f, 45.0f}[static_cast<std::size_t>(view % 3)],
                          .yaw = 67.0f * static_cast<float>(view),
                          .pitch = view % 2 == 0 ? -4.0f : -50.0f,
                          .isTopView = view % 4 == 3};
            const QImage culled = pictureFrom(editor, camera);
            const Submitted few = editor.viewport().submitted();
            camera.culls = false;
            QVERIFY2(pictureFrom(editor, camera) == culled, qPrintable(QString("view %1").arg(view)));
            savedTriangles += editor.viewport().submitted().triangles - few.triangles;
            savedLines += editor.viewport().submitted().lines - few.lines;
        }
        QVERIFY(savedTriangles > 10'000 && savedLines > 1000);
    }

    /// A floor with a square of huts on it, 10 m apart, and a guard beside each.
    static void openVillage(EditorFixture& editor, int side)
    {
        std::string mesh = blockObj({0, -1, 0}, {side * 10, 0, side * 10});
        Layout layout;
        layout.settings.spawnsPerFrame = 1000;
        for (int i = 0; i < side * side; ++i) {
            const Position corner(glm::ivec3(i % side, 0, i / side) * 10);
            mesh += blockObj(corner + Position(1, 0, 1), corner + Position(3, 2, 3));
            Entity& guard = layout.entities.emplace_back(Entity::make(Kind::Placer, fmt::format("guard_{}", i)));
            guard.position = corner + Position(5, 0, 5);
            *guard.as<Placer>() = {.enemy = "knight", .trigger = Trigger::BeginPlay};
        }
        layout.level.mesh = editor.write("village.obj", QByteArray::fromStdString(mesh)).toStdString();
        editor.document().open(layout);
        editor.settle();
    }

    static Camera above(EditorFixture& editor, Position place, float distance = 25)
    {
        return {.target = editor.document().toLevel(place), .distance = distance, .isTopView = true};
    }

private slots:
    void cullingChangesNoPixel()
    {
        PlayFixture editor;
        editor.openSample();
        compareWithNoCulling(editor);

        editor.action("Navmesh").setChecked(true);
        editor.goTo(200, editor.document().entity(0).name);
        LevelView view = editor.viewport().levelView();
        view.cutHeight = view.level->bounds.centre().y;
        editor.viewport().setLevelView(view);
        editor.settle();
        compareWithNoCulling(editor);
    }

    void aCornerOfAVillageCostsLittleAndAllOfItFewCalls()
    {
        PlayFixture editor;
        openVillage(editor, 30);
        for (const bool isPlaying : {false, true}) {
            if (isPlaying)
                editor.goTo(5);
            pictureFrom(editor, above(editor, {150, 0, 150}, 330));
            const Submitted all = editor.viewport().submitted();
            QVERIFY(all.triangles >= 900 * 12 && all.lines >= 900 * 20 && all.sprites >= 900);
            VERIFY_BETWEEN(all.drawCalls, 1, 10);

            Camera camera = above(editor, {15, 0, 15});
            pictureFrom(editor, camera);
            const Submitted corner = editor.viewport().submitted();
            camera.culls = false;
            pictureFrom(editor, camera);
            VERIFY_BETWEEN(corner.triangles, 1, editor.viewport().submitted().triangles / 20.0);
            VERIFY_BETWEEN(corner.lines, 1, all.lines / 20.0);
        }
    }

    void theFirstPictureAfterAJumpHasWhoIsThere()
    {
        PlayFixture editor;
        openVillage(editor, 10);
        editor.goTo(5);
        pictureFrom(editor, above(editor, {5, 0, 5}));
        QVERIFY(editor.model("guard_0") && !editor.model("guard_99"));
        pictureFrom(editor, above(editor, {95, 0, 95}));
        QVERIFY(editor.model("guard_99") && !editor.model("guard_0"));
        QCOMPARE(editor.viewport().nameAt(editor.viewport().camera().pixels / 2.0f), "guard_99");
    }

    void spritesKeepTheirColoursWhenTheyFillMoreThanOneSheet()
    {
        EditorFixture editor;
        editor.openYard();
        editor.lookFromAbove();
        const Camera camera = editor.viewport().camera();
        const auto pixelOf = [](int slot) { return Vec2(glm::ivec2(slot % 8, slot / 8) * 40 + 90); };
        const auto colourOf = [](int number) { return Colour::rgb(static_cast<std::uint32_t>(number) * 13'001); };
        // Twenty on each spot, of which the last must stay on top.
        Layer layer{.behind = Behind::Shown};
        for (int i = 0; i < 64 * 20; ++i) {
            layer.drawing.markers.push_back(
                {*camera.pointAtHeight(pixelOf(i / 20), 0), DrawList::Shape::Dot, colourOf(i), 36});
        }
        editor.viewport().setLayer("dots", std::move(layer));
        for (int again = 0; again < 2; ++again) {
            const QImage picture = editor.viewport().grabFramebuffer();
            VERIFY_BETWEEN(editor.viewport().submitted().drawCalls, 3, 10);
            for (int slot = 0; slot < 64; ++slot)
                QCOMPARE(picture.pixelColor(toQPoint(pixelOf(slot)).toPoint()), toQColor(colourOf(slot * 20 + 19)));
        }
    }
};

GARRISON_SUITE(CullingTest);

} // namespace garrison::test

#include "CullingTest.moc"
