#include "editor/workbench/Tints.h"
#include "tests/editor/play/PlayFixture.h"
#include "viewport/QtTypes.h"

#include <set>

namespace garrison::test {

class LooksTest : public QObject {
    Q_OBJECT

    static void writeTexture(EditorFixture& editor, QColor top, QColor bottom)
    {
        QImage image(8, 8, QImage::Format_RGB32);
        for (int i = 0; i < 64; ++i)
            image.setPixelColor(i % 8, i / 8, i < 32 ? top : bottom);
        QVERIFY(image.save(editor.pathOf("floor.png")));
    }

    /// A floor from (0, 0) to (20, 20) with the top of floor.png at z = 0, and a green one beside it.
    static void openTextured(EditorFixture& editor)
    {
        editor.write("floor.mtl", "newmtl floor\nmap_Kd floor.png\nnewmtl bare\n");
        const QString mesh = editor.write(
            "floor.obj",
            "mtllib floor.mtl\no floor\nusemtl floor\nv 0 0 0 1 1 1\nv 0 0 20 1 1 1\nv 20 0 20 1 1 1\nv 20 0 0 1 1 1\n"
            "vt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3 4/4\n"
            "o lawn\nusemtl bare\nv 22 0 0 0 1 0\nv 22 0 20 0 1 0\nv 40 0 0 0 1 0\nf 5 6 7\n");
        VERIFY_OK(editor.window().load(mesh));
        editor.settle();
        editor.lookFromAbove();
    }

    static QColor colourAt(EditorFixture& editor, Position place)
    {
        return editor.viewport().grabFramebuffer().pixelColor(editor.pixelOf(place));
    }

private slots:
    void aLevelIsPaintedTheRightWayUpUntilItIsSwitchedToPlain()
    {
        EditorFixture editor;
        writeTexture(editor, Qt::red, Qt::blue);
        openTextured(editor);
        QVERIFY(colourAt(editor, {10.5, 0, 2.5}).red() > 150 && colourAt(editor, {10.5, 0, 2.5}).blue() < 40);
        QVERIFY(colourAt(editor, {10.5, 0, 17.5}).blue() > 150);
        QVERIFY(colourAt(editor, {25.5, 0, 3.5}).green() > 150 && colourAt(editor, {25.5, 0, 3.5}).red() < 40);
        editor.trigger("Textures and colours");
        editor.settle();
        for (const Position place : {Position(10.5, 0, 2.5), Position(25.5, 0, 3.5)})
            QVERIFY(colourAt(editor, place).saturation() < 40);
    }

    void aMissingTextureIsNamedAndShowsOnceItIsThere()
    {
        PlayFixture editor;
        openTextured(editor);
        QVERIFY(editor.document().world() && editor.document().buildError().isEmpty());
        QVERIFY2(editor.message().contains("floor.png"), qPrintable(editor.message()));
        QVERIFY(colourAt(editor, {10.5, 0, 2.5}).saturation() < 40);
        writeTexture(editor, Qt::red, Qt::red);
        QTRY_VERIFY_WITH_TIMEOUT(colourAt(editor, {10.5, 0, 2.5}).saturation() > 200, 60'000);
        editor.write("floor.mtl", "newmtl floor\nKd 0 0 1\nnewmtl bare\n");
        QTRY_VERIFY_WITH_TIMEOUT(colourAt(editor, {10.5, 0, 2.5}).blue() > 150, 60'000);
    }

    void fromAboveEachTypeIsATokenOfItsOwnColour()
    {
        PlayFixture editor;
        QByteArray entities = R"({"kind": "player", "name": "hero", "position": [102, 0, 202]})";
        const QByteArrayList types{"knight", "raider", "archer", "healer", "sentry", "duellist", "spy"};
        for (int i = 0; i < types.size(); ++i) {
            entities += QString(R"(, {"kind": "placer", "mode": "debug", "trigger": "begin_play", "name": "%1",
                "enemy": "%1", "position": [%2, 0, 230]})")
                            .arg(QString(types[i]))
                            .arg(104 + 5 * i)
                            .toUtf8();
        }
        editor.openYard(entities, R"("enemy_types": {"spy": {"tint": "green"}})");
        editor.lookFromAbove();
        for (const bool isPlaying : {false, true}) {
            if (isPlaying)
                editor.goTo(120);
            editor.settle();
            const QImage picture = editor.viewport().grabFramebuffer();
            const Tints tints(*editor.document().world());
            QCOMPARE(tints.of("spy"), colourOf(Tint::Green));
            std::set<QRgb> colours;
            for (const QByteArray& type : types) {
                const QRgb colour = toQColor(tints.of(type.toStdString())).rgb();
                colours.insert(colour);
                const QPoint middle = editor.pixelOf(editor.entity(type.toStdString()).position);
                int pixels = 0;
                for (int i = 0; i < 24 * 24; ++i)
                    pixels += picture.pixel(middle + QPoint(i % 24 - 12, i / 24 - 12)) == colour ? 1 : 0;
                QVERIFY2(pixels > 100, type);
            }
            QCOMPARE(std::ssize(colours), types.size());
        }
    }

    void noLabelCoversAHandle()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "placer", "name": "a_placer_with_a_long_name", "enemy": "knight",
            "position": [110, 0, 230], "spawn_range": 4}, {"kind": "marker", "name": "beside", "position": [112, 0, 230]})");
        editor.document().selectNames({"a_placer_with_a_long_name"});
        for (int view = 0; view < 12; ++view) {
            editor.viewport().setCamera({.target = editor.document().toLevel({110, 0, 230}),
                                         .distance = view % 2 == 0 ? 25.0f : 60.0f,
                                         .yaw = 70.0f * static_cast<float>(view),
                                         .isTopView = view % 3 == 0});
            editor.settle();
            editor.viewport().grabFramebuffer();
            const DrawList& handles = editor.viewport().layer("~gizmo")->drawing;
            std::vector<Vec3> points;
            points.reserve(handles.markers.size());
            for (const DrawList::Marker& marker : handles.markers)
                points.push_back(marker.position);
            for (const DrawList::Line& line : handles.lines)
                points.insert(points.end(), {line.from, (line.from + line.to) / 2.0f, line.to});
            QVERIFY(points.size() > 6 && editor.viewport().labelBoxes().size() >= 2);
            for (const QRectF& label : editor.viewport().labelBoxes()) {
                for (const Vec3 point : points)
                    QVERIFY(!label.contains(toQPoint(editor.viewport().camera().project(point).value_or(Vec2(-1)))));
            }
        }
    }
};

GARRISON_SUITE(LooksTest);

} // namespace garrison::test

#include "LooksTest.moc"
