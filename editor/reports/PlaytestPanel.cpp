#include "core/ai/World.h"
#include "core/analysis/reports/Report.h"
#include "editor/document/Document.h"
#include "editor/play/OpenScenario.h"
#include "editor/reports/BotBar.h"
#include "editor/reports/EncounterTable.h"
#include "editor/reports/PacingChart.h"
#include "editor/reports/ReviewSaver.h"
#include "editor/reports/Widgets.h"
#include "editor/workbench/Feature.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QBoxLayout>
#include <QDockWidget>
#include <QGraphicsOpacityEffect>
#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <QTreeWidget>

namespace garrison {

/// Bot runs on the left, each with what it found, and on the right the chosen one's pacing or a table of all.
class PlaytestPanel : public Feature {
public:
    explicit PlaytestPanel(Workbench& workbench)
        : m_workbench(workbench)
        , m_document(workbench.document())
        , m_job(m_document.jobs())
        , m_reviewJob(m_document.jobs())
    {
        buildPanel();
        workbench.menu(Menu::Analyze).addSeparator();
        workbench.addCommand(Menu::Analyze, "Playtest with the bot", "player", Qt::Key_F6, [this] { request(); });
        workbench
            .addCommand(Menu::Analyze, "Save a review page…", "browser", {},
                        [this] { saveReviewPage(m_workbench, m_reviewJob, *m_bar, earlierWorld()); })
            ->setStatusTip("All the reports and a playtest, with their maps, in one HTML file.");
        connect(&m_document, &Document::opened, this, [this] {
            m_world = m_earlier = nullptr;
            clear();
        });
        connect(m_bar, &BotBar::changed, this, [this] {
            m_optionsAreNew = true;
            markIfStale();
        });
        connect(&m_document, &Document::worldChanged, this, [this] { startIfWanted(); });
        connect(&m_document, &Document::buildErrorChanged, this, [this] { startIfWanted(); });
        connect(&m_document, &Document::changed, this, [this] { markIfStale(); });
        connect(m_list, &QTreeWidget::currentItemChanged, this, [this] { showChosen(); });
        connect(m_list, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) { visit(item); });
        onEnter(m_list, [this] { visit(m_list->currentItem()); });
        connect(m_chart, &PacingChart::frameChosen, this, [this](int frame) { watch(frame); });
        showChosen();
    }

    bool isBusy() const override { return m_job.isRunning() || m_reviewJob.isRunning(); }

private:
    static constexpr const char* kRouteLayer = "analysis route";
    static constexpr int kVisitRole = Qt::UserRole;

    /// What a click on a line under a run shows.
    struct Visit {
        std::string entity;
        std::optional<Position> position;
        int frame = kNone;
    };

    /// The runs that were over before a cancel are kept.
    struct Played {
        Array<BotRun> runs;
        Array<BotRun> baseline;
        Result<> result;
    };

    void buildPanel()
    {
        m_list->setRootIsDecorated(true);
        m_list->setIndentation(12);
        m_list->header()->setSectionResizeMode(QHeaderView::Stretch);
        m_advice->setAlignment(Qt::AlignCenter);
        m_watch = makeTextButton("Watch", [this] { watch(0); });
        m_watch->setIcon(themeIcon("eye", theme::kAccent));
        m_watch->setToolTip("Open the run in the debugger");
        m_bar = new BotBar(m_document, makeTextButton("Run", [this] { request(); }), m_watch);

        auto* left = new QWidget;
        left->setFixedWidth(260);
        auto* runs = new QVBoxLayout(left);
        runs->setContentsMargins(0, 0, 0, 0);
        runs->setSpacing(2);
        m_stale->setObjectName("stale");
        m_stale->hide();
        m_stale->setStyleSheet("color: " + toQColor(theme::kWarning).name());
        m_stale->setContentsMargins(6, 0, 4, 0);
        runs->addWidget(m_stale);
        runs->addWidget(m_list);
        auto* right = new QVBoxLayout;
        for (QWidget* widget : std::initializer_list<QWidget*>{m_chart, m_table, m_advice})
            right->addWidget(widget, 1);
        auto* panel = new QWidget;
        auto* column = new QVBoxLayout(panel);
        column->setContentsMargins(0, 0, 0, 0);
        column->setSpacing(0);
        column->addWidget(m_bar);
        column->addWidget(makeSplitPanel(left, right), 1);
        QDockWidget& dock = m_workbench.addPanel(Dock::Bottom, "Playtest", panel, 120);
        connect(&dock, &QDockWidget::visibilityChanged, this, [this](bool isVisible) {
            m_isInFront = isVisible;
            drawRoute();
        });
    }

