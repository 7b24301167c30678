#include "editor/link/LiveLink.h"
#include "tests/editor/play/PlayFixture.h"

#include <QDesktopServices>
#include <QProcess>

namespace garrison::test {

class BrowserTest : public QObject {
    Q_OBJECT

    QProcess m_browser;
    QStringList m_lines;

    bool hasSaid(const QString& line)
    {
        while (m_browser.canReadLine())
            m_lines << m_browser.readLine().trimmed();
        return m_lines.contains(line) || m_browser.state() == QProcess::NotRunning;
    }

public slots:
    void openInChromium(const QUrl& url)
    {
        m_browser.setWorkingDirectory(GARRISON_SOURCE_DIR "/resources/examples/web");
        m_browser.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        m_browser.start("node", {"--import", "tsx", "test/linked.ts", url.toString(QUrl::FullyEncoded)});
    }

private slots:
    void theWebGameAndTheEditorAgreeInEveryFrameBeforeAndAfterASave()
    {
        if (!qEnvironmentVariableIsSet("GARRISON_WEB_GAME"))
            QSKIP("It needs the web game and Chromium: run ./dev bindings js.");
        constexpr int kPatienceMs = 300'000;
        QDesktopServices::setUrlHandler("http", this, "openInChromium");
        PlayFixture editor;
        editor.openFight();
        editor.trigger("Play in browser");
        QTRY_VERIFY_WITH_TIMEOUT(m_browser.state() == QProcess::Running, kPatienceMs);
        QTRY_VERIFY_WITH_TIMEOUT(hasSaid("edit now"), kPatienceMs);
        editor.document().edit("Edit", [&](Layout& layout) {
            const std::string& set = editor.document().definitions().enemyTypes.at("knight").abilitySet;
            layout.definitions.abilitySets[set] = editor.document().definitions().abilitySets.at(set);
            for (Ability& ability : layout.definitions.abilitySets[set].abilities)
                ability.windUp = 1.5;
        });
        editor.trigger("Save");
        QTRY_VERIFY_WITH_TIMEOUT(hasSaid("done"), kPatienceMs);
        QVERIFY(m_lines.contains("done"));
        QTRY_COMPARE(editor.frame(), m_lines[m_lines.size() - 2].section(' ', 1, 1).toInt());
        m_browser.closeWriteChannel();
        QTRY_VERIFY_WITH_TIMEOUT(m_browser.state() == QProcess::NotRunning, kPatienceMs);

        std::array<int, 2> compared{};
        for (const QString& line : m_lines.filter(QRegularExpression("^[01] "))) {
            const QStringList words = line.split(' ');
            const auto revision = words[0].toUInt();
            if (compared.at(revision)++ == 0)
                editor.scenarios().setCurrentText(revision == 0 ? "Linked game 1" : "Linked game 1, part 2");
            editor.playback().seek(words[1].toInt());
            QTRY_COMPARE(editor.frame(), words[1].toInt());
            QCOMPARE(editor.hash(), words[2].toStdString());
        }
        QVERIFY(compared[0] >= 300 && compared[1] >= 300);
        const Timeline& run = *editor.playback().run();
        QVERIFY(!run.partsAt());
        const Event* blow = run.history().latest(EventKind::Ability, run.world().find("guard"), run.frame());
        QVERIFY(blow);
        QCOMPARE(run.world().abilities[blow->ability].windUp, 90);
    }
};

GARRISON_SUITE(BrowserTest);

} // namespace garrison::test

#include "BrowserTest.moc"
