#include "core/layout/json/JsonText.h"
#include "editor/commands/Commands.h"
#include "editor/document/Names.h"
#include "editor/document/Operations.h"
#include "editor/play/OpenScenario.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Tool.h"
#include "viewport/QtTypes.h"

#include <nlohmann/json.hpp>

#include <QApplication>
#include <QClipboard>
#include <QInputDialog>
#include <QMainWindow>
#include <QMenu>

#include <algorithm>

namespace garrison {

namespace {

class EditCommands : public QObject {
public:
    explicit EditCommands(Editing& editing)
        : m_editing(editing)
        , m_document(editing.document)
        , m_menu(editing.workbench.menu(Menu::Edit))
    {
        addHistory();
        addClipboard();
        addSelecting();
        addNudges();
        connect(&m_document, &Document::selectionChanged, this, &EditCommands::enable);
        connect(&m_document, &Document::levelChanged, this, &EditCommands::enable);
        connect(&editing.viewport, &Viewport::menuRequested, this, &EditCommands::showMenuAt);
    }

private:
    QAction* add(const QString& text, const QString& iconName, const QKeySequence& shortcut, std::function<void()> run)
    {
        return m_editing.workbench.addCommand(Menu::Edit, text, iconName, shortcut, std::move(run));
    }

    void enable()
    {
        for (QAction* action : m_editing.selectionCommands)
            action->setEnabled(m_document.current() != nullptr);
    }

    void addHistory()
    {
        QAction* undo = m_document.history().createUndoAction(this);
        QAction* redo = m_document.history().createRedoAction(this);
        undo->setObjectName("Undo");
        redo->setObjectName("Redo");
        undo->setShortcut(QKeySequence::Undo);
        redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
        undo->setIcon(themeIcon("undo"));
        redo->setIcon(themeIcon("redo"));
        for (QAction* action : {undo, redo})
            action->setShortcutContext(Qt::ApplicationShortcut);
        m_menu.addActions({undo, redo});
        m_menu.addSeparator();
    }

    void addClipboard()
    {
        const auto copy = [this] {
            QApplication::clipboard()->setText(toQString(formatJson(copySelection(m_document).toJson())));
        };
        m_editing.selectionCommands << add("Cut", {}, QKeySequence::Cut, [this, copy] {
            copy();
            deleteSelection(m_document);
        });
        m_editing.selectionCommands << add("Copy", "copy", QKeySequence::Copy, copy);
        m_paste = add("Paste", {}, QKeySequence::Paste, [this] { paste(false); });
        add("Paste in place", {}, Qt::CTRL | Qt::SHIFT | Qt::Key_V, [this] { paste(true); });
        m_editing.selectionCommands << add("Duplicate", {}, Qt::CTRL | Qt::Key_D, [this] { duplicate(); });
        m_editing.selectionCommands << add("Delete", "delete", Qt::Key_Delete, [this] {
            if (const QString note = deleteSelection(m_document); !note.isEmpty())
                m_editing.workbench.showMessage(note);
        });
        m_editing.selectionCommands << add("Rename…", {}, Qt::Key_F2, [this] { rename(); });
        m_editing.selectionCommands << add("Move to layer…", "layers", {}, [this] { moveToLayer(); });
        m_editing.selectionCommands << add("Drop to the floor", {}, Qt::Key_End, [this] { drop(); });
        m_menu.addSeparator();
    }

    void addSelecting()
    {
        add("Select all", {}, QKeySequence::SelectAll, [this] { m_editing.selectWhere([](int) { return true; }); });
        add("Select none", {}, Qt::Key_Escape,
            [this] { m_editing.tool() ? m_editing.endTool() : m_document.select({}); });
        m_editing.selectionCommands << add("Select alike", {}, Qt::SHIFT | Qt::Key_A, [this] {
            m_editing.selectWhere([this, model = *m_document.current()](int index) {
                const Entity& entity = m_document.entity(index);
                return entity.kind() == model.kind()
                    && (!model.as<Placer>() || entity.as<Placer>()->enemy == model.as<Placer>()->enemy);
            });
        });
        m_editing.selectionCommands << add("Select linked", {}, Qt::SHIFT | Qt::Key_L, [this] {
            std::set<int> linked(m_document.selection().begin(), m_document.selection().end());
            for (const EntityLink& link : m_document.links()) {
                if (m_document.isSelected(link.from) || m_document.isSelected(link.to))
                    linked.insert({link.from, link.to});
            }
            m_editing.selectWhere([&](int index) { return linked.contains(index); });
        });
    }

