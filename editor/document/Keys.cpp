#include "editor/document/Keys.h"

#include "editor/document/Operations.h"
#include "viewport/QtTypes.h"

#include <algorithm>

namespace garrison {

constexpr const char* kKeyTag = "key";

/// In front of the door's broad face, where the door itself is not in the way of a use.
static Entity lockFor(const Entity& door, const Entity& key)
{
    constexpr double kClearance = 0.3; // metres
    const Position size = door.as<Door>()->size;
    const double yaw = door.yaw + (size.z <= size.x ? 0 : 90);
    const Position front(sinDegrees(yaw), 0, cosDegrees(yaw));
    const double side = glm::dot(key.position - door.position, front) < 0 ? -1 : 1;
    Entity lock = Entity::make(Kind::Switch, door.name + "_lock");
    lock.position = tidyPosition(door.position + front * side * (std::min(size.x, size.z) / 2 + kClearance));
    lock.yaw = wrapDegrees(static_cast<float>(side < 0 ? yaw + 180 : yaw));
    lock.layer = door.layer;
    lock.as<Switch>()->needs = {key.name};
    lock.as<Switch>()->targets = {Call{.to = door.name}};
    return lock;
}

Entity makeKey()
{
    Entity key = Entity::make(Kind::Switch, "key");
    key.tags = {kKeyTag};
    key.onReset = OnReset::Keep;
    return key;
}

bool hasKeyTag(const Entity& entity)
{
    return entity.as<Switch>() && std::ranges::count(entity.tags, kKeyTag) > 0;
}

bool looksLikeAKey(const Entity& entity, bool isNeeded)
{
    const auto* lever = entity.as<Switch>();
    return hasKeyTag(entity) || (lever && isNeeded && lever->targets.empty() && lever->needs.empty());
}

void lockDoor(Document& document, int key, int door)
{
    const std::string keyName = document.entity(key).name;
    const std::string doorName = document.entity(door).name;
    const QString title = toQString(fmt::format("Lock {} with {}", doorName, keyName));
    std::vector<int> locks;
    for (int index = 0; index < document.count(); ++index) {
        const auto* lock = document.entity(index).as<Switch>();
        if (lock && index != key && !lock->needs.empty() && std::ranges::count(lock->targets, doorName, &Call::to) > 0)
            locks.push_back(index);
    }
    if (locks.empty())
        return addGroup(document, title, {{lockFor(document.entity(door), document.entity(key))}, {}});
    document.editEntities(title, locks, [&](Entity& lock) {
        if (std::vector<std::string>& needs = lock.as<Switch>()->needs; std::ranges::count(needs, keyName) == 0)
            needs.push_back(keyName);
    });
}

} // namespace garrison
