#include "core/analysis/stealth/Sneaker.h"

namespace garrison {

EntityId whoKnowsOf(const World& world, const State& state, EntityId player)
{
    for (const BodyId id : state.enemies) {
        if (std::ranges::count(state.threatsOf(world, state.bodies[id]), player, &Threat::target) > 0)
            return state.bodies[id].entity;
    }
    return kNone;
}

Sneaker::Sneaker(const std::shared_ptr<const World>& world, const WalkableGround& ground, Performance& performance)
    : m_world(world)
    , m_unseen(withPlayersUnseen(*world))
    , m_ground(ground)
    , m_performance(performance)
    , m_open(world->navGraphs[world->types[performance.player().type].agent])
{
    performance.onFrame = [this](std::span<const Event>) {
        if (const EntityId enemy = whoKnowsOf(*m_world, m_performance.state(), m_performance.player().entity);
            enemy != kNone)
            m_performance.fail("the player was noticed by " + m_world->nameOf(enemy));
    };
}

Sneaker::Stage Sneaker::plan(std::span<const Blot> blots)
{
    const State& now = m_performance.state();
    const EntityId player = m_performance.player().entity;
    Stage stage{m_performance.mark(),
                std::make_unique<SneakPlanner>(
                    m_world, m_ground, m_open, now, player,
                    Lookouts(m_unseen, now, player, Lookouts::kMostTicks, Lookouts::Unspawned::GuardsOnly))};
    for (const Blot& blot : blots)
        stage.planner->blot(blot.place, blot.from, blot.until);
    return stage;
}

Stalk::Going Sneaker::follow(const SneakPath& path, const Lookouts& lookouts)
{
    const int navVersion = m_performance.state().navVersion;
    std::string_view doing;
    std::vector<Step> steps;
    for (Stalk stalk(path);; steps.clear()) {
        const int now = m_performance.state().frame;
        const bool isWorthALook = now % Lookouts::kTick == 0 && now > lookouts.start + kFramesPerSecond
            && !m_performance.frame().isCrossing(m_performance.player());
        if (isWorthALook
            && (m_performance.state().navVersion != navVersion
                || !lookouts.holds(m_performance.frame(), m_performance.player())))
            return Stalk::Going::Astray;
        const Stalk::Going going = stalk.advance(m_performance.frame(), m_performance.player(), steps);
        if (going != Stalk::Going::On)
            return going;

        const SneakPath::Stride& stride = *stalk.stride();
        const std::string watcher = stride.watcher == kNone ? "" : m_world->nameOf(stride.watcher);
        if (stalk.isWaiting() && stride.leavesAt - now >= kFramesPerSecond && std::exchange(doing, "wait") != "wait") {
            m_performance.say(fmt::format("{} {} s{}{}", stride.waitsCrouched ? "Crouch and wait" : "Wait",
                                          (stride.leavesAt - now + kFramesPerSecond / 2) / kFramesPerSecond,
                                          watcher.empty() ? "" : " for ", watcher));
        } else if ((stalk.isWaiting() ? stride.waitsCrouched && doing != "wait" : stride.isCrouched)
                   && std::exchange(doing, "creep") != "creep") {
            m_performance.say(watcher.empty() ? "Creep on" : "Creep past " + watcher);
        } else if (!stalk.isWaiting() && !stride.isCrouched && doing != "walk"
                   && (doing != "creep" || stride.arrivesAt - now > kFramesPerSecond)) {
            doing = "walk";
            m_performance.say(std::string(Performance::kWalkOn));
        }
        std::ranges::for_each(steps, [&](const Step& step) { m_performance.give(step); });
        if (!m_performance.run())
            return Stalk::Going::Astray;
    }
}

bool Sneaker::sneakTo(Vec3 spot)
{
    constexpr int kMostPlans = 80;
    constexpr int kMostSurprises = 10;
    constexpr int kBlotted = 2 * kFramesPerSecond;
    Array<Stage> stages;
    Array<Blot> blots;
    std::optional<Performance::Bookmark> firstNotice;
    std::string mishap = "the player found no way there";
    stages.push_back(plan(blots));
    for (int plans = 0, surprises = 0; plans < kMostPlans && surprises < kMostSurprises; ++plans) {
        const std::optional<SneakPath> path = stages.back().planner->find(spot);
        if (!path)
            break;
        const Stalk::Going going = follow(*path, stages.back().planner->lookouts());
        if (m_performance.mishap().empty() && going == Stalk::Going::Arrived)
            return true;
        if (m_performance.mishap().empty()) {
            stages.push_back(plan(blots));
            continue;
        }

        // One that knew that it would be seen has only lost by an earlier turn, if at all.
        const bool wasForeseen = path->exposure >= 1;
        surprises += !wasForeseen ? 1 : stages.count() > 1 ? kMostSurprises / 2 : kMostSurprises;
        if (!firstNotice) {
            firstNotice = m_performance.mark();
            mishap = m_performance.mishap();
        }
        const int now = m_performance.state().frame;
        const Vec3 place = m_performance.player().position;
        const bool isAgain =
            std::ranges::any_of(blots, [&](const Blot& blot) { return glm::distance(blot.place, place) < 2; });
        blots.push_back({place, isAgain ? 0 : now - kBlotted, isAgain ? kMostFrames : now + kBlotted});
        if (wasForeseen && stages.count() > 1)
            stages.pop_back();
        while (stages.count() > 1 && stages.back().bookmark.state.frame > now - kBlotted)
            stages.pop_back();
        for (const Stage& stage : stages)
            stage.planner->blot(place, blots.back().from, blots.back().until);
        m_performance.goBackTo(stages.back().bookmark);
    }
    if (firstNotice)
        m_performance.goBackTo(*firstNotice);
    return m_performance.fail(mishap);
}

} // namespace garrison
