#include "editor/document/Document.h"
#include "editor/link/BrowserGame.h"
#include "editor/link/RunNotice.h"
#include "editor/workbench/Feature.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>
#include <QToolBar>
#include <QToolButton>

namespace garrison {

/// The Game menu and panel: runs from files, the live link, and Play in browser.
class LinkFeature : public Feature {
public:
    explicit LinkFeature(Workbench& workbench)
        : m_workbench(workbench)
        , m_playback(*workbench.mainWindow().findChild<Playback*>())
        , m_link(m_playback)
        , m_browser(workbench, m_link)
    {
        m_link.setParent(&workbench.mainWindow());
        addRunNotice(m_playback);
        addCommands();
        addPanel();
        workbench.addTools("Game").addAction(m_play);
        m_status->setObjectName("link status");
        m_status->setAutoRaise(true);
        m_status->setFocusPolicy(Qt::NoFocus);
        m_status->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        m_status->hide();
        workbench.addStatusWidget(m_status);
        connect(m_status, &QToolButton::clicked, this, [this] {
            m_link.isLinked() && !m_playback.isAtLive() ? m_playback.goLive() : m_workbench.showPanel("Game");
        });
        m_pulse.setInterval(200);
        connect(&m_pulse, &QTimer::timeout, this, &LinkFeature::refresh);
        connect(&m_link, &LiveLink::changed, this, &LinkFeature::refresh);
        connect(&workbench.document(), &Document::changed, this, &LinkFeature::refresh, Qt::QueuedConnection);
        refresh();
    }

    bool takeFile(const QString& path) override
    {
        if (!isRunFile(path.toStdString()))
            return false;
        const Result<> opened = m_workbench.document().isOpen()
            ? m_playback.open(path, std::nullopt)
            : fail("Open the layout that the game was playing first.");
        if (!opened)
            m_workbench.showError("The run was not opened", toQString(opened.error().message));
        return true;
    }

    bool isBusy() const override { return m_link.isBusy() || m_browser.isBusy(); }

private:
    static constexpr const char* kRunFiles = "Runs (*.garrison-run)";

    void addCommands()
    {
        const auto add = [this](const QString& text, const QString& icon, const QKeySequence& keys, auto run) {
            return m_workbench.addCommand(Menu::Game, text, icon, keys, run);
        };
        QMenu& menu = m_workbench.menu(Menu::Game);
        m_play = add("Play in browser", "browser", Qt::CTRL | Qt::Key_B, [this] { m_browser.play(); });
        m_listen = add("Listen for a game", "live", {}, [this] { listen(m_link.url().isEmpty()); });
        m_listen->setCheckable(true);
        menu.addSeparator();
        m_live = add("Back to live", "live", Qt::CTRL | Qt::Key_End, [this] { m_playback.goLive(); });
        m_pause = add("Pause the game", "pause", {},
                      [this] { m_link.order(m_link.isGamePaused() ? LinkOrder::Resume : LinkOrder::Pause); });
        m_step = add("Step the game", "step_forward", {}, [this] { m_link.order(LinkOrder::Step); });
        m_send = add("Send the layout", "export", {}, [this] { m_link.sendLayout(); });
        menu.addSeparator();
        add("Open a run…", "open", {}, [this] {
            const QString path = QFileDialog::getOpenFileName(&m_workbench.mainWindow(), "Open a run", {}, kRunFiles);
            takeFile(path);
        });
        m_save = add("Save the game's run…", "save", {}, [this] { saveRun(); });
    }

    void addPanel()
    {
        auto* panel = new QWidget;
        auto* column = new QVBoxLayout(panel);
        const auto addRow = [&](std::initializer_list<QAction*> actions) {
            auto* row = new QHBoxLayout;
            column->addLayout(row);
            for (QAction* action : actions) {
                auto* button = new QToolButton;
                button->setDefaultAction(action);
                button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
                button->setFocusPolicy(Qt::NoFocus);
                row->addWidget(button);
            }
            return row;
        };
        QHBoxLayout* first = addRow({m_play, m_listen});
        m_address->setObjectName("link address");
        m_address->setReadOnly(true);
        m_address->setPlaceholderText("The address for a game to link to");
        first->addWidget(m_address, 1);
        first->addWidget(
            makeIconButton("copy", "Copy the address", [this] { QApplication::clipboard()->setText(m_link.url()); }));
        first->addWidget(makeIconButton("reset", "Take a new address, and refuse the old one", [this] {
            m_link.forgetAddress();
            listen(true);
        }));
        m_isOpenToOthers->setToolTip("For a game on another computer. The link is not encrypted.");
        connect(m_isOpenToOthers, &QCheckBox::toggled, this, [this] { listen(!m_link.url().isEmpty()); });

        addRow({m_live, m_pause, m_step, m_send})->addStretch(1);
        QHBoxLayout* third = addRow({m_save});
        auto* reloads = new QCheckBox("Send on every save");
        reloads->setChecked(m_link.reloadsOnSave = QSettings().value("link/reloads", true).toBool());
        connect(reloads, &QCheckBox::toggled, this,
                [this](bool isOn) { QSettings().setValue("link/reloads", m_link.reloadsOnSave = isOn); });
        third->addWidget(reloads);
        third->addWidget(m_isOpenToOthers);
        third->addStretch(1);
        m_words->setObjectName("link words");
        column->addWidget(m_words);
        column->addStretch(1);
        m_workbench.addPanel(Dock::Bottom, "Game", panel, 35);
    }