    void addNudges()
    {
        // Only the viewport takes these keys: lists and fields need them too.
        QMenu* menu = m_menu.addMenu("Nudge");
        const auto addNudge = [&](const QString& text, Qt::Key key, Vec3 onScreen, double turns) {
            QAction* action = menu->addAction(text, key, this, [=, this] { nudge(onScreen, turns); });
            auto* stride = new QAction(this);
            stride->setShortcut(Qt::SHIFT | key);
            connect(stride, &QAction::triggered, this,
                    [=, this] { nudge(onScreen * 10.0f, turns * 90 / m_editing.snapping.angle); });
            for (QAction* either : {action, stride}) {
                either->setShortcutContext(Qt::WidgetShortcut);
                m_editing.viewport.addAction(either);
            }
        };
        addNudge("Left", Qt::Key_Left, {-1, 0, 0}, 0);
        addNudge("Right", Qt::Key_Right, {1, 0, 0}, 0);
        addNudge("Away", Qt::Key_Up, {0, 0, 1}, 0);
        addNudge("Nearer", Qt::Key_Down, {0, 0, -1}, 0);
        addNudge("Up", Qt::Key_PageUp, {0, 1, 0}, 0);
        addNudge("Down", Qt::Key_PageDown, {0, -1, 0}, 0);
        addNudge("Turn left", Qt::Key_Z, Vec3(0), 1);
        addNudge("Turn right", Qt::Key_X, Vec3(0), -1);
        m_menu.addSeparator();
    }

    /// The world's axes that lie nearest to the screen's.
    Position alongAxes(Vec3 onScreen) const
    {
        const float right = std::round(yawOf(flat(m_editing.viewport.camera().right())) / 90) * 90;
        return atHeight(facingOf(right) * onScreen.x + facingOf(right + 90) * onScreen.z, onScreen.y);
    }

    void nudge(Vec3 onScreen, double turns)
    {
        const Snapping& snapping = m_editing.snapping;
        if (const Entity* current = m_document.current())
            moveSelection(m_document, "Nudge",
                          {alongAxes(onScreen) * (snapping.toGrid ? snapping.grid : 0.1), turns * snapping.angle,
                           current->position});
    }

    void duplicate()
    {
        Group group = copySelection(m_document);
        for (Entity& entity : group.entities)
            Motion{alongAxes({1, 0, 0})}.applyTo(entity);
        addGroup(m_document, "Duplicate " + describeSelection(m_document), std::move(group));
    }

    void paste(bool inPlace)
    {
        auto group = parseJson(QApplication::clipboard()->text().toStdString()).and_then(Group::fromJson);
        if (!group) {
            m_editing.workbench.showMessage("The clipboard cannot be pasted: " + toQString(group.error().message));
            return;
        }
        const Viewport& viewport = m_editing.viewport;
        const QPoint pointer = m_menuPixel.value_or(viewport.mapFromGlobal(QCursor::pos()));
        const auto point =
            m_editing.pointAt(toVec2(viewport.rect().contains(pointer) ? pointer : viewport.rect().center()));
        if (point && !inPlace) {
            const Motion motion{m_editing.snapped(*point, group->entities.front()) - group->foot()};
            for (Entity& entity : group->entities)
                motion.applyTo(entity);
        }
        addGroup(m_document, "Paste", std::move(*group));
    }

    void drop()
    {
        const auto land = [this](Position& point) { point = m_editing.floorUnder(point).value_or(point); };
        m_document.editEntities("Drop " + describeSelection(m_document), m_document.selection(), [&](Entity& entity) {
            land(entity.position);
            std::ranges::for_each(pointsOf(entity), land);
        });
    }

    void rename()
    {
        bool isAccepted = false;
        const QString name =
            QInputDialog::getText(&m_editing.workbench.mainWindow(), "Rename", "References will follow the new name.",
                                  QLineEdit::Normal, toQString(m_document.current()->name), &isAccepted);
        if (!isAccepted)
            return;
        if (const auto renamed = renameEntity(m_document, m_document.selection().back(), name.toStdString()); !renamed)
            m_editing.workbench.showError("Not renamed", toQString(renamed.error().message));
    }

    void moveToLayer()
    {
        bool isAccepted = false;
        const QString layer = QInputDialog::getItem(
            &m_editing.workbench.mainWindow(), "Move to layer", "Choose a layer, or type a new one.",
            namesFor(m_document, *Entity::commonTable().find("layer")), 0, true, &isAccepted);
        if (isAccepted)
            m_document.editEntities("Move to layer", m_document.selection(),
                                    [&](Entity& entity) { entity.layer = layer.toStdString(); });
    }

    void showMenuAt(QPoint pixel)
    {
        if (m_editing.tool()) {
            m_editing.tool()->finish();
            return;
        }
        if (m_editing.look.isPlaying)
            return;
        if (const int index = m_editing.entityAt(toVec2(pixel)); index != kNone && !m_document.isSelected(index))
            m_document.select({index});
        QMenu menu;
        offerPlayFromHere(m_editing.workbench, menu, pixel);
        menu.addAction(m_paste);
        menu.addSeparator();
        menu.addActions(m_editing.selectionCommands);
        m_menuPixel = pixel;
        menu.exec(m_editing.viewport.mapToGlobal(pixel));
        m_menuPixel.reset();
    }

    Editing& m_editing;
    Document& m_document;
    QMenu& m_menu;
    QAction* m_paste = nullptr;
    std::optional<QPoint> m_menuPixel;
};

} // namespace

void addEditCommands(Editing& editing, QObject& owner)
{
    (new EditCommands(editing))->setParent(&owner);
}

} // namespace garrison
