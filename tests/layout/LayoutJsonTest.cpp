#include "core/layout/json/LayoutJson.h"
#include "core/files/DefinitionFiles.h"
#include "core/files/LayoutPaths.h"
#include "core/layout/json/JsonText.h"
#include "tests/support/RandomLayout.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class LayoutJsonTest : public QObject {
    Q_OBJECT

private slots:
    void anyLayoutReadsBackAsItWas();
    void pathsStayRightWhenSavedElsewhere();
    void unitsAreNamesOrNumbers();
    void mistakesAreNamed();
    void idsAreMadeUnique();
    void aBrokenIncludeIsRecorded();
    void aScenarioIsPickedByNameOrFile();
    void renamingFollowsEveryReference();
    void namesAreNumbered();
};

static Result<Layout> typedLayout(const std::string& fields, std::string_view folder = "/game/levels")
{
    return layoutFromJson(Json::parse(R"({"format": "garrison-layout", )" + fields + "}"), folder);
}

void LayoutJsonTest::anyLayoutReadsBackAsItWas()
{
    for (unsigned seed = 1; seed <= 20; ++seed) {
        const Layout layout = RandomLayouts(seed).layout(30);
        const std::string text = formatJson(layoutToJson(layout, "/game/levels"));
        const auto read =
            parseJson(text).and_then([](const Json& json) { return layoutFromJson(json, "/game/levels"); });
        VERIFY_OK(read);
        QVERIFY2(*read == layout, text.c_str());
    }
}

void LayoutJsonTest::pathsStayRightWhenSavedElsewhere()
{
    const auto layout =
        typedLayout(R"("level": {"mesh": "art\\a.obj", "more": [{"mesh": "b.obj"}]}, "include": ["c.json"],
        "enemy_types": {"ogre": {"model": "d.glb"}, "twin": {"model": "builtin:knight.glb"}},
        "entities": [{"kind": "player", "name": "p", "model": "e.glb"}])");
    VERIFY_OK(layout);
    const Json json = layoutToJson(*layout, "/game");
    QCOMPARE(json["level"]["mesh"], "levels/art/a.obj");
    QCOMPARE(json["level"]["more"][0]["mesh"], "levels/b.obj");
    QCOMPARE(json["include"][0], "levels/c.json");
    QCOMPARE(json["enemy_types"]["ogre"]["model"], "levels/d.glb");
    QCOMPARE(json["enemy_types"]["twin"]["model"], "builtin:knight.glb");
    QCOMPARE(json["entities"][0]["model"], "levels/e.glb");
}

void LayoutJsonTest::unitsAreNamesOrNumbers()
{
    QCOMPARE(typedLayout(R"("level": {"mesh": "a", "unit": "CM"})")->level.unit, LengthUnit{0.01});
    QCOMPARE(typedLayout(R"("level": {"mesh": "a", "unit": 0.3})")->level.unit, LengthUnit{0.3});
    VERIFY_REFUSED(typedLayout(R"("level": {"mesh": "a", "unit": 0})"), "level: unit must be at least");
    VERIFY_REFUSED(typedLayout(R"("level": {"mesh": "a", "unit": "yard"})"), "m, cm, mm, in, ft");
}

void LayoutJsonTest::mistakesAreNamed()
{
    VERIFY_REFUSED(typedLayout(R"("version": 2)"), "newer Garrison");
    VERIFY_REFUSED(layoutFromJson(Json::array(), ""), "not a Garrison layout");
    VERIFY_REFUSED(typedLayout(R"("entities": [{"kind": "placer", "name": "a", "mode": "gaurd"}])"),
                   "placer \"a\": mode");
    VERIFY_REFUSED(typedLayout(R"("entities": [{"kind": "door", "name": "a"}, {"kind": "relay", "name": "a"}])"),
                   "\"a\" is used twice");
    VERIFY_REFUSED(typedLayout(R"("settings": {"nav": {"cell_size": "fine"}})"), "settings: nav: cell_size");
}

void LayoutJsonTest::idsAreMadeUnique()
{
    // "b" used to be "a", and "d" was copied from "c".
    const auto layout = typedLayout(fmt::format(R"("entities": [{{"kind": "door", "name": "a"}},
        {{"kind": "door", "name": "b", "id": "{}"}}, {{"kind": "door", "name": "c", "id": "7"}},
        {{"kind": "door", "name": "d", "id": "7"}}])",
                                                idFromName("a")));
    VERIFY_OK(layout);
    QCOMPARE(layout->find("b")->id, idFromName("a"));
    QVERIFY(layout->find("a")->id != idFromName("a"));
    QCOMPARE(layout->find("c")->id, "7");
    QCOMPARE(layout->find("d")->id, idFromName("d"));
}

