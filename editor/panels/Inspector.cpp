#include "core/layout/Following.h"
#include "editor/definitions/DefinitionsDialog.h"
#include "editor/document/Calls.h"
#include "editor/document/Names.h"
#include "editor/forms/ValueEditor.h"
#include "editor/panels/Panels.h"
#include "editor/tools/Tools.h"
#include "editor/variants/MembershipBar.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <nlohmann/json.hpp>

#include <QActionGroup>
#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QScrollArea>
#include <QSettings>
#include <QTimer>
#include <QToolButton>

#include <algorithm>

namespace garrison {

namespace {

bool isPlacement(const Property& property)
{
    return property.name == "position" || property.name == "yaw";
}

class Inspector : public QWidget {
public:
    explicit Inspector(Editing& editing)
        : m_editing(editing)
        , m_document(editing.document)
        , m_space(static_cast<Space>(std::clamp(QSettings().value("space").toInt(), 0, 2)))
    {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 0, 0, 0);
        column->setSpacing(4);
        column->addWidget(m_header = makeHeader());
        column->addWidget(makeMembershipBar(m_document));
        column->addWidget(m_scroll, 1);
        column->addWidget(m_advice, 1);
        m_advice->setAlignment(Qt::AlignCenter);
        m_advice->setMargin(24);
        m_scroll->setWidgetResizable(true);
        m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        reserveScrollBar(*m_scroll);
        makeForms();
        addSpaceMenu();

        m_timer.setSingleShot(true);
        connect(&m_timer, &QTimer::timeout, this, &Inspector::refresh);
        connect(&m_document, &Document::selectionChanged, this, [this] { m_timer.start(0); });
        connect(&m_document, &Document::gestureEnded, this, [this] { m_timer.start(0); });
        connect(&m_document, &Document::changed, this, [this] {
            if (!m_timer.isActive())
                m_timer.start(m_document.isInGesture() ? 100 : 0);
        });
        refresh();
    }

    ~Inspector() override { m_name->blockSignals(true); }

private:
    QWidget* makeHeader()
    {
        auto* header = new QWidget;
        m_name = new TextField([this](const QString& name) { rename(name); });
        m_name->setObjectName("name");
        m_name->setToolTip("Its name. References follow a new one.");
        m_editType = makeIconButton("settings", "Edit its enemy type", [this] { showEnemyType(m_editing); });
        auto* row = new QHBoxLayout(header);
        row->setContentsMargins(8, 0, 9, 0);
        row->addWidget(m_icon);
        row->addWidget(m_name, 1);
        row->addWidget(m_kind);
        row->addWidget(m_editType);
        m_kind->setWordWrap(false);
        return header;
    }

    void makeForms()
    {
        FormContext context{&m_document};
        context.space = m_space;
        context.pickEntity = [this](const Property& property, std::function<void(const std::string&)> picked) {
            m_editing.setTool(makePickTool(m_editing, property, std::move(picked)));
        };
        context.inherited = [this](const Record& record, const Property& property) {
            return inheritedValue(m_document, static_cast<const Entity&>(record), property);
        };
        context.suggest = [this](const Property& property) {
            const Entity* current = m_document.current();
            return current && property.name == "ability" ? abilitiesOf(m_document, *current) : QStringList();
        };
        auto* body = new QWidget;
        auto* column = new QVBoxLayout(body);
        column->setContentsMargins(8, 2, 0, 8);
        const auto add = [&](std::function<bool(const Property&)> shows) {
            context.shows = std::move(shows);
            auto* form = new PropertyForm(context);
            connect(form, &PropertyForm::edited, this, [this](const QString& title, const RecordEdit& edit) {
                // Until the refresh, the form is for another selection.
                if (m_shown == m_document.selection())
                    applyEdit(title, edit);
                m_timer.start(0);
            });
            column->addWidget(form);
            return form;
        };
        const auto addRule = [column] {
            auto* rule = new QWidget;
            rule->setFixedHeight(1);
            rule->setStyleSheet("background: " + toQColor(theme::kLine).name());
            column->addWidget(rule);
        };
        m_placement = add(isPlacement);
        addRule();
        m_fields = add([](const Property& property) { return !Entity::commonTable().find(property.name); });
        addRule();
        m_common = add([](const Property& property) {
            return !isPlacement(property) && property.name != "name" && property.name != "id"
                && property.name != "only_in";
        });
        column->addStretch(1);
        m_scroll->setWidget(body);
    }

