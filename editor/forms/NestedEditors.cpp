#include "core/layout/Layout.h"
#include "core/layout/json/JsonText.h"
#include "editor/forms/CurvePreview.h"
#include "editor/forms/Glances.h"
#include "editor/forms/Summaries.h"
#include "editor/forms/ValueEditor.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <nlohmann/json.hpp>

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <cassert>
#include <tuple>

namespace garrison {

namespace {

/// Longer lists, such as a recorded scenario's steps, would take seconds to lay out.
constexpr std::size_t kItemsAtOnce = 40;

template <typename... Records>
std::shared_ptr<Record> makeOneOf(const PropertyTable& table)
{
    std::shared_ptr<Record> record;
    ((record = &table == &Records::table() ? std::make_shared<Records>() : record), ...);
    return record;
}

std::shared_ptr<Record> makeRecord(const PropertyTable& table, const Json& value)
{
    auto record =
        makeOneOf<Call, HealthCall, AbilityCall, RouteStop, Threshold, Consideration, SpecialSlot, EngineAssets,
                  Ability, Rule, Move, Step, Expectation, NavSettings, SignificanceTier, NodeRule, MeshSource>(table);
    assert(record);
    if (!value.is_null())
        table.assign(*record, value);
    return record;
}

QBoxLayout* tightBox(QBoxLayout::Direction direction, QWidget* parent = nullptr)
{
    auto* box = new QBoxLayout(direction, parent);
    box->setContentsMargins(0, 0, 0, 0);
    box->setSpacing(3);
    return box;
}

QWidget* headingWith(QLabel* summary, QWidget* button)
{
    auto* heading = new QWidget;
    QBoxLayout* row = tightBox(QBoxLayout::LeftToRight, heading);
    row->addWidget(summary, 1);
    row->addWidget(button);
    return heading;
}

/// A line that stands for an item of a list, and shows or hides the item's editor when it is clicked.
class FoldButton : public QToolButton {
public:
    explicit FoldButton(QWidget* editor)
        : m_editor(editor)
    {
        setObjectName("fold");
        setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        setIconSize({12, 12});
        setProperty("small", true);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(this, &QToolButton::clicked, this, [this] { setOpen(!m_isOpen); });
    }

    bool isOpen() const { return m_isOpen; }
    void setOpen(bool isOpen)
    {
        m_isOpen = isOpen;
        m_editor->setVisible(isOpen);
        setIcon(themeIcon(isOpen ? "down" : "right", theme::kDimText));
    }

private:
    QWidget* m_editor;
    bool m_isOpen = false;
};

/// A record as a form. One with a shorthand shows only that field, and a call its verb, until it is unfolded.
class RecordEditor : public ValueEditor {
public:
    explicit RecordEditor(const EditorSpec& spec)
        : m_table(spec.property->table())
    {
        QBoxLayout* column = tightBox(QBoxLayout::TopToBottom, this);
        const auto commit = [table = &m_table, outer = spec.commit](const RecordEdit& edit) {
            outer([table, edit](Json& value) {
                const auto record = makeRecord(*table, value);
                edit(*record);
                dropStaleNames(*table, value, *record);
                value = table->write(*record);
            });
        };
        FormContext context = spec.context;
        context.inherited = nullptr;
        const Property* verb = &m_table == &Call::table() ? m_table.find("do") : nullptr;
        context.shows = [this, verb](const Property& property) {
            return property.name != m_table.shorthand && &property != verb && !(verb && property.narrowedIn);
        };
        m_form = new PropertyForm(context);
        connect(m_form, &PropertyForm::edited, this,
                [commit](const QString&, const RecordEdit& edit) { commit(edit); });

        const auto specOf = [&](const Property* field) {
            return EditorSpec{field, 0, context, [commit, field](const std::function<void(Json&)>& change) {
                                  commit([field, change](Record& record) {
                                      Json value = field->get(record, Notation::Changed);
                                      change(value);
                                      std::ignore = field->set(record, value);
                                  });
                              }};
        };
        if (const Property* main = m_table.find(m_table.shorthand)) {
            m_main = makeSimpleEditor(specOf(main));
            m_mainRow = tightBox(QBoxLayout::LeftToRight);
            m_mainRow->addWidget(m_main, 1);
            m_mainRow->addWidget(makeIconButton("settings", verb ? "Delay" : "More fields",
                                                [this] { m_form->setHidden(!m_form->isHidden()); }));
            column->addLayout(m_mainRow);
            m_form->hide();
            if (verb) {
                m_mainRow->insertWidget(0, m_verb = makeVerbEditor(specOf(verb)));
                m_with = makeSimpleEditor(specOf(m_table.find("with")));
                m_with->setObjectName("with");
                m_with->setToolTip(plainTip(toQString(m_table.find("with")->help).remove('`')));
                column->addLayout(m_orderRow = tightBox(QBoxLayout::LeftToRight));
                m_orderRow->setContentsMargins(14, 0, 0, 0);
                m_orderRow->addWidget(m_with, 1);
            }
        } else if (spec.property->listDepth == 0) {
            m_mixed = makeHintLabel();
        }
        column->addWidget(m_form);
        if (&m_table == &Consideration::table())
            column->addWidget(m_curve = new CurvePreview(spec.context.readings, false));
    }

