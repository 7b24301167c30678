#include "core/runtime/run/Signature.h"

#include "core/ai/Saves.h"
#include "core/base/Hash.h"

#include <nlohmann/json.hpp>

#include <bit>
#include <set>
#include <utility>

namespace garrison {

namespace {

/// Takes out what no run reads, and what an export writes otherwise than its layout.
void keepWhatPlays(const PropertyTable& table, Json& record)
{
    Json kept = Json::object();
    for (const Property& property : table.properties) {
        const std::string name(property.name);
        if (!record.contains(name) || property.names == Names::File || name == "note" || name == "layer"
            || name == "custom")
            continue;
        Json& value = kept[name] = std::move(record[name]);
        if (property.type == ValueType::Record && value.is_object())
            keepWhatPlays(property.table(), value);
    }
    record = std::move(kept);
}

Json playedFieldsOf(const PropertyTable& table, const Record& record)
{
    Json fields = table.write(record, Notation::Resolved);
    keepWhatPlays(table, fields);
    return fields;
}

std::uint32_t partHashOf(const Json& fields)
{
    return static_cast<std::uint32_t>(Hash().add(fields.dump(-1, ' ', false, Json::error_handler_t::replace)).value());
}

std::uint32_t partHashOf(const World& world, const Entity& entity)
{
    Json fields = playedFieldsOf(entity.table(), entity);
    const auto* placer = entity.as<Placer>();
    if (!placer)
        return partHashOf(fields);
    // An export writes into a placer the values in effect. So those count, where they differ from its type's.
    Placer bare;
    bare.enemy = placer->enemy;
    bare.mode = placer->mode;
    const std::optional<EnemyType> inherited = resolveEnemy(bare, world.definitions);
    const std::optional<EnemyType> inEffect = resolveEnemy(*placer, world.definitions);
    for (const Property& own : Placer::table().properties) {
        const Property* overridden = own.isOptional ? EnemyType::table().find(own.name) : nullptr;
        if (!overridden || !inherited || !inEffect)
            continue;
        const Json value = overridden->get(*inEffect, Notation::Resolved);
        fields[std::string(own.name)] = value == overridden->get(*inherited, Notation::Resolved) ? Json() : value;
    }
    return partHashOf(fields);
}

std::uint32_t partHashOf(const Level& level)
{
    std::uint64_t hash = Hash().addValue(level.origin).value();
    for (const int triangle : level.mesh.trianglesWhere(&MeshPart::collides)) {
        const std::array corners{level.mesh.corner(triangle, 0), level.mesh.corner(triangle, 1),
                                 level.mesh.corner(triangle, 2)};
        hash = quickHash(std::as_bytes(std::span(corners)), hash);
    }
    return static_cast<std::uint32_t>(hash);
}

std::uint64_t stirred(std::uint64_t digest, std::uint64_t value)
{
    digest = (digest ^ value) * 0x9e3779b97f4a7c15ULL;
    return digest ^ (digest >> 29U);
}

std::uint64_t bitsOf(float high, float low)
{
    return std::uint64_t{std::bit_cast<std::uint32_t>(high)} << 32U | std::bit_cast<std::uint32_t>(low);
}

} // namespace

Signature Signature::of(const World& world)
{
    Signature signature{.release = GARRISON_VERSION, .variant = std::string(world.layout.variantName())};
    const auto add = [&]<typename T>(const char* sort, const Named<T>& all,
                                     const std::set<std::string, std::less<>>& used) {
        for (const std::string& name : used) {
            if (const T* definition = findNamed(all, name))
                signature.parts.push_back({sort, {}, name, partHashOf(playedFieldsOf(T::table(), *definition))});
        }
    };
    std::set<std::string, std::less<>> sets;
    std::set<std::string, std::less<>> rules;
    for (const Behaviour& behaviour : world.behaviours) {
        sets.insert(behaviour.abilitySet);
        rules.insert(behaviour.aiRules);
    }
    add("enemy type", world.definitions.enemyTypes, world.enemyTypesInPlay);
    add("ability set", world.definitions.abilitySets, sets);
    add("AI rules", world.definitions.aiRules, rules);

    Hash order;
    for (const Entity& entity : world.layout.entities) {
        order.add(entity.id);
        signature.parts.push_back(
            {std::string(infoOf(entity.kind()).name), entity.id, entity.name, partHashOf(world, entity)});
    }
    Hash ground;
    for (const auto& mesh : world.meshes)
        ground.add(std::as_bytes(std::span(mesh->data().vertices)));
    signature.parts.push_back({"settings", {}, {}, partHashOf(playedFieldsOf(Settings::table(), world.settings()))});
    signature.parts.push_back({"level mesh", {}, {}, partHashOf(*world.level)});
    signature.parts.push_back({"navmeshes", {}, {}, static_cast<std::uint32_t>(ground.value())});
    signature.parts.push_back({"order of the entities", {}, {}, static_cast<std::uint32_t>(order.value())});
    return signature;
}

std::uint64_t saveFingerprintOf(const World& world)
{
    Hash hash;
    for (const Signature::Part& part : Signature::of(world).parts)
        hash.add(part.name).addValue(part.hash);
    return hash.addValue(fingerprintOf(world)).value();
}

std::uint64_t Likeness::of(const World& world, const State& state)
{
    // After a rewind, an added entity's id may be another's.
    if (std::exchange(m_additionsStamp, state.additionsStamp) != state.additionsStamp)
        m_keys.setCount(std::min(m_keys.count(), world.authoredCount));
    for (const EntityId entity :
         IdRange<EntityId>{std::min(m_keys.count(), world.entities.count()), world.entities.count()}) {
        const Entity& authored = world.authored(entity);
        m_keys.push_back(Hash().add(authored.id.empty() ? authored.name : authored.id).value());
    }
    // A sum, so that the order of the layout's entities does not show.
    std::uint64_t sum = 0;
    for (const Body& body : state.bodies) {
        if (!body.alive)
            continue;
        std::uint64_t digest = stirred(keyOf(body.entity), keyOf(body.target) + (body.ability == kNone ? 1 : 2));
        digest =
            stirred(stirred(digest, bitsOf(body.position.x, body.position.z)), bitsOf(body.position.y, body.armor));
        sum += stirred(stirred(digest, bitsOf(body.facing.x, body.facing.y)), bitsOf(0, body.health));
    }
    return sum;
}

} // namespace garrison
