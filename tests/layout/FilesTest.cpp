#include "core/files/Files.h"
#include "core/files/StagedFile.h"
#include "core/layout/json/JsonText.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

#include <nlohmann/json.hpp>

namespace garrison::test {

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void pathsTakeBackslashesAndDriveLetters();
    void writingReplacesAndLeavesNothingBehind();
    void aReadOnlyFileIsNotReplaced();
    void aLinkStaysALink();
    void aLinkToNothingYetIsFollowedAndALoopIsRefused();
    void whatAKilledWriterLeftIsRemovedButNotWhatALiveOneHolds();
    void unreadableFilesSayWhy();
    void jsonAsPeopleTypeIt();
    void jsonMistakesNameTheirLine();
    void aMissingCommaIsNamed();
    void resultsHaveNoNoiseButFilesKeepEveryDigit();
};

void FilesTest::pathsTakeBackslashesAndDriveLetters()
{
    QCOMPARE(absolutePath("..\\art\\Höhle.OBJ", "/game/levels"), "/game/art/Höhle.OBJ");
    QCOMPARE(relativePath("/game/art/a.obj", "/game/levels"), "../art/a.obj");
    QCOMPARE(relativePath(absolutePath("D:\\art\\a.obj", "/game"), "/elsewhere"), "D:/art/a.obj");
    QCOMPARE(extensionOf("a.b/KEEP.Garrison"), ".garrison");
}

void FilesTest::writingReplacesAndLeavesNothingBehind()
{
    const Scratch scratch;
    VERIFY_OK(writeFile(scratch.path("关卡/a.txt"), "a long first version"));
    VERIFY_OK(writeFile(scratch.path("关卡/a.txt"), "short"));
    QCOMPARE(scratch.read("关卡/a.txt"), "short");
    QCOMPARE(QDir(QString::fromStdString(scratch.path("关卡"))).entryList(QDir::Files | QDir::Hidden).size(), 1);
}

void FilesTest::aReadOnlyFileIsNotReplaced()
{
    const Scratch scratch;
    const std::string path = scratch.put("a.txt", "old");
    QFile::setPermissions(QString::fromStdString(path), QFile::ReadOwner);
    VERIFY_REFUSED(writeFile(path, "new"), "read-only");
    VERIFY_REFUSED(writeFile(path + "/b.txt", "new"), "b.txt: cannot be written");
    VERIFY_REFUSED(writeFile(scratch.folder(), "new"), "folder");
    QCOMPARE(scratch.read("a.txt"), "old");
}

void FilesTest::aLinkStaysALink()
{
    const Scratch scratch;
    std::filesystem::create_symlink(toPath(scratch.put("real/a.txt", "old")), toPath(scratch.path("link.txt")));
    VERIFY_OK(writeFile(scratch.path("link.txt"), "new"));
    QCOMPARE(scratch.read("real/a.txt"), "new");
    QCOMPARE(folderOf(scratch.path("link.txt")), scratch.path("real"));
}

void FilesTest::aLinkToNothingYetIsFollowedAndALoopIsRefused()
{
    const Scratch scratch;
    std::filesystem::create_symlink("real/a.txt", toPath(scratch.path("link.txt")));
    VERIFY_OK(writeFile(scratch.path("link.txt"), "new"));
    QCOMPARE(scratch.read("real/a.txt"), "new");
    std::filesystem::create_symlink("loop", toPath(scratch.path("loop")));
    VERIFY_REFUSED(writeFile(scratch.path("loop"), "new"), "loop: cannot be written");
}

void FilesTest::whatAKilledWriterLeftIsRemovedButNotWhatALiveOneHolds()
{
    const Scratch scratch;
    Result<StagedFile> live = StagedFile::make(scratch.path("a.txt"), "first");
    VERIFY_OK(live);
    scratch.put(".garrison-0badf00d.tmp", "half of a fi");
    scratch.put(".garrison-notes.tmp", "someone's own");
    VERIFY_OK(writeFile(scratch.path("b.txt"), "second"));
    VERIFY_OK(live->commit());
    QCOMPARE(QDir(QString::fromStdString(scratch.folder())).entryList(QDir::Files | QDir::Hidden).join(' '),
             ".garrison-notes.tmp a.txt b.txt");
}