    QWidget* heading() override { return m_mixed; }

    void display(const Json& value, bool isMixed) override
    {
        const auto record = makeRecord(m_table, value);
        m_form->display(m_table, {record.get()});
        if (m_mixed)
            m_mixed->setText(isMixed ? "mixed; the first is shown" : "");
        if (m_main) {
            m_main->display(m_table.find(m_table.shorthand)->get(*record, Notation::Changed), false);
            if (m_verb)
                displayVerb(static_cast<const Call&>(*record));
            if (m_verb ? value.contains("delay") : value.is_object())
                m_form->show();
        }
        if (m_curve)
            m_curve->display(static_cast<const Consideration&>(*record));
    }

private:
    /// A call reads "open gate", and an order "guard" with "go to roof" below.
    void displayVerb(const Call& call)
    {
        const Json written = m_table.write(call, Notation::Resolved);
        const bool isOrder = takesWith(call.verb);
        m_verb->display(written, false);
        m_with->narrow(withPropertyIn(written));
        m_with->display(call.with, false);
        m_with->setVisible(isOrder);
        if ((isOrder ? m_mainRow : m_orderRow)->indexOf(m_verb) < 0)
            return;
        (isOrder ? m_mainRow : m_orderRow)->removeWidget(m_verb);
        (isOrder ? m_orderRow : m_mainRow)->insertWidget(0, m_verb);
    }

