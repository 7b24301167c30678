#include "core/replay/explain/Wording.h"
#include "core/replay/testing/ScenarioRun.h"
#include "editor/document/Document.h"
#include "editor/forms/PropertyForm.h"
#include "editor/play/Commands.h"
#include "editor/play/panels/Panel.h"
#include "editor/play/panels/Table.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <nlohmann/json.hpp>

#include <QHBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QToolButton>

#include <algorithm>

namespace garrison {

namespace {

/// A row of the list. The scenario's own fields come first, then its expectations, then its steps.
struct ScenarioPart {
    enum class Sort { Whole, Expectation, Step };

    Sort sort = Sort::Whole;
    std::size_t index = 0;

    static ScenarioPart at(const Scenario& scenario, int row)
    {
        const auto index = static_cast<std::size_t>(row - 1);
        if (row < 1 || index >= scenario.expect.size() + scenario.steps.size())
            return {};
        return index < scenario.expect.size() ? ScenarioPart{Sort::Expectation, index}
                                              : ScenarioPart{Sort::Step, index - scenario.expect.size()};
    }

    template <typename Whole>
    auto& recordIn(Whole& scenario) const
    {
        using Base = std::conditional_t<std::is_const_v<Whole>, const Record, Record>;
        if (sort == Sort::Whole)
            return static_cast<Base&>(scenario);
        return sort == Sort::Step ? static_cast<Base&>(scenario.steps[index])
                                  : static_cast<Base&>(scenario.expect[index]);
    }

    const PropertyTable& table() const
    {
        return sort == Sort::Whole ? Scenario::table() : (sort == Sort::Step ? Step::table() : Expectation::table());
    }
};

/// What is known of the chosen scenario. Rows and the job that judges it share this.
struct ScenarioSheet {
    std::shared_ptr<const World> world;
    Scenario scenario;
    Array<Judgement> judgements; ///< Empty until the job is done.

    TableRow rowAt(int row, int now) const
    {
        const ScenarioPart part = ScenarioPart::at(scenario, row);
        if (part.sort == ScenarioPart::Sort::Whole) {
            const QString note = toQString(scenario.note);
            const QString origin =
                scenario.recording ? "A game's inputs, from frame %1. " : "Progress, from frame %1. ";
            const bool startsPlainly = !scenario.recording && scenario.progress.isEmpty();
            return {{"",
                     QString("%1 frames, seed %2. ").arg(scenario.frames).arg(scenario.seed)
                         + (startsPlainly ? QString() : origin.arg(firstFrameOf(scenario))) + note},
                    theme::kDimText,
                    themeIcon("settings", theme::kDimText)};
        }
        return part.sort == ScenarioPart::Sort::Step ? stepRow(scenario.steps[part.index], now)
                                                     : expectationRow(part.index);
    }

    TableRow stepRow(const Step& step, int now) const
    {
        TableRow row{{QString::number(step.frame), toQString(describeStep(step))},
                     step.frame <= now ? theme::kText : theme::kDimText};
        const Result<> fine =
            step.frame < scenario.frames ? checkStep(*world, step, scenario.steps) : fail("it is after the last frame");
        if (const EntityId who = world->find(step.who); who != kNone)
            row.icon = kindIcon(world->entities[who].kind);
        if (!fine) {
            row.cells[1] += " — ignored: " + toQString(fine.error().message);
            row.icon = themeIcon("warning", theme::kWarning);
        }
        return row;
    }

