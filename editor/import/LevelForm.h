#pragma once

#include <QWidget>

#include <array>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QToolButton;

namespace garrison {

class ImportDraft;

/// Asks for a mesh file, starting beside `neighbour`. Empty if the designer cancels.
QString chooseMeshFile(QWidget* parent, const QString& title, const QString& neighbour);

/// The draft's files with their units and axes, two-sided floors and the bake bounds.
class LevelForm : public QWidget {
public:
    explicit LevelForm(ImportDraft& draft);

private:
    void addFileRow();
    void addUnitRows();
    void addForwardRow();
    void addBoundsRows();
    void refresh();
    void refreshUnits();
    void refreshForward();
    void startBounds();

    ImportDraft& m_draft;
    QFormLayout* m_form;
    QComboBox* m_files;
    QToolButton* m_remove = nullptr;
    QComboBox* m_unit;
    QDoubleSpinBox* m_otherUnit;
    QComboBox* m_up;
    QComboBox* m_forward;
    QCheckBox* m_twoSided;
    QCheckBox* m_hasBounds;
    std::array<std::array<QDoubleSpinBox*, 3>, 2> m_corners{};
};

} // namespace garrison
