#include "tests/export/Trip.h"
#include "tests/support/Suite.h"

#include <random>

namespace garrison::test {

class PullTest : public QObject {
    Q_OBJECT

    static constexpr const char* kTargets[] = {"unreal", "unity", "godot3", "godot4", "gltf", "csv"};

    static Layout awkward() { return loadLayout(GARRISON_SOURCE_DIR "/tests/export/engines/awkward.json").value(); }

    /// Gives `trip` the files of an export of `edited`, as though a designer had made the same edits there.
    static void editAs(const Trip& trip, const Layout& edited)
    {
        const std::string other = trip.path("other");
        const auto names = exportLayout(edited, {trip.request.format, other, "yard.json", true}).value();
        for (const std::string& name : names)
            trip.put("out/" + name, trip.read("other/" + name));
    }

    /// Sets some numbers, truths, choices and points, however deep, to others that are as good.
    static void disturb(const PropertyTable& table, Json& fields, std::mt19937& random)
    {
        const std::function<void(const Property&, Json&, int)> visit = [&](const Property& p, Json& value, int depth) {
            const double step = 0.25 * static_cast<double>(1 + random() % 3);
            if (depth > 0 && value.is_array()) {
                for (Json& item : value)
                    visit(p, item, depth - 1);
            } else if (p.type == ValueType::Record && value.is_object()) {
                disturb(p.table(), value, random);
            } else if (value.is_null() || p.isOptional || random() % 4 != 0) {
                return;
            } else if (p.type == ValueType::Bool) {
                value = value == false;
            } else if (p.type == ValueType::Choice && p.name != "do" && p.name != "shape") {
                value = p.choices[random() % p.choices.size()];
            } else if (p.type == ValueType::Vector) {
                Json& part = value[random() % 3];
                part = std::round((part.get<double>() + step) * 1000) / 1000;
            } else if (p.type == ValueType::Number && value.get<double>() + step <= p.maximum) {
                value = std::round((value.get<double>() + step) * 1000) / 1000;
            }
        };
        for (const Property& property : table.properties) {
            if (!fields.contains(property.name))
                fields[property.name] = table.defaultOf(property);
            visit(property, fields[property.name], property.listDepth);
        }
    }

private slots:
    void seededEditsToEveryKindComeBackExactlyFromEveryTarget()
    {
        for (unsigned seed = 1; seed <= 2; ++seed) {
            std::mt19937 random(seed);
            Layout edited = awkward();
            const auto change = [&](auto& record) {
                Json fields = record.table().write(record);
                disturb(record.table(), fields, random);
                VERIFY_OK(record.table().read(record, fields));
            };
            change(edited.settings);
            change(edited.definitions.enemyTypes.begin()->second);
            change(edited.definitions.abilitySets.begin()->second);
            change(edited.definitions.aiRules.begin()->second);
            std::ranges::for_each(edited.entities, change);
            for (const char* target : kTargets) {
                Trip trip(target, awkward());
                editAs(trip, edited);
                VERIFY_OK(trip.pull());
                for (const LayoutChange& miss : diffLayouts(edited, trip.layout))
                    QFAIL(fmt::format("{}, seed {}: {}", target, seed, miss.text()).c_str());
                VERIFY_PULLS(trip, "");
                QVERIFY(trip.unpulled().empty());
            }
        }
    }

    void aRenameTakesItsReferencesAlongAndADeletionTakesThemOut()
    {
        Trip trip("gltf");
        trip.editJson("layout.gltf", [](Json& gltf) {
            gltf["nodes"][3]["name"] = "portcullis";
            gltf["scenes"][0]["nodes"].erase(2);
        });
        VERIFY_PULLS(
            trip,
            "- placer \"=spare\"\n"
            "~ door \"portcullis\": name \"gate\" -> \"portcullis\"\n"
            "~ switch \"lever\": targets [\"portcullis\",{\"to\":\"=spare\",\"delay\":0.5}] -> [\"portcullis\"]\n");
        // The file still has both old names.
        trip.editJson("layout.gltf", [](Json& gltf) { gltf["nodes"][4]["extras"]["targets"][0]["delay"] = 2; });
        VERIFY_PULLS(trip, "~ switch \"lever\": targets [\"portcullis\"] -> [{\"to\":\"portcullis\",\"delay\":2}]\n");
    }

