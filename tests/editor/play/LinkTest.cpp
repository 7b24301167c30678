#include "core/export/ExportSource.h"
#include "editor/link/LiveLink.h"
#include "tests/editor/play/PlayFixture.h"
#include "tests/stage/CGame.h"

#include <QDropEvent>
#include <QLabel>
#include <QMimeData>
#include <QNetworkProxy>
#include <QPushButton>
#include <QToolButton>
#include <QWebSocket>

namespace garrison::test {

class LinkTest : public QObject {
    Q_OBJECT

    /// The C library on the open layout's export, with a socket as a game would have.
    struct Game {
        explicit Game(PlayFixture& editor)
            : core(exportRuntime(ExportSource(editor.document().layout(), {}, {}, editor.document().world().get()))
                       .front()
                       .bytes)
        {
            socket.setProxy(QNetworkProxy::NoProxy);
            QObject::connect(&socket, &QWebSocket::binaryMessageReceived, [this](const QByteArray& bytes) {
                garrison_link_receive(core, bytes.data(), static_cast<size_t>(bytes.size()));
            });
        }

        bool connectTo(const QString& url)
        {
            socket.open(QUrl(url));
            const auto isSettled = [&] {
                return socket.state() == QAbstractSocket::ConnectedState
                    || socket.state() == QAbstractSocket::UnconnectedState;
            };
            const auto send = [](void* user, const void* bytes, size_t size) {
                static_cast<QWebSocket*>(user)->sendBinaryMessage(
                    {static_cast<const char*>(bytes), static_cast<qsizetype>(size)});
            };
            return QTest::qWaitFor(isSettled) && socket.isValid() && garrison_link(core, send, &socket);
        }

        void play(int frames)
        {
            for (int i = 0; i < frames; ++i) {
                const garrison_pose pose{{110 + std::sin(frame() / 40.0), 0, 230}, core["hero"], 90};
                garrison_set_poses(core, &pose, 1, sizeof pose);
                core.run();
            }
        }
        int frame() const { return garrison_frame(core); }
        std::string hash() const { return fmt::format("{:016x}", garrison_hash(core)); }

        QWebSocket socket;
        CGame core;
    };

    static LiveLink& linkOf(PlayFixture& editor) { return *editor.window().findChild<LiveLink*>(); }
    static QString statusOf(PlayFixture& editor) { return editor.find<QToolButton>("link status")->text(); }
    static QString noticeOf(PlayFixture& editor)
    {
        const auto notices = editor.window().findChildren<QFrame*>("run");
        const auto shown = std::ranges::find_if(notices, [](const QFrame* notice) { return !notice->isHidden(); });
        return shown == notices.end() ? QString() : (*shown)->findChild<QLabel*>()->text();
    }
    static void listen(PlayFixture& editor)
    {
        editor.openFight();
        editor.trigger("Listen for a game");
    }
    static void speedUpTheGuard(PlayFixture& editor)
    {
        editor.document().edit("Edit", [&](Layout& layout) {
            layout.definitions.enemyTypes["knight"] = editor.document().definitions().enemyTypes.at("knight");
            layout.definitions.enemyTypes["knight"].speed = 9;
        });
        editor.settle();
    }

private slots:
    void itListensOnlyWhenAskedOnLoopbackAndWantsItsToken()
    {
        PlayFixture editor;
        editor.openFight();
        QVERIFY(linkOf(editor).url().isEmpty());
        editor.trigger("Listen for a game");
        const QString url = linkOf(editor).url();
        QVERIFY(url.contains(QRegularExpression(R"(^ws://127\.0\.0\.1:\d+/[0-9a-f]{32}$)")));
        QVERIFY(!Game(editor).connectTo(url.chopped(1)) && !Game(editor).connectTo(url + '0'));
        Game game(editor);
        QVERIFY(game.connectTo(url));
        QTRY_VERIFY(linkOf(editor).isLinked());
        QVERIFY(!Game(editor).connectTo(url));
        editor.trigger("Listen for a game");
        QTRY_VERIFY(!game.socket.isValid());
        editor.trigger("Listen for a game");
        QCOMPARE(linkOf(editor).url(), url);
    }

