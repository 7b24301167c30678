#include "core/layout/References.h"
#include "editor/document/Calls.h"
#include "editor/document/Document.h"
#include "editor/document/Names.h"
#include "editor/forms/NameCompleter.h"
#include "editor/forms/ValueEditor.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"
#include "viewport/Sprites.h"

#include <nlohmann/json.hpp>

#include <QAbstractItemView>
#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QPointer>
#include <QStringListModel>
#include <QToolButton>
#include <QToolTip>
#include <algorithm>

namespace garrison {

namespace {

QHBoxLayout* rowIn(QWidget* parent)
{
    auto* row = new QHBoxLayout(parent);
    row->setContentsMargins(0, 0, 0, 0);
    row->setSpacing(3);
    return row;
}

/// A number as the form shows it: the stored one times `scale`, plus `offset`.
struct Reading {
    double scale = 1;
    double offset = 0;

    QString show(const Json& value) const
    {
        return value.is_number() ? QString::number(value.get<double>() * scale + offset + 0.0, 'g', 11) : QString();
    }
    /// What is no number stays text, so that the property's own check explains it.
    Json parse(QString text, const QString& unit) const
    {
        text = text.trimmed();
        if (text.isEmpty())
            return nullptr;
        bool isNumber = false;
        const double number = (text.endsWith(unit) ? text.chopped(unit.size()) : text).toDouble(&isNumber);
        return isNumber ? Json((number - offset) / scale + 0.0) : Json(text.toStdString());
    }
};

/// What 0 stands for, where the help ends as in "0 for no limit."
QString wordsForZero(const Property& property)
{
    return toQString(property.help).section(". 0 for ", 1).section('.', 0, 0);
}

class NumberEditor : public ValueEditor {
public:
    explicit NumberEditor(const EditorSpec& spec)
        : m_isAllWhenUnset(isAllWhenUnset(*spec.property))
        , m_words(m_isAllWhenUnset ? "all" : wordsForZero(*spec.property))
    {
        if (spec.property->name == "yaw" && spec.context.space != Space::Garrison)
            m_reading = {-1, spec.context.space == Space::Unreal ? 90.0 : 0.0};
        const QString unit = toQString(spec.property->unit);
        m_field = new TextField(
            [this, spec, unit](const QString& text) { spec.set(parse(*spec.property, text, unit)); }, unit);
        m_field->stepWithArrowKeys();
        rowIn(this)->addWidget(m_field);
    }
    void display(const Json& value, bool isMixed) override
    {
        const bool isInWords = !isMixed && !m_words.isEmpty() && (m_isAllWhenUnset ? value.is_null() : value == 0);
        m_field->setPlaceholderText(isInWords ? m_words : QString());
        m_field->present(isInWords ? QString() : m_reading.show(value), isMixed);
    }

private:
    Json parse(const Property& property, const QString& text, const QString& unit) const
    {
        Json value = m_reading.parse(text, unit);
        if (m_words.isEmpty())
            return value;
        const bool saysWords = text.trimmed().compare(m_words, Qt::CaseInsensitive) == 0;
        if (m_isAllWhenUnset)
            return saysWords || value == 0 ? Json() : value;
        return saysWords || (value.is_null() && !property.isOptional) ? Json(0) : value;
    }

