#include "core/layout/References.h"
#include "core/layout/files/DefinitionFiles.h"
#include "core/replay/testing/ScenarioRun.h"
#include "editor/document/Document.h"
#include "editor/play/Commands.h"
#include "editor/window/Banners.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMainWindow>
#include <QMessageBox>

namespace garrison {

namespace {

constexpr const char* kScenarioFiles = "Scenarios (*.json)";

void openScenarioFile(Session& session)
{
    const QString path = QFileDialog::getOpenFileName(&session.workbench.mainWindow(), "Open a scenario",
                                                      QFileInfo(session.document.path()).path(), kScenarioFiles);
    if (const Result<> opened = path.isEmpty() ? Result<>() : session.open(path, 0); !opened)
        session.workbench.showError("The scenario was not opened", toQString(opened.error().message));
}

void writeScenarioToFile(Session& session)
{
    QFileDialog dialog(&session.workbench.mainWindow(), "Write the scenario", QFileInfo(session.document.path()).path(),
                       kScenarioFiles);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    if (dialog.exec() != QDialog::Accepted)
        return;
    if (const auto written =
            writeScenarioFile(dialog.selectedFiles().value(0).toStdString(), session.playlist().scenario());
        !written)
        session.workbench.showError("The scenario was not written", toQString(written.error().message));
}

void reportFailedScenarios(Session& session, std::size_t count, const QStringList& failed)
{
    Banners& banners = session.workbench.banners();
    if (failed.empty())
        return banners.post("scenarios", theme::kGood, QString("Every scenario passes (%1 run).").arg(count));
    const auto show = [&session, name = failed.front()] {
        if (session.open(name, 0))
            session.workbench.showPanel("Scenario");
    };
    banners.post("scenarios", theme::kBad,
                 QString("%1 of %2 scenarios fail: %3.").arg(failed.size()).arg(count).arg(failed.join(", ")),
                 {{"Open the first", show}});
}

void testAllScenarios(Session& session)
{
    const std::shared_ptr<const World> world = session.document.world();
    if (!world || world->definitions.scenarios.empty())
        return session.workbench.showMessage(world ? "The layout has no scenarios." : "The level is not ready.");
    const auto test = [world](const Progress& progress) -> std::optional<QStringList> {
        QStringList failed;
        double done = 0;
        for (const auto& [name, scenario] : world->definitions.scenarios) {
            progress.report(name, done++ / static_cast<double>(world->definitions.scenarios.size()));
            if (runScenario(world, scenario, scenario.frames, {}, progress).count(Judgement::Verdict::Failed) > 0)
                failed << toQString(name);
        }
        return progress.isCancelled() ? std::nullopt : std::optional(failed);
    };
    session.document.jobs().run("Testing the scenarios", &session, test, [&session, world](const auto& failed) {
        if (failed)
            reportFailedScenarios(session, world->definitions.scenarios.size(), *failed);
    });
}

} // namespace

void saveScenarioAs(Session& session)
{
    QWidget* window = &session.workbench.mainWindow();
    const auto isTaken = [&](const std::string& name) {
        return session.document.definitions().scenarios.contains(name);
    };
    const QString offered = toQString(uniqueName(session.playlist().title().toStdString(), isTaken));
    const std::string name =
        QInputDialog::getText(window, "Save the scenario", "Its name in the layout:", QLineEdit::Normal, offered)
            .trimmed()
            .toStdString();
    if (name.empty()
        || (isTaken(name)
            && QMessageBox::question(window, "Save the scenario", "The layout has a scenario of that name. Replace it?")
                != QMessageBox::Yes))
        return;
    session.storeScenario(name);
}

void offerToSaveRecording(Session& session)
{
    session.workbench.banners().post("recording", theme::kAccent,
                                     "What you played lasts until this layout is closed, unless you save it.",
                                     {{"Save…", [&session] { saveScenarioAs(session); }}});
}

void addExpectation(Session& session, const Expectation& expectation)
{
    const int lastFrame = std::max(expectation.frame.value_or(0), expectation.by.value_or(0));
    session.editScenario("Add expectation", [&](Scenario& scenario) {
        scenario.expect.push_back(expectation);
        scenario.frames = std::max(scenario.frames, lastFrame + 1);
    });
    session.workbench.showMessage("The scenario now expects " + toQString(describeExpectation(expectation)) + '.');
}

void addScenarioCommands(Session& session)
{
    const auto add = [&](const QString& text, void (*run)(Session&)) {
        session.workbench.addCommand(Menu::Simulate, text, {}, {}, [&session, run] { run(session); });
    };
    add("Save the scenario in the layout…", saveScenarioAs);
    add("Open a scenario file…", openScenarioFile);
    add("Write the scenario to a file…", writeScenarioToFile);
    add("Test all scenarios", testAllScenarios);
    QObject::connect(&session.document, &Document::closing, &session,
                     [&session] { session.workbench.banners().dismiss("scenarios"); });
    QObject::connect(&session, &Session::playlistChanged, &session, [&session] {
        if (!session.playlist().isRecording())
            session.workbench.banners().dismiss("recording");
    });
}

} // namespace garrison
