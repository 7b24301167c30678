#include "core/ai/World.h"
#include "core/analysis/problems/Problems.h"
#include "core/layout/Variants.h"
#include "editor/document/MeshChanges.h"
#include "editor/panels/Panels.h"
#include "editor/workbench/Banners.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QToolButton>
#include <QTreeWidget>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace garrison {

namespace {

constexpr std::size_t kMostProblemRows = 1000;

class ProblemsPanel : public QWidget {
public:
    explicit ProblemsPanel(Editing& editing)
        : m_editing(editing)
        , m_document(editing.document)
        , m_job(m_document.jobs())
    {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(0, 0, 0, 0);
        column->addWidget(m_list);
        column->addLayout(m_fixesForAll);
        column->addWidget(m_allClear);
        m_allClear->setAlignment(Qt::AlignCenter);
        m_list->setHeaderLabels({"Entity", "Problem", "Quick fix"});
        m_list->setRootIsDecorated(false);
        m_list->setUniformRowHeights(true);
        m_list->header()->setStretchLastSection(false);
        m_list->header()->setSectionResizeMode(Message, QHeaderView::Stretch);
        m_list->setColumnWidth(Subject, 150);

        m_status->setObjectName("problem count");
        m_status->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        m_status->setProperty("small", true);
        editing.workbench.addStatusWidget(m_status);
        m_status->hide();

        connect(m_status, &QToolButton::clicked, this, [this] { m_editing.workbench.showPanel("Problems"); });
        connect(m_list, &QTreeWidget::itemClicked, this,
                [this](QTreeWidgetItem* item, int column) { act(item, column == Fix); });
        connect(m_list, &QTreeWidget::itemActivated, this, [this](QTreeWidgetItem* item) { act(item, false); });
        for (const auto signal : {&Document::worldChanged, &Document::buildErrorChanged, &Document::gestureEnded,
                                  &Document::variantsChanged})
            connect(&m_document, signal, this, &ProblemsPanel::check);
        connect(&m_document, &Document::opened, this, [this] { list({}); });
        connect(&m_document, &Document::changed, this, [this](const Change& change) {
            if (change.affectsPlay())
                m_job.drop();
            if (!m_document.buildError().isEmpty())
                check();
        });
        connect(&m_document, &Document::closing, this, [this] {
            m_job.drop();
            m_lastWorld.reset();
            forgetOldMesh();
        });
        connect(&m_document, &Document::levelChanged, this, [this] {
            m_oldWorld = m_oldWorld ? m_oldWorld : m_lastWorld;
            m_isMeshNew = m_oldWorld != nullptr;
        });
        connect(&editing, &Editing::lookChanged, this, &ProblemsPanel::mark);
    }

private:
    enum Column { Subject, Message, Fix };
    struct Findings {
        std::vector<Problem> displaced;
        std::vector<Problem> problems;
    };

    void check()
    {
        const Error error = m_document.buildFailure();
        m_lastWorld = m_document.world() ? m_document.world() : m_lastWorld;
        if (m_document.isInGesture() || (!m_document.isWorldCurrent() && error.message.empty()))
            return;
        const auto world = error.message.empty() ? m_document.world() : nullptr;
        const auto work = [error, world, variant = m_document.variant(),
                           whole = usesVariants(m_document.whole()) ? m_document.whole() : Layout(), old = m_oldWorld,
                           level = m_document.level(), own = world ? Layout() : m_document.layout()](const Progress&) {
            Findings found{old && world ? findDisplaced(*old, *world) : std::vector<Problem>(),
                           findProblems(world ? world->layout : own, level.get(), world.get())};
            const std::vector<Problem> ofVariant = findVariantProblems(whole, variant);
            found.problems.insert(found.problems.end(), ofVariant.begin(), ofVariant.end());
            std::ranges::stable_sort(found.problems, {}, &Problem::severity);
            // One row and one lift are enough for an entity that both lists have.
            std::set<std::string_view> buried;
            for (const Problem& problem : found.displaced) {
                if (problem.code == "buried" && problem.fix)
                    buried.insert(problem.entity);
            }
            std::erase_if(found.problems, [&](const Problem& problem) {
                return problem.code == "under-floor" && buried.contains(problem.entity);
            });
            if (!world && error.code != kCancelled)
                found.problems.insert(found.problems.begin(),
                                      problemOfBuildError(error, level.get(), own.settings.nav));
            return found;
        };
        m_job.run({}, work, [this, world](Result<Findings> found) {
            if (!found)
                return list({{.code = "not-checked", .message = "It could not be checked. " + found.error().message}});
            if (!world)
                m_editing.workbench.banners().dismiss("displaced");
            else if (world == m_document.world())
                announce(found->displaced);
            found->displaced.insert(found->displaced.end(), found->problems.begin(), found->problems.end());
            list(std::move(found->displaced));
        });
    }