    const PropertyTable& m_table;
    PropertyForm* m_form;
    QBoxLayout* m_mainRow = nullptr;
    QBoxLayout* m_orderRow = nullptr;
    ValueEditor* m_with = nullptr;
    ValueEditor* m_main = nullptr;
    ValueEditor* m_verb = nullptr;
    QLabel* m_mixed = nullptr;
    CurvePreview* m_curve = nullptr;
};

class ListEditor : public ValueEditor {
public:
    explicit ListEditor(const EditorSpec& spec)
        : m_spec(spec)
    {
        const Property& property = *spec.property;
        m_isTuple = spec.depth == 1 && property.listDepth == 2 && property.innerLength != 0;
        QBoxLayout* column = tightBox(QBoxLayout::TopToBottom, this);
        m_rows = tightBox(m_isTuple ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
        column->addLayout(m_rows);
        column->addWidget(m_more = makeIconButton("down", "Show more", [this] {
                              m_limit += kItemsAtOnce;
                              display(Json(m_value), false);
                          }));
        m_more->hide();
        if (m_isTuple)
            return;

        // Names are added by typing or picking one, so that the list never holds an empty one.
        const bool isRecord = property.type == ValueType::Record;
        const Property* named = isRecord ? property.table().find(property.table().shorthand) : &property;
        if (spec.depth == 1 && named && named->type == ValueType::Text) {
            m_adder = makeSimpleEditor({named, 0, spec.context, [this](const std::function<void(Json&)>& change) {
                                            Json name;
                                            change(name);
                                            m_adder->display(Json(), false);
                                            if (name.is_string() && !name.get_ref<const std::string&>().empty())
                                                m_spec.commit([name](Json& list) { list.push_back(name); });
                                        }});
            m_adder->findChild<QLineEdit*>()->setObjectName("adder");
            column->addWidget(m_adder);
        }
        if (m_adder && !isRecord && property.names != Names::Entity)
            return;
        m_summary = makeHintLabel();
        m_heading =
            headingWith(m_summary, m_adder ? new QWidget : makeIconButton("add", "Add one", [this] { append(); }));
    }

    QWidget* heading() override { return m_heading; }

    void display(const Json& value, bool isMixed) override
    {
        m_value = value;
        const std::size_t shown = isMixed ? 0 : std::min(value.size(), m_limit);
        const bool opensLast = shown != m_items.size()
            && (std::exchange(m_isAppending, false) || (shown == 1 && !m_spec.context.readings));
        for (; m_items.size() > shown; m_items.pop_back())
            retire(m_items.back().frame);
        while (m_items.size() < shown)
            addItem(m_items.size());
        double longest = 0;
        for (std::size_t i = 0; i < shown && m_items[i].glance; ++i)
            longest = std::max(
                longest, secondsSpannedBy(m_spec.property->table(), *makeRecord(m_spec.property->table(), value[i])));
        for (std::size_t i = 0; i < shown; ++i) {
            const Item& item = m_items[i];
            item.editor->display(value[i], false);
            if (!item.fold)
                continue;
            const PropertyTable& table = m_spec.property->table();
            const auto record = makeRecord(table, value[i]);
            item.fold->setText(summaryOf(table, *record).replace('&', "&&"));
            if (item.glance)
                item.glance->display(*record, longest);
            if (opensLast && i + 1 == shown)
                item.fold->setOpen(true);
        }
        m_more->setVisible(!isMixed && shown < value.size());
        if (m_summary)
            m_summary->setText(isMixed ? "mixed" : (value.empty() ? "none" : QString::number(value.size())));
        if (m_adder)
            m_adder->findChild<QLineEdit*>()->setPlaceholderText(isMixed ? "mixed; add to all…" : "add…");
    }

private:
    struct Item {
        QWidget* frame;
        ValueEditor* editor;
        FoldButton* fold; ///< Null if it is too short to fold.
        Glance* glance = nullptr;
    };

    /// Editors stay where they are as values move, so whether each is open has to move with its value.
    void swapFolds(std::size_t a, std::size_t b) const
    {
        if (FoldButton* first = m_items[a].fold) {
            const bool wasOpen = first->isOpen();
            first->setOpen(m_items[b].fold->isOpen());
            m_items[b].fold->setOpen(wasOpen);
        }
    }

    Json newItem(int depth) const
    {
        const Property& property = *m_spec.property;
        if (depth > 0)
            return Json(property.innerLength, newItem(0));
        if (property.type == ValueType::Record)
            return property.table().write(*property.table().defaults);
        if (property.type == ValueType::Vector)
            return {0, 0, 0};
        return property.type == ValueType::Text ? Json("") : Json(std::clamp(0.0, property.minimum, property.maximum));
    }

    /// A list of a fixed length, such as two corners, is all there or empty.
    std::size_t fixedLength() const { return m_spec.depth == 1 ? m_spec.property->innerLength : 0; }

    void append()
    {
        m_isAppending = true;
        m_spec.commit([item = newItem(m_spec.depth - 1), length = fixedLength(),
                       repeats = m_spec.property->type == ValueType::Vector](Json& list) {
            if (length == 0)
                list.push_back(repeats && !list.empty() ? Json(list.back()) : item);
            else if (list.empty())
                list = Json(length, item);
        });
    }

    void addItem(std::size_t index)
    {
        const auto onList = [outer = m_spec.commit, index](const std::function<void(Json&)>& change) {
            outer([index, change](Json& list) {
                if (index < list.size())
                    change(list);
            });
        };
        ValueEditor* editor = makeEditor({m_spec.property, m_spec.depth - 1, m_spec.context,
                                          [onList, index](const std::function<void(Json&)>& change) {
                                              onList([index, change](Json& list) { change(list[index]); });
                                          }});
        const bool isTall = !m_adder && !m_isTuple && (m_spec.depth > 1 || m_spec.property->type == ValueType::Record);
        const bool folds = isTall && m_spec.depth == 1 && hasSummary(m_spec.property->table());
        Item& item = m_items.emplace_back(Item{new QFrame, editor, folds ? new FoldButton(editor) : nullptr});
        QBoxLayout* box = tightBox(folds ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight, item.frame);
        box->addWidget(editor, 1);
        if (QWidget* unused = editor->heading()) {
            unused->setParent(item.frame);
            unused->hide();
        }
        if (folds) {
            QBoxLayout* heading = tightBox(QBoxLayout::RightToLeft);
            addButtons(*heading, index, onList, true);
            heading->addWidget(item.fold, 1);
            box->insertLayout(0, heading);
            item.fold->setOpen(false);
            const PropertyTable* table = &m_spec.property->table();
            item.glance = makeGlance(*table, m_spec.context.readings, [onList, index, table](const RecordEdit& edit) {
                onList([index, table, edit](Json& list) {
                    const auto record = makeRecord(*table, list[index]);
                    edit(*record);
                    list[index] = table->write(*record);
                });
            });
            if (item.glance)
                box->insertWidget(1, item.glance);
        } else if (!m_isTuple) {
            QBoxLayout* buttons = tightBox(QBoxLayout::TopToBottom);
            buttons->addSpacing(3);
            addButtons(*buttons, index, onList, isTall);
            buttons->addStretch();
            box->addLayout(buttons);
        }
        if (isTall) {
            item.frame->setProperty("role", "group");
            box->setContentsMargins(6, 2, 0, folds ? 2 : 4);
        }
        m_rows->addWidget(item.frame);
    }

    void addButtons(QBoxLayout& box, std::size_t index, const Commit& onList, bool mayMove)
    {
        box.addWidget(makeIconButton("close", "Remove", [this, onList, index] {
            for (std::size_t later = index + 1; later < m_items.size(); ++later)
                swapFolds(later - 1, later);
            onList([index, whole = fixedLength() != 0](Json& list) { whole ? list.clear() : list.erase(index); });
        }));
        if (mayMove && index > 0) {
            box.addWidget(makeIconButton("up", "Move up", [this, onList, index] {
                swapFolds(index - 1, index);
                onList([index](Json& list) { std::swap(list[index], list[index - 1]); });
            }));
        }
    }

    EditorSpec m_spec;
    Json m_value;
    bool m_isTuple = false;
    std::size_t m_limit = kItemsAtOnce;
    QBoxLayout* m_rows = nullptr;
    std::vector<Item> m_items;
    bool m_isAppending = false;
    ValueEditor* m_adder = nullptr;
    QWidget* m_more = nullptr;
    QWidget* m_heading = nullptr;
    QLabel* m_summary = nullptr;
};

/// Free keys and values. A value is JSON if it reads as JSON, and text otherwise.
class ObjectEditor : public ValueEditor {
public:
    explicit ObjectEditor(const EditorSpec& spec)
        : m_commit(spec.commit)
        , m_rows(tightBox(QBoxLayout::TopToBottom, this))
    {
        m_heading = headingWith(m_summary, makeIconButton("add", "Add a key", [this] {
                                    m_commit([](Json& object) {
                                        std::string key = "key";
                                        for (int number = 2; object.contains(key); ++number)
                                            key = "key_" + std::to_string(number);
                                        object[key] = "";
                                    });
                                }));
    }