    bool m_isAllWhenUnset;
    QString m_words;
    Reading m_reading;
    TextField* m_field;
};

class VectorEditor : public ValueEditor {
public:
    explicit VectorEditor(const EditorSpec& spec)
    {
        const Space space = spec.property->vectorRole == VectorRole::WorldPoint ? spec.context.space : Space::Garrison;
        const QString unit = space == Space::Unreal ? "cm" : "m";
        QHBoxLayout* row = rowIn(this);
        for (int shown = 0; shown < 3; ++shown) {
            const auto axis = static_cast<std::size_t>(space == Space::Unreal && shown > 0 ? 3 - shown : shown);
            m_readings[axis].scale = space == Space::Unreal ? 100 : (space == Space::Unity && shown == 0 ? -1 : 1);
            m_fields[axis] = new TextField([this, spec, axis, unit](const QString& text) {
                spec.commit([axis, part = m_readings[axis].parse(text, unit)](Json& value) {
                    if (value.is_null())
                        value = {0, 0, 0};
                    value[axis] = part;
                });
            });
            m_fields[axis]->stepWithArrowKeys();
            m_fields[axis]->setAccessibleName(QChar('X' + shown));
            m_fields[axis]->setToolTip(QString("%1, in %2").arg(QChar('X' + shown), unit));
            m_fields[axis]->setStyleSheet("QLineEdit { padding: 2px 0; border-left: 2px solid "
                                          + toQColor(axisColour(shown)).darker(130).name() + " }");
            row->addWidget(m_fields[axis]);
        }
    }
    void display(const Json& value, bool isMixed) override
    {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Json part = value.is_array() ? value[axis] : Json();
            m_fields[axis]->present(m_readings[axis].show(part), isMixed && part.is_null());
        }
    }

private:
    std::array<Reading, 3> m_readings;
    std::array<TextField*, 3> m_fields{};
};

class BoolEditor : public ValueEditor {
public:
    explicit BoolEditor(const EditorSpec& spec)
    {
        rowIn(this)->addWidget(m_box);
        connect(m_box, &QCheckBox::clicked, this, [this, spec] { spec.set(m_box->checkState() != Qt::Unchecked); });
    }
    void display(const Json& value, bool isMixed) override
    {
        m_box->setTristate(isMixed);
        m_box->setCheckState(isMixed ? Qt::PartiallyChecked : (value == true ? Qt::Checked : Qt::Unchecked));
    }

private:
    QCheckBox* m_box = new QCheckBox;
};

/// Scrolling a form must not change the choices that pass under the pointer.
class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

class ChoiceEditor : public ValueEditor {
public:
    explicit ChoiceEditor(const EditorSpec& spec)
    {
        rowIn(this)->addWidget(m_box);
        m_box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        for (const std::string_view choice : spec.property->choices)
            m_box->addItem(toQString(choice).replace('_', ' '), toQString(choice));
        connect(m_box, &QComboBox::activated, this,
                [this, spec] { spec.set(m_box->currentData().toString().toStdString()); });
    }
    void display(const Json& value, bool isMixed) override
    {
        m_box->setPlaceholderText(isMixed ? "mixed" : (value.is_null() ? "automatic" : toQString(value.dump())));
        m_box->setCurrentIndex(isMixed || !value.is_string() ? -1
                                                             : m_box->findData(toQString(value.get<std::string>())));
    }

private:
    QComboBox* m_box = new SteadyComboBox;
};

class VerbEditor : public ValueEditor {
public:
    explicit VerbEditor(const EditorSpec& spec)
        : m_document(spec.context.document)
    {
        rowIn(this)->addWidget(m_box);
        m_box->setObjectName("verb");
        m_box->setToolTip(toQString(spec.property->help));
        m_box->view()->setMinimumWidth(widthFor("use markup"));
        m_box->setMaxVisibleItems(static_cast<int>(choicesOf(Verb()).size()));
        // For a stored verb that has no effect on the target.
        m_box->setPlaceholderText("nothing");
        connect(m_box, &QComboBox::activated, this,
                [this, spec] { spec.set(m_box->currentData().toString().toStdString()); });
    }

    void display(const Json& value, bool) override
    {
        Call call;
        if (!value.is_null())
            Call::table().assign(call, value);
        m_box->clear();
        if (const Entity* target = m_document ? m_document->find(call.to) : nullptr) {
            for (const auto& [verb, effect] : infoOf(target->kind()).verbs) {
                m_box->addItem(toQString(infoOf(effect).word), toQString(nameOf(verb)));
                call.verb = effect == effectOf(target->kind(), call.verb) ? verb : call.verb;
            }
        } else {
            for (const std::string_view name : choicesOf(Verb()))
                m_box->addItem(toQString(name).replace('_', ' '), toQString(name));
        }
        m_box->setCurrentIndex(m_box->findData(toQString(nameOf(call.verb))));
        m_box->setFixedWidth(std::max(widthFor("despawn"), widthFor(m_box->currentText())));
    }

private:
    int widthFor(const QString& verb) const { return fontMetrics().horizontalAdvance(verb) + 30; }

