#include "editor/play/player/Arrival.h"

#include "core/layout/References.h"
#include "editor/play/Commands.h"

#include <nlohmann/json.hpp>

namespace garrison {

void giveUsualKit(Player& player)
{
    player.abilitySet = "player";
    player.sprintSpeed = 1.5 * player.speed;
    player.dodgeTime = 0.45;
    player.dodgeCooldown = 0.7;
}

std::optional<Step> arrivalAt(const World& world, const Entity* player, Vec3 point, float yaw)
{
    const int agent = player ? world.types[world.entities[world.find(player->name)].type].agent : 0;
    const NavPoint ground = world.authoredNav(agent).groundFor(*world.level, point);
    if (!ground)
        return {};
    Step step{.kind = StepKind::Teleport, .to = recordedPosition(world, ground.position), .yaw = yaw};
    if (player) {
        step.who = player->name;
        return step;
    }
    Player visitor;
    giveUsualKit(visitor);
    step.kind = StepKind::Add;
    step.who = uniqueName("player", [&](const std::string& name) { return world.find(name) != kNone; });
    step.added = AddedKind::Player;
    step.fields = JsonObject::from(Player::table().write(visitor));
    return step;
}

} // namespace garrison
