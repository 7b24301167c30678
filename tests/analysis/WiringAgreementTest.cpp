#include "core/analysis/problems/Problems.h"
#include "core/analysis/reports/Report.h"
#include "core/analysis/reports/ground/Progression.h"
#include "tests/stage/Stage.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

namespace garrison::test {

/// Holds what the reports foresee against what the simulation does.
class WiringAgreementTest : public QObject {
    Q_OBJECT

    static constexpr int kPlates = 3;

    static int seeds() { return std::max(qEnvironmentVariableIntValue("GARRISON_SEEDS"), 150); }
    static Vec3 plateAt(int plate) { return {5 * plate - 5, 0, 8}; }

    static std::string pick(Random& random, std::initializer_list<const char*> choices)
    {
        return choices.begin()[random.below(static_cast<int>(choices.size()))];
    }

    static Stage yard()
    {
        Stage stage(24, 24);
        stage.settings("'spawns_per_frame':9").player({0, 0, -9});
        for (int plate = 0; plate < kPlates; ++plate)
            stage.add("volume", fmt::format("plate{}", plate), plateAt(plate), "'size':[2,3,2]");
        return stage;
    }

    static std::string anyCalls(Random& random)
    {
        std::vector<std::string> calls;
        for (int count = 1 + random.below(3); count > 0; --count) {
            std::string to = pick(random, {"relay", "relay", "door", "e", "step", "dead", "waves", "crate", "plate"});
            to += std::to_string(random.below(kPlates));
            const std::string verb = pick(random,
                                          {"call", "call", "call", "call", "enable", "enable", "disable", "reset",
                                           "alert", "shut", "despawn", "lower"});
            calls.push_back(
                fmt::format("{{'to':'{}','do':'{}','delay':{}}}", to, verb, pick(random, {"0", "0", "0", "0.2"})));
        }
        return fmt::format("[{}]", fmt::join(calls, ","));
    }

    static Stage anyWiring(Random& random)
    {
        Stage stage = yard();
        const auto add = [&](const char* kind, const char* name, int i, Vec3 at, std::string fields) {
            fields += ",'enabled':" + pick(random, {"true", "true", "false"});
            fields += ",'on_reset':" + pick(random, {"'restore'", "'restore'", "'restore'", "'keep'"});
            stage.add(kind, name + std::to_string(i), at, fields);
        };
        const auto firing = [&] {
            const std::string once = pick(random, {"true", "true", "false"});
            return fmt::format("'once':{},'targets':{}", once, anyCalls(random));
        };
        const auto armed = [&] { return ",'armed':" + pick(random, {"true", "true", "false"}); };
        for (int i = 0; i < kPlates; ++i) {
            const std::string step = firing(), dead = firing(), relay = firing();
            add("trigger_actor", "step", i, {}, fmt::format("'volume':'plate{}',{}{}", i, step, armed()));
            add("death_actor", "dead", i, {},
                fmt::format("'watch':['e{0}','crate{0}'],'need':{1},{2}{3}", i, 1 + i % 2, dead, armed()));
            add("relay", "relay", i, {}, relay + ",'delay':" + pick(random, {"0", "0", "0.1"}));
            add("wave_spawner", "waves", i, {},
                fmt::format("'pause':0,'waves':[['e{0}'],['e1']],'doors':['door{0}'],'targets':{1}", i,
                            anyCalls(random)));
            add("door", "door", i, {10, 0, 3 * i}, "'size':[0.5,1,0.2]");
            add("destructible", "crate", i, {-10, 0, 3 * i}, "'standing':" + pick(random, {"true", "false"}));
            const std::string trigger = pick(random, {"begin_play", "external_call"});
            add("placer", "e", i, {3 * i, 0, 0},
                fmt::format("'enemy':'blind','trigger':'{}','on_health':[{{'percent':50,'targets':{}}}]", trigger,
                            anyCalls(random)));
        }
        return stage;
    }