    void list(std::vector<Problem> problems)
    {
        m_problems = std::move(problems);
        const int scroll = m_list->verticalScrollBar()->value();
        m_list->clear();
        for (std::size_t i = 0; i < std::min(m_problems.size(), kMostProblemRows); ++i) {
            const Problem& problem = m_problems[i];
            auto* item = new QTreeWidgetItem(
                m_list,
                {problem.entity.empty() ? "The layout" : toQString(problem.entity), toQString(problem.message)});
            item->setIcon(Subject, iconOf(problem.severity));
            item->setToolTip(Message, plainTip(toQString(problem.message + "\n(" + problem.code + ")")));
            if (problem.fix) {
                item->setText(Fix, toQString(problem.fix->title));
                item->setToolTip(Fix, plainTip(item->text(Fix)));
                item->setIcon(Fix, themeIcon("fix", theme::kAccent));
                item->setForeground(Fix, palette().link());
            }
        }
        if (m_problems.size() > kMostProblemRows)
            m_list->addTopLevelItem(
                new QTreeWidgetItem({"", QString("And %1 more.").arg(m_problems.size() - kMostProblemRows)}));
        m_list->resizeColumnToContents(Fix);
        m_list->setColumnWidth(Fix, std::min(m_list->columnWidth(Fix) + 8, 260));
        m_list->verticalScrollBar()->setValue(scroll);
        m_list->setVisible(!m_problems.empty());
        m_allClear->setVisible(m_problems.empty());

        const auto worst = std::ranges::min_element(m_problems, {}, &Problem::severity);
        m_status->setIcon(m_problems.empty() ? themeIcon("check", theme::kGood) : iconOf(worst->severity));
        m_status->setText(m_problems.empty() ? "No problems" : counted(m_problems.size()));
        m_status->setVisible(m_document.world() || !m_problems.empty());
        offerFixesForAll();
        mark();
    }

    void offerFixesForAll()
    {
        // The button that was clicked may be among them.
        while (const std::unique_ptr<QLayoutItem> item{m_fixesForAll->takeAt(0)}) {
            if (QWidget* button = item->widget()) {
                button->hide();
                button->deleteLater();
            }
        }
        std::map<std::string, std::map<std::string, QuickFix>> batches; // By title and entity.
        for (const Problem& problem : m_problems) {
            if (problem.fix && !problem.fix->titleForAll.empty())
                batches[problem.fix->titleForAll].emplace(problem.entity, *problem.fix);
        }
        std::erase_if(batches, [](const auto& batch) { return batch.second.size() < 2; });
        m_fixesForAll->setContentsMargins(batches.empty() ? QMargins() : QMargins(6, 0, 6, 6));
        m_fixesForAll->addStretch();
        for (const auto& batch : batches) {
            const QString title = toQString(batch.first);
            auto* button = new QPushButton(themeIcon("fix", theme::kAccent),
                                           QString("%1 (%2)").arg(title).arg(batch.second.size()));
            button->setObjectName(title);
            connect(button, &QPushButton::clicked, this, [this, button, title, fixes = batch.second] {
                button->setEnabled(false);
                m_document.edit(title, [&](Layout& layout) {
                    for (const auto& entry : fixes)
                        entry.second.apply(layout);
                });
            });
            m_fixesForAll->addWidget(button);
        }
    }