    void aCopyIsItsOwnEntityInLaterPulls()
    {
        Trip trip("unity");
        trip.editJson("layout.json", [](Json& json) {
            Json twin = json["placers"][0];
            twin["position"]["z"] = 3;
            json["placers"].insert(json["placers"].begin(), twin);
        });
        VERIFY_PULLS(trip, "+ placer \"guard_2\"\n");
        QVERIFY(trip.entity("guard_2").id != trip.entity("guard").id);
        QVERIFY(trip.entity("guard_2").fields == trip.entity("guard").fields);
        trip.editJson("layout.json", [](Json& json) { json["placers"][0]["ready"] = true; });
        VERIFY_PULLS(trip, "~ placer \"guard_2\": ready false -> true\n");
    }

    void unrealsKeysStandForTheirNames()
    {
        Trip trip("unreal", awkward());
        trip.editJson("Placers.json", [](Json& rows) {
            rows[1]["Enemy"] = "BIG__OGRE_";
            rows[1]["Route"] = "None";
            rows[1]["Mode"] = "Special1";
        });
        VERIFY_PULLS(trip,
                     "~ placer \"Lookout\": enemy \"healer\" -> \"big \\\"ogre\\\"\"\n"
                     "~ placer \"Lookout\": mode \"guard\" -> \"special_1\"\n");
    }

    void editsInGarrisonSinceSurviveAndWinAConflict()
    {
        Trip trip("csv");
        trip.retype("placer.csv", ",30,40,", ",11,45,");
        trip.retype("door.csv", "false", "true");
        trip.entity("guard").as<Placer>()->spawnRange = 22;
        trip.entity("gate").name = trip.entity("lever").as<Switch>()->targets[0].to = "portcullis";
        VERIFY_PULLS(trip,
                     "~ placer \"guard\": despawn_range unset -> 45\n"
                     "~ door \"portcullis\": open false -> true\n"
                     "conflict: placer \"guard\": spawn_range: Garrison 22, the export 11, was 30; kept Garrison\n");
        VERIFY_PULLS(trip, "");
    }

    void anEditToAnIncludedTypeMakesACopyOfItAsItNowIs()
    {
        Layout layout = Trip::yard();
        layout.includes.push_back({"/more.json", std::exchange(layout.definitions, {}), ""});
        Trip trip("csv", layout);
        trip.retype("enemy_type.csv", "\"ogre\",100,", "\"ogre\",250,");
        trip.layout.includes[0].definitions.enemyTypes["ogre"].armor = 5;
        VERIFY_PULLS(trip, "~ enemy_types \"ogre\": health 100 -> 250\n");
        QCOMPARE(trip.layout.definitions.enemyTypes.at("ogre").armor, 5.0);
        QCOMPARE(trip.layout.includes[0].definitions.enemyTypes.at("ogre").health, 100.0);
        QVERIFY(trip.layout.definitions.abilitySets.empty());
    }

    void aTypesValueNeverBecomesAnOverride()
    {
        Trip trip("csv");
        trip.retype("enemy_type.csv", ",50,50,", ",60,60,");
        trip.retype("placer.csv", ",50,50,", ",60,60,");
        VERIFY_PULLS(trip, "~ enemy_types \"ogre\": ai_range 50 -> 60\n");
    }

    void aDefinitionInUseIsNotDeleted()
    {
        Layout layout = Trip::yard();
        layout.definitions.enemyTypes["unused"] = {};
        Trip trip("unreal", layout);
        trip.put("out/EnemyTypes.json", "[]");
        VERIFY_PULLS(trip,
                     "- enemy_types \"unused\"\nconflict: enemy_types \"ogre\": deleted but still in use; kept\n");
    }

