#include "core/layout/References.h"
#include "core/replay/testing/Expectations.h"
#include "editor/document/Document.h"
#include "editor/forms/PropertyForm.h"
#include "editor/play/Commands.h"
#include "editor/play/OpenScenario.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <nlohmann/json.hpp>

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QMainWindow>
#include <QMenu>

namespace garrison {

namespace {

/// Applies `step` to each of the selection that it can apply to. The nearest player gets the blame for a hurt.
void interveneWith(Playback& playback, Step step)
{
    Timeline* run = playback.run();
    if (!run || playback.selection().empty())
        return playback.workbench.showMessage("Play, and select something, first.");
    const bool hurts = step.kind == StepKind::Damage || step.kind == StepKind::Kill;
    std::vector<Step> steps;
    std::string refusal;
    for (const EntityId entity : playback.selection()) {
        const Body* body = run->state().bodyOf(entity);
        step.who = run->world().nameOf(entity);
        if (hurts && body) {
            const Body* player = run->query().nearestPlayer(body->position);
            step.by = player && player != body ? run->world().nameOf(player->entity) : "";
        }
        if (const Result<> fine = checkStep(run->world(), step); !fine)
            refusal = fine.error().message;
        else if (hurts && !body)
            refusal = step.who + " is not alive in this frame.";
        else
            steps.push_back(step);
    }
    if (steps.empty())
        playback.workbench.showMessage(toQString(refusal));
    playback.act(std::move(steps));
}

/// What an order can be given with. Of all the places to go to, it has those that are there to be gone to.
std::vector<std::string> choicesFor(const World& world, const State& state, Verb order)
{
    if (order == Verb::UseRules)
        return {world.ruleNames.begin(), world.ruleNames.end()};
    std::vector<std::string> names;
    for (const EntityId entity : world.entities.ids()) {
        const Kind kind = world.entities[entity].kind;
        const bool isCharacter = world.has(entity, Trait::Character) && state.bodyOf(entity);
        const bool isPlace =
            kind == Kind::Marker || kind == Kind::Checkpoint || kind == Kind::Door || kind == Kind::Volume;
        if (order == Verb::UseMarkup ? kind == Kind::MarkupSet : isCharacter || (order == Verb::Go && isPlace))
            names.push_back(world.nameOf(entity));
    }
    std::ranges::sort(names);
    return names;
}

void addOrderMenu(Playback& playback, QMenu& verbs, Verb order)
{
    QMenu* menu = verbs.addMenu(titleOf(infoOf(effectOf(Kind::Placer, order)).word));
    QObject::connect(menu, &QMenu::aboutToShow, &playback, [&playback, menu, order] {
        menu->clear();
        const Timeline* run = playback.run();
        for (const std::string& name :
             run ? choicesFor(run->world(), run->state(), order) : std::vector<std::string>()) {
            menu->addAction(toQString(name).replace('&', "&&"), &playback, [&playback, order, name] {
                interveneWith(playback, {.kind = StepKind::Call, .verb = order, .with = name});
            });
        }
        if (menu->isEmpty())
            menu->addAction(run ? "There is none" : "Play first")->setEnabled(false);
    });
}

/// Has the designer fill in these fields of the step, with the run paused meanwhile. False if they cancel.
bool askForFields(Playback& playback, const QString& title, Step& step, const QStringList& fields)
{
    const bool wasPlaying = playback.isPlaying();
    playback.pause();
    QDialog dialog(&playback.workbench.mainWindow());
    dialog.setWindowTitle(title);
    dialog.setMinimumWidth(380);
    auto* form = new PropertyForm({.document = &playback.document, .shows = [fields](const Property& field) {
                                       return fields.contains(toQString(field.name));
                                   }});
    form->bind(Step::table(), step);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(form);
    column->addWidget(buttons);
    form->findChild<QWidget*>(fields.front())->setFocus();
    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    if (wasPlaying)
        playback.play();
    return isAccepted;
}

/// For each selected placer or, with none, for the level.
void setVariable(Playback& playback)
{
    if (!playback.run())
        return playback.workbench.showMessage("Play first.");
    const bool isOwn = std::ranges::any_of(playback.selection(), [&](EntityId entity) {
        return playback.run()->world().entities[entity].kind == Kind::Placer;
    });
    Step step{.kind = StepKind::Set, .value = 1};
    if (!askForFields(playback, isOwn ? "Set the selection's variable" : "Set the level's variable", step,
                      {"name", "value"}))
        return;
    if (step.name.empty())
        return playback.workbench.showMessage("A variable needs a name.");
    if (isOwn)
        interveneWith(playback, step);
    else
        playback.act({step});
}

void setHealth(Playback& playback)
{
    const Body* body = playback.run() ? playback.run()->state().bodyOf(playback.subject()) : nullptr;
    if (!body)
        return playback.workbench.showMessage("Play, and select something that is alive, first.");
    if (Step step{.kind = StepKind::SetHealth, .amount = body->health};
        askForFields(playback, "Set the selection's health", step, {"amount"}))
        interveneWith(playback, step);
}

/// For each selected placer or, with none, for all.
void setControl(Playback& playback)
{
    if (!playback.run())
        return playback.workbench.showMessage("Play first.");
    const bool isOwn = !playback.selection().empty();
    Step step{.kind = StepKind::Control};
    if (!askForFields(playback, isOwn ? "Who controls the selection" : "Who controls every enemy", step,
                      {"motion", "timing", "outcome"}))
        return;
    if (!step.motion && !step.timing && !step.outcome)
        return playback.workbench.showMessage("Choose who has the motion, the timing or the outcome.");
    if (isOwn)
        interveneWith(playback, step);
    else
        playback.act({step});
}

void addInRun(Playback& playback, AddedKind kind, const std::string& enemy, Position place)
{
    if (!playback.run())
        return;
    const World& world = playback.run()->world();
    Step step{.kind = StepKind::Add, .to = place, .added = kind};
    step.who = uniqueName("added_" + (enemy.empty() ? std::string(nameOf(kind)) : enemy),
                          [&](const std::string& name) { return world.find(name) != kNone; });
    if (!enemy.empty())
        step.fields = JsonObject::from(Json{{"enemy", enemy}});
    if (const Result<> fine = checkStep(world, step); !fine)
        return playback.workbench.showMessage(toQString(fine.error().message));
    playback.act({step});
}

void offerAdditions(Playback& playback, QMenu& menu, Position place)
{
    const auto offer = [&](QMenu& in, const QString& text, AddedKind kind, const std::string& enemy) {
        in.addAction(kindIcon(kindOf(kind)), text, &playback,
                     [&playback, kind, enemy, place] { addInRun(playback, kind, enemy, place); });
    };
    for (const std::string& enemy : playback.run()->world().enemyTypesInPlay)
        offer(menu, toQString(enemy).replace('&', "&&"), AddedKind::Placer, enemy);
    menu.addSeparator();
    for (const AddedKind kind : {AddedKind::Player, AddedKind::Destructible, AddedKind::Marker})
        offer(menu, titleOf(nameOf(kind)), kind, {});
}

void expectPresentState(Playback& playback)
{
    if (!playback.run() || playback.subject() == kNone)
        return playback.workbench.showMessage("Play, and select something, first.");
    addExpectation(playback, expectationOfState(playback.run()->query(), playback.subject()));
}

} // namespace

Step noiseAt(const World& world, Vec3 point)
{
    constexpr double kCarries = 15; // metres
    return {.kind = StepKind::Noise, .to = recordedPosition(world, point), .range = kCarries};
}

Position recordedPosition(const World& world, Vec3 point)
{
    return glm::round(world.level->toWorld(point) * 1000.0) / 1000.0;
}

void addInterventions(Playback& playback)
{
    Workbench& workbench = playback.workbench;
    const auto doing = [&playback](const Step& step) { return [&playback, step] { interveneWith(playback, step); }; };
    QList<QAction*> actions{
        workbench.addCommand(Menu::Simulate, "Damage the selection", {}, Qt::Key_H,
                             doing({.kind = StepKind::Damage, .amount = 25})),
        workbench.addCommand(Menu::Simulate, "Kill the selection", {}, Qt::Key_K, doing({.kind = StepKind::Kill})),
        workbench.addCommand(Menu::Simulate, "Call the selection", {}, Qt::Key_J, doing({.kind = StepKind::Call}))};
    QMenu* verbs = workbench.menu(Menu::Simulate).addMenu("Tell the selection to");
    for (std::size_t index = 1; index < choicesOf(Verb()).size(); ++index) {
        const auto verb = static_cast<Verb>(index);
        if (takesWith(verb))
            addOrderMenu(playback, *verbs, verb);
        else
            verbs->addAction(titleOf(nameOf(verb)), &playback, doing({.kind = StepKind::Call, .verb = verb}));
    }
    verbs->addAction("Respawn", &playback, doing({.kind = StepKind::Respawn}));
    verbs->addAction("Respawn alone", &playback, doing({.kind = StepKind::Respawn, .alone = true}));
    verbs->addAction("Break off its ability", &playback, doing({.kind = StepKind::Interrupt}));
    verbs->addAction("Leave the run", &playback, doing({.kind = StepKind::Remove}));
    actions << verbs->menuAction()
            << workbench.addCommand(Menu::Simulate, "Set the health…", {}, {}, [&playback] { setHealth(playback); })
            << workbench.addCommand(Menu::Simulate, "Set who controls it…", {}, {},
                                    [&playback] { setControl(playback); })
            << workbench.addCommand(Menu::Simulate, "Set a variable…", {}, {}, [&playback] { setVariable(playback); })
            << workbench.addCommand(Menu::Simulate, "Expect the selection's state", {}, {},
                                    [&playback] { expectPresentState(playback); });
    workbench.menu(Menu::Simulate).addSeparator();

    QObject::connect(&workbench.viewport(), &Viewport::menuRequested, &playback, [&playback, actions](QPoint pixel) {
        if (!playback.run())
            return;
        Viewport& viewport = playback.workbench.viewport();
        if (const EntityId under = playback.run()->world().find(viewport.nameAt(toVec2(pixel)));
            under != kNone && std::ranges::count(playback.selection(), under) == 0)
            playback.pick(under);
        auto* menu = new QMenu(&viewport);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        offerPlayFromHere(playback.workbench, *menu, pixel);
        menu->addActions(actions);
        if (const auto surface = viewport.surfaceAt(toVec2(pixel))) {
            const Step noise = noiseAt(playback.run()->world(), surface->position);
            menu->addAction("Make a noise here", &playback, [&playback, noise] { playback.act({noise}); });
            offerAdditions(playback, *menu->addMenu("Add here, in this run"), *noise.to);
        }
        menu->popup(viewport.mapToGlobal(pixel));
    });
}

} // namespace garrison
