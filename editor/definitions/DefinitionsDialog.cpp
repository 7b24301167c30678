#include "editor/definitions/DefinitionsDialog.h"

#include "core/layout/References.h"
#include "editor/definitions/DefinitionCard.h"
#include "editor/definitions/EnemyEdits.h"
#include "editor/definitions/EnemyPage.h"
#include "editor/definitions/Pages.h"
#include "editor/tools/Catalogue.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QDialog>
#include <QMainWindow>
#include <QPushButton>
#include <QScreen>
#include <QStackedWidget>
#include <QTreeWidget>

#include <algorithm>
#include <set>

namespace garrison {

namespace {

constexpr const char* kLayoutPages[] = {"Settings", "Factions", "Included files"};
constexpr const char* kDefinitionsName = "definitions";

class DefinitionsDialog : public QDialog {
public:
    explicit DefinitionsDialog(Editing& editing)
        : QDialog(&editing.workbench.mainWindow())
        , m_document(editing.document)
        , m_settings(new PropertyForm(
              {.document = &m_document, .shows = [](const Property& p) { return p.name != "allies"; }}))
        , m_enemy(new EnemyPage(editing))
    {
        setObjectName(kDefinitionsName);
        setWindowTitle("Enemies and settings");
        resize(QSize(1460, 880).boundedTo(screen()->availableSize() * 0.95));
        m_settings->setMaximumWidth(480);
        m_pages->addWidget(makeScrollingColumn({m_settings}));
        m_pages->addWidget(makeFactionsPage(editing));
        m_pages->addWidget(makeIncludesPage(editing));
        m_pages->addWidget(m_enemy);
        auto* row = new QHBoxLayout(this);
        row->setSpacing(12);
        row->addLayout(makeSidebar());
        row->addWidget(m_pages, 1);

        connect(m_settings, &PropertyForm::edited, this, [this](const QString& title, const RecordEdit& edit) {
            m_document.edit(title, [&](Layout& layout) { edit(layout.settings); });
            go(m_section, m_current);
        });
        connect(m_enemy, &EnemyPage::turned, this, [this](Names what, const std::string& name) {
            m_section = &Section::of(what);
            m_current = name;
            fillTree();
        });
        connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
            if (item && item->parent())
                go(sectionOf(item->parent()), item->text(0).toStdString());
        });
        connect(&m_document, &Document::variantsChanged, this, [this] {
            if (isVisible())
                go(m_section, m_current);
        });
        connect(&m_document, &Document::changed, this, [this](const Change& change) {
            if (change.after.header && isVisible())
                go(m_section, m_current);
        });
    }

    /// A null section is for the layout's own pages.
    void go(const Section* section, const std::string& name)
    {
        m_section = section;
        m_current = name;
        if (section && !record()) {
            m_section = &Section::of(Names::EnemyType);
            m_current = m_section->list(m_document).value(0).toStdString();
        }
        fillTree();
        m_like->setEnabled(isOnEnemy());
        if (m_section) {
            m_enemy->display(m_section->names(), m_current);
            m_pages->setCurrentWidget(m_enemy);
        } else {
            m_settings->display(Settings::table(), {&m_document.layout().settings});
            m_pages->setCurrentIndex(
                static_cast<int>(std::ranges::find(kLayoutPages, m_current) - std::begin(kLayoutPages)));
        }
    }

    void addEnemy(const EnemyType& model, const std::string& wanted)
    {
        std::string name;
        m_document.edit("Add an enemy", [&](Layout& layout) { name = addEnemyLike(layout, model, wanted); });
        go(&Section::of(Names::EnemyType), name);
        m_enemy->startRenaming();
    }

private:
    const Section* sectionOf(QTreeWidgetItem* heading) const
    {
        const auto index = static_cast<std::size_t>(m_tree->indexOfTopLevelItem(heading));
        return index > 0 ? Section::all()[index - 1] : nullptr;
    }

    const Record* record() const { return m_section->find(m_document.definitions(), m_current); }
    bool isOnEnemy() const { return m_section && m_section->names() == Names::EnemyType; }