    void clear()
    {
        m_job.drop();
        m_isWanted = false;
        m_error.clear();
        m_list->clear();
        m_runs.clear();
        m_visits.clear();
        showChosen();
    }

    void request()
    {
        m_workbench.showPanel("Playtest");
        clear();
        m_isWanted = true;
        startIfWanted();
    }

    void startIfWanted()
    {
        if (m_isWanted && !m_document.buildError().isEmpty()) {
            m_isWanted = false;
            m_error = m_document.buildError();
        }
        if (m_isWanted && m_document.isWorldCurrent()) {
            m_isWanted = false;
            m_earlier = earlierWorld();
            m_world = m_document.world();
            m_optionsAreNew = false;
            const std::optional<Baseline> baseline = m_bar->baseline(m_earlier);
            if (!baseline && m_bar->asksToCompare())
                m_workbench.showMessage(
                    "There is no run before to compare with yet. Change the layout, and run again.");
            const auto work = [world = m_world, first = m_bar->firstSeed(), last = m_bar->lastSeed(), baseline,
                               options = m_bar->options()](const Progress& progress) {
                Played played;
                if (baseline)
                    played.result =
                        baseline->build(progress)
                            .and_then(
                                [&](const auto& other) { return playtest(other, first, last, options, progress); })
                            .map([&](Array<BotRun> runs) { played.baseline = std::move(runs); })
                            .or_else([&](const Error& error) -> Result<> { return failIn(baseline->title, error); });
                const auto keep = [&](BotRun run) { played.runs.push_back(std::move(run)); };
                if (played.result)
                    played.result = runPlaytests(world, first, last, options, keep, progress);
                return played;
            };
            m_job.run("Playtest", work, [this, baseline](Result<Played> played) {
                list(played ? std::move(*played) : Played{.result = fail(played.error())}, baseline);
                showChosen();
            });
        }
        showChosen();
    }

    /// That of the last playtest before the layout became as it is now.
    std::shared_ptr<const World> earlierWorld() const { return isLayoutNewer() ? m_world : m_earlier; }

    void list(Played played, const std::optional<Baseline>& baseline)
    {
        const Result<>& result = played.result;
        m_error = result || result.error().code == kCancelled ? "" : toQString(result.error().message);
        if (played.runs.empty())
            return;
        const bool compares = baseline && result;
        if (compares)
            m_table->list(comparePlaytests(played.baseline, played.runs), baseline->title);
        else
            m_table->list(summarise(played.runs));
        (new QTreeWidgetItem(m_list, {"All seeds, by encounter"}))->setIcon(0, themeIcon("report", theme::kAccent));
        for (BotRun& run : played.runs)
            m_runs.push_back(std::make_shared<BotRun>(std::move(run)));
        for (const auto& run : m_runs)
            addRun(*run);
        m_list->setCurrentItem(m_list->topLevelItem(compares ? 0 : 1));
        Bounds route;
        for (const Pace& pace : m_runs.front()->pacing)
            route.add(m_document.toLevel(pace.position));
        lookOver(m_workbench.viewport(), route);
    }

