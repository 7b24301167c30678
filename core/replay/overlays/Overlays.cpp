#include "core/replay/overlays/Overlays.h"

#include "core/replay/overlays/Sketch.h"

#include <algorithm>

namespace garrison {

std::span<const OverlayInfo> allOverlays()
{
    using enum LegendEntry::Symbol;
    using namespace ink;
    static const std::array<OverlayInfo, kOverlayCount> all{{
        {Overlay::Activity, "Activity", true, {{Patch, kText, "name and activity"}, {Ring, kWarning, "stuck"}}},
        {Overlay::Health,
         "Health and armor",
         true,
         {{Patch, kPlayer, "player"}, {Patch, kFail, "enemy"}, {Patch, kArmor, "armor"}}},
        {Overlay::Poise, "Poise", true, {{Patch, kPoise, "what is left"}, {Star, kPoise, "staggered"}}},
        {Overlay::Abilities,
         "Abilities",
         true,
         {{Line, kFail, "hit"}, {Line, kPass, "heal"}, {Patch, kNeutral, "miss"}, {Ring, kArmor, "defending"}}},
        {Overlay::Telegraphs,
         "Telegraphs",
         true,
         {{Patch, kWarning, "winding up"},
          {Patch, kLocked, "aim locked"},
          {Patch, kMarkup, "custom"},
          {Ring, kPass, "opening"}}},
        {Overlay::Projectiles,
         "Projectiles",
         true,
         {{Line, kLocked, "in flight"}, {Patch, kLocked, "where it bursts"}}},
        {Overlay::Suspicion, "Suspicion", true, {{Patch, kText, "under half"}, {Patch, kWarning, "turns to look"}}},
        {Overlay::Searches,
         "Noises and searches",
         true,
         {{Line, kSearch, "a noise's range"}, {Diamond, kSearch, "clue"}, {Ring, kSearch, "yet to look"}}},
        {Overlay::Sight,
         "Sight rays",
         true,
         {{Line, kPass, "clear"},
          {Cross, kFail, "stopped"},
          {Dashes, kNeutral, "out of view"},
          {Diamond, kNeutral, "last known"}}},
        {Overlay::Ranges,
         "View cones and ranges",
         true,
         {{Patch, Colour::rgb(0x4cb8c8), "notices"},
          {Patch, Colour::rgb(0x93c4c4), "unless crouching"},
          {Patch, Colour::rgb(0xc9c4b0), "keeps in sight"},
          {Ring, kMarkup, "hears"},
          {Ring, kFail, "melee"},
          {Ring, kWarning, "missile"},
          {Ring, kPath, "guard"}}},
        {Overlay::TargetPoints, "Target points", true, {{Dot, kText, "point"}, {Ring, kChosen, "chosen or locked on"}}},
        {Overlay::Reach,
         "Reach points",
         true,
         {{Dot, kPass, "can strike"}, {Cross, kFail, "no path, or blocked"}, {Ring, kNeutral, "no ground"}}},
        {Overlay::Paths,
         "Paths",
         true,
         {{Line, kPath, "way ahead"},
          {Dashes, kPath, "link, or beyond the plan"},
          {Line, kChosen, "order"},
          {Line, kView, "wanted of a game"}}},
        {Overlay::Blockers,
         "Blockers",
         true,
         {{Line, kWarning, "to be broken"}, {Dashes, kWarning, "to whom it hides"}}},
        {Overlay::Spots,
         "Spots of moves",
         true,
         {{Star, kChosen, "winner"}, {Diamond, kPass, "high"}, {Diamond, kMarkup, "low"}, {Cross, kFail, "vetoed"}}},
        {Overlay::Cover, "Cover", false, {{Patch, kArmor, "a place beside a solid"}}},
        {Overlay::Markup,
         "Markup scores",
         true,
         {{Star, kChosen, "winner"},
          {Diamond, kPass, "high"},
          {Diamond, kMarkup, "low"},
          {Cross, kFail, "vetoed"},
          {Ring, kMarkup, "fallback"}}},
        {Overlay::Spawning,
         "Spawning and calls",
         true,
         {{Diamond, kWarning, "queued"},
          {Cross, kFail, "failed"},
          {Ring, kWarning, "spawn"},
          {Ring, kNeutral, "despawn"},
          {Line, kChosen, "call"}}},
        {Overlay::Significance,
         "Significance tiers",
         false,
         {{Ring, kTiers[0], "first tier"},
          {Ring, kTiers[1], "second"},
          {Ring, kTiers[2], "third"},
          {Ring, kTiers[3], "later"}}},
        {Overlay::Navmesh,
         "Navmesh",
         false,
         {{Patch, seriesColour(0), "an island"},
          {Patch, seriesColour(1), "another"},
          {Patch, kFail, "cut off for now"},
          {Dashes, kPass, "link"},
          {Line, kLeaps[0], "drop"},
          {Line, kLeaps[1], "mantle"},
          {Line, kLeaps[2], "jump"}}},
        {Overlay::Ghosts, "Ghosts of the last run", true, {{Dashes, kGhost, "where it is in the other run"}}},
    }};
    return all;
}

Colour seriesColour(int index)
{
    static constexpr std::uint32_t kSeries[] = {0x4fc3f7, 0xf5c84c, 0x7ddc8c, 0xc39bff,
                                                0xff9f5a, 0x5ee0d0, 0xf08bc4, 0xb5c95a};
    return Colour::rgb(kSeries[static_cast<std::size_t>(index) % std::size(kSeries)]);
}

Colour targetColour(const World& world, EntityId entity)
{
    if (const auto player = std::ranges::find(world.players, entity); player != world.players.end())
        return seriesColour(static_cast<int>(player - world.players.begin()));
    return world.entities[entity].kind == Kind::Destructible ? infoOf(Kind::Destructible).colour
                                                             : seriesColour(2 + entity.index() % 6);
}

bool Sketch::isSelected(EntityId entity) const
{
    return std::ranges::find(selection, entity) != selection.end();
}

Vec3 Sketch::overhead(const Body& body) const
{
    const int obstacle = frame.world.entities[body.entity].obstacle;
    return raised(body.position,
                  (obstacle == kNone ? frame.typeOf(body).height * Frame::statureOf(body)
                                     : frame.state.obstacles[obstacle].box.size.y)
                      + 0.3f);
}

Vec3 Sketch::centreOf(EntityId entity) const
{
    const Body* body = frame.state.bodyOf(entity);
    return body ? glm::mix(body->position, overhead(*body), 0.55f) : raised(frame.positionOf(entity), 0.7f);
}

std::optional<Vec3> Sketch::groundBelow(Vec3 point, float metres) const
{
    const Ray down{point, raised(point, -metres)};
    const RayHit hit = frame.world.level->rays.firstHit(down);
    return hit ? std::optional(down.at(hit.fraction)) : std::nullopt;
}

void Sketch::addBar(const Body& body, float fraction, Colour colour)
{
    const Vec3 at = overhead(body);
    const bool hasOne = !list.bars.empty() && list.bars.back().position == at;
    list.bars.push_back({at, fraction, colour, hasOne ? list.bars.back().row + 1 : 0});
}

Colour Sketch::addScore(Vec3 at, float score, bool wins, float opacity)
{
    using enum DrawList::Shape;
    const auto mix = [score](std::uint8_t low, std::uint8_t high) {
        return static_cast<std::uint8_t>(glm::mix<float>(low, high, std::clamp(score, 0.0f, 1.0f)));
    };
    const Colour graded{mix(ink::kMarkup.red, ink::kPass.red), mix(ink::kMarkup.green, ink::kPass.green),
                        mix(ink::kMarkup.blue, ink::kPass.blue)};
    const bool isVetoed = score <= 0;
    const Colour colour = wins ? ink::kChosen : (isVetoed ? ink::kFail : graded);
    list.markers.push_back({at, wins ? Star : (isVetoed ? Cross : Diamond), colour.faded(opacity),
                            wins ? 22.0f : (isVetoed ? 9.0f : 14.0f)});
    return colour;
}

std::span<const Event> Sketch::recentEvents(int frames) const
{
    return timeline.history().eventsBetween(frame.now() - frames + 1, frame.now());
}

float Sketch::ageOf(const Event& event, int frames) const
{
    return static_cast<float>(frame.now() - event.frame) / static_cast<float>(frames);
}

static Bounds concernsOf(const Frame& frame, const Body& body)
{
    // More than any but an outlandish telegraph takes up.
    constexpr float kRoundAbout = 20; // metres
    Bounds bounds{body.position, body.position};
    if (body.target != kNone)
        bounds.add(frame.positionOf(body.target));
    if (body.role != Role::Destructible) {
        for (const Waypoint& waypoint : frame.state.mindOf(body).course.ahead())
            bounds.add(waypoint.position);
    }
    return {bounds.min - kRoundAbout, bounds.max + kRoundAbout};
}

DrawList drawOverlays(Timeline& timeline, OverlaySet overlays, std::span<const EntityId> selection,
                      const std::function<bool(const Bounds&)>& isInView)
{
    using BodySketcher = std::pair<Overlay, void (*)(Sketch&, const Body&)>;
    static constexpr BodySketcher kForBodies[] = {
        {Overlay::Activity, sketchActivity}, {Overlay::Health, sketchHealth},
        {Overlay::Poise, sketchPoise},       {Overlay::Cover, sketchCover},
        {Overlay::Abilities, sketchDefence}, {Overlay::TargetPoints, sketchTargetPoints},
        {Overlay::Paths, sketchPath},        {Overlay::Significance, sketchTier}};
    static constexpr BodySketcher kForEnemies[] = {
        {Overlay::Sight, sketchSight},          {Overlay::Ranges, sketchRanges},
        {Overlay::Reach, sketchReach},          {Overlay::Blockers, sketchBlockers},
        {Overlay::Telegraphs, sketchTelegraph}, {Overlay::Suspicion, sketchSuspicion},
        {Overlay::Searches, sketchSearch},      {Overlay::Spots, sketchSpots},
        {Overlay::Paths, sketchOrder},          {Overlay::Paths, sketchWantedVelocity}};

    Sketch sketch{timeline, timeline.query(), selection, {}};
    constexpr float kMostAtEase = 24;
    const auto fighting = std::ranges::count_if(timeline.state().bodies,
                                                [](const Body& body) { return body.alive && body.target != kNone; });
    sketch.crowding = std::max(1.0f, static_cast<float>(fighting) / kMostAtEase);
    if (overlays.has(Overlay::Markup))
        sketchMarkup(sketch);
    if (timeline.frame() < 0)
        return std::move(sketch.list);

    const auto sketchAll = [&](std::span<const BodySketcher> sketchers, const Body& body) {
        for (const auto& [overlay, draw] : sketchers) {
            if (overlays.has(overlay))
                draw(sketch, body);
        }
    };
    for (const Body& body : timeline.state().bodies) {
        if (!body.alive || (isInView && !sketch.isSelected(body.entity) && !isInView(concernsOf(sketch.frame, body))))
            continue;
        sketchAll(kForBodies, body);
        if (body.role == Role::Enemy)
            sketchAll(kForEnemies, body);
        if (body.role == Role::Player && overlays.has(Overlay::Telegraphs))
            sketchKit(sketch, body);
    }
    if (overlays.has(Overlay::Abilities))
        sketchHits(sketch);
    if (overlays.has(Overlay::Projectiles))
        sketchProjectiles(sketch);
    if (overlays.has(Overlay::Searches))
        sketchNoises(sketch);
    if (overlays.has(Overlay::Spawning))
        sketchSpawning(sketch);
    return std::move(sketch.list);
}

std::vector<Ghost> findGhosts(const Timeline& timeline, const Timeline& other)
{
    constexpr float kSamePlace = 0.05f; // metres
    const World& world = timeline.world();
    std::unordered_map<std::string_view, const Body*> living;
    for (const Body& body : timeline.state().bodies) {
        if (body.alive)
            living[world.authored(body.entity).id] = &body;
    }
    std::vector<Ghost> ghosts;
    for (const Body& was : other.state().bodies) {
        if (!was.alive || was.role == Role::Destructible)
            continue;
        const Ghost ghost{&was, world.level->toLevel(other.world().level->toWorld(was.position)),
                          living[other.world().authored(was.entity).id]};
        if (!ghost.is || glm::distance(ghost.is->position, ghost.position) > kSamePlace)
            ghosts.push_back(ghost);
    }
    return ghosts;
}

DrawList drawGhosts(std::span<const Ghost> ghosts)
{
    DrawList list;
    for (const Ghost& ghost : ghosts) {
        const Vec3 foot = raised(ghost.position, kOffTheGround);
        list.addRing(foot, 0.45f, ink::kGhost);
        if (ghost.is)
            list.lines.push_back({foot, raised(ghost.is->position, kOffTheGround), ink::kGhost, 1.5f, true});
    }
    return list;
}

} // namespace garrison
