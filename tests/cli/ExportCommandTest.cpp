#include "tests/cli/Shell.h"
#include "tests/support/Suite.h"

namespace garrison::test {

constexpr const char* kKeepToExport = R"({"format": "garrison-layout", "version": 1, "level": {"mesh": "floor.obj"},
    "entities": [{"kind": "player", "name": "hero", "position": [2, 0, 5]},
                 {"kind": "placer", "name": "guard", "position": [15, 0, 5], "enemy": "%1"}]})";

class ExportCommandTest : public QObject {
    Q_OBJECT

    static void putKeep(const Shell& shell, const QString& enemy)
    {
        shell.put("floor.obj", kFloorMesh);
        shell.put("keep.json", QString(kKeepToExport).arg(enemy).toStdString());
    }

private slots:
    void aLayoutWithErrorsIsRefusedWithTheListUnlessForced()
    {
        const Shell shell;
        const QStringList arguments{"export", "keep.json", "--to", "json", "-o", "out"};
        putKeep(shell, "knight");
        VERIFY_EXIT(shell.garrison(arguments), 0);
        const std::string previous = shell.read("out/layout.json");

        putKeep(shell, "nite");
        const Finished refused = shell.garrison(arguments);
        VERIFY_EXIT(refused, 1);
        VERIFY_CONTAINS(refused.err, "guard: ");
        VERIFY_CONTAINS(refused.err, "nite");
        QCOMPARE(shell.read("out/layout.json"), previous);

        VERIFY_EXIT(shell.garrison(arguments + QStringList("--force")), 0);
        VERIFY_CONTAINS(shell.read("out/layout.json"), "nite");
    }

    void onlyUnrealWarnsOfAnObj()
    {
        const Shell shell;
        putKeep(shell, "knight");
        const Finished unreal = shell.garrison({"export", "keep.json", "--to", "unreal", "-o", "out"});
        VERIFY_EXIT(unreal, 0);
        VERIFY_CONTAINS(unreal.err, "warning: floor.obj is an OBJ");
        QCOMPARE(shell.garrison({"export", "keep.json", "--to", "unity", "-o", "out"}).err.find("OBJ"),
                 std::string::npos);
    }

    void aKilledExportChangesNothingAndTheNextClearsUp()
    {
        const Shell shell;
        putKeep(shell, "knight");
        const QDir out(QString::fromStdString(shell.path("out")));
        const QDir::Filters everything = QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot;
        // The system kills a program whose file passes this size.
        const QString command = "exec garrison export keep.json --to unreal -o out --force";
        VERIFY_EXIT(shell.run("sh", {"-c", "ulimit -c 0; ulimit -f 4; " + command}), -1);
        QCOMPARE(out.entryList(QDir::AllEntries | QDir::NoDotAndDotDot), QStringList());
        QVERIFY(!out.entryList({".*"}, everything).empty());
        VERIFY_EXIT(shell.run("sh", {"-c", command}), 0);
        QCOMPARE(QDir(out.path()).entryList({".*"}, everything), QStringList{".garrison"});
    }

    void onlyTheRuntimeFileCannotBeForcedWithoutTheMesh()
    {
        const Shell shell;
        putKeep(shell, "knight");
        QVERIFY(QFile::remove(QString::fromStdString(shell.path("floor.obj"))));
        VERIFY_EXIT(shell.garrison({"export", "keep.json", "--to", "csv", "-o", "out", "--force"}), 0);
        const Finished refused = shell.garrison({"export", "keep.json", "--to", "runtime", "-o", "out", "--force"});
        VERIFY_EXIT(refused, 2);
        VERIFY_CONTAINS(refused.err, "floor.obj");
    }
};

GARRISON_SUITE(ExportCommandTest);

} // namespace garrison::test

#include "ExportCommandTest.moc"
