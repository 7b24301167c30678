#include "editor/panels/OutlinerModel.h"

#include "editor/variants/OverrideMarks.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QFont>

#include <algorithm>
#include <map>

namespace garrison {

static std::string_view enemyOf(const Entity& entity)
{
    return entity.as<Placer>() ? std::string_view(entity.as<Placer>()->enemy) : std::string_view();
}

static QFont struckOut()
{
    QFont font;
    font.setStrikeOut(true);
    return font;
}

OutlinerModel::OutlinerModel(Document& document, LayerStates& layers)
    : m_document(document)
    , m_layers(layers)
{
    connect(&document, &Document::changed, this, &OutlinerModel::follow);
    connect(&document, &Document::variantsChanged, this, &OutlinerModel::followVariants);
    connect(&layers, &LayerStates::changed, this, &OutlinerModel::rebuild);
    rebuild();
}

void OutlinerModel::follow(const Change& change)
{
    const auto listsAlike = [](const Entity& a, const Entity& b) {
        return a.name == b.name && a.layer == b.layer && a.tags == b.tags && a.enabled == b.enabled
            && enemyOf(a) == enemyOf(b) && a.onlyIn == b.onlyIn;
    };
    if (m_rowOfEntity.count() != m_document.count() || !change.isInPlace()
        || !std::ranges::equal(change.before.entities, change.after.entities, listsAlike))
        rebuild();
}

void OutlinerModel::followVariants()
{
    m_overridden.clear();
    if (const JsonObject* variant = findNamed(m_document.whole().variants, m_document.variant())) {
        const Json entities = variant->toJson().value("entities", Json::object());
        for (const auto& entry : entities.items())
            m_overridden.insert(entry.key());
    }
    if (!m_rows.empty())
        emit dataChanged(index(0, Name), index(m_rows.count() - 1, Name));
}

void OutlinerModel::setFilter(const QString& search, std::optional<Kind> kind, const QString& tag)
{
    m_words = search.split(' ', Qt::SkipEmptyParts);
    if (!tag.isEmpty())
        m_words << "tag:" + tag;
    m_kind = kind;
    rebuild();
}

bool OutlinerModel::matches(const Entity& entity) const
{
    const auto hasWord = [&](const QString& word) {
        const auto holds = [&](std::string_view text) { return toQString(text).contains(word, Qt::CaseInsensitive); };
        const auto isTag = [&](std::string_view tag) {
            return toQString(tag).compare(word.mid(4), Qt::CaseInsensitive) == 0;
        };
        if (word.startsWith("tag:"))
            return std::ranges::any_of(entity.tags, isTag);
        return holds(entity.name) || holds(infoOf(entity.kind()).name) || holds(enemyOf(entity))
            || std::ranges::any_of(entity.tags, holds);
    };
    return (!m_kind || entity.kind() == *m_kind) && std::ranges::all_of(m_words, hasWord);
}

void OutlinerModel::rebuild()
{
    std::map<std::string_view, std::vector<int>> byLayer;
    for (int index = 0; index < m_document.count(); ++index) {
        if (matches(m_document.entity(index)))
            byLayer[m_document.entity(index).layer].push_back(index);
    }
    beginResetModel();
    m_rows.clear();
    m_groups.clear();
    m_rowOfEntity.fill(m_document.count(), kNone);
    for (const auto& [layer, members] : byLayer) {
        const int group = m_groups.add({std::string(layer), members.size()});
        m_rows.add({kNone, group});
        if (m_folded.contains(m_groups[group].layer) && m_words.empty())
            continue;
        for (const int index : members)
            m_rowOfEntity[index] = m_rows.add({index, group});
    }
    endResetModel();
}

QItemSelection OutlinerModel::selectedRows() const
{
    QItemSelection selection;
    const auto isChosen = [this](int row) {
        return row < m_rows.count() && entityAt(row) != kNone && entityAt(row) < m_document.count()
            && m_document.isSelected(entityAt(row));
    };
    for (int row = 0; row < m_rows.count(); ++row) {
        const int first = row;
        while (isChosen(row))
            ++row;
        if (row > first)
            selection.append({index(first, Name), index(row - 1, Locked)});
    }
    return selection;
}

void OutlinerModel::toggle(const QModelIndex& index)
{
    if (entityAt(index.row()) != kNone)
        return;
    const std::string layer = layerAt(index.row());
    if (index.column() == Shown) {
        m_layers.setHidden(layer, !m_layers.isHidden(layer));
    } else if (index.column() == Locked) {
        m_layers.setLocked(layer, !m_layers.isLocked(layer));
    } else {
        if (m_folded.erase(layer) == 0)
            m_folded.insert(layer);
        rebuild();
    }
}

QVariant OutlinerModel::headingData(const Group& group, int column, int role) const
{
    const bool isHidden = m_layers.isHidden(group.layer);
    const bool isLocked = m_layers.isLocked(group.layer);
    if (role == Qt::BackgroundRole)
        return QColor(0x292d36);
    if (role == Qt::ForegroundRole && group.layer == m_layers.active() && m_groups.count() > 1)
        return toQColor(theme::kAccent).lighter(115);
    if (role == Qt::ToolTipRole && column == Name)
        return QString(group.layer == m_layers.active() ? "New entities go on this layer. " : "")
            + "A right click has more.";
    if (role == Qt::DisplayRole && column == Name)
        return QString("%1  ·  %2")
            .arg(group.layer.empty() ? "No layer" : toQString(group.layer), QString::number(group.size));
    if (role == Qt::ToolTipRole && column != Name)
        return column == Shown ? "Hide or show this layer" : "Lock or unlock this layer";
    if (role != Qt::DecorationRole)
        return {};
    if (column == Shown)
        return isHidden ? themeIcon("hidden", theme::kWarning) : themeIcon("eye", theme::kDimText);
    if (column == Locked)
        return isLocked ? themeIcon("lock", theme::kWarning) : themeIcon("unlock", theme::kDimText);
    return themeIcon(m_folded.contains(group.layer) ? "right" : "down", theme::kDimText);
}

QVariant OutlinerModel::data(const QModelIndex& index, int role) const
{
    const Row& row = m_rows[index.row()];
    if (row.entity == kNone)
        return headingData(m_groups[row.group], index.column(), role);
    if (index.column() != Name || row.entity >= m_document.count())
        return {};
    const Entity& entity = m_document.entity(row.entity);
    switch (role) {
    case Qt::DisplayRole:
        return toQString(entity.name);
    case kDetailRole:
        return entity.onlyIn.empty() ? toQString(enemyOf(entity)) : membershipOf(m_document, entity);
    case Qt::FontRole:
        return m_document.layout().leavesOut(entity) ? struckOut() : QVariant();
    case Qt::DecorationRole:
        return kindIcon(entity.kind());
    case Qt::ForegroundRole:
        if (entity.enabled && (m_overridden.contains(entity.name) || !entity.onlyIn.empty()))
            return toQColor(theme::kVariant);
        return toQColor(entity.enabled && m_layers.canSelect(entity) ? theme::kText : theme::kDimText);
    case Qt::ToolTipRole:
        return plainTip(
            toQString(fmt::format("{} {}\n{} {}\n{}", entity.name, membershipOf(m_document, entity).toStdString(),
                                  infoOf(entity.kind()).title, enemyOf(entity), entity.note))
                .trimmed());
    default:
        return {};
    }
}

Qt::ItemFlags OutlinerModel::flags(const QModelIndex& index) const
{
    const int entity = index.isValid() ? entityAt(index.row()) : kNone;
    const bool isSelectable =
        entity != kNone && entity < m_document.count() && m_layers.canSelect(m_document.entity(entity));
    return Qt::ItemIsEnabled | Qt::ItemNeverHasChildren | (isSelectable ? Qt::ItemIsSelectable : Qt::NoItemFlags);
}

} // namespace garrison
