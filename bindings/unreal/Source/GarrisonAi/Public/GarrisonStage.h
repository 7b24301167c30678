#pragma once

// All of the director that needs no engine. It behaves as the C# Director does.

#include "GarrisonBody.h"

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace garrison_stage {

/// A door or a destructible.
struct Solid {
    garrison_word name = 0;
    bool stands = false;
    Stance stance;
};

/// Runs a game at 60 Hz from frames of any length, and keeps an actor for each living character.
class Stage {
public:
    int maxCatchUp = 5; ///< Steps in one update. After a longer hitch, the rest of the time is dropped.
    bool gameAppliesHits = false;

    /// Makes the actor for a new life that has none attached, or gives null.
    std::function<Actor*(const Body&)> spawn = [](const Body&) { return nullptr; };
    std::function<void(const garrison_event&)> happened = [](const garrison_event&) {};
    std::function<void(const Solid&)> solidChanged = [](const Solid&) {};
    std::function<void()> resynced = [] {};
    std::function<void(const char*)> warn = [](const char*) {};

    /// Takes a game, which must not be null.
    explicit Stage(garrison_game* game)
        : m_game(game)
    {
        const auto log = [](void* user, const char* message) {
            if (const auto* self = static_cast<Stage*>(user); !self->m_isQuiet)
                self->warn(message);
        };
        garrison_log_to(m_game, log, this);
    }
    ~Stage() { garrison_free(m_game); }
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    garrison_game* game() const { return m_game; }
    /// Call it after a restart, a restore or loading progress. It notices a reload by itself.
    void noteJump() { m_hasJumped = true; }
    /// Call it after a teleport or a respawn, which a pose in the same step would undo.
    void notePlacing() { m_awaitsPlacing = true; }

    Body* bodyOf(garrison_id id) const
    {
        const auto found = m_bodies.find(id);
        return found == m_bodies.end() ? nullptr : found->second.get();
    }

    /// Has an actor that is already in the level, such as a player's, stand for every life of an entity.
    void attach(const std::string& name, Actor& actor)
    {
        m_attached[name] = &actor;
        if (Body* body = bodyOf(garrison_find(m_game, name.c_str())); body && body->m_actor != &actor) {
            body->dismiss();
            body->cast(&actor);
        }
    }

    /// Forgets an actor that the engine is destroying. Its character plays on without one.
    void detach(const Actor& actor)
    {
        for (auto entry = m_attached.begin(); entry != m_attached.end();)
            entry = entry->second == &actor ? m_attached.erase(entry) : std::next(entry);
        for (const auto& entry : m_bodies) {
            if (entry.second->m_actor == &actor)
                entry.second->m_actor = nullptr;
        }
    }

    /// Call it once a frame, after the game has moved its own. Gives how many steps it ran.
    int update(double seconds)
    {
        constexpr double kSlack = 1e-4; // Sixty sixtieths of a second must make sixty steps, even as floats.
        const double length = seconds > 0 ? std::fmin(seconds * GARRISON_STEPS_PER_SECOND, maxCatchUp) : 0;
        bool canStep = isReady();
        for (const auto& entry : m_bodies) {
            if (Body& body = *entry.second; body.movesItself())
                body.m_before = std::exchange(body.m_now, body.m_actor->stance());
        }
        m_owed = std::fmin(m_owed, 1) + length;
        int steps = 0;
        for (; canStep && length > 0 && m_owed >= 1 - kSlack && steps < maxCatchUp; ++steps) {
            m_owed = std::fmax(0, m_owed - 1);
            giveInputs(std::fmax(0, 1 - m_owed / length));
            if (!garrison_step(m_game))
                break;
            m_awaitsPlacing = false;
            fetch(garrison_events, m_events);
            sync();
            canStep = isReady();
        }
        for (const auto& entry : m_bodies) {
            if (Body& body = *entry.second; body.m_actor && !body.movesItself())
                body.m_actor->place(body.m_now = body.along(canStep ? std::fmin(m_owed, 1) : 1));
        }
        return steps;
    }

private:
    template <typename Item>
    const std::vector<Item>& fetch(size_t (*list)(const garrison_game*, Item*, size_t, size_t),
                                   std::vector<Item>& items)
    {
        const size_t room = items.size();
        items.resize(list(m_game, items.data(), room, sizeof(Item)));
        if (items.size() > room)
            list(m_game, items.data(), items.size(), sizeof(Item));
        return items;
    }

    bool isReady()
    {
        const uint32_t revision = garrison_revision(m_game);
        if (std::exchange(m_revision, revision) != revision || m_hasJumped) {
            m_hasJumped = true;
            m_events.clear();
            sync();
        }
        return !garrison_link_is_paused(m_game);
    }

    void giveInputs(double share)
    {
        // The game may have killed or removed someone since the last step, whose pose is then rightly refused.
        m_isQuiet = true;
        if (std::exchange(m_appliesHits, gameAppliesHits) != gameAppliesHits)
            garrison_control(m_game, 0, GARRISON_OWNER_UNCHANGED, GARRISON_OWNER_UNCHANGED,
                             Body::ownerIf(gameAppliesHits));
        for (const auto& entry : m_bodies)
            entry.second->pose(m_game, share, m_awaitsPlacing);
        m_isQuiet = false;
    }

    void sync()
    {
        const bool hasJumped = std::exchange(m_hasJumped, false);
        m_appliesHits &= !hasJumped;
        bool solidsMayDiffer = hasJumped;
        for (const garrison_event& event : m_events) {
            solidsMayDiffer |= mayChangeSolids(event.kind);
            if (Body* body = bodyOf(event.who); body && event.kind == GARRISON_EVENT_KIND_DIED)
                body->m_hasDied = true;
        }
        readBodies(hasJumped);
        if (solidsMayDiffer)
            tellOfSolids();
        // A handler that restores the game makes the rest of the frame's events untrue.
        for (size_t i = 0; i < m_events.size() && !m_hasJumped; ++i) {
            if (const Body* body = bodyOf(m_events[i].who); body && body->m_actor)
                body->m_actor->hear(m_events[i]);
            happened(m_events[i]);
        }
        for (auto entry = m_bodies.begin(); entry != m_bodies.end();) {
            if (entry->second->m_isAlive)
                ++entry;
            else
                m_bodies.extract(entry++).mapped()->dismiss();
        }
        if (hasJumped)
            resynced();
    }

    void readBodies(bool hasJumped)
    {
        fetch(garrison_intents, m_intents);
        fetch(garrison_actions, m_actions);
        for (const auto& entry : m_bodies)
            entry.second->m_isAlive = false;
        for (const garrison_character& next : fetch(garrison_characters, m_characters)) {
            Body* body = bodyOf(next.id);
            if (body && body->character.born_at == next.born_at && body->character.type == next.type) {
                body->m_isAlive = true;
                body->follow(next, hasJumped);
                continue;
            }
            if (body)
                body->dismiss();
            body = (m_bodies[next.id] = std::make_unique<Body>()).get();
            body->character = next;
            const auto attached = m_attached.find(garrison_name(m_game, next.id));
            body->cast(attached == m_attached.end() ? spawn(*body) : attached->second);
        }
        for (const garrison_intent& intent : m_intents)
            m_bodies.at(intent.id)->intent = intent;
        for (const garrison_action& action : m_actions)
            m_bodies.at(action.who)->action = action;
    }

    static bool mayChangeSolids(int32_t kind)
    {
        return (kind >= GARRISON_EVENT_KIND_DOOR_OPENED && kind <= GARRISON_EVENT_KIND_RESPAWNED)
            || kind == GARRISON_EVENT_KIND_DIED || kind == GARRISON_EVENT_KIND_ADDED
            || kind == GARRISON_EVENT_KIND_REMOVED;
    }

    void tellOfSolids()
    {
        const std::map<garrison_id, Solid> known = std::exchange(m_solids, {});
        for (const garrison_entity& entity : fetch(garrison_entities, m_entities)) {
            const bool stands = entity.state == GARRISON_STATE_SHUT || entity.state == GARRISON_STATE_ALIVE;
            if (entity.kind == GARRISON_KIND_DOOR || entity.kind == GARRISON_KIND_DESTRUCTIBLE)
                m_solids[entity.id] = {entity.name, stands, {toUnreal(entity.position), convertYaw(entity.yaw)}};
        }
        for (const auto& [id, solid] : known) {
            if (m_solids.count(id) == 0)
                solidChanged({solid.name, false, solid.stance});
        }
        for (const auto& [id, solid] : m_solids) {
            const auto was = known.find(id);
            if (was == known.end() || was->second.stands != solid.stands || !isSame(was->second.stance, solid.stance))
                solidChanged(solid);
        }
    }

    garrison_game* m_game;
    std::map<garrison_id, std::unique_ptr<Body>> m_bodies;
    std::map<std::string, Actor*> m_attached;
    std::map<garrison_id, Solid> m_solids;
    std::vector<garrison_event> m_events;
    std::vector<garrison_character> m_characters;
    std::vector<garrison_intent> m_intents;
    std::vector<garrison_action> m_actions;
    std::vector<garrison_entity> m_entities;
    double m_owed = 0; ///< In steps.
    uint32_t m_revision = 0;
    bool m_hasJumped = true;
    bool m_awaitsPlacing = false;
    bool m_appliesHits = false;
    bool m_isQuiet = false;
};

} // namespace garrison_stage
