#include "editor/forms/PropertyForm.h"

#include "editor/forms/ValueEditor.h"
#include "editor/variants/OverrideMarks.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <nlohmann/json.hpp>

#include <QGridLayout>
#include <QLabel>
#include <QStyle>
#include <QToolButton>

#include <algorithm>
#include <tuple>

namespace garrison {

constexpr int kFieldLabelWidth = 98;

struct PropertyForm::Row { // NOLINT(bugprone-exception-escape): a null Json is made without throwing.
    const Property* property = nullptr;
    const Property* narrowed = nullptr;
    QLabel* label = nullptr;
    ValueEditor* editor = nullptr;
    QToolButton* reset = nullptr;
    QLabel* error = nullptr;
    Json defaultValue;
    Json sample; ///< The first record's value, on which a change is tried before it is asked for.
    std::optional<std::pair<Json, bool>> shown;
};

/// The stored value or, where that is unset, what it stands for.
static Json effectiveValue(const Property& property, const Record& record, const FormContext& context)
{
    Json value = property.get(record, Notation::Changed);
    if (value.is_null() && property.fallback && !isAllWhenUnset(property))
        return property.fallback(record);
    return value.is_null() && context.inherited ? context.inherited(record, property) : value;
}

void dropStaleNames(const PropertyTable& table, const Json& before, Record& record)
{
    for (const Property& property : table.properties) {
        if (property.narrowedIn && before.contains(property.name)
            && &property.narrowedIn(before) != &property.narrowedIn(table.write(record, Notation::Resolved)))
            property.assign(record, "");
    }
}

PropertyForm::PropertyForm(FormContext context, QWidget* parent)
    : QWidget(parent)
    , m_context(std::move(context))
{
    (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
}

PropertyForm::~PropertyForm()
{
    // A field that loses the focus as it is destroyed would report to rows that are gone.
    for (QObject* child : findChildren<QWidget*>())
        child->blockSignals(true);
}

void PropertyForm::bind(const PropertyTable& table, Record& record)
{
    m_bound = &record;
    display(table, {&record});
}

void PropertyForm::display(const PropertyTable& table, const std::vector<const Record*>& records)
{
    if (&table != m_table)
        build(table);
    m_overrides = std::make_unique<OverrideMarks>(m_context.document, table, records);
    for (const auto& row : m_rows)
        refresh(*row, records);
}

void PropertyForm::build(const PropertyTable& table)
{
    if (m_grid)
        retire(m_grid->parentWidget());
    m_rows.clear();
    m_table = &table;
    auto* body = new QWidget;
    m_grid = new QGridLayout(body);
    m_grid->setContentsMargins(0, 0, 0, 0);
    m_grid->setSpacing(3);
    m_grid->setColumnMinimumWidth(2, 18);
    m_grid->setColumnStretch(1, 1);
    for (const Property& property : table.properties) {
        if (!m_context.shows || m_context.shows(property))
            addRow(property);
    }
    m_grid->setRowStretch(m_grid->rowCount(), 1);
    layout()->addWidget(body);
}

void PropertyForm::addRow(const Property& property)
{
    Row& row = *m_rows.emplace_back(std::make_unique<Row>());
    row.property = &property;
    row.defaultValue = m_table->defaultOf(property);
    row.editor = makeEditor({&property, property.listDepth, m_context,
                             [this, &row](const std::function<void(Json&)>& change) { submit(row, change); }});
    row.editor->setObjectName(toQString(property.name));
    row.label = new QLabel(titleOf(property.name));
    row.label->setProperty("role", "field");
    row.label->setMinimumSize(property.type == ValueType::Vector ? 0 : kFieldLabelWidth, 22);
    for (QWidget* widget : std::initializer_list<QWidget*>{row.label, row.editor})
        widget->setToolTip(plainTip(toQString(property.help).remove('`')));
    row.reset = makeIconButton("reset", "Reset to the default", [this, &row] {
        if (m_overrides->isOverridden(row.property->name))
            return m_overrides->revert(*m_context.document, row.property->name);
        submit(row, [value = row.defaultValue](Json& stored) { stored = value; });
    });
    row.reset->setObjectName("reset " + toQString(property.name));
    row.error = makeHintLabel();
    row.error->setObjectName("error");
    row.error->setProperty("role", "error");

    int line = m_grid->rowCount();
    m_grid->addWidget(row.reset, line, 2, Qt::AlignTop);
    if (QWidget* heading = row.editor->heading()) {
        heading->setObjectName("heading " + toQString(property.name));
        m_grid->addWidget(row.label, line, 0);
        m_grid->addWidget(heading, line, 1);
        row.editor->setContentsMargins(8, 0, 0, 0);
        m_grid->addWidget(row.editor, ++line, 0, 1, 3);
    } else if (property.type == ValueType::Vector) {
        // Three numbers need some of the label's column.
        auto* both = new QHBoxLayout;
        row.label->setMinimumWidth(52);
        both->addWidget(row.label);
        both->addWidget(row.editor, 1);
        m_grid->addLayout(both, line, 0, 1, 2);
    } else {
        m_grid->addWidget(row.label, line, 0, Qt::AlignTop);
        m_grid->addWidget(row.editor, line, 1);
    }
    m_grid->addWidget(row.error, ++line, 0, 1, 3);
    row.error->hide();
}

void PropertyForm::refresh(Row& row, const std::vector<const Record*>& records)
{
    const Property& property = *row.property;
    const bool applies =
        std::ranges::any_of(records, [&](const Record* r) { return !property.applies || property.applies(*r); });
    for (QWidget* widget : std::initializer_list<QWidget*>{row.label, row.editor, row.editor->heading()}) {
        if (widget)
            widget->setVisible(applies);
    }
    row.error->hide();
    if (!applies) {
        row.reset->hide();
        return;
    }

    if (property.narrowedIn) {
        const Property* narrowed = &property.narrowedIn(m_table->write(*records.front(), Notation::Resolved));
        if (std::exchange(row.narrowed, narrowed) != narrowed) {
            row.editor->narrow(*narrowed);
            row.shown.reset();
        }
    }
    row.sample = effectiveValue(property, *records.front(), m_context);
    Json value = row.sample;
    const Json stored = property.get(*records.front(), Notation::Changed);
    const bool isVector = property.type == ValueType::Vector && property.listDepth == 0 && value.is_array();
    bool isMixed = false;
    bool isChanged = stored != row.defaultValue;
    for (std::size_t i = 1; i < records.size() && (isVector || !isMixed); ++i) {
        Json other = property.get(*records[i], Notation::Changed);
        isChanged = isChanged || other != stored;
        if (other.is_null())
            other = effectiveValue(property, *records[i], m_context);
        if (other == row.sample)
            continue;
        isMixed = true;
        for (std::size_t axis = 0; isVector && axis < 3; ++axis) {
            if (!other.is_array() || other[axis] != value[axis])
                value[axis] = nullptr;
        }
    }

    markRow(row, isChanged && !property.isRequired && property.name != "position");
    // An unchanged value is left alone, or it would wipe what is being typed.
    if (std::pair shown(value, isMixed); row.shown != shown) {
        row.editor->display(value, isMixed);
        row.shown = std::move(shown);
    }
}

void PropertyForm::markRow(Row& row, bool isChanged)
{
    const bool isOverridden = m_overrides->isOverridden(row.property->name);
    const QString byVariant = m_overrides->describe(*row.property);
    row.reset->setVisible(isChanged || isOverridden);
    row.label->setToolTip(plainTip((toQString(row.property->help).remove('`') + "\n\n" + byVariant).trimmed()));
    row.reset->setToolTip(isOverridden ? plainTip("Revert to the plain layout's value\n\n" + byVariant)
                                       : plainTip("Reset to the default"));
    const char* plainRole = isChanged ? "changed" : "field";
    const char* role = isOverridden ? "overridden" : (byVariant.isEmpty() ? plainRole : "varies");
    if (row.label->property("role") == role)
        return;
    if (isOverridden || row.label->property("role") == "overridden")
        row.reset->setIcon(themeIcon("reset", isOverridden ? theme::kVariant : theme::kDimText));
    row.label->setProperty("role", role);
    style()->unpolish(row.label);
    style()->polish(row.label);
}

void PropertyForm::submit(Row& row, const std::function<void(Json&)>& change)
{
    row.shown.reset();
    Json tried = row.sample;
    change(tried);
    if (const auto checked = row.property->validate(tried); !checked) {
        row.error->setText(toQString(checked.error().message));
        row.error->show();
        return;
    }
    const RecordEdit edit = [property = row.property, context = m_context, change](Record& record) {
        Json value = effectiveValue(*property, record, context);
        change(value);
        std::ignore = property->set(record, value);
    };
    const QString title = "Set " + toQString(row.property->name).replace('_', ' ');
    if (m_bound) {
        edit(*m_bound);
        display(*m_table, {m_bound});
    }
    emit edited(title, edit);
}

} // namespace garrison
