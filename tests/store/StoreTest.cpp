#include "core/store/Store.h"
#include "core/files/Files.h"
#include "core/layout/json/JsonText.h"
#include "core/store/merge/Merge.h"
#include "core/store/merge/Versions.h"
#include "core/store/sqlite/SqliteFile.h"
#include "tests/support/RandomLayout.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

#include <SQLiteCpp/Database.h>

namespace garrison::test {

class StoreTest : public QObject {
    Q_OBJECT

private slots:
    void anyLayoutReadsBackAsItWas();
    void everyVersionStillReads();
    void migrationsRunFromTheFilesVersionOn();
    void theTablesAnswerQueries();
    void editsInSqlAreRead();
    void columnsMayComeAndGo();
    void whatIsNoLayoutIsRefusedAndLeftAlone();
    void everyTruncationIsRefused();
    void aFinishedJournalIsNoObstacle();
    void theAdviceOnAnUnfinishedJournalWorks();
    void whatCouldNotBeReadAgainIsNotWritten();
};

static std::string fixture(const std::string& name)
{
    return GARRISON_SOURCE_DIR "/tests/store/fixtures/" + name;
}

/// A copy of the first fixture, after this SQL has run on it.
static std::string alteredFixture(const Scratch& scratch, const char* sql)
{
    std::string path = scratch.put("a.garrison", readFile(fixture("version-1.garrison")).value());
    SQLite::Database(path, SQLite::OPEN_READWRITE).exec(sql);
    return path;
}

void StoreTest::anyLayoutReadsBackAsItWas()
{
    for (unsigned seed = 1; seed <= 20; ++seed) {
        const Layout layout = RandomLayouts(seed).layout(30);
        const auto bytes = encodeLayout(layout, LayoutFormat::Sqlite, "/game");
        VERIFY_OK(bytes);
        const auto read = decodeLayout(*bytes, "/game");
        VERIFY_OK(read);
        QVERIFY2(*read == layout, qPrintable(QString::number(seed)));
        QVERIFY(*encodeLayout(*read, LayoutFormat::Sqlite, "/game") == *bytes);
    }
}

void StoreTest::everyVersionStillReads()
{
    for (std::size_t version = 1; version <= sqliteMigrations().size() + 1; ++version) {
        const auto stored = loadLayout(fixture(fmt::format("version-{}.garrison", version)));
        const auto typed = loadLayout(fixture(fmt::format("version-{}.json", version)));
        VERIFY_OK(stored);
        VERIFY_OK(typed);
        QVERIFY(*stored == *typed);
        QCOMPARE(stored->allDefinitions().enemyTypes.at("ogre").health, 400.0);
    }
}

void StoreTest::migrationsRunFromTheFilesVersionOn()
{
    const Scratch scratch;
    const char* const steps[] = {"UPDATE relay SET delay = delay + 1", "UPDATE relay SET delay = delay * 10"};
    const auto delayFrom = [&](const char* version) {
        return readSqlite(readFile(alteredFixture(scratch, version)).value(), steps).value()["entities"][5]["delay"];
    };
    QCOMPARE(delayFrom("PRAGMA user_version = 1"), 30);
    QCOMPARE(delayFrom("PRAGMA user_version = 2"), 20);
    QCOMPARE(delayFrom("PRAGMA user_version = 3"), 2);
}

void StoreTest::theTablesAnswerQueries()
{
    const Scratch scratch;
    VERIFY_OK(saveLayout(loadLayout(fixture("version-1.json")).value(), scratch.path("A.GARRISON")));
    SQLite::Database database(scratch.path("A.GARRISON"));
    const char* query = "SELECT name FROM entity JOIN placer ON entity = number WHERE spawn_range = 30 AND yaw = 180";
    QCOMPARE(database.execAndGet(query).getString(), "Wächter 門番");
    QCOMPARE(database.execAndGet("PRAGMA application_id").getInt(), kSqliteApplicationId);
}

void StoreTest::editsInSqlAreRead()
{
    const Scratch scratch;
    const auto layout = loadLayout(alteredFixture(scratch,
                                                  "PRAGMA journal_mode = WAL; UPDATE door SET size_y = 9;"
                                                  "DELETE FROM entity WHERE name = 'hall'"));
    VERIFY_OK(layout);
    QCOMPARE(layout->find("gate")->as<Door>()->size, Position(3, 9, 0.4));
    QVERIFY(!layout->find("hall"));
    VERIFY_REFUSED(loadLayout(alteredFixture(scratch, "UPDATE placer SET ai_range = 'far'")), "門番\": ai_range");
    VERIFY_REFUSED(loadLayout(alteredFixture(scratch, "UPDATE route SET points = '[['")), "table route, row 1, points");
}

void StoreTest::columnsMayComeAndGo()
{
    const Scratch scratch;
    const auto layout = loadLayout(alteredFixture(
        scratch, "ALTER TABLE relay DROP COLUMN once; ALTER TABLE relay ADD COLUMN jitter REAL DEFAULT 0.5"));
    VERIFY_OK(layout);
    QVERIFY(layout->find("later")->as<Relay>()->once);
    QCOMPARE(layout->find("later")->unknown.text, "{\"jitter\":0.5}");
}

void StoreTest::whatIsNoLayoutIsRefusedAndLeftAlone()
{
    const std::pair<const char*, const char*> cases[] = {{"PRAGMA user_version = 99", "newer Garrison"},
                                                         {"PRAGMA application_id = 0", "other program"},
                                                         {"DROP TABLE entity", "entity is missing"},
                                                         {"DROP TABLE door", "no kind"}};
    for (const auto& [sql, cause] : cases) {
        const Scratch scratch;
        const std::string path = alteredFixture(scratch, sql);
        const std::string before = scratch.read("a.garrison");
        VERIFY_REFUSED(loadLayout(path), cause);
        QVERIFY(scratch.read("a.garrison") == before);
    }
    const Scratch scratch;
    VERIFY_REFUSED(loadLayout(scratch.put("b.garrison", "\x89PNG")), "b.garrison: is not a Garrison layout");
    VERIFY_REFUSED(saveLayout({}, scratch.path("b.obj")), ".garrison or .json");
}

void StoreTest::everyTruncationIsRefused()
{
    const std::string bytes = readFile(fixture("version-1.garrison")).value();
    for (std::size_t size = 128; size < bytes.size(); size += 128)
        VERIFY_REFUSED(decodeLayout(std::string_view(bytes).substr(0, size), "/"), "damaged");
}

void StoreTest::aFinishedJournalIsNoObstacle()
{
    const Scratch scratch;
    const std::string path = alteredFixture(scratch, "PRAGMA journal_mode = PERSIST; UPDATE door SET size_y = 9");
    QVERIFY(!scratch.read("a.garrison-journal").empty());
    const auto layout = loadLayout(path);
    VERIFY_OK(layout);
    QCOMPARE(layout->find("gate")->as<Door>()->size.y, 9.0);
    VERIFY_OK(saveLayout(*layout, path));
}

void StoreTest::theAdviceOnAnUnfinishedJournalWorks()
{
    // A journal that was just begun, one that is ready to roll back, and a write-ahead log.
    for (const char* start : {"BEGIN", "PRAGMA synchronous = OFF; BEGIN", "PRAGMA journal_mode = WAL"}) {
        const Scratch scratch;
        SQLite::Database tool(alteredFixture(scratch, ""), SQLite::OPEN_READWRITE);
        tool.exec(fmt::format("{}; UPDATE door SET size_y = 9", start));
        // What the tool would leave if it were killed now.
        for (const std::string suffix : {"", "-journal", "-wal"}) {
            if (const std::string bytes = scratch.read("a.garrison" + suffix); !bytes.empty())
                scratch.put("left.garrison" + suffix, bytes);
        }
        const std::string path = scratch.path("left.garrison");
        std::filesystem::create_symlink(toPath(path), toPath(scratch.path("link.garrison")));
        VERIFY_REFUSED(loadLayout(scratch.path("link.garrison")), "VACUUM");
        VERIFY_REFUSED(loadVersion(path, path), "VACUUM");
        VERIFY_REFUSED(saveVersion(Layout(), path, path), "VACUUM");
        SQLite::Database(path, SQLite::OPEN_READWRITE).exec("VACUUM");
        VERIFY_OK(loadLayout(path));
    }
}

void StoreTest::whatCouldNotBeReadAgainIsNotWritten()
{
    const Scratch scratch;
    Layout ours;
    Layout theirs;
    for (int i = 0; i <= kMostJsonKeys / 2; ++i) {
        ours.definitions.scenarios[fmt::format("ours {}", i)] = {};
        theirs.definitions.scenarios[fmt::format("theirs {}", i)] = {};
    }
    const std::string path = scratch.put("a.json", "as it was");
    const Layout merged = mergeLayouts({}, ours, theirs).value().layout;
    VERIFY_REFUSED(saveVersion(merged, path, path), "more than 10000 keys");
    VERIFY_REFUSED(saveLayout(merged, path), "could not be opened again");
    QCOMPARE(scratch.read("a.json"), "as it was");
}

GARRISON_SUITE(StoreTest);

} // namespace garrison::test

#include "StoreTest.moc"