    void addSpaceMenu()
    {
        QMenu* menu = m_editing.workbench.menu(Menu::View).addMenu("Show positions in");
        auto* group = new QActionGroup(this);
        for (int index = 0; const char* title : {"Garrison's space (m, Y up)", "Unreal's space (cm, Z up)",
                                                 "Unity's space (m, X mirrored)"}) {
            QAction* action = menu->addAction(title, this, [this, index] {
                m_space = static_cast<Space>(index);
                QSettings().setValue("space", index);
                makeForms();
                refresh();
            });
            group->addAction(action)->setCheckable(true);
            action->setChecked(static_cast<Space>(index++) == m_space);
        }
    }

    bool changesTags(const RecordEdit& edit) const
    {
        if (m_shown.empty())
            return false;
        Entity tried = m_document.entity(m_shown.front());
        edit(tried);
        return tried.tags != m_document.entity(m_shown.front()).tags;
    }

    void retag(const QString& title, const RecordEdit& edit)
    {
        const Entity before = m_document.entity(m_shown.front());
        bool isFollowed = false;
        m_document.edit(title, [&](Layout& layout) {
            for (const int index : m_shown)
                edit(layout.entities[static_cast<std::size_t>(index)]);
            isFollowed = followTagRename(layout, before);
        });
        if (isFollowed)
            m_editing.workbench.showMessage("The tag was also renamed in the moves or filters that used it.");
    }

    void applyEdit(const QString& title, const RecordEdit& edit)
    {
        if (changesTags(edit))
            return retag(title, edit);
        const auto editAndFollow = [&](Entity& entity) {
            const std::vector<Position> before =
                entity.as<Route>() ? entity.as<Route>()->points : std::vector<Position>();
            edit(entity);
            if (auto* route = entity.as<Route>())
                followRoutePoints(*route, before);
        };
        if (const QStringList waiting = editCallers(m_document, title, m_shown, editAndFollow); !waiting.empty())
            m_editing.workbench.showMessage("Now spawned by the call, and not by distance: " + waiting.join(", "));
    }

    void rename(const QString& name)
    {
        if (m_shown.size() != 1 || m_shown != m_document.selection())
            return;
        if (const auto renamed = renameEntity(m_document, m_shown.front(), name.trimmed().toStdString()); !renamed)
            m_editing.workbench.showMessage(toQString(renamed.error().message));
        m_timer.start(0);
    }

    void refresh()
    {
        m_shown = m_document.selection();
        const Entity* current = m_document.current();
        m_header->setVisible(current);
        m_scroll->setVisible(current);
        m_advice->setVisible(!current);
        if (!current)
            return;

        std::vector<const Record*> records;
        bool isOneKind = true;
        for (const int index : m_shown) {
            records.push_back(&m_document.entity(index));
            isOneKind = isOneKind && m_document.entity(index).kind() == current->kind();
        }
        static const char* const kSpaceNotes[] = {"", " · Unreal cm", " · Unity"};
        m_icon->setPixmap((isOneKind ? kindIcon(current->kind()) : themeIcon("layers")).pixmap(18, 18));
        m_kind->setText((isOneKind ? toQString(infoOf(current->kind()).title) : "Several kinds")
                        + kSpaceNotes[static_cast<int>(m_space)]);
        m_kind->setToolTip(isOneKind ? toQString(infoOf(current->kind()).help) : "");
        m_editType->setVisible(current->as<Placer>());
        m_name->setEnabled(records.size() == 1);
        if (!m_name->isModified())
            m_name->present(describeSelection(m_document));
        m_placement->display(Entity::commonTable(), records);
        m_fields->display(isOneKind ? current->table() : Entity::commonTable(), records);
        m_common->display(Entity::commonTable(), records);
    }

    Editing& m_editing;
    Document& m_document;
    Space m_space;
    std::vector<int> m_shown;
    QTimer m_timer;
    QWidget* m_header = nullptr;
    QLabel* m_icon = new QLabel;
    QLabel* m_kind = makeHintLabel();
    TextField* m_name = nullptr;
    QWidget* m_editType = nullptr;
    QScrollArea* m_scroll = new QScrollArea;
    QLabel* m_advice = makeHintLabel(
        "Nothing is selected.\n\nClick an entity to edit it, or drag an enemy from the palette into the level.");
    PropertyForm* m_placement = nullptr;
    PropertyForm* m_fields = nullptr;
    PropertyForm* m_common = nullptr;
};

} // namespace

QWidget* makeInspector(Editing& editing)
{
    return new Inspector(editing);
}

} // namespace garrison