    /// The plates lie beyond a wall from the player, among enemies who keep their posts unless they are ordered.
    static Stage anyOrders(Random& random)
    {
        const auto calls = [&] {
            std::vector<std::string> list;
            for (int count = random.below(3); count > 0; --count) {
                const std::string call =
                    pick(random,
                         {"'to':'e#','do':'go','with':'plate#'", "'to':'e#','do':'go','with':'fence'",
                          "'to':'e#','do':'follow','with':'e#'", "'to':'e#','do':'use_rules','with':'caller'",
                          "'to':'e#','do':'use_markup','with':'perches'", "'to':'e#','do':'hold'",
                          "'to':'e#','do':'release'", "'to':'e#','do':'alert'", "'to':'e#'", "'to':'relay#'",
                          "'to':'relay#'"});
                list.push_back(fmt::format("{{{}}}", call));
                std::ranges::for_each(
                    list.back(), [&](char& c) { c = c == '#' ? static_cast<char>('0' + random.below(kPlates)) : c; });
            }
            return fmt::format("[{}]", fmt::join(list, ","));
        };
        Stage stage(24, 40);
        stage.block({0, 0, -10}, {24, 0.9f, 0.2f})
            .player({0, 0, -15})
            .type("seer", "'speed':12,'ai_range':40")
            .type("deaf", "'speed':12,'ai_range':2")
            .define("ability_sets", "caller",
                    "'abilities':[{'name':'point','kind':'custom','range':40,'next':'howl'},{'name':'howl','kind':'"
                    "custom','range':40}]")
            .define("ai_rules", "caller", "'rules':[{'ability':'point'}]")
            .add("marker", "fence", {0, 0, -9})
            .add("markup_set", "perches", {8, 0, -9})
            .add("markup", "perch", {8, 0, -9}, "'set':'perches'")
            .add("volume", "porch", {0, 0, -15})
            .add("trigger_actor", "start", {}, "'volume':'porch','targets':" + calls());
        for (int i = 0; i < kPlates; ++i) {
            const auto name = [&](const char* stem) { return stem + std::to_string(i); };
            stage.add("volume", name("plate"), plateAt(i), "'size':[2,3,2]");
            stage.add("trigger_actor", name("step"), {},
                      fmt::format("'volume':'plate{}','filter':['enemy'],'targets':{}", i, calls()));
            stage.add("relay", name("relay"), {}, "'targets':" + calls());
            stage.add("death_actor", name("dead"), {}, fmt::format("'watch':['e{}'],'targets':{}", i, calls()));
            std::string fields =
                "'hold_position':true,'trigger':" + pick(random, {"'begin_play'", "'begin_play'", "'external_call'"});
            fields += ",'enemy':" + pick(random, {"'seer'", "'deaf'"});
            fields += ",'on_alert':" + calls();
            fields += fmt::format(",'on_ability':[{{'ability':'howl','targets':{}}}]", calls());
            stage.enemy(name("e"), {5 * i - 5, 0, 14}, fields);
        }
        return stage;
    }

    /// One plate that works once, and a tree of relays that enable and call each other and three doors.
    static Stage oneChain(Random& random)
    {
        constexpr int kRelays = 5;
        std::vector<std::vector<std::string>> calls(kRelays + 1);
        const auto addCall = [&](int from, const std::string& to, const char* verb) {
            std::vector<std::string>& list = calls[from];
            const std::string call =
                fmt::format("{{'to':'{}','do':'{}','delay':{}}}", to, verb, pick(random, {"0", "0", "0.1", "0.3"}));
            list.insert(list.begin() + random.below(1 + static_cast<int>(list.size())), call);
        };
        for (int i = 1; i <= kRelays + 3; ++i) {
            const std::string name = fmt::format("{}{}", i <= kRelays ? "relay" : "door", i);
            addCall(random.below(std::min(i, kRelays + 1)), name, "call");
            if (i <= kRelays)
                addCall(random.below(kRelays + 1), name, "enable");
        }
        Stage stage = yard();
        const auto targets = [&](int from) { return fmt::format("'targets':[{}]", fmt::join(calls[from], ",")); };
        stage.add("trigger_actor", "step", {}, "'volume':'plate0'," + targets(0));
        for (int i = 1; i <= kRelays; ++i) {
            const std::string delay = pick(random, {"0", "0", "0.2"});
            stage.add("relay", fmt::format("relay{}", i), {},
                      fmt::format("'enabled':{},'delay':{},{}", pick(random, {"true", "false"}), delay, targets(i)));
        }
        for (int i = kRelays + 1; i <= kRelays + 3; ++i)
            stage.add("door", fmt::format("door{}", i), {10, 0, i}, "'size':[0.5,1,0.2]");
        return stage;
    }

