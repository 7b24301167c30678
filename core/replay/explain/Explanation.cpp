#include "core/replay/explain/Explanation.h"

#include "core/replay/explain/Explainer.h"

namespace garrison {

Explainer::Explainer(Timeline& run)
    : timeline(run)
    , frame(run.query())
    , world(run.world())
    , state(run.state())
{
}

void Explainer::add(Tone tone, std::string text)
{
    m_explanation.lines.push_back({m_explanation.lines.empty() ? Tone::Headline : tone, m_depth, std::move(text)});
}

std::string Explainer::soon(int later) const
{
    return later <= state.frame ? "at its next think"
                                : fmt::format("in {} (frame {})", secondsText(later - state.frame), later);
}

Explanation explain(Timeline& timeline, EntityId entity)
{
    Explainer why(timeline);
    const Body* body = why.state.bodyOf(entity);
    if (body && body->role == Role::Enemy) {
        explainEnemy(why, *body);
    } else if (body && body->role == Role::Player) {
        explainPlayer(why, *body);
    } else if (why.world.entities[entity].kind == Kind::MarkupSet) {
        explainMarkupSet(why, entity);
    } else if (why.world.entities[entity].kind == Kind::Markup) {
        explainMarkup(why, entity);
    } else {
        explainStatus(why, entity);
        explainOrders(why, entity);
        explainTargets(why, entity);
    }
    explainAddition(why, entity);
    return why.finish();
}

std::string explanationText(const World& world, const Explanation& explanation)
{
    using enum Explanation::Tone;
    std::string text;
    for (const Explanation::Line& line : explanation.lines) {
        const char* mark = line.tone == Pass ? "+ " : (line.tone == Fail ? "x " : "");
        text += fmt::format("{}{:{}}{}{}\n", line.tone == Heading ? "\n" : "", "", 2 * line.depth, mark,
                            plainText(world, line.text));
    }
    return text;
}

} // namespace garrison
