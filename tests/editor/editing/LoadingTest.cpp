#include "tests/editor/support/EditorFixture.h"

#include <QStatusBar>

namespace garrison::test {

class LoadingTest : public QObject {
    Q_OBJECT

private slots:
    void entitiesWaitForTheLevelUnlessItCannotBeRead()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "marker", "name": "spot", "position": [110, 0, 230]})");
        const auto badges = [&] { return editor.viewport().layer("entity badges")->badges.size(); };
        QCOMPARE(badges(), 1U);
        std::optional<std::size_t> whileLoading;
        const auto look = connect(&editor.document(), &Document::levelChanged, this, [&] {
            if (editor.document().level())
                whileLoading = badges();
        });
        VERIFY_OK(editor.window().load(editor.pathOf("yard.json")));
        editor.settle();
        disconnect(look);
        QCOMPARE(whileLoading, 0U);
        QCOMPARE(badges(), 1U);

        QVERIFY(QFile::remove(editor.pathOf("yard.obj")));
        VERIFY_OK(editor.window().load(editor.pathOf("yard.json")));
        editor.settle();
        QCOMPARE(badges(), 1U);
    }

    void aModelFollowsItsFileAndItsSideFile()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "placer", "name": "ogre", "enemy": "ogre", "position": [110, 0, 230]})",
                        R"("enemy_types": {"ogre": {"model": "ogre.obj"}})");
        const auto mesh = [&] { return editor.viewport().layer("entities")->models.at(0).mesh; };
        const auto model = [](const QByteArray& height) {
            return "mtllib ogre.mtl\nusemtl skin\nv 0 0 0\nv 1 0 0\nv 0 " + height + " 0\nf 1 2 3\n";
        };
        editor.write("ogre.mtl", "newmtl skin\nKd 1 0 0\n");
        editor.write("ogre.obj", model("3"));
        QTRY_COMPARE_WITH_TIMEOUT(mesh()->bounds().max.y, 3.0f, 60'000);
        editor.write("ogre.obj", model("4.5"));
        QTRY_COMPARE_WITH_TIMEOUT(mesh()->bounds().max.y, 4.5f, 60'000);
        editor.write("ogre.mtl", "newmtl skin\nKd 0.25 0 0\n");
        QTRY_COMPARE_WITH_TIMEOUT(mesh()->parts.at(0).colour.x, 0.25f, 60'000);

        editor.write("ogre.obj", "");
        QTRY_VERIFY_WITH_TIMEOUT(editor.window().statusBar()->currentMessage().contains("is empty"), 60'000);
        QCOMPARE(mesh()->bounds().max.y, 4.5f);
    }
};

GARRISON_SUITE(LoadingTest);

} // namespace garrison::test

#include "LoadingTest.moc"
