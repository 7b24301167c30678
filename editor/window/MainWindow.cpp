#include "editor/window/MainWindow.h"

#include "core/files/Files.h"
#include "core/layout/NewSettings.h"
#include "core/store/Store.h"
#include "editor/commands/Commands.h"
#include "editor/document/WorldKeeper.h"
#include "editor/panels/Panels.h"
#include "editor/scene/Painting.h"
#include "editor/scene/Scene.h"
#include "editor/scene/Viewpoints.h"
#include "editor/window/Docks.h"
#include "editor/window/FileCommands.h"
#include "editor/window/Typing.h"
#include "editor/window/WelcomePage.h"
#include "editor/workbench/JobStatus.h"
#include "editor/workbench/Resources.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QVBoxLayout>

#include <algorithm>

namespace garrison {

MainWindow::MainWindow()
    : m_document(std::make_unique<Document>())
    , m_keeper(std::make_unique<WorldKeeper>(*m_document))
    , m_viewport(new Viewport)
    , m_banners(new Banners)
    , m_pages(new QStackedWidget)
    , m_docks(std::make_unique<Docks>(*this))
    , m_files(std::make_unique<FileCommands>(*this, m_features))
    , m_editing(std::make_unique<Editing>(*this))
    , m_parts(std::make_unique<QObject>())
{
    m_pages->addWidget(
        makeWelcomePage([this](const QString& path) { m_files->open(path); }, [this] { importLevel({}); }));
    m_pages->addWidget(m_viewport);
    setCentralWidget(new QWidget);
    auto* column = new QVBoxLayout(centralWidget());
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(m_banners);
    column->addWidget(m_pages, 1);
    statusBar()->setSizeGripEnabled(false);
    addStatusWidget(makeJobStatus(m_document->jobs()));
    setAcceptDrops(true);

    makeMenus();
    connectNotices();
    (new Scene(*m_editing))->setParent(m_parts.get());
    auto* painting = new Painting(*m_editing);
    painting->setParent(m_parts.get());
    connect(painting, &Painting::sideFileChanged, m_keeper.get(), &WorldKeeper::reload);
    addCommands(*m_editing, *m_parts);
    addPanels(*m_editing);
    m_features = makeFeatures(*this);
    fillFileMenu();
    menu(Menu::View).addSeparator();
    QMenu* panels = menu(Menu::View).addMenu("Panels");
    m_docks->fillMenu(*panels);

    m_needLayout << panels->menuAction();
    for (QAction* action : m_needLayout)
        action->setEnabled(false);
    if (!restoreGeometry(QSettings().value("window").toByteArray()))
        resize(screen()->availableSize().boundedTo({1920, 1080}));
    updateTitle();
}

MainWindow::~MainWindow()
{
    hide();
    while (!m_features.empty())
        m_features.pop_back();
    // Panels and dialogs refer to the members, which would otherwise go first.
    for (QWidget* child : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (qobject_cast<QDialog*>(child))
            delete child;
    }
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        dock->disconnect(this);
        delete dock->widget();
    }
}

void MainWindow::makeMenus()
{
    m_fileMenu = menuBar()->addMenu("&File");
    for (const auto& [which, title] : {std::pair(Menu::Edit, "&Edit"),
                                       {Menu::View, "&View"},
                                       {Menu::Place, "&Place"},
                                       {Menu::Simulate, "&Simulate"},
                                       {Menu::Game, "&Game"},
                                       {Menu::Analyze, "&Analyze"},
                                       {Menu::Help, "&Help"}}) {
        m_menus[which] = menuBar()->addMenu(title);
        if (which != Menu::Help)
            m_needLayout << m_menus[which]->menuAction();
    }
    for (const Menu part : {Menu::Import, Menu::Export, Menu::Overlays})
        m_menus[part] = new QMenu(this);
}

