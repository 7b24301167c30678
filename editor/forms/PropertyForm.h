#pragma once

#include "core/layout/Property.h"

#include <QWidget>

#include <memory>

class QGridLayout;

namespace garrison {

class Document;
class Readings;
class OverrideMarks;

/// A change that a form asks for, to be made to each of its records.
using RecordEdit = std::function<void(Record&)>;

/// After an edit to a record that was written as `before`: empties a field that has come to name another sort of thing,
/// as `with` does when its verb changes.
void dropStaleNames(const PropertyTable& table, const Json& before, Record& record);

/// Whose axes and units positions and facings are shown and typed in.
enum class Space { Garrison, Unreal, Unity };

/// What a form knows beyond its records. All of it may be left out.
struct FormContext {
    /// For the names that references offer, and for the variants' overrides of the document's own records.
    Document* document = nullptr;
    /// Lets the designer click an entity that the property may name, and passes on its name.
    std::function<void(const Property&, std::function<void(const std::string&)>)> pickEntity;
    /// What an unset optional field stands for, where its table does not say.
    std::function<Json(const Record&, const Property&)> inherited;
    /// Fields for which this is false are left out.
    std::function<bool(const Property&)> shows;
    Space space = Space::Garrison;
    /// Words to offer for a text field. If there are none, it offers the names that the document has.
    std::function<QStringList(const Property&)> suggest;
    /// Names that a reference may have although the document has no such entity.
    std::function<QStringList()> moreEntities;
    const Readings* readings = nullptr;
};

/// The fields of one or many records, generated from their property table: typed editors with units and help, mixed
/// values, a reset for whatever differs from its default, nested records and lists. Fields that do not apply are
/// hidden, and a value that the table refuses is explained and not taken.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    explicit PropertyForm(FormContext context = {}, QWidget* parent = nullptr);
    ~PropertyForm() override;

    /// Shows the records' values. The form keeps no pointer to them: answer `edited` by changing them and calling
    /// this again. It is cheap while the table stays the same.
    void display(const PropertyTable& table, const std::vector<const Record*>& records);
    /// For dialogs: shows `record`, which must outlive the form, and changes it before each `edited`.
    void bind(const PropertyTable& table, Record& record);

signals:
    void edited(const QString& title, const garrison::RecordEdit& edit);

private:
    struct Row;

    void build(const PropertyTable& table);
    void addRow(const Property& property);
    void refresh(Row& row, const std::vector<const Record*>& records);
    void markRow(Row& row, bool isChanged);
    void submit(Row& row, const std::function<void(Json&)>& change);

    FormContext m_context;
    const PropertyTable* m_table = nullptr;
    Record* m_bound = nullptr;
    std::unique_ptr<OverrideMarks> m_overrides;
    QGridLayout* m_grid = nullptr;
    std::vector<std::unique_ptr<Row>> m_rows;
};

} // namespace garrison