    /// Puts a sign on each problem's place in the viewport.
    void mark()
    {
        Layer layer{.behind = Behind::Faint};
        for (std::size_t i = 0; i < std::min(m_problems.size(), kMostProblemRows) && !m_editing.look.isPlaying; ++i) {
            const Problem& problem = m_problems[i];
            const Entity* entity = m_document.find(problem.entity);
            if (entity ? m_editing.isShown(*entity) : problem.position.has_value()) {
                const bool isError = problem.severity == Severity::Error;
                layer.drawing.markers.push_back(
                    {m_document.toLevel(problem.position ? *problem.position : entity->position),
                     isError ? DrawList::Shape::Cross : DrawList::Shape::Diamond,
                     isError ? theme::kBad : theme::kWarning, isError ? 13.0f : 8.0f});
            }
        }
        m_editing.viewport.setLayer("problems", std::move(layer));
    }

    void announce(const std::vector<Problem>& displaced)
    {
        Workbench& workbench = m_editing.workbench;
        const bool isNews = std::exchange(m_isMeshNew, false);
        if (displaced.empty()) {
            forgetOldMesh();
            if (isNews)
                workbench.showMessage("The level was read again. The change has buried or cut off nothing.");
            return;
        }
        if (!isNews)
            return;
        workbench.showMessage("The level was read again.");
        QStringList counts;
        for (const char* code : {"buried", "floating", "cut-off"}) {
            if (const auto count = std::ranges::count(displaced, code, &Problem::code); count > 0)
                counts << QString("%1 %2").arg(count).arg(QString(code).replace('-', ' '));
        }
        const auto accept = [this] {
            forgetOldMesh();
            check();
        };
        workbench.banners().post(
            "displaced", theme::kWarning,
            QString("The new mesh leaves %1. They are listed under Problems.").arg(counts.join(", ")),
            {{"Fix those that can be", [this] { fixDisplaced(); }}, {"Leave them", accept}});
        workbench.showPanel("Problems");
    }

    void fixDisplaced()
    {
        m_document.edit("Fit entities to the new mesh", [this](Layout& layout) {
            for (const Problem& problem : m_problems) {
                if (problem.fix && (problem.code == "buried" || problem.code == "floating"))
                    problem.fix->apply(layout);
            }
        });
    }

    void forgetOldMesh()
    {
        m_oldWorld.reset();
        m_editing.workbench.banners().dismiss("displaced");
    }

    void act(QTreeWidgetItem* item, bool wantsFix)
    {
        const auto row = static_cast<std::size_t>(m_list->indexOfTopLevelItem(item));
        if (row >= std::min(m_problems.size(), kMostProblemRows))
            return;
        const Problem problem = m_problems[row];
        if (wantsFix && problem.fix) {
            m_document.editWhole(toQString(problem.fix->title),
                                 [&](Layout& layout) { applyFix(layout, m_document.variant(), *problem.fix); });
        } else if (m_document.find(problem.entity)) {
            m_editing.workbench.goTo(problem.entity);
        } else if (problem.position) {
            const Vec3 point = m_document.toLevel(*problem.position);
            m_editing.viewport.frame({point - Vec3(5), point + Vec3(5)});
        }
    }

    static QString counted(std::size_t count) { return count == 1 ? "1 problem" : QString("%1 problems").arg(count); }
    static QIcon iconOf(Severity severity)
    {
        return severity == Severity::Error ? themeIcon("error", theme::kBad) : themeIcon("warning", theme::kWarning);
    }

    Editing& m_editing;
    Document& m_document;
    QTreeWidget* m_list = new QTreeWidget;
    QHBoxLayout* m_fixesForAll = new QHBoxLayout;
    QLabel* m_allClear = makeHintLabel("No problems. The layout is checked after every edit.");
    QToolButton* m_status = new QToolButton;
    std::vector<Problem> m_problems;
    std::shared_ptr<const World> m_lastWorld;
    std::shared_ptr<const World> m_oldWorld; ///< On the mesh before this one, while the change has left anything amiss.
    bool m_isMeshNew = false;
    Job m_job;
};

} // namespace

QWidget* makeProblemsPanel(Editing& editing)
{
    return new ProblemsPanel(editing);
}

} // namespace garrison