    static Progression foresee(const std::shared_ptr<const World>& world)
    {
        return Progression::find(world, 2.5f, Progression::Doors::ThatCanOpen, {}).value();
    }

    static std::set<std::string> whatHappened(const Play& play)
    {
        std::set<std::string> names;
        for (const Event& event : play.events) {
            const bool isReset = event.cause.source == Cause::Source::Respawn;
            if (event.kind == EventKind::Fired || event.kind == EventKind::Spawned
                || (event.kind == EventKind::DoorOpened && !isReset && !isUndoing(play, event)))
                names.insert(play.nameOf(event.who));
        }
        return names;
    }

    /// A respawn stops the waves, which opens their doors. The reports do not count dying as a way on.
    static bool isUndoing(const Play& play, const Event& opening)
    {
        return std::ranges::count(play.frames(EventKind::Respawned), opening.frame) > 0;
    }

    static std::set<std::string> whatIsForeseen(const World& world, const Progression& progression)
    {
        std::set<std::string> names;
        for (const EntityId entity : world.entities.ids()) {
            if (progression.prospects[entity].happens)
                names.insert(world.nameOf(entity));
        }
        return names;
    }

    static Stage gated() { return Stage(8, 60).player({0, 0, -20}).add("door", "gate", {}, "'size':[10,3,0.4]"); }

    static std::string softlocksOf(const Stage& stage)
    {
        std::string text;
        const Report report = runReport(stage.world(), ReportKind::Softlock).value();
        for (const Finding& finding : report.findings)
            text += finding.sentence();
        return text;
    }

private slots:
    void nothingHappensInAnyOrderOfPlayThatIsRuledOut()
    {
        std::size_t happenings = 0;
        for (int seed = 1; seed <= seeds(); ++seed) {
            Random random(static_cast<std::uint64_t>(seed));
            const auto world = anyWiring(random).world();
            const std::set<std::string> foreseen = whatIsForeseen(*world, foresee(world));
            for (int order = 0; order < 4; ++order) {
                Play play(world);
                for (int deed = 0; deed < 30; ++deed) {
                    const int which = random.below(kPlates);
                    const int what = random.below(10);
                    if (what < 4)
                        play.put("player", plateAt(which)).run().put("player", {0, 0, -9});
                    else if (what < 9)
                        play.then("damage", fmt::format("{}{}", what < 7 ? "e" : "crate", which),
                                  "'amount':60,'by':'player'");
                    else if (order == 0)
                        play.then("respawn", "player");
                    play.run(1 + 6 * random.below(3));
                }
                for (const std::string& name : whatHappened(play))
                    QVERIFY2(foreseen.contains(name), fmt::format("seed {}: {} happened", seed, name).c_str());
                happenings += whatHappened(play).size();
            }
        }
        QVERIFY(happenings > 1000);
    }

    void nothingThatOrdersAlarmsAndAbilitiesDoIsRuledOut()
    {
        std::map<std::string, int> counts; // Of what happens, by its name's first four letters.
        std::size_t ruledOut = 0;
        for (int seed = 1; seed <= seeds(); ++seed) {
            Random random(static_cast<std::uint64_t>(seed));
            const auto world = anyOrders(random).world();
            const std::set<std::string> foreseen = whatIsForeseen(*world, foresee(world));
            Play play(world);
            for (int deed = 0; deed < 12; ++deed)
                play.put("player", {deed % 2 == 0 ? 0 : 8, 0, deed == 0 ? -15.0f : -10.7f})
                    .then("attack", "player", "'amount':60")
                    .runSeconds(1);
            for (const std::string& name : whatHappened(play)) {
                QVERIFY2(foreseen.contains(name), fmt::format("seed {}: {} happened", seed, name).c_str());
                ++counts[name.substr(0, 4)];
            }
            counts["land"] += play.all(EventKind::Landed).empty() ? 0 : 1;
            ruledOut += foreseen.contains("step0") ? 0 : 1;
        }
        for (const char* sort : {"step", "dead", "rela", "land"})
            QVERIFY2(counts[sort] >= 10, sort);
        QVERIFY(ruledOut >= 10);
    }