    QWidget* heading() override { return m_heading; }

    void display(const Json& value, bool isMixed) override
    {
        const Json object = isMixed ? Json::object() : value;
        m_summary->setText(isMixed ? "mixed" : (object.empty() ? "none" : ""));
        for (; m_entries.size() > object.size(); m_entries.pop_back())
            retire(m_entries.back().row);
        for (std::size_t i = 0; const auto& [key, item] : object.items()) {
            if (i == m_entries.size())
                addEntry(i);
            Entry& entry = m_entries[i++];
            entry.key = key;
            entry.keyField->present(toQString(key));
            const bool isPlain = item.is_string() && !parseJson(item.get<std::string>());
            entry.valueField->present(toQString(isPlain ? item.get<std::string>() : item.dump()));
        }
    }

private:
    struct Entry {
        QWidget* row;
        TextField* keyField;
        TextField* valueField;
        std::string key;
    };

    void addEntry(std::size_t index)
    {
        auto* keyField = new TextField([this, index](const QString& text) {
            m_commit([from = m_entries[index].key, to = text.toStdString()](Json& object) {
                if (object.contains(to))
                    return;
                Json renamed = Json::object();
                for (const auto& [key, item] : object.items())
                    renamed[key == from ? to : key] = item;
                object = renamed;
            });
        });
        auto* valueField = new TextField([this, index](const QString& text) {
            m_commit([key = m_entries[index].key,
                      item = parseJson(text.toStdString()).value_or(Json(text.toStdString()))](Json& object) {
                object[key] = item;
            });
        });
        auto* row = new QWidget;
        QBoxLayout* box = tightBox(QBoxLayout::LeftToRight, row);
        box->addWidget(keyField);
        box->addWidget(valueField);
        box->addWidget(makeIconButton("close", "Remove", [this, index] {
            m_commit([key = m_entries[index].key](Json& object) { object.erase(key); });
        }));
        m_rows->addWidget(row);
        m_entries.push_back({row, keyField, valueField, {}});
    }

    Commit m_commit;
    QBoxLayout* m_rows;
    QLabel* m_summary = makeHintLabel();
    QWidget* m_heading = nullptr;
    std::vector<Entry> m_entries;
};

} // namespace

ValueEditor* makeEditor(const EditorSpec& spec)
{
    if (spec.depth > 0)
        return new ListEditor(spec);
    if (spec.property->type == ValueType::Record)
        return new RecordEditor(spec);
    if (spec.property->type == ValueType::Object)
        return new ObjectEditor(spec);
    return makeSimpleEditor(spec);
}

} // namespace garrison
