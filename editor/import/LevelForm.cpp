#include "editor/import/LevelForm.h"

#include "core/import/Import.h"
#include "editor/import/ImportDraft.h"
#include "editor/import/LengthText.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QFormLayout>
#include <QHash>
#include <QListView>
#include <QToolButton>

namespace garrison {

namespace {

/// The unit list's data is a length in metres, or one of these.
constexpr double kUnitOfFile = 0;
constexpr double kOtherUnit = -1;

QString unitTitle(LengthUnit unit)
{
    static const QHash<QString, QString> kTitles{
        {"m", "metres"}, {"cm", "centimetres"}, {"mm", "millimetres"}, {"in", "inches"}, {"ft", "feet"}};
    return kTitles.value(toQString(unit.name()), lengthText(unit.metres));
}

QDoubleSpinBox* makeMetresBox(const QString& name, int decimals, double minimum, double maximum)
{
    auto* box = new QDoubleSpinBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setDecimals(decimals);
    box->setRange(minimum, maximum);
    box->setKeyboardTracking(false);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return box;
}

void showQuietly(QDoubleSpinBox* box, double value)
{
    const QSignalBlocker quiet(box);
    // An unchanged value is left alone, or it would wipe what is being typed.
    if (box->value() != value)
        box->setValue(value);
}

} // namespace

QString chooseMeshFile(QWidget* parent, const QString& title, const QString& neighbour)
{
    QStringList patterns;
    for (const std::string_view extension : meshExtensions())
        patterns << "*" + toQString(extension);
    return QFileDialog::getOpenFileName(parent, title, QFileInfo(neighbour).path(),
                                        "Meshes (" + patterns.join(' ') + ");;All files (*)");
}

LevelForm::LevelForm(ImportDraft& draft)
    : m_draft(draft)
    , m_form(new QFormLayout(this))
    , m_files(new QComboBox)
    , m_unit(new QComboBox)
    , m_otherUnit(makeMetresBox("other unit", 6, 1e-6, 1e6))
    , m_up(new QComboBox)
    , m_forward(new QComboBox)
    , m_twoSided(new QCheckBox("Two-sided floors"))
    , m_hasBounds(new QCheckBox("Bake only part of the level"))
{
    m_form->setContentsMargins(0, 0, 0, 0);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (QComboBox* box : {m_files, m_unit, m_up, m_forward})
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    addFileRow();
    addUnitRows();

    m_up->setObjectName("up");
    m_up->addItems({"", "Y, as in Unity, Godot and Maya", "Z, as in Unreal, Blender and 3ds Max"});
    m_form->addRow("Up axis", m_up);
    connect(m_up, &QComboBox::activated, this, [this](int index) {
        m_draft.editCurrentFile([&](MeshSource& source) {
            source.up = index == 0 ? std::nullopt : std::optional(static_cast<UpAxis>(index - 1));
        });
    });
    addForwardRow();

    m_twoSided->setObjectName("two_sided");
    m_twoSided->setToolTip(
        "Floors that face down can be walked on too. Navmesh is then no longer kept out of closed solids.");
    m_form->addRow("Navmesh", m_twoSided);
    connect(m_twoSided, &QCheckBox::clicked, this,
            [this](bool isOn) { m_draft.edit([&](Layout& layout) { layout.settings.nav.twoSided = isOn; }); });
    addBoundsRows();

    connect(&draft, &ImportDraft::edited, this, &LevelForm::refresh);
    connect(&draft, &ImportDraft::levelRead, this, &LevelForm::refresh);
    refresh();
}

void LevelForm::addFileRow()
{
    const auto choose = [this](const QString& title) {
        return chooseMeshFile(this, title, toQString(m_draft.currentSource().mesh)).toStdString();
    };
    m_files->setObjectName("files");
    connect(m_files, &QComboBox::activated, &m_draft, &ImportDraft::setCurrentFile);
    m_remove = makeIconButton("delete", "Take this file out of the level", [this] { m_draft.removeCurrentFile(); });
    auto* row = new QHBoxLayout;
    row->setSpacing(2);
    row->addWidget(m_files, 1);
    row->addWidget(makeIconButton("open", "Use another file in its place", [this, choose] {
        if (const std::string path = choose("Replace the mesh file"); !path.empty())
            m_draft.editCurrentFile([&](MeshSource& source) { source.mesh = path; });
    }));
    row->addWidget(makeIconButton("add", "Add another mesh file to the level", [this, choose] {
        if (const std::string path = choose("Add a mesh file"); !path.empty())
            m_draft.addFile(path);
    }));
    row->addWidget(m_remove);
    m_form->addRow("File", row);
}

void LevelForm::addUnitRows()
{
    m_unit->setObjectName("unit");
    m_unit->addItem({}, kUnitOfFile);
    for (const std::string_view name : LengthUnit::names())
        m_unit->addItem({}, LengthUnit::named(name).value_or(LengthUnit()).metres);
    m_unit->addItem("Another length…", kOtherUnit);
    m_otherUnit->setSuffix(" m");
    m_form->addRow("Unit", m_unit);
    m_form->addRow("One unit is", m_otherUnit);

    const auto setUnit = [this](double metres) {
        m_draft.editCurrentFile([&](MeshSource& source) {
            source.unit = metres == kUnitOfFile ? std::nullopt : std::optional(LengthUnit{metres});
        });
    };
    connect(m_otherUnit, &QDoubleSpinBox::valueChanged, this, setUnit);
    connect(m_unit, &QComboBox::activated, this, [this, setUnit] {
        if (const double metres = m_unit->currentData().toDouble(); metres != kOtherUnit) {
            setUnit(metres);
            return;
        }
        m_form->setRowVisible(m_otherUnit, true);
        m_otherUnit->setFocus();
        m_otherUnit->selectAll();
    });
}

void LevelForm::addForwardRow()
{
    m_forward->setObjectName("forward");
    m_forward->setToolTip("The file's axis that becomes +Z. Engines follow the file's.");
    m_forward->addItems({"Not set: the file's is ignored", "", "X", "-X", "Y", "-Y", "Z", "-Z"});
    m_form->addRow("Forward", m_forward);
    connect(m_forward, &QComboBox::activated, this, [this](int index) {
        m_draft.editCurrentFile([&](MeshSource& source) {
            source.forward = index == 0 ? std::nullopt : std::optional(static_cast<ForwardAxis>(index - 1));
        });
    });
}

void LevelForm::refreshForward()
{
    const MeshSource source = m_draft.currentSource();
    const MeshFacts* facts = m_draft.currentFacts();
    const bool isDeclared = facts && !facts->declaredForward.empty();
    m_forward->setItemText(1, isDeclared ? "The file's: " + toQString(facts->declaredForward) : "The file's");
    m_forward->setCurrentIndex(source.forward ? static_cast<int>(*source.forward) + 1 : 0);
    const char declaredUp = facts && !facts->declaredUp.empty() ? facts->declaredUp.back() : 'Y';
    const QChar up(source.up ? "YZ"[static_cast<int>(*source.up)] : declaredUp);
    for (int row = 2; row < m_forward->count(); ++row)
        static_cast<QListView*>(m_forward->view())->setRowHidden(row, m_forward->itemText(row).endsWith(up));
}

void LevelForm::addBoundsRows()
{
    m_hasBounds->setObjectName("bounds");
    m_hasBounds->setToolTip("For a level with a vast ground plane, or something stray far below");
    m_form->addRow("", m_hasBounds);
    connect(m_hasBounds, &QCheckBox::clicked, this, [this](bool isOn) {
        if (isOn)
            startBounds();
        else
            m_draft.edit([](Layout& layout) { layout.settings.nav.bounds.clear(); });
    });
    for (std::size_t corner = 0; corner < 2; ++corner) {
        const QString title = corner == 0 ? "From" : "To";
        auto* row = new QWidget;
        auto* boxes = new QHBoxLayout(row);
        boxes->setContentsMargins(0, 0, 0, 0);
        for (int axis = 0; axis < 3; ++axis) {
            QDoubleSpinBox* box = makeMetresBox(title.toLower() + ' ' + "xyz"[axis], 1, -1e7, 1e7);
            box->setPrefix(QChar("XYZ"[axis]) + QString("  "));
            boxes->addWidget(box, 1);
            m_corners[corner][static_cast<std::size_t>(axis)] = box;
            connect(box, &QDoubleSpinBox::valueChanged, this, [this, corner, axis](double value) {
                m_draft.edit([&](Layout& layout) {
                    if (corner < layout.settings.nav.bounds.size())
                        layout.settings.nav.bounds[corner][axis] = value;
                });
            });
        }
        m_form->addRow(title, row);
    }
}

void LevelForm::startBounds()
{
    const auto level = m_draft.findings().level;
    m_draft.edit([&](Layout& layout) {
        std::vector<Position>& bounds = layout.settings.nav.bounds;
        if (level)
            bounds = suggestBakeBounds(*level, layout.settings.nav);
        if (bounds.empty())
            bounds = {Position(-100), Position(100)};
    });
}

void LevelForm::refreshUnits()
{
    const MeshFacts* facts = m_draft.currentFacts();
    const std::optional<LengthUnit> declared = facts ? facts->declaredUnit : std::nullopt;
    const LengthUnit ofFile = declared.value_or(LengthUnit());
    const auto across = [&](LengthUnit unit) {
        return facts ? " (" + lengthText(facts->extent * unit.metres) + " across)" : QString();
    };
    m_unit->setItemText(
        0, facts ? (declared ? "The file's: " : "Assume ") + unitTitle(ofFile) + across(ofFile) : "The file's");
    for (int i = 1; i + 1 < m_unit->count(); ++i) {
        const LengthUnit unit{m_unit->itemData(i).toDouble()};
        m_unit->setItemText(i, titleOf(unitTitle(unit).toStdString()) + across(unit));
    }

    const std::optional<LengthUnit> chosen = m_draft.currentSource().unit;
    const bool isOther = chosen && chosen->name().empty();
    m_unit->setCurrentIndex(m_unit->findData(isOther ? kOtherUnit : (chosen ? chosen->metres : kUnitOfFile)));
    showQuietly(m_otherUnit, chosen.value_or(ofFile).metres);
    m_form->setRowVisible(m_otherUnit, isOther);
}

void LevelForm::refresh()
{
    const Layout& layout = m_draft.layout();
    const MeshSource source = m_draft.currentSource();
    m_files->clear();
    const std::vector<MeshSource> files = layout.level.files();
    for (const MeshSource& each : files) {
        const QString place =
            files.size() > 1 ? QString(" (%1 of %2)").arg(m_files->count() + 1).arg(files.size()) : QString();
        m_files->addItem(QFileInfo(toQString(each.mesh)).fileName() + place);
    }
    m_files->setCurrentIndex(m_draft.currentFile());
    m_files->setToolTip(plainTip(toQString(source.mesh)));
    m_remove->setEnabled(files.size() > 1);
    refreshUnits();

    const MeshFacts* facts = m_draft.currentFacts();
    m_up->setItemText(0,
                      !facts
                          ? "The file's"
                          : (facts->declaredUp.empty() ? "Assume Y" : "The file's: " + toQString(facts->declaredUp)));
    m_up->setCurrentIndex(source.up ? static_cast<int>(*source.up) + 1 : 0);
    refreshForward();

    const NavSettings& nav = layout.settings.nav;
    m_twoSided->setChecked(nav.twoSided);
    m_hasBounds->setChecked(!nav.bounds.empty());
    for (std::size_t corner = 0; corner < 2; ++corner) {
        m_form->setRowVisible(m_corners[corner][0]->parentWidget(), !nav.bounds.empty());
        for (int axis = 0; corner < nav.bounds.size() && axis < 3; ++axis)
            showQuietly(m_corners[corner][static_cast<std::size_t>(axis)], nav.bounds[corner][axis]);
    }
}

} // namespace garrison
