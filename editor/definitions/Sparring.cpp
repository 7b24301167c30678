#include "editor/definitions/Sparring.h"

#include "core/analysis/playtest/Kitted.h"
#include "editor/play/player/Arrival.h"

#include <algorithm>
#include <cmath>

namespace garrison {

namespace {

constexpr float kYardHalf = 13; // metres
constexpr int kLongestBout = 25 * kFramesPerSecond;
constexpr const char* kSparringPlayer = "player";

void addYardBlock(Mesh& mesh, Vec3 base, Vec3 size)
{
    constexpr int kFaces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    const int first = mesh.vertices.count();
    for (int i = 0; i < 8; ++i)
        mesh.vertices.push_back(base + Vec3(i & 1 ? 0.5f : -0.5f, i & 2 ? 1 : 0, i & 4 ? 0.5f : -0.5f) * size);
    for (const auto& face : kFaces) {
        mesh.triangles.push_back(glm::ivec3(face[0], face[1], face[2]) + first);
        mesh.triangles.push_back(glm::ivec3(face[0], face[2], face[3]) + first);
    }
}

Entity& addToYard(Layout& yard, Kind kind, const std::string& name, Position position, double yaw = 0)
{
    Entity& entity = yard.entities.emplace_back(Entity::make(kind, name));
    entity.position = position;
    entity.yaw = yaw;
    return entity;
}

/// Plays the player, with the playtest bot's use of a kit.
class SparringPartner {
public:
    SparringPartner(const World& world, Partner style)
        : m_kit(world, world.players.front(), Skill::Average, 1)
        , m_style(style)
    {
    }

    std::optional<Step> act(const Frame& frame, const Body& self, const Body& foe)
    {
        constexpr int kDecidesEvery = 12; // frames
        if (m_style == Partner::Stands)
            return {};
        if (std::optional<Step> reaction = m_style == Partner::Fights ? m_kit.react(frame, self, 0) : std::nullopt)
            return reaction;
        if (frame.now() % kDecidesEvery != 0)
            return {};
        return m_style == Partner::Fights
            ? fight(frame, self, foe)
            : Step{.kind = StepKind::Steer, .heading = std::round(yawOf(wayOf(self, foe)))};
    }

private:
    Vec2 wayOf(const Body& self, const Body& foe) const
    {
        const Vec2 away = directionOr(flat(self.position - foe.position), {1, 0});
        const Vec2 outwards = directionOr(flat(self.position), away);
        const float nearEdge = glm::smoothstep(0.6f * kYardHalf, 0.85f * kYardHalf, glm::length(flat(self.position)));
        // At the yard's edge it goes on round the yard.
        const Vec2 free = m_style == Partner::Circles ? turned(away, facingOf(105)) : away;
        return directionOr(glm::mix(free, turned(outwards, facingOf(100)), nearEdge), away);
    }

    /// It strikes in bursts, as a person does, which leaves the enemy time to show what it can do.
    std::optional<Step> fight(const Frame& frame, const Body& self, const Body& foe)
    {
        constexpr int kRound = 4 * kFramesPerSecond;
        const bool presses = frame.now() % kRound >= kRound * 2 / 3;
        const bool isInReach = playerCanHit(frame, self, foe, static_cast<float>(Step().range));
        if (std::optional<Step> blow = presses ? m_kit.attack(frame, self, foe) : std::nullopt)
            return blow;
        if (presses && !isInReach)
            return Step{.kind = StepKind::Walk, .to = frame.world.level->toWorld(foe.position)};
        if (presses && !m_kit.canHurt() && self.activity == Activity::Standing)
            return Step{.kind = StepKind::Attack};
        return Step{.kind = StepKind::Steer,
                    .yaw = std::round(yawOf(directionOr(flat(foe.position - self.position), self.facing)))};
    }

    Kitted m_kit;
    Partner m_style;
};

struct BoutTally {
    int landed = 0;
    int missed = 0;
    float damage = 0;

