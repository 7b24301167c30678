#include "editor/import/ImportDialog.h"

#include "core/files/Files.h"
#include "core/layout/NewSettings.h"
#include "core/layout/TurnLayout.h"
#include "core/nav/NavMesh.h"
#include "editor/document/Document.h"
#include "editor/import/LeftOutList.h"
#include "editor/import/LengthText.h"
#include "editor/import/LevelForm.h"
#include "editor/import/LevelPreview.h"
#include "editor/import/NodeList.h"
#include "editor/workbench/JobStatus.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLabel>
#include <QLocale>
#include <QMainWindow>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

#include <algorithm>

namespace garrison {

namespace {

Layout layoutToImport(const Document& document, const QString& path)
{
    Layout layout;
    if (path.isEmpty()) {
        layout.level = document.layout().level;
        layout.settings = document.layout().settings;
    } else {
        layout.level = LevelSource::following(absolutePath(path.toStdString()));
        layout.settings = settingsOfNewLayout();
    }
    return layout;
}

std::vector<Position> entityPositionsOf(const Layout& layout)
{
    std::vector<Position> positions;
    positions.reserve(layout.entities.size());
    for (const Entity& entity : layout.entities)
        positions.push_back(entity.position);
    return positions;
}

QString importSummary(const ImportDraft::Findings& findings)
{
    if (!findings.level)
        return {};
    const Vec3 size = findings.level->bounds.size();
    QStringList facts{QString("%1 by %2, and %3 high").arg(lengthText(size.x), lengthText(size.z), lengthText(size.y)),
                      QLocale().toString(findings.level->mesh.triangles.count()) + " triangles"};
    if (findings.navMesh)
        facts << QLocale().toString(findings.navMesh->area(), 'f', 0) + " m² walkable";
    return facts.join("  ·  ");
}

} // namespace

ImportDialog::ImportDialog(Workbench& workbench, const QString& path)
    : QDialog(&workbench.mainWindow())
    , m_workbench(workbench)
    , m_draft(workbench.document().jobs(), layoutToImport(workbench.document(), path))
    , m_preview(
          new LevelPreview(workbench, m_draft,
                           path.isEmpty() ? entityPositionsOf(workbench.document().layout()) : std::vector<Position>()))
    , m_summary(new QLabel)
    , m_problems(new QVBoxLayout)
{
    setWindowTitle(path.isEmpty() ? "Level mesh" : "Import a level");
    auto* nodes = new NodeList(m_draft);
    connect(nodes, &NodeList::selectionChanged, m_preview,
            [this, nodes] { m_preview->highlight(nodes->selectedNodes()); });
    connect(m_preview, &LevelPreview::nodeClicked, nodes, &NodeList::select);

    auto* settings = new QWidget;
    settings->setFixedWidth(62 * fontMetrics().averageCharWidth());
    auto* left = new QVBoxLayout(settings);
    left->setContentsMargins(0, 0, 6, 0);
    left->setSpacing(14);
    left->addWidget(new LevelForm(m_draft));
    left->addWidget(new LeftOutList(m_draft));
    left->addWidget(nodes, 1);
    auto* right = new QVBoxLayout;
    right->addWidget(m_preview, 1);
    right->addLayout(makeViewRow());
    right->addLayout(m_problems);
    auto* sides = new QHBoxLayout;
    sides->addWidget(settings);
    sides->addLayout(right, 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(sides, 1);
    column->addLayout(makeButtons(!path.isEmpty()));

    connect(&m_draft, &ImportDraft::findingsChanged, this, &ImportDialog::showFindings);
    showFindings();
    resize((workbench.mainWindow().size() * 0.9).boundedTo({1400, 880}));
    m_preview->setFocus();
}

QLayout* ImportDialog::makeViewRow()
{
    constexpr int kSteps = 200;
    auto* cut = new QSlider(Qt::Horizontal);
    cut->setRange(1, kSteps);
    cut->setValue(kSteps);
    cut->setFixedWidth(90);
    cut->setFocusPolicy(Qt::NoFocus);
    cut->setToolTip("Cut away roofs and upper floors");
    connect(cut, &QSlider::valueChanged, m_preview,
            [this](int step) { m_preview->setCut(static_cast<float>(step) / kSteps); });
    auto* cutIcon = new QLabel;
    cutIcon->setPixmap(themeIcon("cut", theme::kDimText).pixmap(14));
    m_summary->setObjectName("summary");
    m_summary->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* row = new QHBoxLayout;
    row->addWidget(m_summary, 1);
    row->addWidget(cutIcon);
    row->addWidget(cut);
    row->addWidget(makeIconButton("player", "Look at the person", [this] { m_preview->framePerson(); }));
    row->addWidget(makeIconButton("frame", "Look at the whole level", [this] { m_preview->frameLevel(); }));
    return row;
}

QLayout* ImportDialog::makeButtons(bool isNew)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Cancel)->setIcon({});
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    const auto add = [&](const QString& text, QDialogButtonBox::ButtonRole role, void (ImportDialog::*run)()) {
        QPushButton* button = buttons->addButton(text, role);
        button->setObjectName(text);
        connect(button, &QPushButton::clicked, this, run);
        m_needLevel << button;
        return button;
    };
    const bool isOpen = m_workbench.document().isOpen();
    if (isNew && isOpen) {
        add("Use in the open layout", QDialogButtonBox::ActionRole, &ImportDialog::replaceOpenLevel)
            ->setToolTip("Replaces the open layout's level, and keeps its entities");
    }
    if (isNew)
        add(isOpen ? "Start a new layout" : "Import", QDialogButtonBox::AcceptRole, &ImportDialog::startLayout)
            ->setDefault(true);
    else
        add("Apply", QDialogButtonBox::AcceptRole, &ImportDialog::changeOpenLayout)->setDefault(true);