    void addRun(const BotRun& run)
    {
        auto* top = new QTreeWidgetItem(m_list, {toQString(fmt::format("Seed {} {}", run.seed, endingInWords(run)))});
        top->setIcon(0,
                     run.foundSomething() ? themeIcon("warning", theme::kWarning) : themeIcon("check", theme::kGood));
        const auto add = [&](const std::string& text, const QIcon& icon, Visit visit = {}) {
            auto* item = new QTreeWidgetItem(top, {toQString(text)});
            item->setIcon(0, icon);
            item->setData(0, kVisitRole, m_visits.add(std::move(visit)));
        };
        const QIcon warning = themeIcon("warning", theme::kWarning);
        for (const MissedGround& ground : run.missed)
            add(fmt::format("Missed {:.0f} m² round {}", ground.area, placeInWords(ground.position)), warning,
                {"", ground.position});
        for (const Incident& stuck : run.stuck)
            add(fmt::format("{} was stuck at {}", stuck.entity, clockOf(stuck.frame)), warning,
                {stuck.entity, stuck.position, stuck.frame});
        add(fmt::format("{} live at most, {:.1f} on average; {:.0f} damage", run.peakLive, run.averageLive,
                        run.damageTaken),
            themeIcon("report", theme::kDimText));
        for (int i = 0; i < run.encounters.count(); ++i) {
            const EncounterScore& score = run.encounters[i];
            const auto start = std::ranges::find(run.pacing, i, &Pace::encounter);
            add(fmt::format("{}: damage {:.0f}, deaths {}, kills {}", score.name, score.damageTaken, score.deaths,
                            score.kills),
                kindIcon(Kind::Placer),
                {.frame = start == run.pacing.end() ? kNone
                                                    : static_cast<int>(start - run.pacing.begin()) * kFramesPerSecond});
        }
        for (const Incident& death : run.deaths)
            add(fmt::format("Died at {}{}{}", clockOf(death.frame), death.entity.empty() ? "" : ", to ", death.entity),
                kindIcon(Kind::DeathActor),
                {death.entity, death.position, std::max(0, death.frame - 3 * kFramesPerSecond)});
        for (const std::string& name : run.neverMet)
            add("Never met " + name, themeIcon("hidden", theme::kDimText), {name});
    }

    std::shared_ptr<const BotRun> chosen() const
    {
        QTreeWidgetItem* item = m_list->currentItem();
        const int row = m_list->indexOfTopLevelItem(item && item->parent() ? item->parent() : item) - 1;
        return row < 0 || row >= m_runs.count() ? nullptr : m_runs[row];
    }

    bool isLayoutNewer() const { return m_world != m_document.world() || !m_document.isWorldCurrent(); }

    void markIfStale()
    {
        const bool isStale = !m_runs.empty() && (isLayoutNewer() || m_optionsAreNew);
        m_stale->setText(isLayoutNewer() ? "Out of date: the layout has changed. Run again."
                                         : "Out of date: the bot has changed. Run again.");
        if (m_stale->isHidden() != isStale)
            return;
        m_stale->setVisible(isStale);
        for (QWidget* result : std::initializer_list<QWidget*>{m_list, m_chart, m_table}) {
            auto* fading = isStale ? new QGraphicsOpacityEffect : nullptr;
            if (fading)
                fading->setOpacity(0.5);
            result->setGraphicsEffect(fading);
        }
        drawRoute();
    }

    void showChosen()
    {
        markIfStale();
        const auto run = chosen();
        m_chart->setRun(run, run ? m_world->settings().liveBudget : 0);
        m_chart->setVisible(run != nullptr);
        m_table->setVisible(!run && !m_runs.empty());
        m_watch->setVisible(run != nullptr);
        m_advice->setVisible(m_runs.empty());
        m_advice->setText(!m_error.isEmpty() ? "The bot cannot play: " + m_error
                              : m_job.isRunning() || m_isWanted
                              ? "The bot is playing…"
                              : "Run sends a bot through the level, once for each seed.\n"
                                "It explores, trips triggers and fights.");
        drawRoute();
    }