    void theDesignerLooksBackWhileTheGameGoesOnAndReturnsToLive()
    {
        PlayFixture editor;
        listen(editor);
        Game game(editor);
        game.play(100);
        QVERIFY(game.connectTo(linkOf(editor).url()));
        game.play(50);
        const std::string then = game.hash();
        game.play(150);
        QTRY_COMPARE(editor.frame(), 299);
        QCOMPARE(editor.hash(), game.hash());
        QTRY_VERIFY(statusOf(editor).contains("game at frame 299 · delay"));

        editor.goTo(0);
        QCOMPARE(editor.frame(), 100);
        editor.goTo(149, "guard");
        game.play(200);
        QTRY_COMPARE(editor.playback().run()->history().lastFrame(), 499);
        QCOMPARE(editor.hash(), then);
        for (const char* title : {"Why", "Timeline", "Events", "Profiler", "Scenario", "Threat"}) {
            editor.panel(title);
            editor.settle();
        }
        editor.press(Qt::Key_End, Qt::ControlModifier);
        QTRY_COMPARE(editor.frame(), 499);
        QCOMPARE(editor.hash(), game.hash());
        QCOMPARE(noticeOf(editor), "");
    }

    void itPausesAndStepsTheGame()
    {
        PlayFixture editor;
        listen(editor);
        Game game(editor);
        QVERIFY(game.connectTo(linkOf(editor).url()));
        QTRY_VERIFY(linkOf(editor).isLinked());
        editor.trigger("Pause the game");
        QTRY_VERIFY(garrison_link_is_paused(game.core));
        editor.trigger("Step the game");
        QTRY_VERIFY(!garrison_link_is_paused(game.core));
        game.play(1);
        QVERIFY(garrison_link_is_paused(game.core));
        editor.trigger("Resume the game");
        QTRY_VERIFY(!garrison_link_is_paused(game.core));
    }

    void anEditWaitsForASaveAndThenReachesTheGame()
    {
        PlayFixture editor;
        listen(editor);
        Game game(editor);
        QVERIFY(game.connectTo(linkOf(editor).url()));
        game.play(30);
        QTRY_COMPARE(editor.frame(), 29);
        speedUpTheGuard(editor);
        game.play(60);
        QTRY_COMPARE(editor.frame(), 89);
        QCOMPARE(editor.hash(), game.hash());
        QCOMPARE(noticeOf(editor), "The game does not have your edits yet.");

        editor.trigger("Save");
        QTRY_COMPARE(garrison_revision(game.core), 1);
        game.play(60);
        QTRY_COMPARE(editor.frame(), 149);
        QCOMPARE(editor.hash(), game.hash());
        QCOMPARE(editor.scenarios().currentText(), "Linked game 1, part 2");
        QCOMPARE(noticeOf(editor), "");

        editor.scenarios().setCurrentText("Linked game 1");
        editor.goTo(89);
        QVERIFY(!editor.playback().run()->partsAt());
        editor.find<QPushButton>("Replay with my edits")->click();
        editor.settle();
        QVERIFY2(noticeOf(editor).contains("enemy type \"knight\" was changed"), qPrintable(noticeOf(editor)));
    }

