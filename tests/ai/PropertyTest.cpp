#include "core/ai/Saves.h"
#include "tests/stage/RandomScene.h"
#include "tests/stage/Stage.h"
#include "tests/support/Suite.h"

#include <map>
#include <set>

namespace garrison::test {

class PropertyTest : public QObject {
    Q_OBJECT

    static constexpr int kFrames = 900;

    struct Run {
        std::shared_ptr<const World> world;
        std::vector<std::vector<Step>> steps; ///< By frame.
    };

    static void addSeeds()
    {
        QTest::addColumn<int>("seed");
        QTest::addColumn<bool>("isTactical");
        const int more = qEnvironmentVariableIntValue("GARRISON_SEEDS");
        for (int seed = 1; seed <= std::max(more, 12); ++seed) {
            QTest::addRow("%d", seed) << seed << false;
            QTest::addRow("%d, tactical", seed) << seed << true;
        }
    }

    static Run randomRun()
    {
        QFETCH(int, seed);
        QFETCH(bool, isTactical);
        const Cast cast = isTactical ? Cast::Tactical : Cast::Plain;
        Random random(static_cast<std::uint64_t>(seed));
        Run run{randomScene(random, cast).world(), std::vector<std::vector<Step>>(kFrames)};
        for (int i = 0; i < 120; ++i) {
            const Step step = randomStep(random, *run.world, cast);
            run.steps[random.below(kFrames)].push_back(step);
        }
        return run;
    }

    static void checkGround(const Frame& frame, const Body& enemy)
    {
        if (enemy.cell == kNone || frame.state.mindOf(enemy).course.onLink)
            return;
        const NavView& nav = frame.navOf(enemy);
        const NavPoint ground =
            nav.graph().pointAt(enemy.cell, nav.graph().clampInto(enemy.cell, flat(enemy.position)));
        VERIFY_BETWEEN(glm::distance(ground.position, enemy.position), 0, 0.02);
        // A wall may cover the whole of a small platform, which leaves nowhere to go.
        QVERIFY(nav.isOpen(enemy.cell) || !nav.isOpen(nav.relocate(ground).cell));
    }

    static void checkTable(const Frame& frame, const Body& enemy)
    {
        const auto table = frame.threatsOf(enemy);
        if (enemy.target == kNone)
            return;
        const auto chosen = std::ranges::find(table, enemy.target, &Threat::target);
        QVERIFY(chosen != table.end());
        QCOMPARE(enemy.updateEvery, 1);
        const Mind& mind = frame.state.mindOf(enemy);
        const bool isKept = frame.now() < std::min(mind.steadyUntil, mind.targetInReachAt + 2 * kFramesPerSecond);
        QVERIFY(mind.lastThink != frame.now()
                || (chosen->threat > 0 && (chosen->isReachable() || isKept || mind.manoeuvre.takenAt != kNever)));
    }

