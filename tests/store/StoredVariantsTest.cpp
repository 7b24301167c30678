#include "core/files/Files.h"
#include "core/layout/References.h"
#include "core/layout/VariantEdits.h"
#include "core/layout/VariantList.h"
#include "core/layout/Wiring.h"
#include "core/store/Store.h"
#include "core/store/merge/Diff.h"
#include "core/store/merge/Merge.h"
#include "tests/support/Difficulties.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

#include <SQLiteCpp/Database.h>

namespace garrison::test {

class StoredVariantsTest : public QObject {
    Q_OBJECT

    static void turnSentry(Layout& layout, const char* variant, double yaw)
    {
        editVariant(layout, variant, [&](Layout& shown) { entityNamed(shown, "sentry").yaw = yaw; });
    }
    static std::string firstVersion(const Scratch& scratch)
    {
        return scratch.put("a.garrison", *readFile(GARRISON_SOURCE_DIR "/tests/store/fixtures/version-1.garrison"));
    }

    Layout m_base;
    Layout m_ours;
    Layout m_theirs;

private slots:
    void init() { m_ours = m_theirs = m_base = decodeLayout(kDifficulties, "/game").value(); }

    void theyHaveATableAndReadBackAsTheyWere()
    {
        const Scratch scratch;
        turnSentry(m_ours, "easy", 10);
        editVariant(m_ours, "easy", [](Layout& shown) { shown.settings.thinkFrames = 9; });
        VERIFY_OK(saveLayout(m_ours, scratch.path("a.garrison")));
        QVERIFY(loadLayout(scratch.path("a.garrison")).value() == m_ours);
        const char* query = "SELECT name FROM variants WHERE enemy_types ->> '$.grunt.health' = 200";
        QCOMPARE(SQLite::Database(scratch.path("a.garrison")).execAndGet(query).getString(), "hard");
    }

    void whatVersionOneKeptAsUnknownFieldsComesAlive()
    {
        const Scratch scratch;
        const std::string path = firstVersion(scratch);
        SQLite::Database(path, SQLite::OPEN_READWRITE).exec(R"(
            UPDATE layout SET extra = '{"variants": {"hard": {"entities": {"later": {"delay": 9}}}}}';
            UPDATE entity SET extra = '{"only_in": ["hard"], "needs": ["alarm"]}' WHERE name = 'later')");
        const Layout layout = loadLayout(path).value();
        QVERIFY(layout.unknown.isEmpty() && layout.find("later")->unknown.isEmpty());
        QCOMPARE(layout.find("later")->as<Relay>()->needs.size(), 1U);
        QVERIFY(!resolveVariant(layout, "")->find("later")->enabled);
        QCOMPARE(resolveVariant(layout, "hard")->find("later")->as<Relay>()->delay, 9.0);
    }

    void aFileOfVersionOneGainsVariantsSwitchesAndNeeds()
    {
        const Scratch scratch;
        const std::string path = firstVersion(scratch);
        Layout layout = loadLayout(path).value();
        layout.entities.push_back(Entity::make(Kind::Switch, "key"));
        *needsOf(entityNamed(layout, "later")) = {"key"};
        addVariant(layout, "hard", "");
        VERIFY_OK(saveLayout(layout, path));
        QVERIFY(loadLayout(path).value() == layout);
        SQLite::Database database(path);
        QCOMPARE(database.execAndGet("PRAGMA user_version").getInt(), 2);
        QCOMPARE(database.execAndGet("SELECT needs FROM relay").getString(), R"(["key"])");
        QCOMPARE(database.execAndGet("SELECT radius FROM switch").getDouble(), 2.0);
    }

    void aDiffNamesTheVariantAndARenameIsOneChange()
    {
        renameEverywhere(m_ours, Names::Entity, {{"sentry", "lookout"}});
        QCOMPARE(diffLayouts(m_base, m_ours).size(), 1U);
        turnSentry(m_theirs, "easy", 45);
        const std::vector<LayoutChange> changes = diffLayouts(m_base, m_theirs);
        QCOMPARE(changes.size(), 1U);
        QCOMPARE(changes[0].place + ' ' + changes[0].field, R"(variants "easy": entities "sentry" yaw)");
    }

    void overridesMergeByFieldAndFollowARename()
    {
        editVariant(m_ours, "easy", [](Layout& shown) { entityNamed(shown, "sentry").position.x = 9; });
        renameEverywhere(m_ours, Names::Entity, {{"sentry", "lookout"}});
        turnSentry(m_theirs, "easy", 45);
        const MergeResult merged = mergeLayouts(m_base, m_ours, m_theirs).value();
        QVERIFY(merged.conflicts.empty());
        const Layout easy = resolveVariant(merged.layout, "easy").value();
        QVERIFY(easy.find("lookout")->yaw == 45 && easy.find("lookout")->position.x == 9);
    }

    void overridesFollowARenamedVariant()
    {
        renameEverywhere(m_ours, Names::Variant, {{"hard", "brutal"}});
        QCOMPARE(diffLayouts(m_base, m_ours).size(), 1U);
        turnSentry(m_theirs, "hard", 45);
        const MergeResult merged = mergeLayouts(m_base, m_ours, m_theirs).value();
        QVERIFY(merged.conflicts.empty() && !merged.layout.variants.contains("hard"));
        QCOMPARE(resolveVariant(merged.layout, "brutal")->find("sentry")->yaw, 45.0);
    }

    void oneOverrideChangedTwiceIsAConflict()
    {
        turnSentry(m_ours, "hard", 10);
        turnSentry(m_theirs, "hard", 20);
        const MergeResult merged = mergeLayouts(m_base, m_ours, m_theirs).value();
        QCOMPARE(merged.conflicts.size(), 1U);
        VERIFY_CONTAINS(merged.conflicts[0].text(), R"(variants "hard": entities "sentry": yaw)");
        QVERIFY(merged.layout == m_ours);
    }

    void aNewOverrideOutlivesADeletion()
    {
        removeEntities(m_ours, [](const Entity& entity) { return entity.name == "hero"; });
        editVariant(m_theirs, "easy", [](Layout& shown) { entityNamed(shown, "hero").yaw = 45; });
        const MergeResult merged = mergeLayouts(m_base, m_ours, m_theirs).value();
        QCOMPARE(merged.conflicts.size(), 1U);
        QVERIFY(merged.layout.find("hero"));
    }
};

GARRISON_SUITE(StoredVariantsTest);

} // namespace garrison::test

#include "StoredVariantsTest.moc"