    QLayout* makeSidebar()
    {
        m_tree->setHeaderHidden(true);
        m_tree->setRootIsDecorated(false);
        m_tree->setItemsExpandable(false);
        m_tree->setIndentation(10);
        m_tree->setFixedWidth(200);
        m_like = makePageButton("copy", "New enemy, like this one",
                                [this] { addEnemy(*static_cast<const EnemyType*>(record()), m_current); });
        auto* column = new QVBoxLayout;
        column->addWidget(m_tree);
        column->addWidget(m_like);
        column->addWidget(makePageButton("add", "New plain enemy", [this] { addEnemy({}, "new"); }));
        return column;
    }

    /// A set or rules that a type names is on that type's page. The default is listed too, to be changed for all.
    QStringList listed(const Section& section) const
    {
        QStringList names = section.list(m_document);
        if (section.names() == Names::EnemyType)
            return names;
        std::set<std::string> onPages;
        for (const auto& entry : m_document.definitions().enemyTypes) {
            for (const Repertoire& each : repertoiresOf(entry.second))
                onPages.insert(section.names() == Names::AbilitySet ? each.loadout.abilitySet : each.loadout.aiRules);
        }
        onPages.erase(EnemyType().abilitySet);
        if (&section == m_section)
            onPages.erase(m_current);
        names.removeIf([&](const QString& name) { return onPages.contains(name.toStdString()); });
        return names;
    }

    void fillTree()
    {
        const QSignalBlocker quiet(m_tree);
        const auto fill = [this](int index, const QString& title, const Section* section, const QStringList& names) {
            QTreeWidgetItem* heading = index < m_tree->topLevelItemCount() ? m_tree->topLevelItem(index)
                                                                           : new QTreeWidgetItem(m_tree, {title});
            heading->setFlags(Qt::ItemIsEnabled);
            heading->setForeground(0, toQColor(theme::kDimText));
            heading->setExpanded(true);
            // Items are reused and never deleted, because this also runs inside the tree's own signals.
            for (int row = 0; row < std::max<qsizetype>(names.size(), heading->childCount()); ++row) {
                QTreeWidgetItem* item =
                    row < heading->childCount() ? heading->child(row) : new QTreeWidgetItem(heading);
                const QString name = names.value(row);
                const bool isOwn = section && section->find(m_document.layout().definitions, name.toStdString());
                item->setHidden(row >= names.size());
                item->setText(0, name);
                item->setForeground(0, isOwn ? palette().link() : palette().text());
                if (section == m_section && name == toQString(m_current))
                    m_tree->setCurrentItem(item);
            }
        };
        fill(0, "This layout", nullptr, {std::begin(kLayoutPages), std::end(kLayoutPages)});
        for (int index = 1; const Section* section : Section::all())
            fill(index++, section->title(), section, listed(*section));
    }

    Document& m_document;
    const Section* m_section = nullptr;
    std::string m_current = kLayoutPages[0];
    PropertyForm* m_settings;
    EnemyPage* m_enemy;
    QTreeWidget* m_tree = new QTreeWidget;
    QStackedWidget* m_pages = new QStackedWidget;
    QPushButton* m_like = nullptr;
};

DefinitionsDialog& showDefinitions(Editing& editing, const Section* section, const std::string& name)
{
    auto* dialog =
        static_cast<DefinitionsDialog*>(editing.workbench.mainWindow().findChild<QDialog*>(kDefinitionsName));
    if (!dialog)
        dialog = new DefinitionsDialog(editing);
    dialog->go(section, name);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
    return *dialog;
}

} // namespace

void showEnemyType(Editing& editing)
{
    showDefinitions(editing, &Section::of(Names::EnemyType), defaultEnemy(editing.document));
}

void showNewEnemyLike(Editing& editing, const std::string& type)
{
    const EnemyType* model = findNamed(editing.document.definitions().enemyTypes, type);
    showDefinitions(editing, &Section::of(Names::EnemyType), type)
        .addEnemy(model ? *model : EnemyType(), model ? type : "new");
}

void showLayoutSettings(Editing& editing)
{
    showDefinitions(editing, nullptr, kLayoutPages[0]);
}

} // namespace garrison
