#pragma once

#include "core/layout/Loadout.h"
#include "editor/workbench/Editing.h"

class QComboBox;
class QLabel;

namespace garrison {

class DefinitionCard;
class EnemyPreview;
class SparringYard;
struct FormContext;

/// An enemy's type, abilities, rules and moves, beside a yard in which it fights. An ability set or rules that no type
/// names is shown on it too, with a type that a placer gives it to, if there is one.
class EnemyPage : public QWidget {
    Q_OBJECT

public:
    explicit EnemyPage(Editing& editing);

    void display(Names what, const std::string& name);
    void startRenaming();

signals:
    /// It wants to show this, which may be about to exist.
    void turned(garrison::Names what, const std::string& name);

private:
    FormContext formContext();
    DefinitionCard* makeCard(Names what, const QString& title);
    const EnemyType* enemyType() const;
    void refresh();
    void showModel();
    QStringList namesInModel(std::string_view field) const;

    Editing& m_editing;
    Names m_what = Names::EnemyType;
    std::string m_name;
    std::string m_type; ///< Empty if there is none.
    Loadout m_loadout;

    SparringYard* m_yard;
    DefinitionCard* m_typeCard;
    DefinitionCard* m_abilities;
    DefinitionCard* m_rules;
    QComboBox* m_repertoire;
    EnemyPreview* m_preview;
    QLabel* m_slots;
    QWidget* m_typeColumn = nullptr;
    QWidget* m_yardColumn = nullptr;
};

} // namespace garrison
