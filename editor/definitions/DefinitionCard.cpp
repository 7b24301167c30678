#include "editor/definitions/DefinitionCard.h"

#include "core/files/DefinitionFiles.h"
#include "core/files/Files.h"
#include "core/layout/Following.h"
#include "core/layout/References.h"
#include "editor/definitions/EnemyEdits.h"
#include "editor/forms/ValueEditor.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <fmt/ranges.h>

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>
#include <algorithm>

namespace garrison {

/// What a type has by default. Nobody chose to share it, so an edit on a type's page must not change it for all.
static bool isStopgap(const std::string& name)
{
    return name == EnemyType().abilitySet;
}

QPushButton* makePageButton(const QString& iconName, const QString& text, std::function<void()> run)
{
    auto* button = new QPushButton(themeIcon(iconName), text);
    button->setObjectName(text);
    button->setAutoDefault(false);
    QObject::connect(button, &QPushButton::clicked, button, std::move(run));
    return button;
}

DefinitionCard::DefinitionCard(Editing& editing, Names what, const QString& title, const FormContext& context)
    : m_editing(editing)
    , m_document(editing.document)
    , m_section(Section::of(what))
    , m_form(new PropertyForm(context))
    , m_name(new TextField([this](const QString& name) { rename(name.trimmed().toStdString()); }))
    , m_origin(makeHintLabel())
    , m_sharing(makeHintLabel())
    , m_unshare(makePageButton("copy", "Give it its own copy",
                               [this] {
                                   m_document.edit("Copy " + toQString(m_current), [this](Layout& layout) {
                                       giveOwnCopy(layout, m_owner, m_section.names(), m_current);
                                   });
                               }))
    , m_write(makePageButton("save", "Write to its file", [this] { writeToInclude(); }))
    , m_remove(makePageButton("delete", "Delete", [this] { remove(); }))
{
    setObjectName(title);
    m_name->setObjectName("name");
    m_sharing->setObjectName("sharing");
    m_sharing->setStyleSheet("color: " + toQColor(theme::kWarning).name());
    auto* heading = new QLabel(title);
    heading->setProperty("role", "heading");
    auto* header = new QHBoxLayout;
    header->addWidget(heading);
    header->addWidget(m_name, 1);
    if (what != Names::EnemyType)
        header->addWidget(makeIconButton("copy", "Make a copy, for another phase or for a player", [this] { copy(); }));
    header->addWidget(m_remove);
    auto* origin = new QHBoxLayout;
    origin->addWidget(m_origin, 1);
    origin->addWidget(m_write);
    auto* sharing = new QHBoxLayout;
    sharing->addWidget(m_sharing, 1);
    sharing->addWidget(m_unshare);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(header);
    column->addLayout(origin);
    column->addLayout(sharing);
    column->addWidget(m_form);
    connect(m_form, &PropertyForm::edited, this, &DefinitionCard::apply);
}

DefinitionCard::~DefinitionCard()
{
    m_name->blockSignals(true);
}

const Record* DefinitionCard::record() const
{
    return m_section.find(m_document.definitions(), m_current);
}

void DefinitionCard::display(const std::string& name, const std::string& owner)
{
    m_current = name;
    m_owner = owner;
    m_form->setVisible(record());
    if (record())
        m_form->display(m_section.table(), {record()});
    showOrigin();
    showSharing();
}

void DefinitionCard::startRenaming()
{
    m_name->setFocus();
    m_name->selectAll();
}

void DefinitionCard::showOrigin()
{
    const Layout& layout = m_document.layout();
    const bool isOwn = m_section.find(layout.definitions, m_current);
    const IncludedFile* file = m_section.includedIn(layout, m_current);
    const bool overrides = file || m_section.find(builtInDefinitions(), m_current);
    const QString source = file ? "in " + toQString(fileNameOf(file->path)) : "built in";
    m_name->present(toQString(m_current));
    m_name->setReadOnly(!isOwn || overrides);
    m_remove->setVisible(isOwn);
    m_remove->setText(overrides ? "Revert" : "Delete");
    m_write->setVisible(isOwn && file && m_document.variant().empty());
    if (!record())
        m_origin->setText("There is none of this name.");
    else if (!m_document.variant().empty())
        m_origin->setText(QString("Edits here change only the variant %1.").arg(toQString(m_document.variant())));
    else if (!m_owner.empty() && isStopgap(m_current))
        m_origin->setText("The default. An edit gives this enemy its own copy.");
    else if (!overrides)
        m_origin->setText("Kept in this layout.");
    else
        m_origin->setText((isOwn ? QString("This layout's copy, which overrides the one %1.")
                                 : QString("This one is %1. An edit gives this layout its own copy."))
                              .arg(source));
}

void DefinitionCard::showSharing()
{
    constexpr std::size_t kMostNamed = 4;
    std::vector<std::string> others;
    if (m_section.names() != Names::EnemyType && (m_owner.empty() || !isStopgap(m_current)))
        others = usersOf(m_document.layout(), m_document.definitions(), m_section.names(), m_current);
    std::erase(others, m_owner);
    const std::size_t count = others.size();
    others.resize(std::min(count, kMostNamed));
    m_sharing->setText(
        toQString(fmt::format("An edit {}changes {}{}.", m_owner.empty() ? "" : "also ", fmt::join(others, ", "),
                              count > kMostNamed ? fmt::format(" and {} more", count - kMostNamed) : "")));
    m_sharing->setVisible(count > 0 && record());
    m_unshare->setVisible(!m_owner.empty() && (count > 0 || !record()));
}

void DefinitionCard::apply(const QString& title, const RecordEdit& edit)
{
    QStringList notes;
    const auto note = [&](const char* lead, const std::vector<std::string>& names) {
        if (!names.empty())
            notes << toQString(fmt::format("{}: {}.", lead, fmt::join(names, ", ")));
    };
    const Names what = m_section.names();
    const Definitions& before = m_document.definitions();
    m_document.edit(title, [&](Layout& layout) {
        std::string name = m_current;
        if (!m_owner.empty() && isStopgap(m_current)) {
            // Both at once, since the rules follow an ability that is renamed.
            for (const Names part : {Names::AbilitySet, Names::AiRules}) {
                if (std::ranges::count(usersOf(layout, before, part, m_current), m_owner) == 0)
                    continue;
                const std::string copy = giveOwnCopy(layout, m_owner, part, m_current);
                name = part == what ? copy : name;
            }
        }
        edit(m_section.own(layout, name, record()));
        if (what == Names::AiRules)
            followMoveRename(layout, name, before.aiRules.at(m_current));
        if (what != Names::AbilitySet)
            return;
        note("Also renamed in the AI rules", followAbilityRename(layout, name, before.abilitySets.at(m_current)));
        note("Also changed On ability of", followAbilityInCalls(layout, name, before.abilitySets.at(m_current)));
    });
    display(std::string(m_current), std::string(m_owner));
    if (!notes.empty())
        m_origin->setText(notes.join(' '));
}

void DefinitionCard::rename(const std::string& name)
{
    if (name.empty() || m_section.find(m_document.definitions(), name)) {
        showOrigin();
        if (name != m_current)
            m_origin->setText("Not renamed: the name must be one that is not in use.");
        return;
    }
    const std::string old = m_current;
    emit renaming(name);
    m_document.edit("Rename " + toQString(old), [&](Layout& layout) {
        if (m_section.names() == Names::EnemyType)
            renameEnemy(layout, old, name);
        else
            renameEverywhere(layout, m_section.names(), {{old, name}});
    });
}

void DefinitionCard::copy()
{
    const std::string name = uniqueName(m_current.empty() ? "new" : m_current, [this](const std::string& wanted) {
        return m_section.find(m_document.definitions(), wanted) != nullptr;
    });
    m_document.edit("Add " + toQString(name), [&](Layout& layout) { m_section.own(layout, name, record()); });
    emit copied(name);
    startRenaming();
}

void DefinitionCard::remove()
{
    m_document.edit("Remove " + toQString(m_current), [this](Layout& layout) {
        if (m_section.names() == Names::EnemyType)
            removeEnemy(layout, m_current);
        else
            m_section.remove(layout.definitions, m_current);
    });
}

void DefinitionCard::writeToInclude()
{
    const std::string path = m_section.includedIn(m_document.layout(), m_current)->path;
    auto definitions = readDefinitionsFile(path);
    const auto written = definitions.and_then([&](Definitions& all) {
        m_section.store(all, m_current, *record());
        // A type that names what only this layout has would be of no use to another.
        for (const Names part : {Names::AbilitySet, Names::AiRules}) {
            const Section& section = Section::of(part);
            for (const QString& each :
                 m_section.names() == Names::EnemyType ? section.list(m_document) : QStringList()) {
                const std::string name = each.toStdString();
                const Record* own = section.find(m_document.layout().definitions, name);
                const std::vector<std::string> users = usersOf({}, all, part, name);
                if (own && !section.find(all, name) && std::ranges::count(users, m_current) > 0)
                    section.store(all, name, *own);
            }
        }
        return writeDefinitionsFile(path, all);
    });
    if (!written) {
        m_editing.workbench.showError("The file was not written", toQString(written.error().message));
        return;
    }
    m_document.refreshIncludes({{path, *definitions, {}}});
    remove();
}

} // namespace garrison
