#include "core/export/Export.h"

#include "core/export/WriteTogether.h"
#include "core/export/engines/EngineNames.h"
#include "core/files/Files.h"
#include "core/store/Store.h"
#include "tests/support/Suite.h"

#include <QTemporaryDir>

#include <map>

namespace garrison::test {

class ExportTest : public QObject {
    Q_OBJECT

    std::string path(std::string_view name) const { return absolutePath(name, m_folder->path().toStdString()); }

    Result<std::vector<std::string>> exportAs(std::string_view format, std::string_view folder = "out") const
    {
        return exportLayout(m_layout, {exportFormatNamed(format), path(folder), path("layout.json")});
    }

    std::map<std::string, std::string> filesIn(std::string_view folder) const
    {
        std::map<std::string, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(toPath(path(folder))))
            files[relativePath(fromPath(entry.path()), path(folder))] = readFile(fromPath(entry.path())).value_or("");
        return files;
    }

    Placer& addPlacer(const std::string& name, const std::string& enemy)
    {
        Placer& placer = *m_layout.entities.emplace_back(Entity::make(Kind::Placer, name)).as<Placer>();
        placer.enemy = enemy;
        return placer;
    }

    std::unique_ptr<QTemporaryDir> m_folder;
    Layout m_layout;

private slots:
    void init()
    {
        m_folder = std::make_unique<QTemporaryDir>();
        m_layout = loadLayout(GARRISON_SOURCE_DIR "/tests/export/engines/awkward.json").value();
    }

    void exportingTwiceGivesTheSameBytes()
    {
        for (const ExportFormat& format : exportFormats()) {
            if (format.needsWorld)
                continue;
            VERIFY_OK(exportAs(format.name, "first"));
            VERIFY_OK(exportAs(format.name, "second"));
            QVERIFY(filesIn("first") == filesIn("second"));
        }
    }

    void jsonHoldsTheLayoutsOwnTypesAndOnlyTheBuiltInOnesInUse()
    {
        m_layout.includes.push_back({path("more.json"), {.enemyTypes = {{"imp", {}}, {"unused", {}}}}, ""});
        addPlacer("small", "imp");
        VERIFY_OK(exportAs("json"));
        const Layout exported = loadLayout(path("out/layout.json")).value();
        QVERIFY(exported.includes.empty());
        QCOMPARE(exported.level.mesh, m_layout.level.mesh);
        QVERIFY(exported.definitions.enemyTypes.contains("imp"));
        QVERIFY(exported.definitions.enemyTypes.contains("unused")); // A game may add one.
        QCOMPARE(exported.definitions.enemyTypes.at("knight").model, "knight.glb");
        QVERIFY(exported.definitions.aiRules.contains("knight_shield_wall")); // Through a special slot.
        QVERIFY(exported.definitions.abilitySets.contains("wyvern_enraged")); // Through a threshold.
        QVERIFY(!exported.definitions.abilitySets.contains("giant"));
    }

    void aTableListsThePlacedTypesBeforeTheSpareOnes()
    {
        m_layout.definitions.enemyTypes["a spare"] = {};
        const ExportSource source(m_layout, "keep", path("out"), nullptr);
        const std::vector<Sheet> sheets = source.sheets();
        QCOMPARE(std::ranges::find(sheets, "enemy_type", &Sheet::singular)->rows.back().name, "a spare");
    }

    void whateverCanBeOrderedIsExported()
    {
        m_layout.definitions.aiRules["for the game"] = {.moves = {{.name = "flee"}}};
        m_layout.definitions.abilitySets["for the game"] = m_layout.definitions.abilitySets["unused"] = {};
        m_layout.entities.emplace_back(Entity::make(Kind::Relay, "horn")).as<Relay>()->targets = {
            {.to = "lookout", .verb = Verb::UseRules, .with = "giant"}};
        VERIFY_OK(exportAs("json"));
        const Layout exported = loadLayout(path("out/layout.json")).value();
        for (const char* name : {"for the game", "giant", "last stand"})
            QVERIFY2(exported.definitions.aiRules.contains(name) && exported.definitions.abilitySets.contains(name),
                     name);
        QVERIFY(exported.definitions.abilitySets.contains("unused")); // An added placer may name it.
        QVERIFY(exported.definitions.aiRules.at("last stand") == m_layout.definitions.aiRules.at("last stand"));
        QVERIFY(exported.find("round")->fields == m_layout.find("round")->fields);
        QVERIFY(exported.find("lookout")->as<Placer>()->onAbility == m_layout.find("lookout")->as<Placer>()->onAbility);
    }

