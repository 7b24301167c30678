#include "core/ai/AbilityProgress.h"
#include "core/runtime/c/Game.h"

using namespace garrison;

namespace {

template <typename Enum>
constexpr bool areSame(int value, Enum other)
{
    return value == static_cast<int>(other);
}

// The C enums are the core's own, by number. CNamesTest holds each name in between.
static_assert(areSame(GARRISON_KIND_SWITCH, Kind::Switch) && areSame(GARRISON_STATE_SHUT, Status::Shut)
              && areSame(GARRISON_ACTIVITY_FOLLOWING, Activity::Following) && areSame(GARRISON_ORDER_HOLD, Order::Hold)
              && areSame(GARRISON_LEAP_JUMP - 1, Leap::Kind::Jump)
              && areSame(GARRISON_ABILITY_KIND_CUSTOM, AbilityKind::Custom)
              && areSame(GARRISON_PHASE_RECOVERING, AbilityProgress::Phase::Recovering)
              && areSame(GARRISON_EVENT_KIND_EVADED, EventKind::Evaded));

std::span<const std::string_view> namesOfType(std::string_view what)
{
    static constexpr std::string_view kLeaps[] = {"none", "drop", "mantle", "jump", "link"};
    static constexpr std::string_view kPhases[] = {"aiming", "locked", "lasting", "recovering"};
    static constexpr std::string_view kOwners[] = {"unchanged", "core", "game"};
    const std::pair<std::string_view, std::span<const std::string_view>> types[] = {
        {"state", choicesOf(Status())},
        {"activity", choicesOf(Activity())},
        {"order", choicesOf(Order())},
        {"leap", kLeaps},
        {"ability_kind", choicesOf(AbilityKind())},
        {"phase", kPhases},
        {"event_kind", choicesOf(EventKind())},
        {"owner", kOwners}};
    const auto* found = std::ranges::find(types, what, [](const auto& type) { return type.first; });
    return found == std::end(types) ? std::span<const std::string_view>() : found->second;
}

} // namespace

void garrison_game::learnNames()
{
    typeWords.clear();
    factionWords.clear();
    for (const BodyType& type : world().types) {
        typeWords.push_back(words.of(type.typeName));
        for (const Threshold& threshold : type.thresholds) {
            for (const std::string* name : {&threshold.materialSlot, &threshold.socket, &threshold.effect})
                words.of(*name);
        }
    }
    for (const std::string& faction : world().factions)
        factionWords.push_back(words.of(faction));
    for (const Entity& entity : world().layout.entities)
        words.of(entity.name);
    for (const auto& [name, set] : world().definitions.abilitySets) {
        for (const Ability& ability : set.abilities)
            words.of(ability.name);
    }
    for (const auto& [name, rules] : world().definitions.aiRules) {
        for (const Move& move : rules.moves)
            words.of(move.name);
    }
    words.of(abilityOf(world(), {}));
    for (const Reason reason : kReasonsForAMiss)
        words.of(reasonOf(world(), {.reason = reason}));
}

const char* garrison_name_of(const char* what, int32_t value)
{
    // All these names are literals, which end in a zero.
    const auto index = static_cast<std::size_t>(value);
    if (textOf(what) == "kind")
        return index < allKinds().size() ? allKinds()[index].name.data() : nullptr;
    const auto names = namesOfType(textOf(what));
    return index < names.size() ? names[index].data() : nullptr;
}

const char* garrison_version()
{
    return GARRISON_VERSION;
}

garrison_id garrison_find(const garrison_game* game, const char* name)
{
    garrison_game* self = enter(game);
    if (!self)
        return 0;
    const Simulation& ahead = self->session->ahead();
    const EntityId entity = ahead.state().find(ahead.world(), textOf(name));
    if (entity == kNone)
        self->refuse("there is no entity \"{}\"", textOf(name));
    return self->handles.of(ahead.state(), entity);
}

const char* garrison_name(const garrison_game* game, garrison_id entity)
{
    garrison_game* self = enter(game);
    if (!self)
        return "";
    if (const EntityId found = self->handles.find(self->state(), entity); found != kNone)
        return self->words.keep(self->world().nameOf(found)).c_str();
    const Simulation& ahead = self->session->ahead();
    const EntityId waiting = self->handles.find(ahead.state(), entity);
    return waiting == kNone ? "" : self->words.keep(ahead.world().nameOf(waiting)).c_str();
}

const char* garrison_text(const garrison_game* game, garrison_word word)
{
    return game ? game->words.textOf(word).c_str() : "";
}

garrison_word garrison_word_for(const garrison_game* game, const char* text)
{
    garrison_game* self = enter(game);
    return self ? self->words.of(textOf(text)) : 0;
}

const char* garrison_status(const garrison_game* game, garrison_id entity)
{
    garrison_game* self = enter(game);
    const EntityId found = self ? self->entityOf(self->state(), entity) : kNone;
    return found == kNone ? "" : statusWordOf(self->state().entities[found]).data();
}

const char* garrison_layout(const garrison_game* game)
{
    return enter(game) ? game->layoutJson.c_str() : "";
}
