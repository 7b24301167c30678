#include "editor/definitions/DefinitionsDialog.h"

#include "core/files/DefinitionFiles.h"
#include "core/files/Files.h"
#include "core/layout/Following.h"
#include "core/layout/LoadoutUses.h"
#include "core/layout/References.h"
#include "editor/definitions/Pages.h"
#include "editor/definitions/Section.h"
#include "editor/forms/ValueEditor.h"
#include "editor/tools/Catalogue.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <fmt/ranges.h>

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTreeWidget>

namespace garrison {

namespace {

constexpr const char* kLayoutPages[] = {"Settings", "Factions", "Included files"};
constexpr const char* kDefinitionsName = "definitions";

class DefinitionsDialog : public QDialog {
public:
    explicit DefinitionsDialog(Editing& editing)
        : QDialog(&editing.workbench.mainWindow())
        , m_editing(editing)
        , m_document(editing.document)
        , m_form(new PropertyForm({.document = &m_document,
                                   .shows = [](const Property& p) { return p.name != "allies"; },
                                   .suggest =
                                       [this](const Property& p) {
                                           return p.name == "next" || p.name == "ability" ? abilitiesAtHand()
                                                                                          : namesInModel(p.name);
                                       }}))
        , m_name(new TextField([this](const QString& name) { rename(name.trimmed().toStdString()); }))
        , m_preview(new EnemyPreview(editing.models))
    {
        setObjectName(kDefinitionsName);
        setWindowTitle("Enemies and settings");
        resize(1020, 660);
        m_pages->addWidget(makeFormPage());
        m_pages->addWidget(makeFactionsPage(editing));
        m_pages->addWidget(makeIncludesPage(editing));
        auto* row = new QHBoxLayout(this);
        row->setSpacing(12);
        row->addLayout(makeSidebar());
        row->addWidget(m_pages, 1);

        connect(m_form, &PropertyForm::edited, this, &DefinitionsDialog::apply);
        connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
            if (item && item->parent())
                go(sectionOf(item->parent()), item->text(0).toStdString());
        });
        connect(&m_document, &Document::changed, this, [this](const Change& change) {
            if (change.after.header)
                go(m_section, m_current);
        });
    }

    ~DefinitionsDialog() override { m_name->blockSignals(true); }

    /// A null section is for the layout's own pages.
    void go(const Section* section, const std::string& name)
    {
        m_section = section;
        m_current = name;
        if (section && !record())
            m_current = section->list(m_document).value(0).toStdString();
        fillTree();
        showCurrent();
    }

private:
    const Section* sectionOf(QTreeWidgetItem* heading) const
    {
        const auto index = static_cast<std::size_t>(m_tree->indexOfTopLevelItem(heading));
        return index > 0 ? Section::all()[index - 1] : nullptr;
    }

    const Record* record() const
    {
        return m_section ? m_section->find(m_document.definitions(), m_current) : &m_document.layout().settings;
    }

    const EnemyType* enemyType() const
    {
        return m_section && m_section->names() == Names::EnemyType ? static_cast<const EnemyType*>(record()) : nullptr;
    }

    /// Those of the set on show, or of the sets that the rules on show are used with.
    QStringList abilitiesAtHand() const
    {
        QStringList names;
        const auto add = [&](const AbilitySet& set) {
            for (const Ability& ability : set.abilities)
                names << toQString(ability.name);
        };
        if (m_section && m_section->names() == Names::AbilitySet) {
            add(static_cast<const AbilitySet&>(*record()));
            return names;
        }
        for (const LoadoutUse& use : loadoutUses(m_document.layout(), m_document.definitions())) {
            if (use.loadout.aiRules == m_current)
                add(*use.set);
        }
        names.removeDuplicates();
        return names;
    }

    QStringList namesInModel(std::string_view field) const
    {
        const auto model = enemyType() ? m_editing.models.modelOf(*enemyType()) : nullptr;
        QStringList names;
        if (model && field == "socket") {
            for (const Socket& socket : model->sockets)
                names << toQString(socket.name);
        } else if (model && field == "material_slot") {
            for (const MeshPart& part : model->mesh.parts)
                names << toQString(part.name);
        }
        return names;
    }

    QPushButton* makeButton(const QString& iconName, const QString& text, std::function<void()> run)
    {
        auto* button = new QPushButton(themeIcon(iconName), text);
        button->setObjectName(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, std::move(run));
        return button;
    }

    QLayout* makeSidebar()
    {
        m_tree->setHeaderHidden(true);
        m_tree->setRootIsDecorated(false);
        m_tree->setItemsExpandable(false);
        m_tree->setIndentation(10);
        m_tree->setFixedWidth(190);
        m_adders = {makeButton("add", "New", [this] { create(nullptr); }),
                    makeButton("copy", "Duplicate", [this] { create(record()); })};
        auto* buttons = new QHBoxLayout;
        for (QPushButton* button : m_adders)
            buttons->addWidget(button);
        auto* column = new QVBoxLayout;
        column->addWidget(m_tree);
        column->addLayout(buttons);
        return column;
    }

