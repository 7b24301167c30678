#include "editor/definitions/SparringYard.h"
#include "editor/forms/CurvePreview.h"
#include "editor/forms/TimingBar.h"
#include "tests/editor/support/EditorFixture.h"
#include "tests/support/Scratch.h"

#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>

namespace garrison::test {

class EnemyPageTest : public QObject {
    Q_OBJECT

    using Mark = TimingBar::Mark;

    static void open(EditorFixture& editor, const QByteArray& type, const QByteArray& fields = {})
    {
        editor.openYard(R"({"kind": "player", "name": "hero", "position": [105, 0, 205], "health": 100},
            {"kind": "placer", "name": "guard", "position": [105, 0, 230], "enemy": ")"
                            + type + R"("})",
                        fields);
        editor.trigger("Enemy types");
        editor.settle();
    }

    static void openOgre(EditorFixture& editor)
    {
        open(
            editor, "ogre",
            R"("enemy_types": {"ogre": {"ability_set": "blows", "ai_rules": "wits"}, "troll": {"ability_set": "blows"}},
            "ability_sets": {"blows": {"abilities": [{"name": "slam", "amount": 50, "wind_up": 0.5, "recovery": 0, "cooldown": 0}]}},
            "ai_rules": {"wits": {"rules": [{"ability": "slam", "considerations": [{"input": "distance", "from": 20, "to": 0}]}]}})");
    }

    static void drag(EditorFixture& editor, Mark mark, double seconds, int offCentre = 0, bool cancels = false)
    {
        auto& bar = *static_cast<TimingBar*>(editor.find<QWidget>("timing"));
        const QPoint from = bar.placeOf(mark) + QPoint(offCentre, 0);
        const QPoint to = from + QPoint(qRound(seconds * bar.pixelsForASecond()), 0);
        EditorFixture::mouse(bar, QEvent::MouseButtonPress, from);
        EditorFixture::mouse(bar, QEvent::MouseMove, (from + to) / 2);
        EditorFixture::mouse(bar, QEvent::MouseMove, to);
        if (cancels)
            QTest::keyClick(&bar, Qt::Key_Escape);
        EditorFixture::mouse(bar, QEvent::MouseButtonRelease, to);
        editor.settle();
    }

    static const Ability& firstOf(EditorFixture& editor, const std::string& set)
    {
        return editor.document().definitions().abilitySets.at(set).abilities.at(0);
    }

    static void click(EditorFixture& editor, const QString& button)
    {
        QTest::mouseClick(editor.find<QPushButton>(button), Qt::LeftButton);
        editor.settle();
    }

private slots:
    void eachDragOfABarIsOneEdit()
    {
        EditorFixture editor;
        openOgre(editor);
        drag(editor, Mark::Free, 0.3, 3);
        drag(editor, Mark::Lock, -0.2);
        drag(editor, Mark::Hit, 0.25);
        drag(editor, Mark::Hit, -0.4, 0, true);
        const Ability& slam = firstOf(editor, "blows");
        QCOMPARE(std::tuple(slam.windUp, slam.aimLock, slam.recovery), std::tuple(0.75, 0.2, 0.3));
        QCOMPARE(editor.document().history().count(), 3);
        drag(editor, Mark::Hit, -5);
        QCOMPARE(firstOf(editor, "blows").windUp + firstOf(editor, "blows").aimLock, 0.0);
    }

    void theYardPlaysAgainAfterAnEditAndItsUndo()
    {
        EditorFixture editor;
        openOgre(editor);
        const auto length = [&] { return editor.find<SparringYard>()->run()->scenario().frames; };
        const int before = length();
        VERIFY_CONTAINS(editor.find<QLabel>("outcome")->text().toStdString(), "2 of 2 blows land, for 100 damage");
        drag(editor, Mark::Hit, 0.5);
        VERIFY_BETWEEN(length() - before, 50, 70);
        editor.document().history().undo();
        editor.settle();
        QCOMPARE(length(), before);
    }

    void aCurveShowsWhatTheEnemyMeasured()
    {
        EditorFixture editor;
        openOgre(editor);
        const auto distanceIn = [&](int frame) {
            editor.find<QSlider>("moment")->setSliderPosition(frame);
            return static_cast<CurvePreview*>(editor.find<QWidget>("curve"))->present().value_or(-1);
        };
        VERIFY_BETWEEN(distanceIn(12), 7, 8);
        VERIFY_BETWEEN(distanceIn(140), 1, 2);
    }