    auto* row = new QHBoxLayout;
    if (!isNew && m_workbench.document().count() > 0) {
        QLabel* hint = makeHintLabel("Entities (red) stay where they are, in metres.");
        hint->setWordWrap(false);
        row->addWidget(hint);
    }
    row->addStretch();
    row->addWidget(makeJobStatus(m_workbench.document().jobs()));
    row->addWidget(buttons);
    return row;
}

void ImportDialog::showFindings()
{
    const ImportDraft::Findings& findings = m_draft.findings();
    m_summary->setText(importSummary(findings));
    for (QPushButton* button : std::as_const(m_needLevel))
        button->setEnabled(findings.level != nullptr);
    while (const std::unique_ptr<QLayoutItem> row{m_problems->takeAt(0)})
        delete row->widget();
    for (const Problem& problem : findings.problems)
        addProblemRow(problem);
}

void ImportDialog::addProblemRow(const Problem& problem)
{
    auto* icon = new QLabel;
    icon->setPixmap(
        (problem.severity == Severity::Error ? themeIcon("error", theme::kBad) : themeIcon("warning", theme::kWarning))
            .pixmap(16));
    QLabel* text = makeHintLabel(toQString(problem.message));
    text->setObjectName(toQString(problem.code));
    text->setProperty("role", "notice");
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    text->setMinimumWidth(1);
    auto* widget = new QWidget;
    auto* row = new QHBoxLayout(widget);
    row->setContentsMargins(0, 2, 0, 2);
    row->addWidget(icon);
    row->addWidget(text, 1);
    if (problem.fix) {
        auto* fix = new QPushButton(themeIcon("fix", theme::kAccent), toQString(problem.fix->title));
        fix->setObjectName("fix " + toQString(problem.code));
        fix->setAutoDefault(false);
        // It was worked out for the settings as they were.
        connect(&m_draft, &ImportDraft::edited, fix, [this, fix] { fix->setEnabled(!m_draft.isBusy()); });
        connect(fix, &QPushButton::clicked, this, [this, code = problem.code, apply = problem.fix->apply] {
            // The draft has no entities, so they take their turn when it is applied.
            if (code == "level-forward") {
                m_turns.push_back(m_draft.findings().level->turnsToEngines[0]);
                m_preview->turnEntities(m_turns.back());
            }
            m_draft.edit(apply);
        });
        row->addWidget(fix);
    }
    m_problems->addWidget(widget);
}

void ImportDialog::keyPressEvent(QKeyEvent* event)
{
    // Enter in a field means "try this value".
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (!isEnter || !focusWidget() || !focusWidget()->testAttribute(Qt::WA_InputMethodEnabled))
        QDialog::keyPressEvent(event);
}

void ImportDialog::startLayout()
{
    if (!m_workbench.confirmDiscard())
        return;
    m_workbench.document().open(m_draft.layout());
    // Its settings are work that no file holds yet.
    m_workbench.document().history().resetClean();
    accept();
}

void ImportDialog::replaceOpenLevel()
{
    // A new export of the same level must not turn under the entities.
    m_draft.edit([&](Layout& draft) {
        if (m_workbench.document().layout().level.forward)
            return;
        const auto stay = [](MeshSource& source) {
            if (source.forward == ForwardAxis::File)
                source.forward.reset();
        };
        stay(draft.level);
        std::ranges::for_each(draft.level.more, stay);
    });
    changeOpenLayout();
}

void ImportDialog::changeOpenLayout()
{
    m_workbench.document().edit("Change the level mesh", [this, &draft = m_draft.layout()](Layout& layout) {
        for (const Turn& turn : m_turns)
            turnLayout(layout, turn);
        layout.level = draft.level;
        layout.settings.nav.twoSided = draft.settings.nav.twoSided;
        layout.settings.nav.bounds = draft.settings.nav.bounds;
    });
    accept();
}

} // namespace garrison
