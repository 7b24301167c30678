#include "tests/support/Suite.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace garrison::test {

class FoldersTest : public QObject {
    Q_OBJECT

private slots:
    /// The order is that of docs/architecture.md.
    void aStageIncludesOnlyThoseBelowItAndOutsidersOnlyTheFace()
    {
        const QStringList order{"world",  "shared",   "movement", "senses", "spawning", "triggers",
                                "combat", "thinking", "inputs",   "saving", "rehearsal"};
        const QRegularExpression folderOfFile("^core/ai/(\\w+)/");
        const QRegularExpression include("#include \"core/ai/(\\w+)/");
        const QDir root(GARRISON_SOURCE_DIR);
        int includes = 0;
        for (const char* top : {"core", "editor", "viewport", "app"}) {
            for (QDirIterator files(root.filePath(top), {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
                 files.hasNext();) {
                QFile file(files.next());
                QVERIFY(file.open(QFile::ReadOnly));
                const QString path = root.relativeFilePath(file.fileName());
                qsizetype highest = order.indexOf(folderOfFile.match(path).captured(1));
                if (highest < 0 && path.startsWith("core/ai/") && path.endsWith(".cpp"))
                    highest = path.endsWith("/Simulation.cpp") ? order.size() : order.indexOf("shared");
                for (const QRegularExpressionMatch& match : include.globalMatch(QString::fromUtf8(file.readAll()))) {
                    const qsizetype included = order.indexOf(match.captured(1));
                    QVERIFY2(included >= 0 && included <= highest,
                             qPrintable(path + " includes from " + match.captured(1)));
                    ++includes;
                }
            }
        }
        QVERIFY(includes > 50);
    }
};

GARRISON_SUITE(FoldersTest);

} // namespace garrison::test

#include "FoldersTest.moc"