    void editsToAVariantsExportGoToThatVariant()
    {
        Layout layout = Trip::yard();
        layout.variants["hard"] = JsonObject::from(Json::parse(R"({"enemy_types": {"ogre": {"armor": 9}}})"));
        Trip trip("unity", layout, "hard");
        trip.editJson("layout.json", [](Json& json) {
            json["enemy_types"][0]["health"] = 300;
            json["placers"][0]["ready"] = true;
            json["placers"].push_back(Json(json["placers"][1]));
            json["switches"].clear();
        });
        QCOMPARE(trip.pull().value().variant, "hard");
        QVERIFY(trip.layout.definitions == layout.definitions && trip.entity("guard") == *layout.find("guard"));
        QCOMPARE(trip.layout.variants["hard"].text,
                 R"({"enemy_types":{"ogre":{"armor":9,"health":300}},"entities":{"guard":{"ready":true}}})");
        QCOMPARE(trip.entity("=spare_2").onlyIn, std::vector<std::string>{"hard"});
        QCOMPARE(trip.entity("lever").onlyIn, std::vector<std::string>{"default"});

        trip.editJson("layout.json", [](Json& json) { json["placers"].erase(2); });
        VERIFY_PULLS(trip, "- placer \"=spare_2\"\n");
        trip.layout.variants.clear();
        trip.editJson("layout.json", [](Json& json) { json["placers"][0]["ready"] = false; });
        VERIFY_REFUSED(trip.pull(), "the variant \"hard\"");
    }

    void aNodesTransformWinsOverItsMetadataAndIncludesItsParents()
    {
        Trip trip("godot3");
        trip.retype("layout.tscn", "Vector3(1.375,", "Vector3(99,");
        trip.retype("layout.tscn", "\"yaw\": 33.3", "\"yaw\": 1.0");
        VERIFY_PULLS(trip, "");
        trip.retype("layout.tscn", "[node name=\"guard\" type=\"Position3D\" parent=\".\"",
                    "[node name=\"squad\" type=\"Spatial\" parent=\".\"]\n"
                    "transform = Transform( 0, 0, 1, 0, 1, 0, -1, 0, 0, 10, 0, 0 )\n\n"
                    "[node name=\"guard\" type=\"Position3D\" parent=\"squad\"");
        VERIFY_PULLS(trip,
                     "~ placer \"guard\": position [1.375,0,-7.125] -> [2.875,0,-1.375]\n"
                     "~ placer \"guard\": yaw 33.3 -> 123.3\n");
    }

    void godot4sOwnSpellingsAreRead()
    {
        Trip trip("godot4", awkward());
        trip.retype("layout.tscn", "format=3]",
                    "format=3 uid=\"uid://b1\"]\n\n[ext_resource type=\"Script\" path=\"res://a.gd\" id=\"1_x\"]");
        trip.retype("layout.tscn", "id=\"1\"]\nsize = Vector3(2, 3, 5)",
                    "id=\"BoxShape3D_k\"]\nsize = Vector3(2, 3, 6)");
        trip.retype("layout.tscn", "SubResource(\"1\")", "SubResource(\"BoxShape3D_k\")");
        trip.retype("layout.tscn", "metadata/tags = []",
                    "script = ExtResource(\"1_x\")\nmetadata/tags = Array[String]([&\"a\"])", "\"camp\" type");
        trip.retype("layout.tscn", "enabled = true\n", "", "NavigationLink3D");
        VERIFY_PULLS(trip, "~ volume \"hall/1\": size [2,3,5] -> [2,3,6]\n~ checkpoint \"camp\": tags [] -> [\"a\"]\n");
    }

    void aRowTypedIntoASpreadsheetHasTheDefaultsWhereItIsBlank()
    {
        Trip trip("csv");
        trip.put("out/placer.csv",
                 "My sheet\n\n Name ;X;Y;Z;Enemy;Spawn range;ready;on alert;dps\n"
                 "guard;1,375;0;-7,125;ogre;30;FALSCH;[];7\n'=spare;12,3456789;0;0,1;ogre;30;FALSCH;;7\n"
                 "scout;1.234,5;;2;ogre;;WAHR;[“gate”];\nTotal;;;;;60;;;14\n");
        const Pull pull = trip.pull().value();
        QCOMPARE(pull.changes.size(), 1u);
        QCOMPARE(pull.notes.size(), 2u);
        Json scout = entityToJson(trip.entity("scout"));
        scout.erase("id");
        QCOMPARE(
            scout.dump(),
            R"({"kind":"placer","name":"scout","position":[1234.5,0,2],"enemy":"ogre","ready":true,"on_alert":["gate"]})");
    }

