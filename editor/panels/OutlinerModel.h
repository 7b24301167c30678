#pragma once

#include "editor/document/LayerStates.h"

#include <QAbstractTableModel>
#include <QIcon>
#include <QItemSelection>

namespace garrison {

/// The entities that match a search, under a heading for each layer. It is a flat table, which a view lays out in the
/// same time however many rows there are.
class OutlinerModel : public QAbstractTableModel {
public:
    enum Column { Name, Shown, Locked };
    /// The variants that have it, if not all do, or else a placer's enemy type.
    static constexpr int kDetailRole = Qt::UserRole;

    OutlinerModel(Document& document, LayerStates& layers);

    /// Every word must be in the name, the kind, the enemy type or a tag. "tag:WORD" asks for that very tag.
    void setFilter(const QString& search, std::optional<Kind> kind, const QString& tag);
    /// kNone for a heading.
    int entityAt(int row) const { return m_rows[row].entity; }
    std::string layerAt(int row) const { return m_groups[m_rows[row].group].layer; }
    /// kNone if it is filtered out or folded away.
    int rowOf(int entity) const { return m_rowOfEntity[entity]; }
    QItemSelection selectedRows() const;
    /// Folds, hides or locks a heading's layer.
    void toggle(const QModelIndex& index);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows.count(); }
    int columnCount(const QModelIndex& = {}) const override { return 3; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    struct Row {
        int entity = kNone;
        int group = 0;
    };
    struct Group {
        std::string layer;
        std::size_t size = 0;
    };

    void follow(const Change& change);
    void followVariants();
    void rebuild();
    bool matches(const Entity& entity) const;
    QVariant headingData(const Group& group, int column, int role) const;

    Document& m_document;
    LayerStates& m_layers;
    QStringList m_words;
    std::optional<Kind> m_kind;
    std::set<std::string> m_folded;
    std::set<std::string> m_overridden; ///< By the variant on show.
    Array<Row> m_rows;
    Array<Group> m_groups;
    Array<int> m_rowOfEntity;
};

} // namespace garrison