void MainWindow::fillFileMenu()
{
    QMenu& file = *m_fileMenu;
    file.addAction(themeIcon("open"), "Open…", QKeySequence::Open, this, [this] { m_files->open(); });
    QMenu* recent = file.addMenu("Open recent");
    connect(&file, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : FileCommands::recentFiles())
            recent->addAction(QString(path).replace('&', "&&"), this, [this, path] { m_files->open(path); });
        recent->setEnabled(!recent->isEmpty());
    });
    for (const Sample& sample : kSamples)
        file.addAction(themeIcon(sample.name), sample.command, this,
                       [this, sample] { m_files->open(samplePath(sample.name)); });
    file.addSeparator();
    m_needLayout << file.addAction(themeIcon("save"), "Save", QKeySequence::Save, this, [this] { m_files->save(); });
    m_needLayout << file.addAction("Save as…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { m_files->saveAs(); });
    file.addSeparator();
    file.addActions(menu(Menu::Import).actions());
    m_needLayout << file.addAction("Reload the level", Qt::CTRL | Qt::Key_R, m_keeper.get(), &WorldKeeper::reload);
    file.addSeparator();
    file.addActions(menu(Menu::Export).actions());
    file.addSeparator();
    file.addAction("Quit", Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
    // These keys work in the editor's other windows too, unless one of those is modal.
    for (QAction* action : file.actions())
        action->setShortcutContext(Qt::ApplicationShortcut);
}

void MainWindow::connectNotices()
{
    connect(m_document.get(), &Document::opened, this, &MainWindow::enterWorkspace);
    connect(m_document.get(), &Document::fileStateChanged, this, &MainWindow::updateTitle);
    connect(m_document.get(), &Document::buildErrorChanged, this, [this] {
        m_banners->dismiss("build");
        if (const QString error = m_document->buildError(); !error.isEmpty())
            m_banners->post("build", theme::kBad, "The level is not ready. " + error,
                            {{"Try again", [this] {
                                  m_document->setBuildError({});
                                  m_keeper->reload();
                              }}});
    });
    connect(&m_files->watcher(), &DiskWatcher::meshChanged, m_keeper.get(), &WorldKeeper::reload);
    connect(&m_editing->models, &Models::failed, this, &MainWindow::showMessage);
    connect(m_editing.get(), &Editing::lookChanged, this, [this] {
        // Later, because a feature that starts playing causes this itself.
        QMetaObject::invokeMethod(
            this, [this] { std::ranges::for_each(m_features, &Feature::redraw); }, Qt::QueuedConnection);
    });
}

void MainWindow::enterWorkspace()
{

    m_banners->dismiss("include");
    if (m_pages->currentWidget() != m_viewport) {
        // The welcome page would go on claiming its width, at the cost of the panels.
        m_pages->currentWidget()->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_pages->setCurrentWidget(m_viewport);
        for (QAction* action : m_needLayout)
            action->setEnabled(true);
        for (QToolBar* tools : findChildren<QToolBar*>(Qt::FindDirectChildrenOnly))
            tools->show();
        m_docks->restore();
    }
    m_viewport->setFocus();
}

void MainWindow::updateTitle()
{
    QString name = m_document->path().isEmpty() ? "New layout" : QFileInfo(m_document->path()).fileName();
    setWindowTitle(m_document->isOpen() ? name.replace("[*]", "[*][*]") + "[*] – Garrison" : "Garrison[*]");
    setWindowModified(m_document->isModified());
}

Result<> MainWindow::load(const QString& path)
{
    if (layoutFormatOf(path.toStdString()))
        return m_files->load(path);
    if (!QFileInfo::exists(path))
        return fail("{}: there is no such file", path.toStdString());
    Layout layout{.settings = settingsOfNewLayout()};
    layout.level = LevelSource::following(absolutePath(path.toStdString()));
    m_document->open(std::move(layout));
    return {};
}

void MainWindow::importLevel(const QString& path)
{
    for (const auto& feature : m_features) {
        if (feature->importLevel(path))
            return;
    }
}

bool MainWindow::isBusy() const
{
    return m_keeper->isBusy() || m_document->jobs().isBusy() || std::ranges::any_of(m_features, &Feature::isBusy);
}

Result<> MainWindow::start(const StartOptions& options)
{
    if (!m_document->buildError().isEmpty())
        return fail("{}", m_document->buildError().toStdString());
    if (const std::string name = options.select.toStdString(); !name.empty()) {
        if (!m_document->find(name))
            return fail("{}: there is no entity called \"{}\"", m_document->path().toStdString(), name);
        goTo(name);
    }
    for (const auto& feature : m_features) {
        if (auto started = feature->start(options); !started)
            return started;
    }
    return {};
}

QAction* MainWindow::addCommand(Menu which, const QString& text, const QString& iconName, const QKeySequence& shortcut,
                                std::function<void()> run)
{
    QAction* action = menu(which).addAction(themeIcon(iconName), text);
    action->setShortcut(shortcut);
    if (!shortcut.isEmpty())
        action->setToolTip(QString("%1 (%2)").arg(action->iconText(), shortcut.toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, &finishTyping);
    connect(action, &QAction::triggered, this, std::move(run));
    if (which != Menu::Import && which != Menu::Help)
        m_needLayout << action;
    return action;
}

QToolBar& MainWindow::addTools(const QString& title)
{
    QToolBar* tools = addToolBar(title);
    tools->setObjectName(title);
    tools->setMovable(false);
    tools->setIconSize({18, 18});
    tools->toggleViewAction()->setVisible(false);
    tools->hide();
    return *tools;
}

QDockWidget& MainWindow::addPanel(Dock where, const QString& title, QWidget* content, int order)
{
    return m_docks->add(where, title, content, order);
}

void MainWindow::showPanel(const QString& title)
{
    m_docks->raise(title);
}

void MainWindow::addStatusWidget(QWidget* widget)
{
    statusBar()->addPermanentWidget(widget);
}

void MainWindow::showMessage(const QString& text)
{
    statusBar()->showMessage(text, 8000);
}

void MainWindow::showError(const QString& title, const QString& text)
{
    auto* box = new QMessageBox(QMessageBox::Warning, title, text, QMessageBox::Ok, this);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool MainWindow::confirmDiscard()
{
    return m_files->confirmDiscard();
}

void MainWindow::goTo(const std::string& name)
{
    m_document->selectNames({name});
    frameSelection(*m_editing);
}

void MainWindow::setPlaying(bool isPlaying)
{
    if (std::exchange(m_editing->look.isPlaying, isPlaying) != isPlaying)
        emit m_editing->lookChanged();
}

void MainWindow::setWiringLights(std::vector<WiringLight> lights)
{
    emit m_editing->wiringLit(lights);
}

ModelInstance MainWindow::characterModel(const CharacterFields& character)
{
    return m_editing->models.character(character);
}

std::optional<Vec3> MainWindow::socketOf(const CharacterFields& character, const std::string& name)
{
    const auto model = m_editing->models.modelOf(character);
    if (!model)
        return std::nullopt;
    const auto socket = std::ranges::find(model->sockets, name, &Socket::name);
    return socket == model->sockets.end() ? std::nullopt : std::optional(socket->position);
}

ModelInstance MainWindow::boxModel(const Box& box, Colour colour)
{
    return m_editing->models.box(box, colour);
}

Behind MainWindow::overlayDepth() const
{
    return m_editing->look.seesThroughWalls ? Behind::Faint : Behind::Hidden;
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    if (!confirmDiscard()) {
        event->ignore();
        return;
    }
    rememberViewpoint(*m_editing);
    QSettings().setValue("window", saveGeometry());
    if (m_document->isOpen())
        m_docks->save();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (event->mimeData()->urls().value(0).isLocalFile())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // Later, so that a dialog does not hold up the program that the file was dragged from.
    const auto open = [this, path = event->mimeData()->urls().value(0).toLocalFile()] {
        if (layoutFormatOf(path.toStdString()))
            m_files->open(path);
        else if (std::ranges::none_of(m_features, [&](const auto& feature) { return feature->takeFile(path); }))
            importLevel(path);
    };
    QMetaObject::invokeMethod(this, open, Qt::QueuedConnection);
}

} // namespace garrison