    void whatArrivedOutlastsAGameThatFails_data()
    {
        QTest::addColumn<QByteArray>("last");
        QTest::addColumn<QString>("fault");
        QTest::addRow("vanishes") << QByteArray() << "";
        QTest::addRow("nonsense") << QByteArray(100, '\x0f') << "what it sent is damaged after frame 99";
        QTest::addRow("huge record") << QByteArray(100, '\xf8') << "what it sent has a record of over 256 MiB";
        QTest::addRow("huge message") << QByteArray(17 << 20, 0) << "it sent a message of over 16 MiB";
    }
    void whatArrivedOutlastsAGameThatFails()
    {
        QFETCH(QByteArray, last);
        QFETCH(QString, fault);
        PlayFixture editor;
        listen(editor);
        Game game(editor);
        QVERIFY(game.connectTo(linkOf(editor).url()));
        game.play(100);
        game.socket.flush();
        QTRY_VERIFY(linkOf(editor).gameFrame() == 99);
        last.isEmpty() ? game.socket.abort() : void(game.socket.sendBinaryMessage(last));
        QTRY_VERIFY(!linkOf(editor).isLinked());
        editor.settle();
        QCOMPARE(linkOf(editor).fault(), fault);
        QCOMPARE(editor.hash(), game.hash());
        const QString path = editor.pathOf("kept.garrison-run");
        editor.chooseFile(path, [&] { editor.trigger("Save the game's run"); });
        QCOMPARE(readRunFile(path.toStdString())->sections.back()->endFrame(), 100);
        QVERIFY(Game(editor).connectTo(linkOf(editor).url()));
    }

    void aFloodIsRunASliceAtATime()
    {
        PlayFixture editor;
        listen(editor);
        Game game(editor);
        QVERIFY(game.connectTo(linkOf(editor).url()));
        game.play(1);
        std::string flood;
        for (int frame = 0; frame < 1'000'000; ++frame)
            putRecord(flood, static_cast<int>(frame % 60 == 0 ? RunRecord::KeyFrame : RunRecord::Frame), {"\0\1", 2});
        game.socket.sendBinaryMessage(QByteArray::fromStdString(flood));
        QTRY_COMPARE_WITH_TIMEOUT(linkOf(editor).gameFrame(), 1'000'000, 60'000);
        editor.press(Qt::Key_Space);
        QVERIFY(!editor.playback().isPlaying());
        QVERIFY(editor.playback().run()->history().lastFrame() < 500'000);
    }

    void aDroppedRunOpensAtItsLastFrameAndCanBeKeptAsATest()
    {
        PlayFixture editor;
        editor.openFight();
        Game game(editor);
        QByteArray run;
        const auto append = [](void* user, const void* bytes, size_t size) {
            static_cast<QByteArray*>(user)->append(static_cast<const char*>(bytes), static_cast<qsizetype>(size));
        };
        garrison_record(game.core, append, &run);
        game.play(400);
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(editor.write("bug.garrison-run", run))});
        QDragEnterEvent enter(QPoint(), Qt::CopyAction, &files, {}, {});
        QDropEvent drop({}, Qt::CopyAction, &files, {}, {});
        QApplication::sendEvent(&editor.window(), &enter);
        QApplication::sendEvent(&editor.window(), &drop);
        QTRY_COMPARE(editor.frame(), 399);
        QCOMPARE(editor.hash(), game.hash());

        editor.document().selectNames({"guard"});
        editor.trigger("Expect the selection's state");
        editor.enterText("bug", [&] { editor.trigger("Save the scenario in the layout"); });
        editor.settle();
        const Scenario kept = editor.document().layout().definitions.scenarios.at("bug");
        QVERIFY(kept.steps.size() == 400 && kept.expect.size() == 1 && !kept.recording);
        QCOMPARE(editor.hash(), game.hash());

        editor.scenarios().setCurrentText("bug.garrison-run (unsaved)");
        editor.goTo(399);
        speedUpTheGuard(editor);
        const int partsAt = editor.playback().run()->partsAt().value();
        QVERIFY(noticeOf(editor).startsWith(QString("This replay parts from the game in frame %1.").arg(partsAt)));
        editor.find<QPushButton>("Go there")->click();
        QCOMPARE(editor.frame(), partsAt);
    }
};

GARRISON_SUITE(LinkTest);

} // namespace garrison::test

#include "LinkTest.moc"
