#include "core/ai/Questions.h"
#include "editor/document/Operations.h"
#include "tests/editor/play/PlayFixture.h"

namespace garrison::test {

class KeysTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyLinkedToADoorIsPlayedWithTheMouseAlone()
    {
        PlayFixture editor;
        editor.openYard(R"({"kind": "player", "name": "hero", "position": [112, 0, 226]},
            {"kind": "door", "name": "gate", "position": [110, 0, 230], "yaw": 90})");
        editor.lookFromAbove();
        editor.take("Key");
        editor.click({115, 0, 228});
        editor.trigger("Link");
        editor.drag(Position(115, 0, 228), Position(110, 0, 230));
        editor.press(Qt::Key_Escape);
        const Switch lock = *editor.entity("gate_lock").as<Switch>();
        QVERIFY(lock.needs == std::vector<std::string>{"key"} && lock.targets == std::vector{Call{.to = "gate"}});
        QVERIFY(editor.entity("gate_lock").position.x > 110.3 && editor.entity("key").as<Switch>()->targets.empty());
        QCOMPARE(editor.document().history().count(), 2);

        editor.viewport().setCamera({.target = editor.document().toLevel({112, 0, 229}), .distance = 20, .yaw = 270});
        editor.goTo(1);
        editor.press(Qt::Key_Y);
        editor.playback().setSpeed(4);
        const auto clickOn = [&](const char* name) {
            editor.click(editor.entity(name).position + Position(0, 0.7, 0));
        };
        const auto shutLock = editor.model("gate_lock")->mesh;
        clickOn("gate_lock");
        QTRY_COMPARE_WITH_TIMEOUT(editor.message(), "gate_lock needs key.", 60'000);
        QTRY_VERIFY_WITH_TIMEOUT(editor.body("hero")->activity == Activity::Standing, 60'000);
        clickOn("key");
        QTRY_VERIFY_WITH_TIMEOUT(!editor.model("key") && editor.body("hero")->activity == Activity::Standing, 60'000);
        clickOn("gate_lock");
        QTRY_VERIFY_WITH_TIMEOUT(!editor.model("gate"), 60'000);
        QVERIFY(editor.model("gate_lock")->mesh != shutLock);
    }

    void aSwitchOnAWallCanBeUsed()
    {
        PlayFixture editor;
        editor.openYard(R"({"kind": "player", "name": "hero", "position": [118.5, 0, 210]})");
        editor.viewport().setCamera({.target = editor.document().toLevel({119.5, 1, 211}), .distance = 10, .yaw = 60});
        editor.take("Switch");
        editor.click({119.5, 1, 211});
        editor.press(Qt::Key_Escape);
        QCOMPARE(editor.entity("switch").yaw, -90);
        editor.settle();
        editor.goTo(1);
        const Frame frame = editor.playback().run()->query();
        QCOMPARE(switchAtHand(frame, *editor.body("hero")), frame.find("switch"));
    }

    void theEffectOfALinkNeedsItsCause()
    {
        EditorFixture editor;
        editor.openYard(R"({"kind": "switch", "name": "first"}, {"kind": "switch", "name": "second"},
            {"kind": "death_actor", "name": "boss_dead"}, {"kind": "trigger_actor", "name": "porch"},
            {"kind": "switch", "name": "red", "tags": ["key"]}, {"kind": "switch", "name": "blue", "tags": ["key"]},
            {"kind": "door", "name": "gate"})");
        Document& document = editor.document();
        for (const auto& [from, to] : {std::pair("first", "second"),
                                       {"boss_dead", "second"},
                                       {"second", "red"},
                                       {"red", "porch"},
                                       {"red", "gate"},
                                       {"gate", "blue"}}) {
            document.select({});
            VERIFY_OK(linkEntities(document, document.indexOf(from), document.indexOf(to)));
        }
        using Needs = std::vector<std::string>;
        QCOMPARE(editor.entity("second").as<Switch>()->needs, (Needs{"first", "boss_dead", "red"}));
        QCOMPARE(editor.entity("porch").as<TriggerActor>()->needs, Needs{"red"});
        QCOMPARE(editor.entity("gate_lock").as<Switch>()->needs, (Needs{"red", "blue"}));
        QCOMPARE(document.count(), 8);
    }
};

GARRISON_SUITE(KeysTest);

} // namespace garrison::test

#include "KeysTest.moc"