    /// Some straight line from the attacker's body to one of the victim's points is clear of the level.
    static bool isInTheOpen(const World& world, const Body& attacker, const Body& victim)
    {
        const BodyType& type = world.types[attacker.type];
        for (const Vec3 local : world.types[victim.type].targetPoints) {
            const Vec3 point = victim.position + turned(local, victim.facing);
            const float level = std::clamp(point.y - attacker.position.y, type.height / 4, type.height);
            for (const float height : {level, type.eyeHeight, type.height / 2}) {
                if (!world.level->rays.isBlocked({raised(attacker.position, height), point}))
                    return true;
            }
        }
        return false;
    }

private slots:
    void theRulesHoldInEveryFrame_data() { addSeeds(); }
    void theRulesHoldInEveryFrame()
    {
        const Run run = randomRun();
        Simulation simulation(run.world);
        State beforeHits;
        const Hooks hooks{.onSystem = [&](System system) {
            if (system == System::Abilities)
                beforeHits = simulation.state();
        }};
        int hits = 0;
        for (const auto& steps : run.steps) {
            const auto events = simulation.step(steps, hooks);
            QVERIFY(std::ranges::count(events, EventKind::Spawned, &Event::kind)
                    <= run.world->settings().spawnsPerFrame);
            const Event* landed = nullptr;
            for (const Event& event : events) {
                landed = event.kind == EventKind::Landed || event.kind == EventKind::Missed ? &event : landed;
                const Body* attacker = event.kind == EventKind::Damaged ? beforeHits.bodyOf(event.by) : nullptr;
                const Body* victim = beforeHits.bodyOf(event.who);
                if (!attacker || attacker->role != Role::Enemy || !victim || !landed)
                    continue;
                const AbilityPlan& ability = run.world->abilities[landed->ability];
                ++hits;
                if (ability.projectileSpeed > 0)
                    continue;
                const bool isOffThePoint = ability.isShot && (ability.kind == AbilityKind::Area || ability.aimLock > 0);
                QVERIFY(run.world->areHostile(attacker->faction, victim->faction));
                QVERIFY(isOffThePoint || victim->crouching || isInTheOpen(*run.world, *attacker, *victim));
            }
            VERIFY_OK(simulation.state().checkInvariants(*run.world));
            const Frame frame = simulation.query();
            for (const BodyId index : frame.state.enemies) {
                checkGround(frame, frame.state.bodies[index]);
                checkTable(frame, frame.state.bodies[index]);
                QVERIFY2(!QTest::currentTestFailed(),
                         qPrintable(QString("frame %1, body %2").arg(frame.now()).arg(index.index())));
            }
        }
        QFETCH(bool, isTactical);
        QVERIFY(hits > (isTactical ? 0 : 10));
    }

    void everyAbilityThatStartsEndsOnce_data() { addSeeds(); }
    void everyAbilityThatStartsEndsOnce()
    {
        using enum EventKind;
        const Run run = randomRun();
        Simulation simulation(run.world);
        const State& state = simulation.state();
        std::map<EntityId, int> unended;
        for (const auto& steps : run.steps) {
            std::set<EntityId> gone;
            for (const Event& event : simulation.step(steps)) {
                unended[event.who] += event.kind == Ability && event.ability != kNone ? 1 : 0;
                unended[event.who] -= event.kind == Landed || event.kind == Missed || event.kind == Interrupted ? 1 : 0;
                if (event.kind == Died || event.kind == Despawned)
                    gone.insert(event.who);
            }
            for (auto& [who, count] : unended) {
                const Body* body = state.bodyOf(who);
                const bool isWindingUp = body && body->ability != kNone && state.mindOf(*body).landsAt != kNever;
                const int going = static_cast<int>(std::ranges::count(state.projectiles, who, &Projectile::by))
                    + (isWindingUp ? 1 : 0);
                VERIFY_BETWEEN(count, going, going + (gone.contains(who) ? 1 : 0));
                count = going;
            }
        }
    }

    /// The copy runs in a simulation whose caches are from another time, and records why as it goes.
    void aCopiedStateRunsOnIdentically_data() { addSeeds(); }
    void aCopiedStateRunsOnIdentically()
    {
        const Run run = randomRun();
        Simulation straight(run.world, 5);
        std::vector<std::string> hashes;
        std::vector<std::vector<std::byte>> saves;
        for (const auto& steps : run.steps) {
            saves.push_back(hashes.size() % 100 == 0 ? saveOf(straight.state(), fingerprintOf(*run.world))
                                                     : std::vector<std::byte>());
            straight.step(steps);
            hashes.push_back(straight.state().hash());
        }
        Simulation other(run.world, 9);
        Trace trace;
        State spare;
        for (int start = kFrames - 100; start >= 0; start -= 100) {
            VERIFY_OK(restoreSave(other, saves[start], fingerprintOf(*run.world), spare));
            for (int frame = start; frame < start + 100; ++frame) {
                other.step(run.steps[frame], {.trace = &trace});
                QCOMPARE(other.state().hash(), hashes[frame]);
            }
        }
    }

    void aBrokenPromiseIsNamed()
    {
        auto play = Stage().player({0, 0, 5}).enemy("e", {0, 0, 0}).start();
        State state = play.think().state();
        state.mindOf(*state.bodyOf(play.world().find("e"))).threatCount = 0;
        QCOMPARE(state.checkInvariants(play.world()).error().message,
                 "e: it is not so that its target is in its table");
    }
};

GARRISON_SUITE(PropertyTest);

} // namespace garrison::test

#include "PropertyTest.moc"
