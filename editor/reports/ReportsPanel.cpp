#include "core/ai/World.h"
#include "core/analysis/reports/ground/WalkableGround.h"
#include "editor/document/Operations.h"
#include "editor/play/OpenScenario.h"
#include "editor/reports/HeatOverlay.h"
#include "editor/reports/PlaceMarkupDialog.h"
#include "editor/reports/ProofView.h"
#include "editor/reports/ReportKeeper.h"
#include "editor/reports/Widgets.h"
#include "editor/workbench/Feature.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <QTreeWidget>

#include <cmath>
#include <utility>

namespace garrison {

/// The reports on the left, and the chosen one's findings on the right.
class ReportsPanel : public Feature {
public:
    explicit ReportsPanel(Workbench& workbench)
        : m_workbench(workbench)
        , m_document(workbench.document())
        , m_keeper(m_document)
        , m_overlay(workbench.viewport())
        , m_proof(new ProofView(workbench))
    {
        buildPanel();
        for (const ReportInfo& info : allReports()) {
            workbench.addCommand(Menu::Analyze, toQString(info.title), {}, {}, [this, &info] { open(info.kind); })
                ->setStatusTip(toQString(info.help));
        }
        workbench.addCommand(Menu::Analyze, "Run all reports", "report", Qt::Key_F7, [this] { runAll(); });
        m_showsMap =
            workbench.addCommand(Menu::Analyze, "Show the heat map", {}, Qt::SHIFT | Qt::Key_F7, [this] { follow(); });
        m_showsMap->setCheckable(true);
        workbench.addCommand(Menu::Analyze, "Place markup…", "markup", {}, [this] { placeMarkup(); })
            ->setStatusTip("Fill an arena with few spots that score well from everywhere.");
        connect(m_showsMap, &QAction::toggled, m_mapBox, &QCheckBox::setChecked);
        connect(m_mapBox, &QCheckBox::clicked, m_showsMap, &QAction::trigger);

        connect(&m_keeper, &ReportKeeper::changed, this, &ReportsPanel::refresh);
        connect(&m_document, &Document::opened, this, [this] {
            m_reports->setCurrentItem(nullptr);
            m_framed.reset();
        });
        connect(m_reports, &QTreeWidget::currentItemChanged, this, [this] { showChosen(); });
        connect(m_reports, &QTreeWidget::itemClicked, this, [this] { showChosen(); });
        connect(m_maps, &QComboBox::activated, this, [this] { showChosen(); });
        connect(m_findings, &QTreeWidget::itemClicked, this,
                [this](QTreeWidgetItem* item, int column) { act(item, column == Remedy); });
        onEnter(m_findings, [this] { act(m_findings->currentItem(), false); });
        refresh();
    }

    bool isBusy() const override { return m_keeper.isBusy(); }
    void redraw() override { refresh(); }

private:
    enum Column { Number, Words, Remedy };
    enum class Standing { Finding, Accepted, Suggestion };
    struct Row {
        const Finding* finding;
        Standing standing;
    };

    void buildPanel()
    {
        m_reports->setColumnCount(2);
        m_reports->setFixedWidth(160);
        m_reports->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        m_reports->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        m_reports->setFocusPolicy(Qt::ClickFocus);
        for (const ReportInfo& info : allReports())
            (new QTreeWidgetItem(m_reports, {toQString(info.title)}))->setToolTip(0, plainTip(toQString(info.help)));
        m_findings->setColumnCount(3);
        m_findings->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        m_findings->header()->setSectionResizeMode(Words, QHeaderView::Stretch);
        m_advice->setAlignment(Qt::AlignCenter);
        m_figures->setContentsMargins(6, 0, 6, 3);
        m_placesMarkup->setIcon(kindIcon(Kind::Markup));
        m_maps->setObjectName("heat maps");
        m_maps->setSizeAdjustPolicy(QComboBox::AdjustToContents);

        QToolButton* settings = makeSettingsButton(
            {
                {"Sample spacing", "Between samples. Automatic is a metre, or more on very large levels.", " m", 0, 100,
                 m_options.spacing},
                {"Attack range", "How far the player's attacks reach, for softlocks.", " m", 0.1, 1000,
                 m_options.attackRange},
                {"Sight range", "How far off the player can pick at an enemy, for cheese spots.", " m", 1, 10'000,
                 m_options.sightRange},
            },
            [this] { m_keeper.setOptions(m_options); });
        auto* bar = new QHBoxLayout;
        bar->setContentsMargins(6, 3, 4, 0);
        bar->setSpacing(8);
        for (QWidget* widget : std::initializer_list<QWidget*>{
                 m_maps, m_mapBox, m_placesMarkup, makeTextButton("Run all", [this] { runAll(); }), settings})
            bar->addWidget(widget);
        bar->insertStretch(2);
        auto* column = new QVBoxLayout;
        column->addLayout(bar);
        auto* lists = new QHBoxLayout;
        for (QWidget* widget : std::initializer_list<QWidget*>{m_findings, m_advice, m_proof})
            lists->addWidget(widget, 1);
        column->addLayout(lists, 1);
        column->addWidget(m_figures);
        m_workbench.addPanel(Dock::Bottom, "Reports", makeSplitPanel(m_reports, column), 110);
    }