    void add(const World& world, const Event& event)
    {
        const bool isPlayers = event.who == world.players.front();
        const bool isBlow = !isPlayers && event.ability != kNone && world.abilities[event.ability].hurts();
        landed += isBlow && event.kind == EventKind::Landed ? 1 : 0;
        missed += isBlow && event.kind == EventKind::Missed ? 1 : 0;
        damage += isPlayers && event.kind == EventKind::Damaged ? event.amount : 0;
    }
};

} // namespace

std::shared_ptr<const Level> makeSparringLevel()
{
    Mesh mesh;
    addYardBlock(mesh, {0, -1, 0}, {2 * kYardHalf, 1, 2 * kYardHalf});
    addYardBlock(mesh, {6, 0, 6}, {3, 1.9f, 0.6f});
    addYardBlock(mesh, {-6, 0, 6}, {3, 1.9f, 0.6f});
    addYardBlock(mesh, {7, 0, -4}, {1.4f, 2.6f, 1.4f});
    mesh.parts.push_back({"yard", 0, mesh.triangles.count()});
    return std::make_shared<const Level>(Level::fromMesh(std::move(mesh)));
}

Layout sparringLayoutOf(const Layout& layout, const Definitions& all, const SparringSetUp& setUp)
{
    Layout yard;
    yard.settings.thinkFrames = layout.settings.thinkFrames;
    yard.settings.spawnsPerFrame = setUp.enemies;
    yard.settings.maxAttackers = layout.settings.maxAttackers;
    yard.definitions.abilitySets = all.abilitySets;
    yard.definitions.aiRules = all.aiRules;
    EnemyType& type = yard.definitions.enemyTypes[setUp.type] = all.enemyTypes.at(setUp.type);
    // In a later phase from the start, it must not fall back into an earlier one.
    if (type.abilitySet != setUp.loadout.abilitySet || type.aiRules != setUp.loadout.aiRules) {
        for (Threshold& threshold : type.thresholds)
            threshold.abilitySet = threshold.aiRules = "";
    }

    Player player;
    giveUsualKit(player);
    const auto authored = std::ranges::find(layout.entities, Kind::Player, &Entity::kind);
    player = authored == layout.entities.end() ? player : *authored->as<Player>();
    player.faction = "players";
    addToYard(yard, Kind::Player, kSparringPlayer, {-4, 0, 0}, 90).fields = player;
    for (int i = 0; i < setUp.enemies; ++i) {
        const double aside = (i % 2 == 0 ? -i : i + 1) * (type.radius + 0.4);
        addToYard(yard, Kind::Placer, i == 0 ? kSparringEnemy : fmt::format("{}_{}", kSparringEnemy, i + 1),
                  {4, 0, aside}, 270)
            .fields = Placer{.enemy = setUp.type,
                             .trigger = Trigger::BeginPlay,
                             .ready = true,
                             .faction = "enemies",
                             .abilitySet = setUp.loadout.abilitySet,
                             .aiRules = setUp.loadout.aiRules};
    }
    std::vector<std::string> tags;
    if (const AiRules* rules = findNamed(all.aiRules, setUp.loadout.aiRules)) {
        for (const Move& move : rules->moves) {
            if (move.spots == Spots::Markers)
                tags.push_back(move.tag);
        }
    }
    for (int i = 0; i < 4 && !tags.empty(); ++i)
        addToYard(yard, Kind::Marker, fmt::format("marker_{}", i), {i & 1 ? 9 : -9, 0, i & 2 ? 9 : -9}).tags = tags;
    return yard;
}

Bout playBout(const std::shared_ptr<const World>& world, Partner partner)
{
    Scenario scenario{.frames = kLongestBout};
    Simulation simulation(world, scenario.seed);
    SparringPartner player(*world, partner);
    BoutTally tally;
    std::string ending = fmt::format("Nobody wins in {} s.", kLongestBout / kFramesPerSecond);
    std::vector<Step> inputs;
    for (int now = 0; now < scenario.frames; ++now) {
        for (Step& step : inputs) {
            step.frame = now;
            scenario.steps.push_back(step);
        }
        for (const Event& event : simulation.step(inputs)) {
            tally.add(*world, event);
            if (event.kind == EventKind::SpawnFailed)
                return {nullptr, "It cannot appear in the yard. " + reasonOf(*world, event)};
        }
        inputs.clear();
        const Frame frame = simulation.query();
        const Body* self = frame.state.bodyOf(world->players.front());
        if (now == 0) {
            for (const BodyId enemy : frame.state.enemies)
                inputs.push_back({.kind = StepKind::GiveTarget,
                                  .who = world->nameOf(frame.state.bodies[enemy].entity),
                                  .target = kSparringPlayer});
        } else if (self && !frame.state.enemies.empty()) {
            if (std::optional<Step> step = player.act(frame, *self, frame.state.bodies[frame.state.enemies.front()]))
                inputs.emplace_back(std::move(*step)).who = kSparringPlayer;
        } else if (scenario.frames == kLongestBout && now + kFramesPerSecond < kLongestBout) {
            scenario.frames = now + kFramesPerSecond;
            ending = fmt::format("The player {} in {:.1f} s.", self ? "wins" : "dies",
                                 static_cast<double>(now) / kFramesPerSecond);
        }
    }
    Bout bout{std::make_shared<Timeline>(world, scenario),
              fmt::format("{} {} of {} blows land, for {:.0f} damage.", ending, tally.landed,
                          tally.landed + tally.missed, tally.damage)};
    bout.run->seek(scenario.frames - 1);
    bout.run->seek(0);
    return bout;
}

} // namespace garrison
