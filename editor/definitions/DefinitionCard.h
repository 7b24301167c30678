#pragma once

#include "editor/definitions/Section.h"
#include "editor/forms/PropertyForm.h"
#include "editor/workbench/Editing.h"

class QLabel;
class QPushButton;

namespace garrison {

class TextField;

/// One definition: its name, where it is kept and who else uses it, and its form.
class DefinitionCard : public QWidget {
    Q_OBJECT

public:
    DefinitionCard(Editing& editing, Names what, const QString& title, const FormContext& context);
    ~DefinitionCard() override;

    /// `owner` is the type on whose page a set or rules is shown, or empty.
    void display(const std::string& name, const std::string& owner = {});
    void startRenaming();

signals:
    /// Before the edit that does so.
    void renaming(const std::string& name);
    void copied(const std::string& name);

private:
    const Record* record() const;
    void showOrigin();
    void showSharing();
    void apply(const QString& title, const RecordEdit& edit);
    void rename(const std::string& name);
    void copy();
    void remove();
    /// Moves the layout's copy into the included file that it overrides.
    void writeToInclude();

    Editing& m_editing;
    Document& m_document;
    const Section& m_section;
    std::string m_current;
    std::string m_owner;
    PropertyForm* m_form;
    TextField* m_name;
    QLabel* m_origin;
    QLabel* m_sharing;
    QPushButton* m_unshare;
    QPushButton* m_write;
    QPushButton* m_remove;
};

/// Named after its text, and never pressed by Enter.
QPushButton* makePageButton(const QString& iconName, const QString& text, std::function<void()> run);

} // namespace garrison
