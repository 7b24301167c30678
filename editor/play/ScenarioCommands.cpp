#include "core/import/WorldLoader.h"
#include "core/layout/References.h"
#include "core/layout/Variants.h"
#include "core/replay/testing/ScenarioRun.h"
#include "editor/document/Document.h"
#include "editor/play/Commands.h"
#include "editor/workbench/Banners.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QLineEdit>
#include <QMainWindow>
#include <QMessageBox>

namespace garrison {

namespace {

constexpr const char* kScenarioFiles = "Scenarios (*.json)";

void openScenarioFile(Playback& playback)
{
    const QString path = QFileDialog::getOpenFileName(&playback.workbench.mainWindow(), "Open a scenario",
                                                      QFileInfo(playback.document.path()).path(), kScenarioFiles);
    if (const Result<> opened = path.isEmpty() ? Result<>() : playback.open(path, 0); !opened)
        playback.workbench.showError("The scenario was not opened", toQString(opened.error().message));
}

void writeScenarioToFile(Playback& playback)
{
    QFileDialog dialog(&playback.workbench.mainWindow(), "Write the scenario",
                       QFileInfo(playback.document.path()).path(), kScenarioFiles);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("json");
    if (dialog.exec() != QDialog::Accepted)
        return;
    if (const Result<> written = playback.writeScenario(dialog.selectedFiles().value(0)); !written)
        playback.workbench.showError("The scenario was not written", toQString(written.error().message));
}

void reportFailedScenarios(Playback& playback, std::size_t count, const QStringList& failed)
{
    Banners& banners = playback.workbench.banners();
    if (failed.empty())
        return banners.post("scenarios", theme::kGood, QString("Every scenario passes (%1 run).").arg(count));
    const auto show = [&playback, name = failed.front()] {
        if (playback.open(name, 0))
            playback.workbench.showPanel("Scenario");
    };
    banners.post("scenarios", theme::kBad,
                 QString("%1 of %2 scenarios fail: %3.").arg(failed.size()).arg(count).arg(failed.join(", ")),
                 {{"Open the first", show}});
}

void testAllScenarios(Playback& playback, Job& job)
{
    const std::shared_ptr<const World> world = playback.document.world();
    if (!world || world->definitions.scenarios.empty())
        return playback.workbench.showMessage(world ? "The layout has no scenarios." : "The level is not ready.");
    const auto test = [world, whole = playback.document.whole()](const Progress& progress) -> Result<QStringList> {
        WorldLoader loader;
        Named<Result<std::shared_ptr<const World>>> worlds{{"", world},
                                                           {std::string(world->layout.variantName()), world}};
        QStringList failed;
        double done = 0;
        for (const auto& [name, scenario] : world->definitions.scenarios) {
            progress.report(name, done++ / static_cast<double>(world->definitions.scenarios.size()));
            const auto [own, isNew] = worlds.try_emplace(scenario.variant);
            if (isNew) {
                own->second = resolveVariant(whole, scenario.variant).and_then([&](const Layout& layout) {
                    return loader.world(layout, world->level, progress);
                });
            }
            if (!own->second
                || runScenario(*own->second, scenario, scenario.frames, {}, progress).count(Judgement::Verdict::Failed)
                    > 0)
                failed << toQString(name);
        }
        return progress.isCancelled() ? cancelled() : Result<QStringList>(failed);
    };
    job.run("Testing the scenarios", test, [&playback, world](const Result<QStringList>& failed) {
        if (failed)
            reportFailedScenarios(playback, world->definitions.scenarios.size(), *failed);
        else if (failed.error().code != kCancelled)
            playback.workbench.showError("The scenarios were not tested", toQString(failed.error().message));
    });
}

} // namespace

void saveScenarioAs(Playback& playback)
{
    QWidget* window = &playback.workbench.mainWindow();
    const auto isTaken = [&](const std::string& name) {
        return playback.document.definitions().scenarios.contains(name);
    };
    const QString offered = toQString(uniqueName(playback.playlist().title().toStdString(), isTaken));
    QInputDialog dialog(window);
    dialog.setWindowTitle("Save the scenario");
    dialog.setLabelText("Its name in the layout:");
    dialog.setTextValue(offered);
    // The title shares its bar with the window's buttons. The dialog's layout ignores a width set on the dialog itself.
    dialog.findChild<QLineEdit*>()->setMinimumWidth(3 * dialog.fontMetrics().horizontalAdvance(dialog.windowTitle()));
    const std::string name = dialog.exec() == QDialog::Accepted ? dialog.textValue().trimmed().toStdString() : "";
    if (name.empty()
        || (isTaken(name)
            && QMessageBox::question(window, "Save the scenario", "The layout has a scenario of that name. Replace it?")
                != QMessageBox::Yes))
        return;
    if (const Result<> stored = playback.storeScenario(name); !stored)
        playback.workbench.showError("The scenario was not saved", toQString(stored.error().message));
}

void offerToSaveRecording(Playback& playback)
{
    playback.workbench.banners().post("recording", theme::kAccent,
                                      "What you played is not in the layout until you save it there.",
                                      {{"Save…", [&playback] { saveScenarioAs(playback); }}});
}

void addExpectation(Playback& playback, const Expectation& expectation)
{
    const int lastFrame = std::min(
        std::max(expectation.frame.value_or(0) + expectation.within, expectation.by.value_or(0)), kMostFrames - 1);
    playback.editScenario("Add expectation", [&](Scenario& scenario) {
        scenario.expect.push_back(expectation);
        scenario.frames = std::max(scenario.frames, lastFrame + 1);
    });
    playback.workbench.showMessage("The scenario now expects " + toQString(describeExpectation(expectation)) + '.');
}

void addScenarioCommands(Playback& playback)
{
    const auto add = [&](const QString& text, void (*run)(Playback&)) {
        playback.workbench.addCommand(Menu::Simulate, text, {}, {}, [&playback, run] { run(playback); });
    };
    add("Save the scenario in the layout…", saveScenarioAs);
    add("Open a scenario file…", openScenarioFile);
    add("Write the scenario to a file…", writeScenarioToFile);
    const auto testing = std::make_shared<Job>(playback.document.jobs());
    playback.workbench.addCommand(Menu::Simulate, "Test all scenarios", {}, {},
                                  [&playback, testing] { testAllScenarios(playback, *testing); });
    QObject::connect(&playback.document, &Document::closing, &playback, [&playback, testing] {
        testing->drop();
        playback.workbench.banners().dismiss("scenarios");
    });
    QObject::connect(&playback, &Playback::playlistChanged, &playback, [&playback] {
        if (!playback.playlist().isRecording())
            playback.workbench.banners().dismiss("recording");
    });
}

} // namespace garrison