    std::optional<ReportKind> chosen() const
    {
        const int row = m_reports->indexOfTopLevelItem(m_reports->currentItem());
        return row < 0 ? std::nullopt : std::optional(static_cast<ReportKind>(row));
    }

    void open(ReportKind kind)
    {
        m_workbench.showPanel("Reports");
        m_reports->setCurrentItem(m_reports->topLevelItem(static_cast<int>(kind)));
        showChosen();
    }

    void runAll()
    {
        const auto isASet = [](const Entity& entity) { return entity.kind() == Kind::MarkupSet; };
        open(chosen().value_or(std::ranges::any_of(m_document.layout().entities, isASet) ? ReportKind::Markup
                                                                                         : ReportKind::Softlock));
        for (const ReportInfo& info : allReports())
            m_keeper.request(info.kind);
    }

    void placeMarkup() { askToPlaceMarkup(m_workbench, m_options); }

    void showChosen()
    {
        m_showsMap->setChecked(chosen().has_value());
        if (m_listed && m_listed->kind != chosen())
            m_proof->forget();
        follow();
    }

    /// A report costs nothing after an edit unless its map is on show.
    void follow()
    {
        m_keeper.follow(m_showsMap->isChecked() ? chosen() : std::nullopt);
        refresh();
    }

    void refresh()
    {
        for (const ReportInfo& info : allReports())
            showStatus(*m_reports->topLevelItem(static_cast<int>(info.kind)), info.kind);
        const auto kind = chosen();
        const ReportKeeper::Slot slot = kind ? m_keeper.slot(*kind) : ReportKeeper::Slot();
        if (slot.report != m_listed)
            list(slot.report);
        m_overlay.show(m_showsMap->isChecked() ? m_listed : nullptr, std::max(0, m_maps->currentIndex()),
                       kind && m_keeper.isStale(*kind), m_workbench.overlayDepth());
        if (m_listed && std::exchange(m_framed, kind) != kind)
            frameMap();
        m_maps->setVisible(m_maps->count() > 1);
        m_mapBox->setVisible(m_listed != nullptr);
        m_placesMarkup->setVisible(kind == ReportKind::Markup);
        m_figures->setVisible(m_listed != nullptr);
        m_findings->setVisible(!m_rows.empty());
        m_advice->setVisible(m_rows.empty());
        if (!kind)
            m_advice->setText("A report answers for every spot that a player can get to. Choose one on the left.");
        else if (!slot.error.isEmpty())
            m_advice->setText("The report cannot run: " + slot.error);
        else
            m_advice->setText(toQString(infoOf(*kind).help)
                              + (m_listed            ? "\nNo findings."
                                     : slot.isWanted ? "\nRunning…"
                                                     : ""));
    }

    /// Once for each choice of a report, so that the camera stays where it is while edits are tried.
    void frameMap()
    {
        Bounds bounds;
        for (int sample = 0; sample < m_listed->ground->count(); ++sample) {
            if (!std::isnan(m_listed->maps.front().values[sample]))
                bounds.add(m_listed->ground->positionOf(sample));
        }
        if (!bounds.isEmpty())
            lookOver(m_workbench.viewport(), bounds);
    }

    void showStatus(QTreeWidgetItem& item, ReportKind kind) const
    {
        const ReportKeeper::Slot& slot = m_keeper.slot(kind);
        const bool isKnown = slot.report && !m_keeper.isStale(kind);
        const int count = isKnown ? slot.report->findings.count() : 0;
        // No route was asked for, or none was found. Neither is a flaw, nor a success.
        const bool isOpen = isKnown && kind == ReportKind::Stealth && slot.report->suggestions.empty();
        item.setText(1, slot.isWanted ? "…" : count > 0 ? QString::number(count) : "");
        item.setIcon(0,
                     !slot.error.isEmpty() ? themeIcon("error", theme::kBad)
                         : !isKnown        ? themeIcon("report", theme::kDimText)
                         : count > 0       ? themeIcon("warning", theme::kWarning)
                                           : themeIcon("check", isOpen ? theme::kDimText : theme::kGood));
    }

