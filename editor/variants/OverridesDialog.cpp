#include "editor/variants/OverridesDialog.h"

#include "core/layout/VariantList.h"
#include "editor/document/Document.h"
#include "editor/document/Operations.h"
#include "editor/variants/OverrideMarks.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>
#include <QTreeWidget>
#include <algorithm>

namespace garrison {

namespace {

constexpr const char* kOverridesName = "overrides";

class OverridesDialog : public QDialog {
public:
    explicit OverridesDialog(Workbench& workbench)
        : QDialog(&workbench.mainWindow())
        , m_document(workbench.document())
    {
        setObjectName(kOverridesName);
        setAttribute(Qt::WA_DeleteOnClose);
        resize(700, 340);
        m_list->setRootIsDecorated(false);
        m_list->setSelectionMode(QAbstractItemView::ExtendedSelection);
        m_list->setColumnCount(4);
        m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
        m_revert->setObjectName("revert");
        m_revert->setAutoDefault(false);
        auto* footer = new QHBoxLayout;
        footer->addWidget(m_advice, 1);
        footer->addWidget(m_revert);
        auto* column = new QVBoxLayout(this);
        column->addWidget(m_list);
        column->addLayout(footer);

        connect(m_revert, &QPushButton::clicked, this, &OverridesDialog::revert);
        connect(m_list, &QTreeWidget::itemSelectionChanged, this,
                [this] { m_revert->setEnabled(!m_list->selectedItems().empty()); });
        connect(m_list, &QTreeWidget::itemActivated, this, [this, &workbench](QTreeWidgetItem* item) {
            if (const OverrideTarget target = rowOf(item).target;
                target.section == "entities" && m_document.find(target.name))
                workbench.goTo(target.name);
        });
        connect(&m_document, &Document::variantsChanged, this, &OverridesDialog::fill);
        fill();
    }

private:
    struct Row {
        OverrideTarget target;
        std::string field; ///< Empty for an entity that only one of the two has.
    };

    const Row& rowOf(QTreeWidgetItem* item) const
    {
        return m_rows[static_cast<std::size_t>(m_list->indexOfTopLevelItem(item))];
    }

    void addRow(const Row& row, const QString& plain, const QString& own)
    {
        const auto& [section, name] = row.target;
        const Entity* entity = section == "entities" ? m_document.find(name) : nullptr;
        const QString subject =
            entity ? toQString(name) : titleOf(section) + (name.empty() ? "" : ": " + toQString(name));
        auto* item = new QTreeWidgetItem(m_list, {subject, row.field.empty() ? "" : titleOf(row.field), plain, own});
        item->setIcon(0, entity ? kindIcon(entity->kind()) : themeIcon("settings"));
        item->setForeground(3, toQColor(theme::kVariant));
        for (int column = 0; column < item->columnCount(); ++column)
            item->setToolTip(column, plainTip(item->text(column)));
        m_rows.push_back(row);
    }

    void addOverrides(const OverrideTarget& target, const Json& fields)
    {
        for (const auto& [field, value] : fields.items())
            addRow({target, field}, overrideText(plainValueOf(m_document.whole(), target, field)), overrideText(value));
    }

    void fill()
    {
        const Layout& whole = m_document.whole();
        const QString shown = toQString(m_document.layout().variantName());
        setWindowTitle("What " + shown + " changes");
        m_list->clear();
        m_rows.clear();
        m_list->setHeaderLabels({"Of", "Field", toQString(whole.variantName()), shown});
        const JsonObject* overrides = findNamed(whole.variants, m_document.variant());
        const Json variant = overrides ? overrides->toJson() : Json::object();
        addOverrides({"settings", ""}, overridesOf(variant, {"settings", ""}));
        for (const char* section : {"enemy_types", "ability_sets", "ai_rules", "entities"}) {
            const Json targets = variant.value(section, Json::object());
            for (const auto& [name, fields] : targets.items())
                addOverrides({section, name}, fields);
        }
        for (const Entity& entity : whole.entities) {
            if (const bool isAdded = whole.leavesOut(entity); isAdded != m_document.layout().leavesOut(entity))
                addRow({{"entities", entity.name}, ""}, isAdded ? "left out" : "there", isAdded ? "there" : "left out");
        }
        m_revert->setEnabled(false);
        if (!overrides)
            m_advice->setText("This is the plain layout. Pick a variant on the toolbar.");
        else
            m_advice->setText(m_rows.empty() ? "Nothing yet. Edits made now are listed here."
                                             : "A double click goes to an entity.");
    }

    void revert()
    {
        m_document.editWhole("Revert", [this](Layout& layout) {
            for (QTreeWidgetItem* item : m_list->selectedItems()) {
                const Row& row = rowOf(item);
                if (!row.field.empty()) {
                    revertOverride(layout, m_document.variant(), row.target, row.field);
                    continue;
                }
                Entity& entity = *std::ranges::find(layout.entities, row.target.name, &Entity::name);
                if (!setInVariant(layout, entity, m_document.variant(), !layout.leavesOut(entity)))
                    deleteFromAll(layout, {row.target.name});
            }
        });
    }

    Document& m_document;
    std::vector<Row> m_rows;
    QTreeWidget* m_list = new QTreeWidget;
    QLabel* m_advice = makeHintLabel();
    QPushButton* m_revert = new QPushButton(themeIcon("reset", theme::kVariant), "Revert");
};

} // namespace

void showOverrides(Workbench& workbench)
{
    auto* dialog = workbench.mainWindow().findChild<QDialog*>(kOverridesName);
    if (!dialog)
        dialog = new OverridesDialog(workbench);
    dialog->show();
    dialog->raise();
}

} // namespace garrison