    void aDoorThatWaitsForAnAlarmAnAbilityOrAnOrderSaysWhy()
    {
        const auto with = [](std::string_view keeper, std::string_view step = "") {
            return softlocksOf(
                gated()
                    .define("ability_sets", "caller", "'abilities':[{'name':'howl','kind':'custom','range':40}]")
                    .define("ai_rules", "caller", "'rules':[{'ability':'howl'}]")
                    .enemy("keeper", {0, 0, 20}, fmt::format("'hold_position':true,{}", keeper))
                    .add("volume", "lever", {0, 0, 10})
                    .add("trigger_actor", "pulled", {}, "'volume':'lever','filter':['enemy'],'targets':['gate']")
                    .add("volume", "porch", {0, 0, -20})
                    .add("trigger_actor", "step", {}, fmt::format("'volume':'porch','targets':[{}]", step)));
        };
        const std::string onHowl = "'on_ability':[{'ability':'howl','targets':['gate']}]";
        QCOMPARE(with("'on_alert':['gate']"), "");
        VERIFY_CONTAINS(with("'on_alert':['gate'],'ai_range':5"), "keeper, which never notices anyone");
        VERIFY_CONTAINS(with(onHowl), "keeper, which never uses howl");
        QCOMPARE(with(onHowl, "{'to':'keeper','do':'use_rules','with':'caller'}"), "");
        VERIFY_CONTAINS(with("'on_alert':[]", "{'to':'keeper','do':'hold'}"), "needs someone inside lever");
        QCOMPARE(with("'on_alert':[]", "{'to':'keeper','do':'go','with':'lever'}"), "");
    }

    void anAlarmThatShutsThePlayerInIsFound()
    {
        const auto with = [](std::string_view more) {
            return softlocksOf(
                Stage(8, 60)
                    .player({0, 0, -20})
                    .add("door", "gate", {0, 0, 15}, "'size':[10,3,0.4],'open':true")
                    .enemy("keeper", {0, 0, 25}, fmt::format("'on_alert':[{{'to':'gate','do':'shut'}}],{}", more)));
        };
        VERIFY_CONTAINS(with("'on_ability':[]"), "is shut by keeper");
        QCOMPARE(with("'on_ability':[{'ability':'strike','targets':['gate']}]"), "");
    }

    void whatOneChainDoesIsForeseenExactly()
    {
        int withMissedCalls = 0;
        for (int seed = 1; seed <= seeds(); ++seed) {
            Random random(static_cast<std::uint64_t>(seed));
            const auto world = oneChain(random).world();
            Play play(world);
            const Progression progression = foresee(world);
            QVERIFY2(whatHappened(play.put("player", plateAt(0)).runSeconds(4)) == whatIsForeseen(*world, progression),
                     fmt::format("seed {}", seed).c_str());
            withMissedCalls += progression.missed.empty() ? 0 : 1;
        }
        QVERIFY(withMissedCalls > 10);
    }

    void aCallThatComesBeforeItsEnableIsLost()
    {
        const auto with = [](std::string_view step) {
            return softlocksOf(gated()
                                   .add("volume", "plate", {0, 0, -10})
                                   .add("relay", "winch", {}, "'enabled':false,'targets':['gate']")
                                   .add("trigger_actor", "step", {}, fmt::format("'volume':'plate',{}", step)));
        };
        VERIFY_CONTAINS(with("'targets':['winch',{'to':'winch','do':'enable'}]"),
                        "winch, which is disabled when the call from step arrives");
        QCOMPARE(with("'targets':[{'to':'winch','do':'enable'},'winch']"), "");
        QCOMPARE(with("'targets':[{'to':'winch','delay':1},{'to':'winch','do':'enable'}]"), "");
        QCOMPARE(with("'once':false,'targets':['winch',{'to':'winch','do':'enable'}]"), "");
    }

