#pragma once

// Small scenes for the AI's tests and benchmarks. Fields are JSON without the outer braces, and with ' for ".

#include "core/ai/Frame.h"
#include "tests/support/BlockLevel.h"

namespace garrison::test {

using Names = std::vector<std::string>;
using Frames = std::vector<int>;

Step stepOf(std::string_view what, std::string_view who, std::string_view fields = {});
/// A field such as 'to':[1,0,2].
std::string field(std::string_view name, Vec3 value);

/// A run, with all its events. Entities go by name, and "" stands for none.
class Play {
public:
    explicit Play(std::shared_ptr<const World> world, int seed = 1);

    /// The step happens at the start of the next frame.
    Play& then(std::string_view what, std::string_view who, std::string_view fields = {});
    Play& put(std::string_view who, Vec3 to) { return then("teleport", who, field("to", to)); }
    Play& run(int frames = 1);
    Play& runSeconds(double seconds) { return run(framesIn(seconds)); }
    /// Long enough for every enemy to think.
    Play& think() { return run(world().settings().thinkFrames); }

    const World& world() const { return simulation.world(); }
    const State& state() const { return simulation.state(); }
    int now() const { return state().frame; }
    std::string nameOf(EntityId entity) const { return entity == kNone ? "" : world().nameOf(entity); }

    bool isAlive(const std::string& who) const { return state().bodyOf(world().find(who)) != nullptr; }
    /// These throw for someone who is not there.
    const Body& body(const std::string& who) const;
    const Threat& threat(const std::string& who, const std::string& target) const;
    const Mind& mind(const std::string& who) const { return state().mindOf(body(who)); }
    Vec3 at(const std::string& who) const { return body(who).position; }
    float gap(const std::string& who, Vec3 to) const { return glm::distance(flat(at(who)), flat(to)); }
    std::string targetOf(const std::string& who) const { return nameOf(body(who).target); }
    Names tableOf(const std::string& who) const;
    Status statusOf(const std::string& who) const { return state().entities[world().find(who)].status; }

    std::vector<Event> all(EventKind kind, const std::string& who = {}) const;
    Frames frames(EventKind kind, const std::string& who = {}) const;
    Names subjects(EventKind kind) const;
    /// The other party of each such event: the target, attacker or markup.
    Names others(EventKind kind, const std::string& who) const;
    Names abilitiesOf(const std::string& who) const;
    Names movesOf(const std::string& who) const;
    /// How each of its abilities ended: "landed", "interrupted", or the reason for a miss.
    Names outcomesOf(const std::string& who) const;
    int hits(const std::string& by, const std::string& who) const;

    Simulation simulation;
    Hooks hooks;
    std::vector<Event> events;

private:
    std::vector<Step> m_steps;
};

class Stage {
public:
    explicit Stage(float width = 40, float depth = 40)
        : blocks{floorOf(width, depth)}
    {
    }

    Stage& block(Vec3 base, Vec3 size);
    Stage& add(std::string_view kind, std::string_view name, Vec3 at = Vec3(0), std::string_view fields = {});
    /// Called "player" unless named, and all but immortal.
    Stage& player(Vec3 at, std::string_view fields = {}, std::string_view name = "player");
    /// A ready begin_play placer of the type "grunt", unless the fields say otherwise.
    Stage& enemy(std::string_view name, Vec3 at, std::string_view fields = {});
    /// The types "grunt" (the defaults), "blind" and "bow" exist unless replaced.
    Stage& type(std::string_view name, std::string_view fields) { return define("enemy_types", name, fields); }
    /// A type that never forgets, with an ability set and rules of its name. `moves` may be left out.
    Stage& fighter(std::string_view name, std::string_view fields, std::string_view abilities, std::string_view rules,
                   std::string_view moves = {});
    Stage& define(std::string_view section, std::string_view name, std::string_view fields);
    Stage& settings(std::string_view fields);

    std::shared_ptr<const World> world() const;
    /// Runs frame 0.
    Play start(int seed = 1) const;

    Array<Box> blocks;

private:
    std::vector<Entity> m_entities;
    std::vector<std::string> m_patches;
};

} // namespace garrison::test
