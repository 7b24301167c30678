#include "core/files/LayoutPaths.h"
#include "core/layout/References.h"
#include "core/layout/TurnLayout.h"
#include "core/layout/VariantEdits.h"
#include "core/layout/VariantList.h"
#include "tests/support/Difficulties.h"
#include "tests/support/RandomLayout.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

class VariantsTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;

    Layout in(const char* name) const { return resolveVariant(m_layout, name).value(); }
    std::string overrides(const char* section, const char* name, const char* variant = "hard") const
    {
        return overridesOf(m_layout.variants.at(variant).toJson(), {section, name}).dump();
    }
    static Result<Layout> withVariants(const char* variants)
    {
        Json json = Json::parse(kDifficulties);
        json["variants"] = Json::parse(variants);
        return layoutFromJson(json, "/game");
    }

    Layout m_layout;

private slots:
    void init() { m_layout = layoutFromJson(Json::parse(kDifficulties), "/game").value(); }

    void whatIsNotOverriddenShowsThrough()
    {
        const Layout hard = in("hard");
        QCOMPARE(hard.definitions.enemyTypes.at("grunt").health, 200.0);
        QCOMPARE(hard.definitions.enemyTypes.at("grunt").armor, 7.0);
        QCOMPARE(hard.settings.nav.cellSize, 0.25);
        QVERIFY(hard.settings.nav.twoSided);
        QCOMPARE(hard.find("sentry")->as<Placer>()->enemy, "knight");
        QVERIFY(hard.find("extra")->enabled && !in("").find("extra")->enabled && !in("easy").find("extra")->enabled);
        QVERIFY(in("default") == in(""));
        QVERIFY(in("easy").definitions == m_layout.definitions);
        VERIFY_REFUSED(resolveVariant(m_layout, "hrad"), "default, easy, hard");
    }

    void aFaultyOverrideIsPassedOverAndKept()
    {
        m_layout = withVariants(R"({"hard": {"entities": {"sentry": {"yaw": "left", "name": "x", "enemy": "knight"},
                                                          "ghost": {"yaw": 1}}}})")
                       .value();
        std::vector<VariantFault> faults;
        QCOMPARE(resolveVariant(m_layout, "hard", &faults)->find("sentry")->as<Placer>()->enemy, "knight");
        QCOMPARE(faults.size(), 3U);
        VERIFY_CONTAINS(faults[0].text(), "entities \"sentry\": yaw must be a number");
        VERIFY_CONTAINS(layoutToJson(m_layout, "/game").dump(), R"("yaw":"left")");
        VERIFY_REFUSED(withVariants("[]"), "keyed by name");
        VERIFY_REFUSED(withVariants(R"({"default": {}})"), "plain layout");
        VERIFY_REFUSED(withVariants(R"({"hard": {"entities": {"sentry": 3}}})"), "variants \"hard\": entities");
    }

    void anEditOverridesOnlyWhatItChanges()
    {
        const Layout plain = in("");
        editVariant(m_layout, "easy", [](Layout& layout) {
            entityNamed(layout, "sentry").yaw = 45;
            layout.settings.nav.cellSize = 0.3;
            (layout.definitions.enemyTypes["knight"] = builtInDefinitions().enemyTypes.at("knight")).health = 1;
        });
        QCOMPARE(Json::parse(overrides("entities", "sentry", "easy")), Json({{"yaw", 45}}));
        QCOMPARE(overrides("settings", "", "easy"), R"({"nav":{"cell_size":0.3}})");
        QCOMPARE(Json::parse(overrides("enemy_types", "knight", "easy")), Json({{"health", 1}}));
        QVERIFY(in("") == plain);

        editVariant(m_layout, "easy", [](Layout& layout) { entityNamed(layout, "sentry").yaw = 0; });
        revertOverride(m_layout, "easy", {"settings", ""}, "nav");
        revertOverride(m_layout, "easy", {"enemy_types", "knight"});
        QVERIFY(m_layout.variants.at("easy").isEmpty());
    }

    void anyEditIsSeenInItsVariantAndInNoOther()
    {
        for (unsigned seed = 1; seed <= 10; ++seed) {
            RandomLayouts random(seed);
            m_layout = random.layout(30);
            for (Entity& entity : m_layout.entities)
                entity.onlyIn.clear();
            addVariant(m_layout, "hard", "");
            const Layout plain = in("");
            const Layout other = random.layout(200);
            Layout edited = in("hard");
            edited.settings = other.settings;
            edited.settings.nav.unknown = plain.settings.nav.unknown;
            for (Entity& entity : edited.entities) {
                if (const auto twin = std::ranges::find(other.entities, entity.kind(), &Entity::kind);
                    twin != other.entities.end())
                    entity.fields = twin->fields;
            }
            const Layout untouched = m_layout;
            keepVariantEdits(m_layout, "hard", in("hard"));
            QVERIFY(m_layout == untouched);
            keepVariantEdits(m_layout, "hard", edited);
            m_layout = layoutFromJson(layoutToJson(m_layout, "/game"), "/game").value();
            QVERIFY2(in("hard").entities == edited.entities, qPrintable(QString::number(seed)));
            QVERIFY(in("hard").settings.nav == edited.settings.nav);
            QVERIFY(in("").entities == plain.entities && in("").settings == plain.settings);
        }
    }

    void additionsAndDeletionsStayInTheirVariant()
    {
        editVariant(m_layout, "hard", [](Layout& layout) {
            layout.entities.push_back(Entity::make(Kind::Marker, "spot"));
            std::erase_if(layout.entities, [](const Entity& e) { return e.name == "bell" || e.name == "extra"; });
        });
        QCOMPARE(m_layout.find("spot")->onlyIn, Words{"hard"});
        QCOMPARE(m_layout.find("bell")->onlyIn, (Words{"default", "easy"}));
        QVERIFY(!m_layout.find("extra"));
    }

    void aPlainDeletionSparesWhatAnotherVariantNeeds()
    {
        editVariant(m_layout, "", [](Layout& layout) {
            std::erase_if(layout.entities, [](const Entity& e) { return e.name != "hero"; });
        });
        QVERIFY(!m_layout.find("bell") && overrides("entities", "bell") == "{}");
        QCOMPARE(m_layout.find("extra")->onlyIn, Words{"hard"});
        QCOMPARE(m_layout.find("sentry")->onlyIn, (Words{"easy", "hard"}));
    }

    void renamesReachOverrides()
    {
        editVariant(m_layout, "easy", [](Layout& layout) {
            renameEverywhere(layout, Names::Entity, {{"sentry", "lookout"}, {"bell", "gong"}});
        });
        QVERIFY(m_layout.variants.at("easy").isEmpty());
        QCOMPARE(overrides("entities", "gong"), R"({"targets":["lookout","extra"]})");
        editVariant(m_layout, "easy", [](Layout& layout) {
            renameEverywhere(layout, Names::EnemyType, {{"grunt", "thug"}});
        });
        QVERIFY(m_layout.variants.at("easy").isEmpty());
        renameEverywhere(m_layout, Names::Variant, {{"hard", "brutal"}});
        QCOMPARE(in("brutal").definitions.enemyTypes.at("thug").health, 200.0);
        QCOMPARE(m_layout.find("extra")->onlyIn, Words{"brutal"});
        QCOMPARE(m_layout.definitions.scenarios.at("both").variant, "brutal");
    }

    void overriddenPlacesFollowAGroupAndATurnButNoNudge()
    {
        const auto place = [&] { return in("hard").find("sentry")->position; };
        editVariant(m_layout, "hard", [](Layout& layout) { entityNamed(layout, "sentry").position = {1, 0, 2}; });
        editVariant(m_layout, "", [](Layout& layout) { entityNamed(layout, "sentry").position.x += 3; });
        QCOMPARE(place(), Position(1, 0, 2));
        editVariant(m_layout, "", [](Layout& layout) {
            for (Entity& entity : layout.entities)
                entity.position.z += 5;
        });
        QCOMPARE(place(), Position(1, 0, 7));
        const Turn turn{{-1, 0, 0}, {0, 0, -1}};
        turnLayout(m_layout, turn);
        QCOMPARE(place(), Position(-1, 0, -7));
    }

    void anOverriddenPathIsRelativeInTheFile()
    {
        m_layout = withVariants(R"({"hard": {"enemy_types": {"grunt": {"model": "art/ogre.glb"}}}})").value();
        QCOMPARE(in("hard").definitions.enemyTypes.at("grunt").model, "/game/art/ogre.glb");
        VERIFY_CONTAINS(layoutToJson(m_layout, "/game/levels").dump(), "\"../art/ogre.glb\"");
    }

    void aNewVariantStartsAsItsModelAndARemovedOneTakesItsOwn()
    {
        VERIFY_REFUSED(checkVariantName(m_layout, "default"), "already");
        addVariant(m_layout, "brutal", "hard");
        QVERIFY(in("brutal").entities == in("hard").entities && in("brutal").settings == in("hard").settings);
        removeVariant(m_layout, "hard");
        QCOMPARE(m_layout.find("extra")->onlyIn, Words{"brutal"});
        QVERIFY(!m_layout.definitions.scenarios.contains("both"));
        removeVariant(m_layout, "brutal");
        QVERIFY(!m_layout.find("extra"));
    }
};

GARRISON_SUITE(VariantsTest);

} // namespace garrison::test

#include "VariantsTest.moc"