    void whatCannotBeReadIsNamed_data()
    {
        QTest::addColumn<QStringList>("words");
        const auto row = [](const char* name, const QStringList& words) { QTest::newRow(name) << words; };
        row("range",
            {"csv", "placer.csv", ",30,", ",-3,",
             "placer.csv: line 2: placer \"guard\": spawn_range must be at least"});
        row("thousands", {"csv", "placer.csv", ",30,", ",\"1,500\",", "decimals or for thousands"});
        row("no x", {"csv", "placer.csv", ",1.375,", ",,", "position must be a number"});
        row("bare comma", {"csv", "placer.csv", ",30,", ",30,5,", "line 2 has more cells"});
        row("code page", {"csv", "placer.csv", "ü", "", "UTF-8"});
        row("scene", {"godot3", "layout.tscn", "\"yaw\": 33.3", "\"yaw\" 33.3", "a colon is missing"});
        row("choice", {"unreal", "Placers.json", "Patrol", "Stroll", "mode must be one of"});
        row("loop", {"gltf", "layout.gltf", "[0, 1,", "[9, 1,", "there is no node 9"});
    }

    void whatCannotBeReadIsNamed()
    {
        QFETCH(QStringList, words);
        Trip trip(qPrintable(words[0]));
        trip.retype(words[1].toStdString(), words[2].toStdString(),
                    words[3].isEmpty() ? "\xFC" : words[3].toStdString());
        VERIFY_REFUSED(trip.pull(), words[4].toStdString());
        QCOMPARE(trip.unpulled(), std::vector{words[1].toStdString()});
    }

    void aGltfWithoutItsExtrasDeletesNothing()
    {
        Trip trip("gltf");
        trip.put("out/layout.gltf", R"({"scenes": [{"nodes": [0]}], "nodes": [{"name": "guard"}]})");
        VERIFY_REFUSED(trip.pull(), "Custom Properties");
    }

    void anotherLayoutsExportIsRefused()
    {
        Trip trip("csv");
        trip.layout = awkward();
        trip.request.layoutPath = trip.path("awkward.json");
        VERIFY_REFUSED(trip.pull(), "another layout, \"yard\"");
    }

    void anExportKeepsEachUnpulledFileAndEarlierOnes()
    {
        Trip trip("csv");
        for (const char* name : {"first", "second"}) {
            trip.retype("door.csv", "gate", name);
            trip.exportAgain();
        }
        VERIFY_CONTAINS(trip.read("out/door.csv"), "gate");
        VERIFY_CONTAINS(trip.read("out/door.csv.edited"), "second");
        VERIFY_CONTAINS(trip.read("out/door.csv.2.edited"), "first");

        trip.retype("door.csv", "gate", "third");
        trip.put("out/.garrison/csv/base.json", "damaged");
        QCOMPARE(trip.unpulled(), std::vector<std::string>{"door.csv"});
    }

    void withNoBaseThereIsNoPullAndAnExportOverwrites()
    {
        Trip trip("csv");
        std::filesystem::remove_all(toPath(trip.path("out/.garrison")));
        trip.retype("door.csv", "gate", "edited");
        VERIFY_REFUSED(trip.pull(), "has no base");
        trip.exportAgain();
        QVERIFY(!fileExists(trip.path("out/door.csv.edited")));
    }

    void oneGodotsExportOverTheOthersKeepsItsEdits()
    {
        Trip trip("godot3");
        trip.retype("layout.tscn", "name=\"gate\"", "name=\"edited\"");
        VERIFY_OK(exportLayout(trip.layout, {exportFormatNamed("godot4"), trip.request.folder}));
        VERIFY_CONTAINS(trip.read("out/layout.tscn.edited"), "edited");
        VERIFY_REFUSED(trip.pull(), "It has one for godot4");
    }
};

GARRISON_SUITE(PullTest);

} // namespace garrison::test

#include "PullTest.moc"
