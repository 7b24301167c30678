#pragma once

#include "editor/workbench/Feature.h"

#include <QMainWindow>

#include <map>

class QStackedWidget;

namespace garrison {

class Banners;
class Docks;
class Editing;
class FileCommands;
class WorldKeeper;

/// Holds the document, the viewport, the panels and the features.
class MainWindow : public QMainWindow, public Workbench {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// Opens a layout, or starts one on a mesh, without asking anything.
    Result<> load(const QString& path);
    /// Whether a job, a rebuild or a feature is still at work.
    bool isBusy() const;
    /// Does what the command line asked, once load() has stopped being busy.
    Result<> start(const StartOptions& options);

    Editing& editing() { return *m_editing; }
    FileCommands& files() { return *m_files; }

    Document& document() override { return *m_document; }
    Viewport& viewport() override { return *m_viewport; }
    Banners& banners() override { return *m_banners; }
    QMainWindow& mainWindow() override { return *this; }
    QMenu& menu(Menu which) override { return *m_menus.at(which); }
    QAction* addCommand(Menu which, const QString& text, const QString& iconName, const QKeySequence& shortcut,
                        std::function<void()> run) override;
    QToolBar& addTools(const QString& title) override;
    QDockWidget& addPanel(Dock where, const QString& title, QWidget* content, int order) override;
    void showPanel(const QString& title) override;
    void addStatusWidget(QWidget* widget) override;
    void showMessage(const QString& text) override;
    void showError(const QString& title, const QString& text) override;
    bool confirmDiscard() override;
    void goTo(const std::string& name) override;
    void setPlaying(bool isPlaying) override;
    void setWiringLights(std::vector<WiringLight> lights) override;
    ModelInstance characterModel(const CharacterFields& character) override;
    std::optional<Vec3> socketOf(const CharacterFields& character, const std::string& name) override;
    ModelInstance boxModel(const Box& box, Colour colour) override;
    Behind overlayDepth() const override;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void makeMenus();
    void fillFileMenu();
    void connectNotices();
    void enterWorkspace();
    void updateTitle();
    void importLevel(const QString& path);

    std::unique_ptr<Document> m_document;
    std::unique_ptr<WorldKeeper> m_keeper;
    Viewport* m_viewport;
    Banners* m_banners;
    QStackedWidget* m_pages;
    QMenu* m_fileMenu = nullptr;
    std::map<Menu, QMenu*> m_menus;
    std::unique_ptr<Docks> m_docks;
    std::unique_ptr<FileCommands> m_files;
    std::unique_ptr<Editing> m_editing;
    std::unique_ptr<QObject> m_parts; ///< The parent of the scene and the commands.
    std::vector<std::unique_ptr<Feature>> m_features;
    QList<QAction*> m_needLayout;
};

} // namespace garrison