    TableRow expectationRow(std::size_t index) const
    {
        TableRow row{{"", "Expect " + toQString(describeExpectation(scenario.expect[index]))}};
        if (index >= judgements.size())
            return row;
        const Judgement& judgement = judgements.at(index);
        row.cells[0] = QString::number(judgement.frame);
        row.icon = verdictIcon(judgement.verdict == Judgement::Verdict::Passed);
        if (judgement.verdict == Judgement::Verdict::Failed) {
            row.cells[1] += " — " + toQString(judgement.reason);
            row.colour = theme::kBad;
        }
        return row;
    }
};

class ScenarioPanel : public Panel {
public:
    explicit ScenarioPanel(Playback& playback)
        : Panel(playback, Dock::Bottom, "Scenario", 30)
        , m_title(new QLabel)
        , m_table(new Table({{"Frame", 70}, {"What"}}))
        , m_form(new PropertyForm({.document = &playback.document,
                                   .shows =
                                       [](const Property& field) {
                                           return field.name != "steps" && field.name != "expect"
                                               && field.name != "progress";
                                       },
                                   .moreEntities = [this] { return addedNames(); }}))
        , m_removeRow(makeIconButton("close", "Remove the selected step or expectation", [this] { removeRow(); }))
        , m_remove(makeIconButton("delete", "Delete this scenario", [this] { m_playback.removeScenario(); }))
        , m_judging(playback.document.jobs())
    {
        m_title->setTextFormat(Qt::PlainText);
        m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_table->setHeaderHidden(true);
        auto* bar = new QHBoxLayout;
        bar->setContentsMargins(6, 3, 4, 0);
        bar->addWidget(m_title, 1);
        bar->addWidget(makeIconButton("add", "Add a step in the present frame", [this] { addStep(); }));
        bar->addWidget(m_removeRow);
        bar->addSpacing(10);
        bar->addWidget(makeIconButton("save", "Save this scenario in the layout, under a name",
                                      [this] { saveScenarioAs(m_playback); }));
        bar->addWidget(m_remove);
        auto* list = new QVBoxLayout;
        list->addLayout(bar);
        list->addWidget(m_table, 1);
        auto* scroller = new QScrollArea;
        scroller->setWidgetResizable(true);
        scroller->setWidget(m_form);
        scroller->setFixedWidth(310);
        m_form->setContentsMargins(4, 4, 4, 4);
        auto* row = makeLayout<QHBoxLayout>();
        row->addLayout(list, 1);
        auto* side = new QVBoxLayout;
        side->addWidget(m_lack);
        side->addWidget(scroller, 1);
        row->addLayout(side);
        m_lack->setProperty("role", "error");
        m_lack->setContentsMargins(4, 4, 4, 0);

        connect(&playback, &Playback::playlistChanged, this, [this] { invalidate(); });
        connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
            m_unfinished.reset();
            showPart();
        });
        connect(m_table, &QTreeView::doubleClicked, this, [this](const QModelIndex& index) {
            if (const QString frame = m_table->rowAt(index.row()).cells.value(0); !frame.isEmpty()) {
                m_playback.pause();
                m_playback.seek(frame.toInt());
            }
        });
        connect(m_form, &PropertyForm::edited, this, &ScenarioPanel::editPart);
    }

private:
    ScenarioPart partIn(const Scenario& scenario) const { return ScenarioPart::at(scenario, m_table->selectedRow()); }

    QStringList addedNames() const
    {
        QStringList names;
        for (const Step& step : m_playback.playlist().scenario().steps) {
            if (step.kind == StepKind::Add)
                names << toQString(step.who);
        }
        names.removeDuplicates();
        return names;
    }

    /// A file cannot hold a step that lacks a field, so such a step stays in the form until it has it.
    void editPart(const QString& title, const RecordEdit& edit)
    {
        const ScenarioPart part = partIn(m_playback.playlist().scenario());
        if (part.sort != ScenarioPart::Sort::Step)
            return m_playback.editScenario(title, [&](Scenario& scenario) { edit(part.recordIn(scenario)); });
        Step step = m_unfinished.value_or(m_playback.playlist().scenario().steps[part.index]);
        const Json before = Step::table().write(step);
        edit(step);
        dropStaleNames(Step::table(), before, step);
        if (!Step::table().find("who")->applies(step))
            step.who.clear();
        m_unfinished = step.missingField().empty() ? std::nullopt : std::optional(step);
        if (!m_unfinished)
            m_playback.editScenario(title, [&](Scenario& scenario) { scenario.steps[part.index] = step; });
        showPart();
    }

