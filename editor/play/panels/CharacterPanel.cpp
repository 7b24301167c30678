#include "core/ai/AbilityProgress.h"
#include "core/replay/explain/Wording.h"
#include "editor/play/panels/Panel.h"
#include "editor/play/panels/Table.h"
#include "viewport/QtTypes.h"

#include <QVBoxLayout>

#include <set>

namespace garrison {

namespace {

/// A character's rows. One whose value is empty is dimmed rather than left out, so that nothing jumps as a run plays.
class CharacterSheet {
public:
    CharacterSheet(const Frame& frame, const Body& character)
        : m_frame(frame)
        , m_body(character)
        , m_mind(frame.state.mindOf(character))
        , m_type(frame.typeOf(character))
    {
        add("Doing", doingWord(frame, character));
        add("Target", character.target == kNone ? "" : mention(character.target), character.target);
        add("Health", fmt::format("{} of {}", numberText(character.health), numberText(m_type.health)));
        add("Poise", poise());
        if (character.role != Role::Enemy)
            return;
        add("Ability", ability());
        add("Move", move());
        add("Suspicion", suspicion(), m_mind.suspicion.suspect);
        const EntityState& orders = frame.state.entities[character.entity];
        add("Order", orderText(orders), orders.order == Order::None ? kNone : orders.orderedWith);
        if (frame.world.settings().maxAttackers > 0)
            add("Turn", turn());
        add("Rules", frame.behaviourOf(character).aiRules);
        addVariables();
    }

    std::vector<TableRow> rows;

private:
    void add(const QString& title, const std::string& value, EntityId link = kNone)
    {
        const QString text = value.empty() ? "none" : toQString(plainText(m_frame.world, value));
        rows.push_back({{title, text}, value.empty() ? theme::kDimText : theme::kText, {}, text, link});
    }

    std::string poise() const
    {
        if (m_frame.isStaggered(m_body))
            return fmt::format("broken for {} more", secondsText(m_mind.staggeredUntil - m_frame.now()));
        return m_type.poise > 0 ? fmt::format("{} of {}", numberText(m_frame.poiseOf(m_body)), numberText(m_type.poise))
                                : "";
    }

    std::string ability() const
    {
        static constexpr std::string_view kPhases[] = {"winding up", "aim locked", "up", "recovering"};
        const std::optional<AbilityProgress> progress = progressOf(m_frame, m_body);
        return progress
            ? fmt::format("{}, {} ({})", progress->ability.name, kPhases[static_cast<std::size_t>(progress->phase)],
                          secondsText(progress->framesLeft))
            : "";
    }

    std::string move() const
    {
        const MovePlan* plan = m_frame.moveOf(m_body);
        if (!plan)
            return {};
        const Manoeuvre& made = m_mind.manoeuvre;
        if (made.endsAt == kNever)
            return fmt::format("{}, {} from its spot", plan->authored.name,
                               metresText(glm::distance(m_body.position, made.spot)));
        return fmt::format("{}, holding for {}", plan->authored.name,
                           secondsText(std::max(0, made.endsAt - m_frame.now())));
    }

    std::string suspicion() const
    {
        const Suspicion& doubt = m_mind.suspicion;
        if (doubt.suspect == kNone)
            return doubt.level > 0 ? "alerted" : "";
        return fmt::format("{}, of {}", percentText(doubt.level), mention(doubt.suspect));
    }

    std::string turn() const
    {
        if (m_frame.hasTurn(m_body))
            return "has one";
        return m_mind.waitingSince == kNever ? "" : "has waited " + secondsText(m_frame.now() - m_mind.waitingSince);
    }

    /// Those that its rules and moves read.
    void addVariables()
    {
        std::set<std::string> names;
        const auto gather = [&](const std::vector<Consideration>& considerations) {
            for (const Consideration& consideration : considerations) {
                if (consideration.input == Measure::Variable)
                    names.insert(consideration.name);
            }
        };
        for (const RulePlan& rule : m_frame.behaviourOf(m_body).rules)
            gather(rule.considerations);
        for (const MovePlan& plan : m_frame.behaviourOf(m_body).moves) {
            gather(plan.authored.when);
            gather(plan.authored.considerations);
        }
        for (const std::string& name : names)
            add(toQString(name), numberText(m_frame.state.variableOf(m_body.entity, name), 3));
    }

    const Frame& m_frame;
    const Body& m_body;
    const Mind& m_mind;
    const BodyType& m_type;
};

class CharacterPanel : public Panel {
public:
    explicit CharacterPanel(Playback& playback)
        : Panel(playback, Dock::RightLower, "Character", 15)
        , m_table(new Table({{"What", 80}, {"Now"}}))
    {
        makeLayout<QVBoxLayout>()->addWidget(m_table);
        m_table->setHeaderHidden(true);
        m_table->setSelectionMode(QAbstractItemView::NoSelection);
        m_table->onClick([this](int row) {
            if (const EntityId link = m_table->rowAt(row).entity; link != kNone)
                m_playback.select(link);
        });
    }

private:
    QString refresh() override
    {
        Timeline* run = m_playback.run();
        if (!run)
            return "Press Space to play, and select a character.";
        const Body* character = run->state().bodyOf(m_playback.subject());
        if (!character || character->role == Role::Destructible)
            return "Select a living character to see its move, poise, suspicion and order.";
        m_table->setRows(CharacterSheet(run->query(), *character).rows);
        return {};
    }

    Table* m_table;
};

} // namespace

Panel* addCharacterPanel(Playback& playback)
{
    return new CharacterPanel(playback);
}

} // namespace garrison