void LayoutJsonTest::aBrokenIncludeIsRecorded()
{
    const Scratch scratch;
    scratch.put("enemies/good.json", R"({"$schema": "s", "enemy_types": {"ogre": {"model": "ogre.glb"}}})");
    scratch.put("bad.json", R"({"enemy_types": {"imp": {"speed": "fast"}}})");
    scratch.put("typo.json", R"({"enemy_type": {"imp": {}}})");
    auto layout =
        typedLayout(R"("include": ["enemies/good.json", "bad.json", "typo.json", "gone.json"])", scratch.folder());
    readIncludes(*layout);
    QCOMPARE(layout->allDefinitions().enemyTypes.at("ogre").model, scratch.path("enemies/ogre.glb"));
    VERIFY_CONTAINS(layout->includes[1].error, "bad.json: enemy_types \"imp\": speed");
    VERIFY_CONTAINS(layout->includes[2].error, "one of enemy_types");
    VERIFY_CONTAINS(layout->includes[3].error, "gone.json");
    QCOMPARE(layoutToJson(*layout, scratch.folder())["include"].size(), 4U);

    VERIFY_OK(writeDefinitionsFile(layout->includes[0].path, layout->includes[0].definitions));
    QCOMPARE(Json::parse(scratch.read("enemies/good.json")).dump(),
             R"({"$schema":"s","enemy_types":{"ogre":{"model":"ogre.glb"}}})");
}

void LayoutJsonTest::aScenarioIsPickedByNameOrFile()
{
    const Scratch scratch;
    const auto layout = typedLayout(R"("scenarios": {"tour": {"frames": 7}})");
    QCOMPARE(pickScenario(*layout, "tour")->frames, 7);
    QCOMPARE(pickScenario(*layout, scratch.put("s.json", R"({"frames": 9})"))->frames, 9);
    VERIFY_REFUSED(pickScenario(*layout, "tuor"), "which has tour");
    VERIFY_REFUSED(pickScenario(*layout, scratch.put("l.json", R"({"entities": []})")), "not a scenario");
}

void LayoutJsonTest::renamingFollowsEveryReference()
{
    auto layout =
        typedLayout(R"("enemy_types": {"a": {}}, "scenarios": {"s": {"steps": [{"frame": 0, "do": "kill", "who": "a"}],
            "expect": [{"event": "target_changed", "who": "b", "fields": {"target": "a"}}]}},
        "entities": [{"kind": "placer", "name": "a", "enemy": "a", "note": "a"},
            {"kind": "relay", "name": "b", "targets": ["a", {"to": "b", "delay": 1}]}])");
    renameEverywhere(*layout, Names::Entity, {{"a", "b"}, {"b", "a"}});
    const Json json = layoutToJson(*layout, "");
    QCOMPARE(json["entities"][1]["targets"].dump(), R"(["b",{"to":"a","delay":1}])");
    QCOMPARE(json["scenarios"]["s"]["steps"][0]["who"], "b");
    QCOMPARE(json["scenarios"]["s"]["expect"][0]["fields"]["target"], "b");
    QCOMPARE(layout->find("b")->note, "a");
    QCOMPARE(layout->find("b")->as<Placer>()->enemy, "a");

    renameEverywhere(*layout, Names::EnemyType, {{"a", "ogre"}});
    QCOMPARE(layout->find("b")->as<Placer>()->enemy, "ogre");
    QVERIFY(layout->definitions.enemyTypes.contains("ogre"));
}

void LayoutJsonTest::namesAreNumbered()
{
    std::vector<std::string> names;
    const auto isTaken = [&](const std::string& name) { return std::ranges::count(names, name) > 0; };
    for (int i = 0; i < 12; ++i)
        names.push_back(uniqueName(names.empty() ? "guard" : names.back(), isTaken));
    QCOMPARE(names[1], "guard_2");
    QCOMPARE(names[11], "guard_12");
}

GARRISON_SUITE(LayoutJsonTest);

} // namespace garrison::test

#include "LayoutJsonTest.moc"