void FilesTest::unreadableFilesSayWhy()
{
    const Scratch scratch;
    VERIFY_REFUSED(readFile(scratch.path("gone.json")), "gone.json: cannot be read: No such file");
    VERIFY_REFUSED(readFile(scratch.folder()), "directory");
    VERIFY_REFUSED(readFile(scratch.put("a.garrison", "version https://git-lfs.github.com/spec/v1\n")), "git lfs pull");
}

void FilesTest::jsonAsPeopleTypeIt()
{
    const Json clean = Json::parse(R"({"a": [1, 2], "url": "x//y,]", "b": {"a": "\\"}})");
    const auto typed = parseJson("\xEF\xBB\xBF// \"note\r\n{\"a\": [1, 2, /* { */],\r\n \"url\": \"x//y,]\", "
                                 "\"b\": {\"a\": \"\\\\\",},} // end");
    VERIFY_OK(typed);
    QCOMPARE(*typed, clean);
}

void FilesTest::jsonMistakesNameTheirLine()
{
    VERIFY_REFUSED(parseJson("{\n\"a\": 1\n\"b\": 2}"), "line 3");
    VERIFY_REFUSED(parseJson("{\"a\": 1,\n\"a\": 2}"), "line 2: \"a\" is given twice");
    VERIFY_REFUSED(parseJson("{\n<<<<<<< HEAD\n"), "line 2: holds an unresolved merge conflict");
    VERIFY_REFUSED(parseJson(std::string(200'000, '[')), "nested more than 64");
    VERIFY_REFUSED(parseJson("{\"a\": \"W\xE4\"}"), "not UTF-8");
    VERIFY_REFUSED(parseJson("{\"a\": 1e999}"), "overflow");
    VERIFY_REFUSED(parseJson(""), "is empty");
}

void FilesTest::aMissingCommaIsNamed()
{
    const std::pair<const char*, const char*> missing[] = {
        {"{\"health\": 9 // lots\n\"speed\": 2}", "line 2: a comma is missing before \"speed\""},
        {R"({"a": "x" "b": 2})", "before \"b\""},
        {R"({"a": [1,] "b": 2})", "before \"b\""},
        {R"({"a": true"b": 2})", "before \"b\""},
        {"[{}\n\n{}]", "line 3: a comma is missing before {"},
        {"[1e+2, 0 -2.5]", "a comma is missing before -2.5"}};
    for (const auto& [text, message] : missing)
        VERIFY_REFUSED(parseJson(text), message);

    // A comma would mend none of these.
    for (const char* text : {R"({"a" "b"})", R"({"a": "x, "b": 2})", R"({"a": 1 000})", "[2 m]", "{} {}", "[1.2.3]",
                             R"({"a": "say "hi""})", R"({"a": big "b": 2})"}) {
        const auto parsed = parseJson(text);
        QVERIFY2(!parsed && parsed.error().message.find("comma") == std::string::npos, text);
    }
}

void FilesTest::resultsHaveNoNoiseButFilesKeepEveryDigit()
{
    QCOMPARE(jsonLine(Json::array({0.4f, 100.0f, -1e-9, 5076 + double(0.3f), 99990.1f})), "[0.4,100,0,5076.3,99990.1]");
    QCOMPARE(formatJson({{"at", {0.1234567890123, 2, 3}}, {"of", Json::object()}}),
             "{\n  \"at\": [0.1234567890123, 2, 3],\n  \"of\": {}\n}\n");
}

GARRISON_SUITE(FilesTest);

} // namespace garrison::test

#include "FilesTest.moc"