    void eachTypeHasOneNameInAnEngineAndEachNameOneType()
    {
        std::map<std::string, const void*> typeOf;
        std::map<const void*, std::string> nameOfType;
        const std::function<void(const PropertyTable&)> check = [&](const PropertyTable& table) {
            for (const Property& property : table.properties) {
                const bool isRecord = property.type == ValueType::Record;
                if (!isRecord && property.type != ValueType::Choice)
                    continue;
                const void* type = isRecord ? static_cast<const void*>(&property.table()) : property.choices.data();
                const std::string name = typeNameOf(property);
                QVERIFY2(typeOf.emplace(name, type).first->second == type, name.c_str());
                QCOMPARE(nameOfType.emplace(type, name).first->second, name);
                if (isRecord)
                    check(property.table());
            }
        };
        const ExportSource source(m_layout, "keep", path("out"), nullptr);
        for (const Sheet& sheet : source.sheets())
            check(*sheet.table);
    }

    void aDefaultThatFollowsAnOverrideIsResolvedForEachPlacer()
    {
        m_layout.definitions.enemyTypes["bare"] = {};
        addPlacer("far_sighted", "bare").aiRange = 90;
        addPlacer("berserk", "knight").mode = Mode::Special2;
        VERIFY_OK(exportAs("json"));
        const Layout exported = loadLayout(path("out/layout.json")).value();
        QCOMPARE(exported.find("far_sighted")->as<Placer>()->noticeRange.value_or(0), 90.0);
        QCOMPARE(exported.find("berserk")->as<Placer>()->aiRules.value_or(""), "arena");
    }

    void aFailedExportLeavesThePreviousOneWhole()
    {
        VERIFY_OK(exportAs("csv"));
        const auto before = filesIn("out");
        std::filesystem::permissions(toPath(path("out/marker.csv")), std::filesystem::perms::owner_read);
        for (Entity& entity : m_layout.entities)
            entity.position.x += 1;
        const auto failed = exportAs("csv");
        QVERIFY(!failed && failed.error().message.find("marker.csv") != std::string::npos);
        QVERIFY(filesIn("out") == before);
    }

    void linksAndPermissionsAreKept()
    {
        namespace fs = std::filesystem;
        VERIFY_OK(exportAs("unity"));
        fs::rename(toPath(path("out/layout.json")), toPath(path("shared.json")));
        fs::create_symlink("../shared.json", toPath(path("out/layout.json")));
        fs::permissions(toPath(path("shared.json")), fs::perms(0660));
        addPlacer("newcomer", "knight");
        VERIFY_OK(exportAs("unity"));
        QVERIFY(fs::is_symlink(toPath(path("out/layout.json"))));
        QVERIFY(readFile(path("shared.json"))->find("newcomer") != std::string::npos);
        QCOMPARE(fs::status(toPath(path("shared.json"))).permissions(), fs::perms(0660));
    }

    void aFailureAmongTheLastStepsPutsTheOldFilesBack()
    {
        VERIFY_OK(writeFile(path("out/old"), "as it was"));
        // The last file's folder takes the place of the one before it, which then cannot be replaced.
        const ExportFile files[] = {{"old", "changed"}, {"new", "made"}, {"clash", "x"}, {"clash/inside", "y"}};
        const Result<> failed = writeTogether(path("out"), files);
        QVERIFY(!failed && failed.error().message.ends_with("No file was changed."));
        QVERIFY(filesIn("out") == (std::map<std::string, std::string>{{"clash", ""}, {"old", "as it was"}}));
    }

    void filesThatDidNotChangeAreNotTouched()
    {
        VERIFY_OK(exportAs("unity"));
        VERIFY_OK(writeFile(path("out/layout.json.meta"), "Unity's own"));
        std::filesystem::permissions(toPath(path("out/Scripts/GarrisonData.cs")), std::filesystem::perms::owner_read);
        addPlacer("newcomer", "knight");
        VERIFY_OK(exportAs("unity"));
        QVERIFY(filesIn("out").at("layout.json").find("newcomer") != std::string::npos);
        QCOMPARE(filesIn("out").at("layout.json.meta"), "Unity's own");
    }

    void anExportNeverReplacesTheLayoutOrItsMesh()
    {
        m_layout.level.mesh = path("layout.gltf");
        VERIFY_OK(writeFile(m_layout.level.mesh, "the level"));
        VERIFY_OK(saveLayout(m_layout, path("layout.json")));
        const auto before = filesIn(".");
        for (const char* format : {"json", "unity", "gltf"})
            QVERIFY(!exportAs(format, "."));
        QVERIFY(filesIn(".") == before);
    }

    void dataOnlyLeavesOutTheCode()
    {
        VERIFY_OK(exportLayout(m_layout, {exportFormatNamed("unity"), path("out"), "", true}));
        auto files = filesIn("out");
        std::erase_if(files, [](const auto& file) { return file.first.starts_with(".garrison"); });
        QCOMPARE(files.size(), 1u);
    }
};

GARRISON_SUITE(ExportTest);

} // namespace garrison::test

#include "ExportTest.moc"
