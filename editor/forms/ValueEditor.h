#pragma once

#include "editor/forms/PropertyForm.h"

#include <QLineEdit>

namespace garrison {

/// Asks for a change to the value of each record on show.
using Commit = std::function<void(const std::function<void(Json&)>&)>;

/// Edits one value of a property, or one item of its list.
class ValueEditor : public QWidget {
public:
    /// If the records disagree, `value` is the first one's; for a vector, with null where they differ.
    virtual void display(const Json& value, bool isMixed) = 0;
    /// An editor that needs the form's whole width gives what goes beside its label. Others give null.
    virtual QWidget* heading() { return nullptr; }
    /// The field now names another sort of thing. `property` outlives the editor.
    virtual void narrow(const Property& /*property*/) { }
};

struct EditorSpec {
    const Property* property;
    int depth; ///< How many levels of list the value still has.
    FormContext context;
    Commit commit;

    void set(const Json& value) const;
};

ValueEditor* makeEditor(const EditorSpec& spec);
/// For a value that is no list, record or object.
ValueEditor* makeSimpleEditor(const EditorSpec& spec);
/// Edits the verb of a call, in the words that suit its target. It is shown the whole call.
ValueEditor* makeVerbEditor(const EditorSpec& spec);
/// Whether the field is a count that means "all" while it is unset.
bool isAllWhenUnset(const Property& property);

/// A line of text that reports only what the designer has typed, when they have finished.
class TextField : public QLineEdit {
public:
    explicit TextField(std::function<void(const QString&)> entered, const QString& unit = {});

    void present(const QString& text, bool isMixed = false);
    /// Inside the field, left of those before. The action must be its child.
    void addButton(QAction* action);
    /// Up and Down change a number by 1, with Shift by 10, and with Ctrl by 0.1.
    void stepWithArrowKeys() { m_steps = true; }
    QSize sizeHint() const override { return {60, QLineEdit::sizeHint().height()}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString m_unit;
    QString m_presented;
    bool m_steps = false;
};

} // namespace garrison