    const Document* m_document;
    QComboBox* m_box = new SteadyComboBox;
};

/// Free text that is nearly always one of a few words which the layout or a model already has.
bool hasUsualValues(const Property& property)
{
    constexpr std::string_view kFields[] = {"layer",   "tags", "tag",    "filter",
                                            "ability", "next", "socket", "material_slot"};
    return std::ranges::count(kFields, property.name) > 0 || namesAVariable(property);
}

class TextEditor : public ValueEditor {
public:
    explicit TextEditor(const EditorSpec& spec)
        : m_spec(spec)
        , m_field(new TextField([this](const QString& text) { enter(text); }))
    {
        rowIn(this)->addWidget(m_field);
        setFocusProxy(m_field);
        if (spec.property->names == Names::File)
            addButton("open", "Choose a file", [this] { browse(); });
        else if (spec.property->names != Names::Nothing || hasUsualValues(*spec.property))
            offerNames();
    }

    void display(const Json& value, bool isMixed) override
    {
        const std::string name = value.is_string() ? value.get<std::string>() : "";
        m_field->present(toQString(name), isMixed);
        const Document* document = m_spec.context.document;
        const bool dangles = document && !isMixed && !name.empty()
            && isDangling(*document, m_spec.property->names, name) && !moreNames().contains(toQString(name));
        if (std::exchange(m_dangles, dangles) != dangles)
            m_field->setStyleSheet(dangles ? "QLineEdit { color: " + toQColor(theme::kBad).name() + " }" : QString());
    }

    void narrow(const Property& property) override
    {
        m_spec.property = &property;
        if (auto* pick = findChild<QAction*>("pick"))
            pick->setVisible(property.names == Names::Entity);
        m_field->setPlaceholderText(toQString(nounFor(property)));
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::FocusIn && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
            listNames();
        return false;
    }

private:
    void enter(const QString& text) const
    {
        const bool isUnset = text.isEmpty() && m_spec.property->isOptional;
        m_spec.set(isUnset ? Json() : Json(text.toStdString()));
    }

    void addButton(const QString& iconName, const QString& tip, std::function<void()> clicked)
    {
        auto* action = new QAction(themeIcon(iconName, theme::kDimText), tip, m_field);
        action->setObjectName(iconName);
        m_field->addButton(action);
        connect(action, &QAction::triggered, this, std::move(clicked));
    }

    void browse()
    {
        if (const QString path = QFileDialog::getOpenFileName(this, "Choose a file", m_field->text()); !path.isEmpty())
            enter(path);
    }

    QStringList moreNames() const
    {
        const auto& more = m_spec.context.moreEntities;
        return more && m_spec.property->names == Names::Entity ? more() : QStringList();
    }

    void listNames()
    {
        const FormContext& context = m_spec.context;
        const QStringList suggested = context.suggest ? context.suggest(*m_spec.property) : QStringList();
        m_names->setStringList(suggested.empty() ? moreNames() + namesFor(*context.document, *m_spec.property)
                                                 : suggested);
    }

    void offerNames()
    {
        if (!m_spec.context.document)
            return;
        m_names = new QStringListModel(this);
        auto* completer = new NameCompleter(m_names, m_field);
        m_field->installEventFilter(this);
        // Queued, because the field also takes the name, and would then keep it after it was added to a list.
        connect(
            completer, qOverload<const QString&>(&QCompleter::activated), this,
            [this](const QString& name) { enter(name); }, Qt::QueuedConnection);
        addButton("down", "Choose from a list", [this, completer] {
            m_field->setFocus();
            listNames();
            completer->setCompletionPrefix({});
            completer->complete();
        });
        if (m_spec.property->names != Names::Entity || !m_spec.context.pickEntity)
            return;
        addButton("pick", "Pick in the viewport", [this] {
            m_spec.context.pickEntity(*m_spec.property, [self = QPointer<TextEditor>(this)](const std::string& name) {
                if (self && !self->isHidden())
                    self->enter(toQString(name));
            });
        });
    }

    EditorSpec m_spec;
    TextField* m_field;
    QStringListModel* m_names = nullptr;
    bool m_dangles = false;
};

} // namespace

