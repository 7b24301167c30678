#include "core/layout/Variants.h"
#include "core/store/Store.h"
#include "editor/export/ExportTargets.h"
#include "tests/editor/play/PlayFixture.h"

#include <nlohmann/json.hpp>

#include <QCheckBox>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>
#include <QTreeWidget>

namespace garrison::test {

class VariantEditingTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    struct Fixture : PlayFixture {
        Fixture()
        {
            openYard(
                R"({"kind": "player", "name": "hero", "position": [110, 0, 230], "yaw": 90, "health": 5000},
                {"kind": "placer", "name": "guard", "enemy": "knight", "position": [124, 0, 230], "yaw": 270},
                {"kind": "placer", "name": "extra", "enemy": "raider", "position": [130, 0, 210], "only_in": ["hard"]},
                {"kind": "relay", "name": "bell", "position": [105, 0, 205], "tags": ["called_by_game"]})",
                R"("variants": {"hard": {"entities": {"guard": {"enemy": "raider"}, "bell": {"targets": ["guard"]}}}},
                        "scenarios": {"any": {"frames": 600}, "tough": {"variant": "hard", "frames": 9}})");
            lookFromAbove();
        }

        void pick(const QString& item)
        {
            chooseFromMenu(item, [this] { find<QToolButton>("variant")->showMenu(); });
            settle();
        }
        void choose(const std::string& name)
        {
            document().selectNames({name});
            settle();
        }
        const Entity& plain(const std::string& name) { return *document().whole().find(name); }
        Json overrides(const char* name)
        {
            return overridesOf(document().whole().variants.at("hard").toJson(), {"entities", name});
        }
    };

private slots:
    void aDragGoesToTheVariantAsOneStepAndUndoShowsIt()
    {
        Fixture editor;
        const Layout before = editor.document().whole();
        editor.pick("hard");
        QVERIFY(!editor.document().isModified());
        QCOMPARE(editor.document().world()->layout.variant, "hard");
        editor.choose("guard");
        editor.drag(Position(124, 0, 230), Position(130, 0, 234));
        VERIFY_AT(editor.entity("guard").position, 130, 0, 234);
        VERIFY_AT(editor.plain("guard").position, 124, 0, 230);
        QCOMPARE(editor.document().history().count(), 1);

        editor.trigger("Save");
        QVERIFY(loadLayout(editor.document().path().toStdString())->variants == editor.document().whole().variants);
        editor.pick("default");
        VERIFY_AT(editor.entity("guard").position, 124, 0, 230);
        editor.document().history().undo();
        QCOMPARE(editor.document().variant(), "hard");
        QVERIFY(editor.document().whole() == before);
    }

    void anOverriddenFieldIsMarkedAndCanBeReverted()
    {
        Fixture editor;
        const auto labelsAs = [&](const char* role) {
            QStringList texts;
            for (const QLabel* label : editor.panel("Inspector").findChildren<QLabel*>()) {
                if (label->isVisible() && label->property("role") == role)
                    texts << label->text();
            }
            return texts;
        };
        editor.choose("guard");
        QCOMPARE(labelsAs("varies"), QStringList{"Enemy"});
        editor.pick("hard");
        QCOMPARE(labelsAs("overridden"), QStringList{"Enemy"});
        editor.find<QToolButton>("reset enemy")->click();
        editor.settle();
        QCOMPARE(editor.entity("guard").as<Placer>()->enemy, "knight");
        QVERIFY(editor.overrides("guard").empty() && labelsAs("overridden").empty());
    }

    void whatIsPlacedOrDeletedInAVariantIsSoOnlyThere()
    {
        Fixture editor;
        editor.pick("hard");
        editor.take("archer");
        editor.click({135, 0, 235});
        editor.press(Qt::Key_Escape);
        QCOMPARE(editor.plain("archer").onlyIn, Words{"hard"});
        editor.choose("guard");
        editor.press(Qt::Key_Delete);
        QCOMPARE(editor.plain("guard").onlyIn, Words{"default"});
        editor.choose("guard");
        QVERIFY(editor.find<QLabel>("variant note")->text().startsWith("Not in hard"));
        editor.find<QCheckBox>("in hard")->click();
        QVERIFY(editor.plain("guard").onlyIn.empty() && editor.entity("guard").enabled);

        editor.pick("default");
        editor.press(Qt::Key_Delete);
        QVERIFY(!editor.document().whole().find("guard") && editor.overrides("guard").empty());
        QVERIFY(editor.overrides("bell")["targets"].empty());
    }

    void variantsAreMadeRenamedAndDeleted()
    {
        Fixture editor;
        editor.pick("hard");
        editor.enterText("brutal", [&] { editor.pick("New variant…"); });
        QCOMPARE(editor.document().variant(), "brutal");
        QCOMPARE(editor.entity("guard").as<Placer>()->enemy, "raider");
        editor.enterText("a & b", [&] { editor.pick("Rename…"); });
        QCOMPARE(editor.plain("extra").onlyIn, (Words{"hard", "a & b"}));
        editor.pick("Delete");
        editor.pick("hard");
        editor.pick("Delete");
        QVERIFY(!usesVariants(editor.document().whole()) && !editor.document().find("extra"));
        editor.document().history().undo();
        QVERIFY(editor.document().variant() == "hard" && editor.entity("extra").enabled);
    }

    void theListOfChangesRevertsThem()
    {
        Fixture editor;
        editor.pick("hard");
        editor.pick("What it changes…");
        auto* list = editor.window().findChild<QWidget*>("overrides")->findChild<QTreeWidget*>();
        QCOMPARE(list->topLevelItemCount(), 3);
        list->selectAll();
        list->parentWidget()->findChild<QPushButton*>("revert")->click();
        QVERIFY(editor.document().whole().variants.at("hard").isEmpty() && !editor.document().find("extra"));
    }

    void theGhostsAreTheOtherVariantsOwnRun()
    {
        Fixture editor;
        editor.pick("Show hard as ghosts");
        editor.goTo(400);
        const std::string plain = editor.hash();
        const std::string ghosts = editor.playback().lastRun()->state().hash();
        QVERIFY(ghosts != plain);
        editor.pick("hard");
        QCOMPARE(editor.hash(), ghosts);
        QCOMPARE(editor.playback().lastRun()->state().hash(), plain);
    }

    void aScenarioBringsItsVariant()
    {
        Fixture editor;
        VERIFY_OK(editor.playback().open("tough", 5));
        editor.settle();
        QCOMPARE(editor.document().variant(), "hard");
        QVERIFY(editor.body("extra"));
    }

    void aSaveExportsEachVariantToItsOwnFolder()
    {
        Fixture editor;
        for (const char* variant : {"hard", "default"}) {
            editor.pick(variant);
            ExportTargets targets = ExportTargets::of(editor.document());
            targets.isOnSave = true;
            std::ranges::find(targets.all, exportFormatNamed("json"), &ExportTarget::format)->isOn = true;
            targets.storeIn(editor.document());
        }
        editor.trigger("Save");
        editor.settle();
        QCOMPARE(loadLayout(editor.pathOf("export/json/layout.json").toStdString())->variant, "default");
        const auto hard = loadLayout(editor.pathOf("export/json-hard/layout.json").toStdString());
        VERIFY_OK(hard);
        QCOMPARE(hard->find("guard")->as<Placer>()->enemy, "raider");
    }
};

GARRISON_SUITE(VariantEditingTest);

} // namespace garrison::test

#include "VariantEditingTest.moc"
