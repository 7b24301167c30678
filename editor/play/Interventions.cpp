#include "core/replay/testing/Expectations.h"
#include "editor/document/Document.h"
#include "editor/play/Commands.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QMenu>

namespace garrison {

namespace {

/// Applies `step` to each of the selection that it can apply to. The nearest player gets the blame for a hurt.
void interveneWith(Session& session, Step step)
{
    Timeline* run = session.run();
    if (!run || session.selection().empty())
        return session.workbench.showMessage("Play, and select something, first.");
    const bool hurts = step.kind == StepKind::Damage || step.kind == StepKind::Kill;
    std::vector<Step> steps;
    std::string refusal;
    for (const int entity : session.selection()) {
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
        session.workbench.showMessage(toQString(refusal));
    session.act(std::move(steps));
}

void expectPresentState(Session& session)
{
    if (!session.run() || session.subject() == kNone)
        return session.workbench.showMessage("Play, and select something, first.");
    addExpectation(session, expectationOfState(session.run()->query(), session.subject()));
}

} // namespace

void addInterventions(Session& session)
{
    Workbench& workbench = session.workbench;
    const auto doing = [&session](const Step& step) { return [&session, step] { interveneWith(session, step); }; };
    QList<QAction*> actions{
        workbench.addCommand(Menu::Simulate, "Damage the selection", {}, Qt::Key_H,
                             doing({.kind = StepKind::Damage, .amount = 25})),
        workbench.addCommand(Menu::Simulate, "Kill the selection", {}, Qt::Key_K, doing({.kind = StepKind::Kill})),
        workbench.addCommand(Menu::Simulate, "Call the selection", {}, Qt::Key_J, doing({.kind = StepKind::Call}))};
    QMenu* verbs = workbench.menu(Menu::Simulate).addMenu("Tell the selection to");
    for (std::size_t verb = 1; verb < choicesOf(Verb()).size(); ++verb)
        verbs->addAction(titleOf(choicesOf(Verb())[verb]), &session,
                         doing({.kind = StepKind::Call, .verb = static_cast<Verb>(verb)}));
    verbs->addAction("Respawn", &session, doing({.kind = StepKind::Respawn}));
    actions << verbs->menuAction()
            << workbench.addCommand(Menu::Simulate, "Expect the selection's state", {}, {},
                                    [&session] { expectPresentState(session); });
    workbench.menu(Menu::Simulate).addSeparator();

    QObject::connect(&workbench.viewport(), &Viewport::menuRequested, &session, [&session, actions](QPoint pixel) {
        if (!session.run())
            return;
        Viewport& viewport = session.workbench.viewport();
        if (const int under = session.document.indexOf(viewport.nameAt(toVec2(pixel)));
            under != kNone && !session.document.isSelected(under))
            session.document.select({under});
        auto* menu = new QMenu(&viewport);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        menu->addActions(actions);
        menu->popup(viewport.mapToGlobal(pixel));
    });
}

} // namespace garrison
