#include "editor/document/Operations.h"

#include "core/layout/References.h"
#include "core/layout/VariantList.h"
#include "core/layout/Wiring.h"
#include "editor/document/Calls.h"
#include "editor/document/Keys.h"
#include "editor/document/Names.h"
#include "viewport/QtTypes.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <unordered_set>

namespace garrison {

namespace {

/// Copies into `needed` each definition of the layout's that the record names, and those that they name in turn.
void gatherDefinitions(const Document& document, const PropertyTable& table, const Record& record, Definitions& needed)
{
    const auto take = [&](auto section, const Json& value) {
        const auto name = value.get<std::string>();
        const auto* found = findNamed(document.definitions().*section, name);
        const auto* builtIn = findNamed(builtInDefinitions().*section, name);
        if (found && (!builtIn || *builtIn != *found) && (needed.*section).try_emplace(name, *found).second)
            gatherDefinitions(document, found->table(), *found, needed);
    };
    forEachValue(table, record, [&](const Property& property, const Json& value) {
        if (property.names == Names::EnemyType)
            take(&Definitions::enemyTypes, value);
        // The order `use_rules` brings the set of the same name.
        if (property.names == Names::AbilitySet || (property.names == Names::AiRules && property.name == "with"))
            take(&Definitions::abilitySets, value);
        if (property.names == Names::AiRules)
            take(&Definitions::aiRules, value);
    });
}

bool watchDeath(Entity& watcher, const Entity& mortal)
{
    auto* actor = watcher.as<DeathActor>();
    if (!actor || !(mortal.as<Placer>() || mortal.as<Player>() || mortal.as<Destructible>()))
        return false;
    if (std::ranges::count(actor->watch, mortal.name) == 0)
        actor->watch.push_back(mortal.name);
    return true;
}

/// No call works a switch, and a key calls nothing, so there the effect comes to need its cause. A key is always the
/// cause.
bool makeNeed(Entity& cause, Entity& effect)
{
    const bool isBackwards = hasKeyTag(effect) && !hasKeyTag(cause) && needsOf(cause);
    const Entity& key = isBackwards ? effect : cause;
    Entity& lock = isBackwards ? cause : effect;
    if (!needsOf(lock) || !has(key.kind(), Trait::Fires) || key.name == lock.name
        || !(lock.as<Switch>() || hasKeyTag(key)))
        return false;
    if (std::ranges::count(*needsOf(lock), key.name) == 0)
        needsOf(lock)->push_back(key.name);
    return true;
}

} // namespace

Position Group::foot() const
{
    Position least = entities.empty() ? Position(0) : entities.front().position;
    Position most = least;
    for (const Entity& entity : entities) {
        least = glm::min(least, entity.position);
        most = glm::max(most, entity.position);
    }
    return {(least.x + most.x) / 2, least.y, (least.z + most.z) / 2};
}

Json Group::toJson() const
{
    Json json = definitionsToJson(definitions);
    json["entities"] = Json::array();
    for (const Entity& entity : entities)
        json["entities"].push_back(entityToJson(entity));
    return json;
}

Result<Group> Group::fromJson(const Json& json)
{
    if (!json.is_object() || !json.contains("entities") || !json["entities"].is_array() || json["entities"].empty())
        return fail("it holds no entities");
    auto definitions = definitionsFromJson(json);
    if (!definitions)
        return fail(definitions.error());
    Group group{{}, std::move(*definitions)};
    for (const Json& item : json["entities"]) {
        auto entity = entityFromJson(item);
        if (!entity)
            return fail(entity.error());
        group.entities.push_back(std::move(*entity));
    }
    return group;
}

double tidyNumber(double value)
{
    return std::round(value * 1000) / 1000 + 0.0;
}

Position tidyPosition(Position position)
{
    return {tidyNumber(position.x), tidyNumber(position.y), tidyNumber(position.z)};
}

std::span<Position> pointsOf(Entity& entity)
{
    if (auto* route = entity.as<Route>())
        return route->points;
    if (auto* link = entity.as<NavLink>())
        return {&link->to, 1};
    return {};
}

std::span<const Position> pointsOf(const Entity& entity)
{
    return pointsOf(const_cast<Entity&>(entity));
}

void Motion::applyTo(Entity& entity) const
{
    if (shift == Position(0) && degrees == 0)
        return;
    const double sine = sinDegrees(degrees);
    const double cosine = cosDegrees(degrees);
    const auto move = [&](Position& point) {
        const Position arm = point - pivot;
        point =
            tidyPosition(pivot + shift + Position(arm.x * cosine + arm.z * sine, arm.y, arm.z * cosine - arm.x * sine));
    };
    move(entity.position);
    std::ranges::for_each(pointsOf(entity), move);
    for (double* yaw : degrees != 0 ? yawsOf(entity) : std::vector<double*>())
        *yaw = tidyNumber(std::remainder(*yaw + degrees, 360));
}

QString describeSelection(const Document& document)
{
    const std::size_t count = document.selection().size();
    return count == 1 ? toQString(document.current()->name) : QString("%1 entities").arg(count);
}

Group copySelection(const Document& document)
{
    Group group;
    std::vector<int> indices = document.selection();
    std::ranges::sort(indices);
    for (const int index : indices) {
        Entity& entity = group.entities.emplace_back(document.entity(index));
        if (document.layout().leavesOut(entity))
            entity.enabled = document.whole().entities[static_cast<std::size_t>(index)].enabled;
        gatherDefinitions(document, entity.table(), entity, group.definitions);
    }
    return group;
}

void addGroup(Document& document, const QString& title, Group group)
{
    Renames renames;
    std::unordered_set<std::string> given;
    std::vector<std::string> names;
    for (Entity& entity : group.entities) {
        std::string name = uniqueName(entity.name, [&](const std::string& wanted) {
            return given.contains(wanted) || document.indexOf(wanted) != kNone;
        });
        renames.try_emplace(entity.name, name);
        given.insert(name);
        names.push_back(name);
        entity.name = std::move(name);
        entity.id = randomId();
        std::erase_if(entity.onlyIn,
                      [&](const std::string& variant) { return isDangling(document, Names::Variant, variant); });
    }
    for (Entity& entity : group.entities)
        renameReferences(entity.table(), entity, Names::Entity, renames);

    document.edit(title, [&](Layout& layout) {
        layout.entities.insert(layout.entities.end(), group.entities.begin(), group.entities.end());
        Definitions::forEachSection([&](std::string_view, auto section) {
            for (const auto& [name, definition] : group.definitions.*section) {
                if (!(document.definitions().*section).contains(name))
                    (layout.definitions.*section).emplace(name, definition);
            }
        });
    });
    document.selectNames(names);
}

void deleteFromAll(Layout& whole, const std::set<std::string>& names)
{
    if (names.empty())
        return;
    const auto isGone = [&](const std::string& name) { return names.contains(name); };
    removeEntities(whole, [&](const Entity& entity) { return isGone(entity.name); });
    const auto forget = [&](Entity& entity) { dropReferences(entity, isGone); };
    std::ranges::for_each(whole.entities, forget);
    rewriteEntityOverrides(whole, forget);
}

QString deleteSelection(Document& document)
{
    const QString what = describeSelection(document);
    const std::string variant = document.variant();
    std::set<std::string> gone;
    document.editWhole("Delete " + what, [&](Layout& layout) {
        for (const int index : document.selection()) {
            Entity& entity = layout.entities[static_cast<std::size_t>(index)];
            if (variant.empty() || !setInVariant(layout, entity, variant, false))
                gone.insert(entity.name);
        }
        deleteFromAll(layout, gone);
    });
    if (document.selection().empty())
        return {};
    const QString left = describeSelection(document);
    document.select({});
    return QString("Left out of %1, and kept in the other variants: %2. Deleting in %3 removes from all.")
        .arg(toQString(variant), left, toQString(document.whole().variantName()));
}

void moveSelection(Document& document, const QString& title, const Motion& motion)
{
    document.editEntities(title + ' ' + describeSelection(document), document.selection(),
                          [&](Entity& entity) { motion.applyTo(entity); });
}

Result<> renameEntity(Document& document, int index, const std::string& name)
{
    const std::string old = document.entity(index).name;
    if (name == old)
        return {};
    if (name.empty())
        return fail("An entity needs a name.");
    if (document.find(name))
        return fail("Another entity is already called \"{}\".", name);
    document.edit("Rename " + toQString(old), [&](Layout& layout) {
        renameEverywhere(layout, Names::Entity, {{old, name}});
    });
    return {};
}

static Result<> linkPair(Document& document, int from, int to)
{
    for (const auto& [key, door] : {std::pair(from, to), {to, from}}) {
        if (hasKeyTag(document.entity(key)) && document.entity(door).as<Door>()) {
            lockDoor(document, key, door);
            return {};
        }
    }
    Entity first = document.entity(from);
    Entity second = document.entity(to);
    if (!watchDeath(second, first) && !makeNeed(first, second) && !connectTo(first, second)
        && !connectTo(second, first))
        return fail("\"{}\" and \"{}\" have no field that could link them.", first.name, second.name);
    fitVerbs(document, document.entity(from), first);
    fitVerbs(document, document.entity(to), second);
    waitForCall(first, second);
    waitForCall(second, first);
    document.editEntities(toQString(fmt::format("Link {} to {}", first.name, second.name)), {from, to},
                          [&](Entity& entity) { entity = entity.id == first.id ? first : second; });
    return {};
}

Result<> linkEntities(Document& document, int from, int to)
{
    // If both are selected, the selection does not say which end it belongs to.
    const auto endAt = [&](int index, int other) {
        return document.isSelected(index) && !document.isSelected(other) ? document.selection() : std::vector{index};
    };
    const std::vector<int> causes = endAt(from, to);
    const std::vector<int> effects = endAt(to, from);
    if (causes.size() == 1 && effects.size() == 1)
        return linkPair(document, from, to);

    const bool isOwnStep = !document.isInGesture();
    if (isOwnStep)
        document.beginGesture("Link " + describeSelection(document));
    document.editEntities({}, {from},
                          [isSquad = effects.size() > 1 && document.entity(to).as<Placer>()](Entity& entity) {
                              if (auto* spawner = entity.as<WaveSpawner>();
                                  spawner && isSquad && !spawner->waves.empty() && !spawner->waves.back().empty())
                                  spawner->waves.emplace_back();
                          });
    Result<> result;
    for (const int cause : causes) {
        for (const int effect : effects) {
            if (auto linked = linkPair(document, cause, effect); !linked)
                result = std::move(linked);
        }
    }
    if (isOwnStep)
        document.endGesture();
    return result;
}

} // namespace garrison