TextField::TextField(std::function<void(const QString&)> entered, const QString& unit)
    : m_unit(unit)
{
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setTextMargins(0, 0, unit.isEmpty() ? 0 : fontMetrics().horizontalAdvance(unit) + 4, 0);
    connect(this, &QLineEdit::editingFinished, this, [this, entered = std::move(entered)] {
        if (!isModified())
            return;
        setModified(false);
        entered(text());
    });
}

void TextField::addButton(QAction* action)
{
    // QLineEdit's own take 30 pixels each, which in a narrow inspector is most of the field.
    constexpr int kWidth = 18;
    if (!layout()) {
        auto* row = new QBoxLayout(QBoxLayout::RightToLeft, this);
        row->setContentsMargins(2, 0, 2, 0);
        row->setSpacing(0);
        row->setSizeConstraint(QLayout::SetNoConstraint);
        row->addStretch();
    }
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setIconSize({14, 14});
    button->setProperty("small", true);
    button->setFixedWidth(kWidth);
    button->setFocusPolicy(Qt::NoFocus);
    button->setCursor(Qt::ArrowCursor);
    static_cast<QBoxLayout*>(layout())->insertWidget(layout()->count() - 1, button);
    const auto fit = [this, action, button] {
        button->setVisible(action->isVisible());
        const auto shown =
            std::ranges::count_if(findChildren<QAction*>(Qt::FindDirectChildrenOnly), &QAction::isVisible);
        setTextMargins(0, 0, kWidth * static_cast<int>(shown) - 4, 0);
    };
    connect(action, &QAction::changed, this, fit);
    fit();
}

void TextField::present(const QString& text, bool isMixed)
{
    m_presented = isMixed ? QString() : text;
    setText(m_presented);
    setCursorPosition(0);
    if (isMixed || placeholderText() == "mixed")
        setPlaceholderText(isMixed ? "mixed" : "");
}

bool TextField::event(QEvent* event)
{
    // Undo and Esc are for the typing while there is any, and otherwise for the layout.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->key() == Qt::Key_Escape || key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)
            || key->keyCombination() == (Qt::CTRL | Qt::Key_Y)) {
            event->setAccepted(isModified());
            return true;
        }
    }
    const int room = contentsRect().width() - textMargins().right() - 14;
    if (event->type() == QEvent::ToolTip && fontMetrics().horizontalAdvance(text()) > room) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTip(text()), this);
        return true;
    }
    return QLineEdit::event(event);
}

void TextField::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    if (text().isEmpty() && !placeholderText().isEmpty())
        return;
    QPainter painter(this);
    painter.setPen(toQColor(theme::kDimText));
    painter.drawText(rect().adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignVCenter, m_unit);
}

void TextField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape && isModified()) {
        setText(m_presented);
        return;
    }
    bool isNumber = false;
    const double number = text().toDouble(&isNumber);
    // Words in place of a number stand for 0.
    isNumber = isNumber || (text().isEmpty() && !placeholderText().isEmpty() && placeholderText() != "mixed");
    if (isNumber && m_steps && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
        const double step = event->modifiers().testFlag(Qt::ShiftModifier)
            ? 10
            : (event->modifiers().testFlag(Qt::ControlModifier) ? 0.1 : 1);
        setText(QString::number(number + (event->key() == Qt::Key_Up ? step : -step), 'g', 11));
        setModified(true);
        emit editingFinished();
        return;
    }
    QLineEdit::keyPressEvent(event);
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        return;
    // Enter finishes the field, so that the next key is a shortcut again. It must not also press a dialog's button.
    event->accept();
    if (objectName() != "adder")
        clearFocus();
}

void EditorSpec::set(const Json& value) const
{
    commit([value](Json& stored) { stored = value; });
}

bool isAllWhenUnset(const Property& property)
{
    return property.name == "need";
}

ValueEditor* makeVerbEditor(const EditorSpec& spec)
{
    return new VerbEditor(spec);
}

ValueEditor* makeSimpleEditor(const EditorSpec& spec)
{
    switch (spec.property->type) {
    case ValueType::Bool:
        return new BoolEditor(spec);
    case ValueType::Integer:
    case ValueType::Number:
        return new NumberEditor(spec);
    case ValueType::Choice:
        return new ChoiceEditor(spec);
    case ValueType::Vector:
        return new VectorEditor(spec);
    default:
        return new TextEditor(spec);
    }
}

} // namespace garrison