    void list(std::shared_ptr<const Report> report)
    {
        const int map = m_listed && report && m_listed->kind == report->kind ? m_maps->currentIndex() : 0;
        m_listed = std::move(report);
        m_rows.clear();
        m_findings->clear();
        m_maps->clear();
        m_figures->clear();
        if (!m_listed)
            return;
        for (const HeatMap& each : m_listed->maps)
            m_maps->addItem(toQString(each.title));
        m_maps->setCurrentIndex(map);
        QStringList figures;
        for (const Figure& figure : m_listed->figures)
            figures << QString("%1: %2").arg(toQString(figure.title)).arg(figure.value);
        if (!m_listed->coverage.empty())
            figures << toQString(m_listed->coverage);
        m_figures->setText(figures.join("   ·   "));
        for (const auto& [findings, standing] : {std::pair(&m_listed->findings, Standing::Finding),
                                                 {&m_listed->suggestions, Standing::Suggestion},
                                                 {&m_listed->accepted, Standing::Accepted}}) {
            for (const Finding& finding : *findings)
                addRow({&finding, standing});
        }
    }

    void addRow(Row row)
    {
        const Finding& finding = *row.finding;
        auto* item = new QTreeWidgetItem(m_findings, {"", toQString(finding.sentence())});
        item->setToolTip(Words,
                         plainTip(finding.proof ? "Click to watch it happen."
                                                : "Click to put the player there, and then press Space."));
        item->setForeground(Remedy, m_findings->palette().link());
        m_rows.push_back(row);
        if (row.standing == Standing::Finding) {
            item->setText(Number, QString::number(m_rows.count()));
            item->setIcon(Number, themeIcon("warning", theme::kWarning));
            item->setText(Remedy, finding.entity.empty() ? "" : "Accept");
            item->setToolTip(Remedy, plainTip(toQString("It is meant: tag the entity " + acceptTagOf(m_listed->kind))));
        } else if (row.standing == Standing::Accepted) {
            item->setIcon(Number, themeIcon("check", theme::kDimText));
            item->setForeground(Words, toQColor(theme::kDimText));
            item->setText(Remedy, "Reopen");
        } else {
            item->setIcon(Number,
                          themeIcon(finding.proof                        ? "play"
                                        : finding.code == kAddMarkupCode ? "fix"
                                                                         : "report",
                                    theme::kAccent));
            item->setText(Remedy, finding.code == kAddMarkupCode ? "Add it" : "");
        }
    }

    void act(QTreeWidgetItem* item, bool wantsRemedy)
    {
        if (!item)
            return;
        const Row row = m_rows[m_findings->indexOfTopLevelItem(item)];
        const Finding finding = *row.finding; // An edit may replace the report.
        const int entity = m_document.indexOf(finding.entity);
        if (!wantsRemedy || item->text(Remedy).isEmpty() || entity == kNone)
            return play(finding);
        if (row.standing == Standing::Suggestion) {
            Entity markup = Entity::make(Kind::Markup, "markup");
            markup.position = tidyPosition(finding.position);
            markup.layer = m_document.entity(entity).layer;
            markup.as<Markup>()->set = finding.entity;
            return addGroup(m_document, "Add markup", {{markup}});
        }
        const std::string tag = acceptTagOf(m_listed->kind);
        const bool accepts = row.standing == Standing::Finding;
        m_document.editEntities(accepts ? "Accept a finding" : "Reopen a finding", {entity}, [&](Entity& edited) {
            std::erase(edited.tags, tag);
            if (accepts)
                edited.tags.push_back(tag);
        });
    }

    void play(const Finding& finding)
    {
        Bounds view;
        view.add(m_document.toLevel(finding.position));
        if (const Entity* entity = m_document.find(finding.entity))
            view.add(m_document.toLevel(entity->position));
        const std::string title = fmt::format("{}: {}", infoOf(m_listed->kind).title,
                                              finding.entity.empty() ? placeInWords(finding.position) : finding.entity);
        m_document.selectNames({finding.entity});
        if (finding.proof)
            return m_proof->play(toQString(title), m_listed->scenarioOf(finding), *finding.proof, view);
        lookInto(m_workbench.viewport(), view, m_document.toLevel(finding.position));
        openScenario(m_workbench, toQString(title), m_listed->scenarioOf(finding));
    }

    Workbench& m_workbench;
    Document& m_document;
    ReportKeeper m_keeper;
    HeatOverlay m_overlay;
    ProofView* m_proof;
    ReportOptions m_options;
    std::shared_ptr<const Report> m_listed;
    std::optional<ReportKind> m_framed;
    Array<Row> m_rows; ///< They point into m_listed.
    QAction* m_showsMap = nullptr;
    QTreeWidget* m_reports = makeBareList("reports");
    QTreeWidget* m_findings = makeBareList("findings");
    QLabel* m_advice = makeHintLabel();
    QLabel* m_figures = makeHintLabel();
    QToolButton* m_placesMarkup = makeTextButton("Place markup…", [this] { placeMarkup(); });
    QComboBox* m_maps = new QComboBox;
    QCheckBox* m_mapBox = new QCheckBox("Heat map");
};

GARRISON_FEATURE(ReportsPanel, 300);

} // namespace garrison