    void drawRoute()
    {
        const auto run = chosen();
        if (!run || !m_isInFront)
            return m_workbench.viewport().removeLayer(kRouteLayer);
        constexpr float kLongestStride = 20; // metres; a longer one is a respawn
        Layer layer{.behind = Behind::Faint};
        const auto at = [&](Position position) { return raised(m_document.toLevel(position), 0.3f); };
        for (int i = 1; i < run->pacing.count(); ++i) {
            const Pace& before = run->pacing[i - 1];
            const Vec3 to = at(run->pacing[i].position);
            if (glm::distance(at(before.position), to) < kLongestStride)
                layer.drawing.lines.push_back(
                    {at(before.position), to, before.damage > 0 ? theme::kBad : theme::kAccent.faded(0.8f), 2});
        }
        const auto mark = [&](Position position, DrawList::Shape shape, std::string label, Colour colour) {
            layer.drawing.markers.push_back({at(position), shape, colour, 13});
            layer.drawing.labels.push_back({raised(at(position), 1), std::move(label), colour, 1000});
        };
        for (const Incident& death : run->deaths)
            mark(death.position, DrawList::Shape::Cross, "died", theme::kBad);
        for (const Incident& stuck : run->stuck)
            mark(stuck.position, DrawList::Shape::Diamond, stuck.entity + " stuck", theme::kWarning);
        for (const MissedGround& ground : run->missed)
            mark(ground.position, DrawList::Shape::Ring, "missed", theme::kWarning);
        for (DrawList::Line& line : layer.drawing.lines)
            line.dashed = !m_stale->isHidden();
        m_workbench.viewport().setLayer(kRouteLayer, std::move(layer));
    }

    void visit(const QTreeWidgetItem* item)
    {
        if (!item || !item->parent())
            return;
        const Visit visit = m_visits[item->data(0, kVisitRole).toInt()];
        if (visit.frame != kNone)
            watch(visit.frame);
        if (visit.position)
            lookAt(*visit.position);
        if (visit.frame != kNone)
            m_document.selectNames({visit.entity});
        else if (m_document.find(visit.entity))
            m_workbench.goTo(visit.entity);
    }

    void lookAt(Position position)
    {
        const Vec3 spot = m_document.toLevel(position);
        lookInto(m_workbench.viewport(), {spot - Vec3(4, 0, 4), spot + Vec3(4, 0, 4)}, spot);
    }

    void watch(int frame)
    {
        const auto run = chosen();
        if (isLayoutNewer())
            m_workbench.showMessage(
                "The layout has changed since this run, so the bot's steps may play out otherwise.");
        lookAt(run->pacing[frame / kFramesPerSecond].position);
        openScenario(m_workbench, QString("Bot, seed %1").arg(run->seed), run->scenario, frame);
    }

    Workbench& m_workbench;
    Document& m_document;
    std::shared_ptr<const World> m_world; ///< The one that the runs were played in.
    std::shared_ptr<const World> m_earlier; ///< The one that was played before that.
    Array<std::shared_ptr<const BotRun>> m_runs;
    Array<Visit> m_visits;
    Job m_job;
    Job m_reviewJob;
    bool m_isWanted = false;
    bool m_isInFront = false;
    bool m_optionsAreNew = false; ///< Since the runs began.
    QString m_error;
    BotBar* m_bar = nullptr;
    EncounterTable* m_table = new EncounterTable;
    QToolButton* m_watch = nullptr;
    QTreeWidget* m_list = makeBareList("runs");
    PacingChart* m_chart = new PacingChart;
    QLabel* m_advice = makeHintLabel();
    QLabel* m_stale = makeHintLabel();
};

GARRISON_FEATURE(PlaytestPanel, 310);

} // namespace garrison
