#include "core/runtime/c/Game.h"

using namespace garrison;

namespace {

void describeDetails(garrison_game& game, const Event& event, garrison_event& told)
{
    const World& world = game.world();
    for (const Detail detail : detailsOf(event.kind)) {
        if (detail == Detail::Ability)
            told.ability = game.words.of(abilityOf(world, event));
        else if (detail == Detail::Move)
            told.move = game.words.of(moveOf(world, event));
        else if (detail == Detail::Reason)
            told.reason = game.words.of(reasonOf(world, event));
    }
    if (event.kind == EventKind::Struck)
        told.poise_damage = world.abilities[event.ability].poiseDamage;
    if (event.kind == EventKind::Threshold) {
        const Threshold& threshold = thresholdOf(world, event);
        told.percent = static_cast<float>(threshold.percent);
        told.material_slot = game.words.of(threshold.materialSlot);
        told.socket = game.words.of(threshold.socket);
        told.effect = game.words.of(threshold.effect);
    }
}

} // namespace

void garrison_game::translateEvents(int addsBefore)
{
    events.clear();
    handlesInFrame.setCount(state().additions.count());
    const int firstAdded = world().authoredCount;
    const auto handleThen = [&](EntityId entity) {
        return entity.index() < firstAdded ? handleOf(entity) : handlesInFrame[entity.index() - firstAdded];
    };
    for (const Event& event : session->events()) {
        if (event.kind == EventKind::Added)
            handlesInFrame[event.who.index() - firstAdded] = Handles::ofAddition(++addsBefore);
        events.push_back({.kind = static_cast<int32_t>(event.kind),
                          .frame = event.frame,
                          .who = handleThen(event.who),
                          .other = handleThen(event.other()),
                          .amount = event.amount,
                          .health = event.health,
                          .wave = event.wave,
                          .armor = event.armor});
        describeDetails(*this, event, events.back());
        if (event.kind == EventKind::SpawnFailed)
            tell(
                fmt::format("\"{}\" could not spawn. {}", world().nameOf(event.who), reasonOf(world(), event)).c_str());
    }
}

size_t garrison_events(const garrison_game* game, garrison_event* out, size_t capacity, size_t stride)
{
    if (!enter(game))
        return 0;
    Filler filler(out, capacity, stride);
    for (const garrison_event& event : game->events)
        filler.add([&] { return event; });
    return filler.count();
}
