#include "editor/definitions/EnemyPage.h"

#include "core/layout/LoadoutUses.h"
#include "editor/definitions/DefinitionCard.h"
#include "editor/definitions/EnemyEdits.h"
#include "editor/definitions/Pages.h"
#include "editor/definitions/SparringYard.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QScrollArea>
#include <QSplitter>

#include <algorithm>

namespace garrison {

QWidget* makeScrollingColumn(std::initializer_list<QWidget*> widgets)
{
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 6, 0);
    column->setSpacing(16);
    for (QWidget* widget : widgets)
        column->addWidget(widget);
    column->addStretch(1);
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroll->setWidget(content);
    reserveScrollBar(*scroll);
    return scroll;
}

EnemyPage::EnemyPage(Editing& editing)
    : m_editing(editing)
    , m_yard(new SparringYard(editing))
    , m_typeCard(makeCard(Names::EnemyType, "Enemy"))
    , m_abilities(makeCard(Names::AbilitySet, "Ability set"))
    , m_rules(makeCard(Names::AiRules, "AI rules"))
    , m_repertoire(new QComboBox)
    , m_preview(new EnemyPreview(editing.models))
    , m_slots(makeHintLabel())
{
    m_repertoire->setObjectName("repertoire");
    m_slots->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_typeColumn = makeScrollingColumn({m_typeCard});
    m_typeColumn->setMinimumWidth(310);
    QWidget* middle = makeScrollingColumn({m_repertoire, m_abilities, m_rules});
    middle->setMinimumWidth(400);
    m_yardColumn = new QWidget;
    auto* side = new QVBoxLayout(m_yardColumn);
    side->setContentsMargins(0, 0, 0, 0);
    side->addWidget(m_yard, 2);
    side->addWidget(m_preview, 1);
    side->addWidget(m_slots);

    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->setHandleWidth(8);
    for (QWidget* column : {m_typeColumn, middle, m_yardColumn})
        splitter->addWidget(column);
    splitter->setSizes({330, 470, 420});
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(0, 0, 0, 0);
    row->addWidget(splitter);

    connect(m_repertoire, &QComboBox::activated, this, &EnemyPage::refresh);
    connect(&editing.models, &Models::loaded, this, &EnemyPage::showModel);
    connect(m_yard, &SparringYard::readingsChanged, this, [middle] {
        for (QWidget* widget : middle->findChildren<QWidget*>()) {
            if (widget->isVisible() && widget->property(kShowsReadings).toBool())
                widget->update();
        }
    });
}

FormContext EnemyPage::formContext()
{
    const auto suggest = [this](const Property& property) {
        QStringList names = namesInModel(property.name);
        const AbilitySet* set = findNamed(m_editing.document.definitions().abilitySets, m_loadout.abilitySet);
        if (set && (property.name == "next" || property.name == "ability")) {
            for (const Ability& ability : set->abilities)
                names << toQString(ability.name);
        }
        return names;
    };
    return {.document = &m_editing.document, .suggest = suggest, .readings = m_yard};
}

DefinitionCard* EnemyPage::makeCard(Names what, const QString& title)
{
    auto* card = new DefinitionCard(m_editing, what, title, formContext());
    connect(card, &DefinitionCard::renaming, this, [this, what](const std::string& name) {
        if (what == m_what || what == Names::EnemyType)
            emit turned(what, name);
    });
    connect(card, &DefinitionCard::copied, this, [this, what](const std::string& name) {
        emit turned(what, name);
        display(what, name);
    });
    return card;
}

const EnemyType* EnemyPage::enemyType() const
{
    return findNamed(m_editing.document.definitions().enemyTypes, m_type);
}

void EnemyPage::display(Names what, const std::string& name)
{
    if (what != m_what || name != m_name)
        m_repertoire->clear();
    m_what = what;
    m_name = name;
    refresh();
}

void EnemyPage::startRenaming()
{
    (m_what == Names::EnemyType ? m_typeCard : (m_what == Names::AbilitySet ? m_abilities : m_rules))->startRenaming();
}

void EnemyPage::refresh()
{
    const Document& document = m_editing.document;
    const bool isOfType = m_what == Names::EnemyType;
    m_type = isOfType ? m_name : "";
    m_loadout = {m_what == Names::AbilitySet ? m_name : "", m_what == Names::AiRules ? m_name : ""};
    if (const EnemyType* type = enemyType()) {
        const std::vector<Repertoire> repertoires = repertoiresOf(*type);
        const int chosen = std::clamp(m_repertoire->currentIndex(), 0, static_cast<int>(repertoires.size()) - 1);
        m_repertoire->clear();
        for (const Repertoire& each : repertoires)
            m_repertoire->addItem("How it fights " + toQString(each.when));
        m_repertoire->setCurrentIndex(chosen);
        m_loadout = repertoires[static_cast<std::size_t>(chosen)].loadout;
    } else {
        for (const LoadoutUse& use : loadoutUses(document.layout(), document.definitions())) {
            if (m_type.empty() && use.placer
                && (m_what == Names::AbilitySet ? use.loadout.abilitySet : use.loadout.aiRules) == m_name) {
                m_type = use.typeName;
                m_loadout = use.loadout;
            }
        }
    }

    const bool hasType = enemyType() != nullptr;
    m_repertoire->setVisible(m_repertoire->count() > 1);
    m_typeColumn->setVisible(hasType);
    m_yardColumn->setVisible(hasType);
    m_abilities->setVisible(hasType || m_what == Names::AbilitySet);
    m_rules->setVisible(hasType || m_what == Names::AiRules);
    m_typeCard->display(m_type);
    m_abilities->display(m_loadout.abilitySet, isOfType ? m_type : "");
    m_rules->display(m_loadout.aiRules, isOfType ? m_type : "");
    m_yard->display(m_type, m_loadout);
    showModel();
}

void EnemyPage::showModel()
{
    if (const EnemyType* type = enemyType())
        m_preview->display(*type);
    QStringList lines;
    for (const auto& [title, field] : {std::pair("Material slots: ", "material_slot"), {"Sockets: ", "socket"}}) {
        if (const QStringList names = namesInModel(field); !names.empty())
            lines << title + names.join(", ");
    }
    m_slots->setText(lines.join('\n'));
    m_slots->setVisible(!lines.empty());
}

QStringList EnemyPage::namesInModel(std::string_view field) const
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

} // namespace garrison