    QWidget* makeFormPage()
    {
        m_name->setObjectName("name");
        m_remove = makeButton("delete", "Delete", [this] {
            m_document.edit("Remove " + toQString(m_current),
                            [this](Layout& layout) { m_section->remove(layout.definitions, m_current); });
        });
        m_share = makeButton("save", "Write to its file", [this] { writeToInclude(); });
        auto* header = new QHBoxLayout;
        header->addWidget(m_name, 1);
        header->addWidget(m_share);
        header->addWidget(m_remove);
        auto* scroll = new QScrollArea;
        scroll->setWidgetResizable(true);
        scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        scroll->setWidget(m_form);
        auto* column = new QVBoxLayout;
        column->addLayout(header);
        column->addWidget(m_origin);
        auto* partners = new QHBoxLayout;
        for (const Section* section : Section::all()) {
            m_partners << makeButton("right", "open " + section->title(),
                                     [this, section] { go(section, partnerIn(*section)); });
            partners->addWidget(m_partners.back());
        }
        partners->addStretch();
        column->addLayout(partners);
        column->addWidget(scroll, 1);
        auto* side = new QVBoxLayout;
        side->addWidget(m_preview, 1);
        side->addWidget(m_slots);
        m_slots->setTextInteractionFlags(Qt::TextSelectableByMouse);

        auto* page = new QWidget;
        m_formRow = new QHBoxLayout(page);
        m_formRow->setContentsMargins(0, 0, 0, 0);
        m_formRow->addLayout(column, 5);
        m_formRow->addLayout(side);
        connect(&m_editing.models, &Models::loaded, this, &DefinitionsDialog::showCurrent);
        return page;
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
            // Items are reused, because this also runs inside the tree's own signals.
            while (heading->childCount() > names.size())
                delete heading->child(heading->childCount() - 1);
            for (int row = 0; row < names.size(); ++row) {
                QTreeWidgetItem* item =
                    row < heading->childCount() ? heading->child(row) : new QTreeWidgetItem(heading);
                const bool isOwn = section && section->find(m_document.layout().definitions, names[row].toStdString());
                item->setText(0, names[row]);
                item->setForeground(0, isOwn ? palette().link() : palette().text());
                if (section == m_section && names[row] == toQString(m_current))
                    m_tree->setCurrentItem(item);
            }
        };
        fill(0, "This layout", nullptr, {std::begin(kLayoutPages), std::end(kLayoutPages)});
        for (int index = 1; const Section* section : Section::all())
            fill(index++, section->title(), section, section->list(m_document));
    }

    void showCurrent()
    {
        const auto page = m_section ? 0 : std::ranges::find(kLayoutPages, m_current) - std::begin(kLayoutPages);
        m_pages->setCurrentIndex(static_cast<int>(page));
        m_form->display(m_section ? m_section->table() : Settings::table(), {record()});
        for (QPushButton* button : m_adders)
            button->setEnabled(m_section);
        showOrigin();
        showPartners();

        m_formRow->setStretch(1, m_section && !enemyType() ? 1 : 4);
        m_preview->setVisible(enemyType());
        if (enemyType())
            m_preview->display(*enemyType());
        QStringList lines;
        for (const auto& [title, field] : {std::pair("Material slots: ", "material_slot"), {"Sockets: ", "socket"}}) {
            if (const QStringList names = namesInModel(field); !names.empty())
                lines << title + names.join(", ");
        }
        m_slots->setText(lines.join('\n'));
        m_slots->setVisible(!lines.empty());
    }

    /// The definition of another sort that the one on show is used with, or empty. A type's own comes first.
    std::string partnerIn(const Section& section) const
    {
        const auto nameIn = [](const LoadoutUse& use, Names what) {
            return what == Names::EnemyType
                ? std::string(use.typeName)
                : (what == Names::AbilitySet ? use.loadout.abilitySet : use.loadout.aiRules);
        };
        if (!m_section || m_section == &section)
            return {};
        std::vector<LoadoutUse> uses = loadoutUses(m_document.layout(), m_document.definitions());
        std::ranges::stable_partition(uses, [&](const LoadoutUse& use) { return use.typeName == m_current; });
        const auto found = std::ranges::find_if(
            uses, [&](const LoadoutUse& use) { return nameIn(use, m_section->names()) == m_current; });
        return found == uses.end() ? "" : nameIn(*found, section.names());
    }

    void showPartners()
    {
        for (int index = 0; const char* title : {"Enemy", "Abilities", "Rules and moves"}) {
            const QString name = toQString(partnerIn(*Section::all()[static_cast<std::size_t>(index)]));
            QPushButton* button = m_partners[index++];
            button->setVisible(!name.isEmpty());
            button->setText(title);
            button->setToolTip(plainTip("Go to " + name));
        }
    }

    void showOrigin()
    {
        const Layout& layout = m_document.layout();
        const bool isOwn = m_section && m_section->find(layout.definitions, m_current);
        const IncludedFile* file = m_section ? m_section->includedIn(layout, m_current) : nullptr;
        const bool overrides = file || (m_section && m_section->find(builtInDefinitions(), m_current));
        const QString source = file ? "in " + toQString(fileNameOf(file->path)) : "built in";
        m_name->present(toQString(m_current));
        m_name->setReadOnly(!isOwn || overrides);
        m_remove->setVisible(isOwn);
        m_remove->setText(overrides ? "Revert" : "Delete");
        m_share->setVisible(isOwn && file);
        if (!m_section || !overrides)
            m_origin->setText("Kept in this layout.");
        else
            m_origin->setText((isOwn ? QString("This layout's copy, which overrides the one %1.")
                                     : QString("This one is %1. An edit gives this layout its own copy."))
                                  .arg(source));
    }

    void apply(const QString& title, const RecordEdit& edit)
    {
        QStringList notes;
        const auto note = [&](const char* lead, const std::vector<std::string>& names) {
            if (!names.empty())
                notes << toQString(fmt::format("{}: {}.", lead, fmt::join(names, ", ")));
        };
        m_document.edit(title, [&](Layout& layout) {
            edit(m_section ? m_section->own(layout, m_current, record()) : layout.settings);
            const Names what = m_section ? m_section->names() : Names::Nothing;
            if (what == Names::AiRules)
                followMoveRename(layout, m_current, m_document.definitions().aiRules.at(m_current));
            if (what != Names::AbilitySet)
                return;
            const AbilitySet& before = m_document.definitions().abilitySets.at(m_current);
            note("Also renamed in the AI rules", followAbilityRename(layout, m_current, before));
            note("Also changed On ability of", followAbilityInCalls(layout, m_current, before));
        });
        showCurrent();
        if (!notes.empty())
            m_origin->setText(notes.join(' '));
    }

    bool isTaken(const std::string& name) const { return m_section->find(m_document.definitions(), name) != nullptr; }

    void create(const Record* model)
    {
        const std::string name =
            uniqueName(model ? m_current : "new", [this](const std::string& wanted) { return isTaken(wanted); });
        m_document.edit("Add " + toQString(name), [&](Layout& layout) { m_section->own(layout, name, model); });
        go(m_section, name);
        m_name->setFocus();
        m_name->selectAll();
    }

    void rename(const std::string& name)
    {
        if (name.empty() || isTaken(name)) {
            showCurrent();
            if (name != m_current)
                m_origin->setText("Not renamed: the name must be one that is not in use.");
            return;
        }
        const std::string old = std::exchange(m_current, name);
        m_document.edit("Rename " + toQString(old), [&](Layout& layout) {
            renameEverywhere(layout, m_section->names(), {{old, name}});
        });
    }

    /// Moves the layout's copy into the included file that it overrides.
    void writeToInclude()
    {
        const std::string path = m_section->includedIn(m_document.layout(), m_current)->path;
        auto definitions = readDefinitionsFile(path);
        const auto written = definitions.and_then([&](Definitions& all) {
            m_section->store(all, m_current, *record());
            return writeDefinitionsFile(path, all);
        });
        if (!written) {
            m_editing.workbench.showError("The file was not written", toQString(written.error().message));
            return;
        }
        m_document.refreshIncludes({{path, *definitions, {}}});
        m_remove->click();
    }

    Editing& m_editing;
    Document& m_document;
    const Section* m_section = nullptr;
    std::string m_current = kLayoutPages[0];
    PropertyForm* m_form;
    TextField* m_name;
    EnemyPreview* m_preview;
    QTreeWidget* m_tree = new QTreeWidget;
    QStackedWidget* m_pages = new QStackedWidget;
    QLabel* m_origin = makeHintLabel();
    QLabel* m_slots = makeHintLabel();
    QList<QPushButton*> m_adders;
    QList<QPushButton*> m_partners; ///< By section.
    QHBoxLayout* m_formRow = nullptr;
    QPushButton* m_remove = nullptr;
    QPushButton* m_share = nullptr;
};

void showDefinitions(Editing& editing, const Section* section, const std::string& name)
{
    auto* dialog =
        static_cast<DefinitionsDialog*>(editing.workbench.mainWindow().findChild<QDialog*>(kDefinitionsName));
    if (!dialog)
        dialog = new DefinitionsDialog(editing);
    dialog->go(section, name);
    dialog->show();
    dialog->raise();
    dialog->activateWindow();
}

} // namespace

void showEnemyType(Editing& editing)
{
    showDefinitions(editing, Section::all().front(), defaultEnemy(editing.document));
}

void showLayoutSettings(Editing& editing)
{
    showDefinitions(editing, nullptr, kLayoutPages[0]);
}

} // namespace garrison