    void addStep()
    {
        const EntityId subject = m_playback.subject();
        const Entity* selected = m_playback.document.current();
        if (!selected && subject != kNone)
            selected = &m_playback.timeline()->world().authored(subject);
        Step step;
        if (!selected)
            step = noiseAt(*m_sheet->world, m_playback.workbench.viewport().camera().target);
        else if (selected->as<Player>())
            step = {.kind = StepKind::Walk, .who = selected->name, .to = selected->position};
        else
            step = {.kind = StepKind::Call, .who = selected->name};
        step.frame = std::max(m_playback.frame(), 0);
        int row = 0;
        m_playback.editScenario("Add step", [&](Scenario& scenario) {
            const auto later =
                std::ranges::find_if(scenario.steps, [&](const Step& other) { return other.frame > step.frame; });
            row = static_cast<int>(1 + std::ssize(scenario.expect) + (later - scenario.steps.begin()));
            scenario.steps.insert(later, step);
            scenario.frames = std::max(scenario.frames, step.frame + 1);
        });
        refresh();
        m_table->selectRow(row);
    }

    void removeRow()
    {
        m_playback.editScenario("Remove from scenario", [&](Scenario& scenario) {
            const ScenarioPart part = partIn(scenario);
            if (part.sort == ScenarioPart::Sort::Step)
                scenario.steps.erase(scenario.steps.begin() + static_cast<std::ptrdiff_t>(part.index));
            if (part.sort == ScenarioPart::Sort::Expectation)
                scenario.expect.erase(scenario.expect.begin() + static_cast<std::ptrdiff_t>(part.index));
        });
    }

    void showPart()
    {
        const Scenario& scenario = m_playback.playlist().scenario();
        const ScenarioPart part = partIn(scenario);
        m_unfinished = part.sort == ScenarioPart::Sort::Step ? m_unfinished : std::nullopt;
        m_form->display(part.table(), {m_unfinished ? &*m_unfinished : &part.recordIn(scenario)});
        m_lack->setVisible(m_unfinished.has_value());
        if (m_unfinished)
            m_lack->setText(QString("Fill in %1 to keep this change.").arg(titleOf(m_unfinished->missingField())));
        m_removeRow->setEnabled(part.sort != ScenarioPart::Sort::Whole);
    }

    /// The whole scenario is run on the side, exactly as `garrison sim` runs it.
    void judge()
    {
        m_judging.drop();
        if (m_sheet->scenario.expect.empty() || m_playback.playlist().isLive())
            return;
        m_judging.run(
            {},
            [sheet = m_sheet](const Progress& progress) {
                return runScenario(sheet->world, sheet->scenario, sheet->scenario.frames, {}, progress).judgements;
            },
            [this](Result<Array<Judgement>> judgements) {
                if (!judgements)
                    return m_playback.workbench.showMessage("The expectations were not checked. "
                                                            + toQString(judgements.error().message));
                m_sheet->judgements = std::move(*judgements);
                invalidate();
            });
    }

    QString refresh() override
    {
        const Playlist& playlist = m_playback.playlist();
        if (!m_playback.document.world())
            return "The level is not ready.";
        if (!m_sheet || m_sheet->world != m_playback.document.world() || m_sheet->scenario != playlist.scenario()) {
            m_sheet = std::make_shared<ScenarioSheet>(ScenarioSheet{m_playback.document.world(), playlist.scenario()});
            m_unfinished.reset();
            judge();
            showPart();
        }
        const Scenario& scenario = m_sheet->scenario;
        m_table->setRows(static_cast<int>(1 + scenario.expect.size() + scenario.steps.size()),
                         [sheet = m_sheet, now = m_playback.frame()](int row) { return sheet->rowAt(row, now); });
        QString title = playlist.titles().value(playlist.chosen());
        if (!m_sheet->judgements.empty()) {
            title += QString(" · %1 of %2 expectations met")
                         .arg(std::ranges::count(m_sheet->judgements, Judgement::Verdict::Passed, &Judgement::verdict))
                         .arg(scenario.expect.size());
        }
        m_title->setText(title);
        m_remove->setEnabled(playlist.canRemove());
        return {};
    }

    QLabel* m_title;
    Table* m_table;
    PropertyForm* m_form;
    std::optional<Step> m_unfinished;
    QLabel* m_lack = makeHintLabel();
    QToolButton* m_removeRow;
    QToolButton* m_remove;
    std::shared_ptr<ScenarioSheet> m_sheet;
    Job m_judging;
};

} // namespace

Panel* addScenarioPanel(Playback& playback)
{
    return new ScenarioPanel(playback);
}

} // namespace garrison