    void aCallIsLostWhoeverMakesItTooEarlyOrTooLate()
    {
        const auto level = [](std::string_view winch) {
            return gated()
                .add("volume", "plate", {0, 0, -10})
                .add("relay", "winch", {}, fmt::format("'enabled':{},'targets':['gate']", winch));
        };
        const std::string early = "'targets':['winch',{'to':'winch','do':'enable'}]";
        const auto hurt = [&](std::string_view trigger) {
            return softlocksOf(level("false").enemy(
                "boss", {0, 0, -8}, fmt::format("'trigger':'{}','on_health':[{{'percent':50,{}}}]", trigger, early)));
        };
        VERIFY_CONTAINS(hurt("begin_play"), "winch, which is disabled when the call from boss arrives");
        // It can despawn, and come back whole.
        QCOMPARE(hurt("distance"), "");

        const auto waves = [&](std::string_view once) {
            return softlocksOf(level("false")
                                   .enemy("boss", {0, 0, -8}, "'trigger':'external_call'")
                                   .add("wave_spawner", "pit", {}, "'waves':[['boss']]," + early)
                                   .add("trigger_actor", "step", {},
                                        fmt::format("'volume':'plate','once':{},'targets':['pit']", once)));
        };
        VERIFY_CONTAINS(waves("true"), "winch, which is disabled when the call from pit arrives");
        QCOMPARE(waves("false"), "");

        const auto stepped = [&](std::string_view winch, std::string_view targets) {
            return softlocksOf(
                level(winch).add("trigger_actor", "step", {}, fmt::format("'volume':'plate','targets':[{}]", targets)));
        };
        VERIFY_CONTAINS(stepped("true", "{'to':'winch','do':'disable'},{'to':'winch','delay':1}"), "winch");
        VERIFY_CONTAINS(stepped("false", "{'to':'winch','do':'enable'},{'to':'winch','do':'reset'},'winch'"), "winch");
    }

    void whatAnEnemyBreaksOrKillsCounts()
    {
        const auto with = [](std::string_view seal) {
            return softlocksOf(
                gated()
                    .add("destructible", "seal", {0, 0, 15}, fmt::format("'damaged_by':['enemy'],{}", seal))
                    .enemy("prisoner", {0, 0, 19})
                    .add("death_actor", "broken", {}, "'watch':['seal'],'targets':['gate']"));
        };
        QCOMPARE(with("'lock_on':'ai','base_threat':10"), "");
        VERIFY_CONTAINS(with("'lock_on':'none'"), "seal, which nobody can break");
        QCOMPARE(softlocksOf(gated()
                                 .enemy("prisoner", {0, 0, 19})
                                 .enemy("rebel", {0, 0, 10}, "'faction':'rebels'")
                                 .add("death_actor", "freed", {}, "'watch':['prisoner'],'targets':['gate']")),
                 "");
    }

    void aVeryLongChainIsFollowed()
    {
        Layout layout = gated()
                            .add("volume", "porch", {0, 0, -20})
                            .add("trigger_actor", "step", {}, "'volume':'porch','targets':['r0']")
                            .world()
                            ->layout;
        constexpr int kRelays = 100'000;
        for (int i = 0; i < kRelays; ++i)
            layout.entities.emplace_back(Entity::make(Kind::Relay, fmt::format("r{}", i))).as<Relay>()->targets = {
                {.to = i + 1 < kRelays ? fmt::format("r{}", i + 1) : "gate"}};
        const auto plain = gated().world();
        const auto world = World::create(layout, plain->level, {plain->navGraphs[0]->sharedMesh()});
        QCOMPARE(runReport(world, ReportKind::Softlock).value().findings.count(), 0);
    }

    void aVerbThatMeansNothingToItsTargetIsAProblem()
    {
        const auto world =
            gated()
                .add("relay", "bell", {}, "'tags':['called_by_game'],'targets':[{'to':'gate','do':'lower'}]")
                .world();
        const std::vector<Problem> problems = findProblems(world->layout, nullptr, nullptr);
        QCOMPARE(problems.size(), 1U);
        QCOMPARE(problems[0].message,
                 "lower does nothing to the door \"gate\", which takes call, shut, enable, disable, reset");
    }
};

GARRISON_SUITE(WiringAgreementTest);

} // namespace garrison::test

#include "WiringAgreementTest.moc"