    void listen(bool isWanted)
    {
        if (!isWanted)
            return m_link.close();
        if (const Result<> listens = m_link.listen(m_isOpenToOthers->isChecked()); !listens)
            m_workbench.showError("The editor is not listening", toQString(listens.error().message));
        m_workbench.showPanel("Game");
    }

    void saveRun()
    {
        QFileDialog dialog(&m_workbench.mainWindow(), "Save the game's run", {}, kRunFiles);
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(toQString(kRunSuffix.substr(1)));
        if (dialog.exec() != QDialog::Accepted)
            return;
        if (const Result<> saved = m_link.saveRun(dialog.selectedFiles().value(0)); !saved)
            m_workbench.showError("The run was not saved", toQString(saved.error().message));
    }

    /// In a few words, and then in a sentence.
    std::pair<QString, QString> stateInWords() const
    {
        if (m_link.url().isEmpty())
            return {{}, "Play the layout in a browser, or listen for your own game, and follow it here as it runs."};
        if (!m_link.fault().isEmpty())
            return {"Game dropped", "The game was dropped: " + m_link.fault() + ". What it sent before is kept."};
        if (!m_link.isLinked())
            return {"Listening", "Give this address to the game: its director has a field for it."};
        if (m_link.gameFrame() == kNone)
            return {"Linked", "The game is linked, and has not run a frame yet."};
        const QString where = QString("game at frame %1").arg(m_link.gameFrame())
            + (m_link.delayMs() ? QString(" · delay %1 ms").arg(*m_link.delayMs()) : QString());
        if (!m_playback.isAtLive())
            return {"Back to live · " + where,
                    "You are looking back, while the game goes on. Ctrl+End returns to live."};
        if (m_link.isGamePaused())
            return {"Paused · " + where, "The game has been asked to wait. It can be stepped a frame at a time."};
        if (m_link.isSilent())
            return {"Silent · " + where, "The game sends nothing. It may be in its menu, or at a breakpoint."};
        return {"Live · " + where, "Pause, or drag the timeline, to look back while the game goes on."};
    }

    void refresh()
    {
        const bool listens = !m_link.url().isEmpty();
        const bool isLinked = m_link.isLinked();
        listens ? m_pulse.start() : m_pulse.stop();
        m_listen->setChecked(listens);
        m_live->setEnabled(isLinked && !m_playback.isAtLive());
        for (QAction* action : {m_pause, m_step, m_send})
            action->setEnabled(isLinked);
        m_save->setEnabled(m_link.hasRun());
        if (const QString text = m_link.isGamePaused() ? "Resume the game" : "Pause the game";
            text != m_pause->text()) {
            m_pause->setText(text);
            m_pause->setIcon(themeIcon(m_link.isGamePaused() ? "play" : "pause"));
        }
        if (m_address->text() != m_link.url()) {
            m_address->setText(m_link.url());
            m_address->setCursorPosition(0);
        }
        const auto [brief, sentence] = stateInWords();
        const Colour linked = m_playback.isAtLive() && !m_link.isSilent() ? theme::kGood : theme::kWarning;
        m_words->setText(sentence);
        m_status->setText(brief);
        m_status->setToolTip(plainTip(sentence));
        m_status->setIcon(
            themeIcon("live", isLinked ? linked : (m_link.fault().isEmpty() ? theme::kDimText : theme::kBad)));
        m_status->setVisible(listens);
    }

    Workbench& m_workbench;
    Playback& m_playback;
    LiveLink m_link;
    BrowserGame m_browser;
    QTimer m_pulse;
    QAction* m_play = nullptr;
    QAction* m_listen = nullptr;
    QAction* m_live = nullptr;
    QAction* m_pause = nullptr;
    QAction* m_step = nullptr;
    QAction* m_send = nullptr;
    QAction* m_save = nullptr;
    QLineEdit* m_address = new QLineEdit;
    QCheckBox* m_isOpenToOthers = new QCheckBox("From other computers");
    QLabel* m_words = makeHintLabel();
    QToolButton* m_status = new QToolButton;
};

GARRISON_FEATURE(LinkFeature, 105);

} // namespace garrison