    void aNewEnemyLikeAnotherSharesNothingWithItAndIsOneUndo()
    {
        EditorFixture editor;
        open(editor, "warlord");
        click(editor, "New enemy, like this one");
        const Definitions& own = editor.document().layout().definitions;
        const EnemyType& model = builtInDefinitions().enemyTypes.at("warlord");
        const std::vector<Loadout> phases = loadoutsOf(own.enemyTypes.at("warlord_2"));
        QVERIFY(own.aiRules.size() > 1);
        for (std::size_t i = 0; i < phases.size(); ++i) {
            QVERIFY(own.abilitySets.at(phases[i].abilitySet)
                    == builtInDefinitions().abilitySets.at(loadoutsOf(model)[i].abilitySet));
            QVERIFY(own.aiRules.at(phases[i].aiRules) == builtInDefinitions().aiRules.at(loadoutsOf(model)[i].aiRules));
        }
        QCOMPARE(editor.document().history().count(), 1);
    }

    void aNewEnemyStillSharesWhatItsModelShares()
    {
        EditorFixture editor;
        open(editor, "raider");
        click(editor, "New enemy, like this one");
        const Definitions& own = editor.document().layout().definitions;
        QVERIFY(own.abilitySets.contains("raider_2"));
        QCOMPARE(resolveEnemy({.enemy = "raider_2", .mode = Mode::Special1}, own)->abilitySet, "arena");
    }

    void anEnemysOwnAbilitiesAndRulesAreRenamedAndDeletedWithIt()
    {
        EditorFixture editor;
        open(editor, "knight");
        click(editor, "New plain enemy");
        editor.type(editor.find<QLineEdit>("name", editor.find<QWidget>("Enemy")), "ghoul");
        const Definitions& own = editor.document().layout().definitions;
        QVERIFY(own.abilitySets.contains("ghoul") && own.enemyTypes.at("ghoul").aiRules == "ghoul");
        QTest::mouseClick(editor.find<QPushButton>("Delete", editor.find<QWidget>("Enemy")), Qt::LeftButton);
        QVERIFY(own == Definitions());
    }

    void anEditLeavesTheDefaultAbilitiesAlone()
    {
        EditorFixture editor;
        open(editor, "ogre", R"("enemy_types": {"ogre": {}, "troll": {}})");
        drag(editor, Mark::Hit, 0.2);
        QCOMPARE(firstOf(editor, editor.document().definitions().enemyTypes.at("ogre").abilitySet).windUp, 0.5);
        QCOMPARE(firstOf(editor, "basic").windUp, 0.3);
        QCOMPARE(editor.document().history().count(), 1);
    }

    void aSharedSetSaysSoAndCanBeMadeItsOwn()
    {
        EditorFixture editor;
        openOgre(editor);
        QCOMPARE(editor.find<QLabel>("sharing")->text(), "An edit also changes troll.");
        click(editor, "Give it its own copy");
        drag(editor, Mark::Hit, 0.2);
        QCOMPARE(firstOf(editor, "ogre").windUp, 0.7);
        QCOMPARE(firstOf(editor, "blows").windUp, 0.5);
    }

    void everyBuiltInEnemyCanSparInEveryWay()
    {
        WorldLoader loader;
        const auto level = makeSparringLevel();
        for (int i = 0; const auto& [name, type] : builtInDefinitions().enemyTypes) {
            const SparringSetUp setUp{name, loadoutsOf(type).back(), static_cast<Partner>(i % 4), 1 + i % 3};
            ++i;
            const Bout bout =
                playBout(loader.world(sparringLayoutOf({}, builtInDefinitions(), setUp), level).value(), setUp.partner);
            QVERIFY2(bout.run, (name + ": " + bout.outcome).c_str());
            bout.run->seek(5);
            QCOMPARE(bout.run->state().enemies.count(), setUp.enemies);
        }
    }
};

GARRISON_SUITE(EnemyPageTest);

} // namespace garrison::test

#include "EnemyPageTest.moc"
