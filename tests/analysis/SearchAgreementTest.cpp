#include "core/analysis/proofs/Locks.h"
#include "core/analysis/proofs/WardSearch.h"
#include "core/analysis/reports/Report.h"
#include "tests/analysis/BruteForce.h"
#include "tests/analysis/Site.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <map>

namespace garrison::test {

/// Four rooms in a row, with the start in the second and the exit in the last, and gadgets wired at random.
class RandomHouse {
public:
    explicit RandomHouse(int seed)
        : m_random(static_cast<std::uint64_t>(seed))
    {
        m_stage.settings("'spawns_per_frame':9").player(middleOf(1));
        m_stage.add("marker", "out", middleOf(kRooms - 1), "'tags':['exit']");
        for (int room = 0; room < kRooms; ++room)
            m_stops.push_back({middleOf(room), room});
        chooseParts();
        for (int i = 0; i < m_parts.count(); ++i)
            build(i);
    }

    std::shared_ptr<const World> world() const { return m_stage.world(); }
    BruteForce bruteForce(std::shared_ptr<const World> built) const
    {
        return {std::move(built), m_stops, kRooms - 1, m_parts[m_required].name};
    }

    bool hasTwoDelays() const { return m_delaysLeft == 0; }

    std::string listing; ///< For a failure's message.

private:
    static constexpr int kRooms = 4;

    struct Part {
        std::string sort;
        std::string name;
    };

    static Vec3 middleOf(int room) { return {0, 0, 12 * room - 18}; }
    bool oneIn(int count) { return m_random.below(count) == 0; }
    std::string pick(std::initializer_list<const char*> choices)
    {
        return choices.begin()[m_random.below(static_cast<int>(choices.size()))];
    }

    void chooseParts()
    {
        const auto add = [&](const std::string& sort) {
            m_parts.push_back({sort, sort + std::to_string(m_parts.size())});
        };
        for (int door = 0; door < kRooms - 1; ++door)
            add("door");
        const int gadgets = 3 + m_random.below(2);
        m_required = m_parts.count() + m_random.below(gadgets);
        for (int i = 0; i < gadgets; ++i)
            add(pick({"lever", "lever", "lever", "plate", "plate", "foe", "crate"}));
        for (const char* sort : {"checkpoint", "waves", "drop", "relay"}) {
            if (oneIn(sort[0] == 'c' ? 2 : 4))
                add(sort);
        }
    }

    /// To a door as often as not.
    std::string anyCall(int from)
    {
        const int to = m_random.below(oneIn(2) ? kRooms - 1 : m_parts.count());
        const std::string& sort = m_parts[to].sort;
        if (sort == "checkpoint" || (to == from && sort == "relay"))
            return anyCall(from);
        const std::string verb = sort == "door" ? pick({"call", "call", "call", "call", "shut", "shut", "disable"})
            : sort == "lever" || sort == "plate" || sort == "drop" ? pick({"enable", "disable", "reset"})
            : sort == "crate"                                      ? pick({"call", "lower", "reset"})
                              : pick({"call", "call", "enable", "disable", "reset"});
        const bool isLate = m_delaysLeft > 0 && oneIn(6);
        m_delaysLeft -= isLate ? 1 : 0;
        return fmt::format("{{'to':'{}','do':'{}','delay':{}}}", m_parts[to].name, verb,
                           isLate ? pick({"20", "50"}) : "0");
    }

    std::string firing(int from)
    {
        std::vector<std::string> calls;
        for (int count = 1 + m_random.below(3); count > 0; --count)
            calls.push_back(anyCall(from));
        return fmt::format("'targets':[{}]", fmt::join(calls, ","));
    }

    /// A corner of a room before the last that has nothing in it yet.
    Vec3 takeStop(const std::string& lever = {}, const std::string& victim = {})
    {
        const int room = m_random.below(kRooms - 1);
        const float x = oneIn(2) ? -3.0f : 3.0f;
        const Vec3 place = middleOf(room) + Vec3(x, 0, oneIn(2) ? -1.8f : 1.8f);
        const Vec3 stand = victim.empty() ? place : place - Vec3(x / 2.5f, 0, 0);
        if (std::ranges::any_of(m_stops, [&](const auto& stop) { return glm::distance(stop.position, place) < 1.5f; }))
            return takeStop(lever, victim);
        m_stops.push_back({stand, room, lever, victim});
        return place;
    }

    void add(const char* kind, const std::string& name, Vec3 at, std::string fields, bool mayBeOff = true)
    {
        fields += oneIn(4) ? ",'on_reset':'keep'" : "";
        fields += mayBeOff && oneIn(8) ? ",'enabled':false" : "";
        fields += name == m_parts[m_required].name ? ",'tags':['required']" : "";
        m_stage.add(kind, name, at, fields);
        listing += fmt::format("\n{} at ({}, {}): {}", name, at.x, at.z, fields);
    }

    void build(int index)
    {
        const auto& [sort, name] = m_parts[index];
        const std::string once = "'once':" + pick({"true,", "true,", "false,"});
        if (sort == "door") {
            add("door", name, middleOf(index) + Vec3(0, 0, 6),
                "'size':[12,3,0.4],'open':" + pick({"true", index == 2 ? "false" : "true", "false"}), false);
        } else if (sort == "lever") {
            const Part& key = m_parts[m_random.below(m_parts.count())];
            const bool needsKey = key.name != name && (key.sort == "lever" || key.sort == "plate") && oneIn(2);
            const Vec3 place = takeStop(name);
            add("switch", name, place,
                "'radius':1," + once + firing(index) + (needsKey ? ",'needs':['" + key.name + "']" : ""));
        } else if (sort == "plate") {
            m_stage.add("volume", name + "_area", takeStop(), "'size':[1.4,3,1.4]");
            add("trigger_actor", name, {}, "'volume':'" + name + "_area'," + once + firing(index));
        } else if (sort == "foe" || sort == "crate") {
            const Vec3 place = takeStop({}, name);
            if (sort == "foe")
                add("placer", name, place,
                    "'enemy':'blind','hold_position':true,'trigger':" + pick({"'begin_play'", "'external_call'"}));
            else
                add("destructible", name, place, "'size':[0.5,1,0.5],'standing':" + pick({"true", "true", "false"}));
            add("death_actor", name + "_dead", {}, "'watch':['" + name + "']," + once + firing(index), false);
        } else if (sort == "checkpoint") {
            add("checkpoint", name, takeStop(), "'radius':1", false);
        } else if (sort == "waves") {
            add("placer", name + "_foe", takeStop({}, name + "_foe"),
                "'enemy':'blind','hold_position':true,'trigger':'external_call'", false);
            const std::string door = pick({"door0", "door1", "door2"});
            add("wave_spawner", name, {},
                fmt::format("'pause':0,'waves':[['{}_foe']],'doors':['{}'],{}", name, door, firing(index)));
        } else if (sort == "drop") {
            const Vec3 door = middleOf(m_random.below(kRooms - 1)) + Vec3(0, 0, 6);
            const Vec3 half(0, 0, oneIn(2) ? 1.5f : -1.5f);
            add("nav_link", name, door - half, "'two_way':false," + field("to", door + half));
        } else {
            add("relay", name, {}, once + firing(index));
        }
    }

    Random m_random;
    Stage m_stage{10, 48};
    Array<BruteForce::Stop> m_stops;
    Array<Part> m_parts;
    int m_required = 0;
    int m_delaysLeft = 2;
};

/// Holds the search of every order of play against trying every order in the simulation.
class SearchAgreementTest : public QObject {
    Q_OBJECT

    static std::string wordsOf(bool hasWayOut, bool hasOrderLock, bool hasRespawnLock)
    {
        return fmt::format("way out: {}, order lock: {}, respawn lock: {}", hasWayOut, hasOrderLock, hasRespawnLock);
    }

    /// With wards as small as can be. What they rule out must not be there.
    std::string searched(const std::shared_ptr<const World>& world, const BruteForce::Verdict& truth)
    {
        const Progression progression = Progression::find(world, 2.5f, Progression::Doors::ThatCanOpen, {}).value();
        const Playbook playbook(world, progression, 2.5f, 0);
        const Progress progress;
        Rulebook rules(playbook);
        const Array<int> exits = playbook.zonesOf(playbook.exits);
        const bool isSound = findDoubtfulWards(rules, exits, progress).empty();
        m_counts["sound by wards"] += isSound && playbook.wards.count() > 2 ? 1 : 0;
        if (isSound && (!truth.hasWayOut || truth.hasOrderLock || truth.hasRespawnLock))
            return "no doubtful ward";
        const EntityId required(
            static_cast<int>(std::ranges::find(playbook.bearing.isRequired, 1) - playbook.bearing.isRequired.begin()));
        if (truth.canSkip ? WardSearch(rules, playbook.wardOf[required], exits, progress).demands(required)
                          : planFromStart(rules, exits.front(), progress, {}, required).has_value())
            return "the wrong skip by wards";

        LevelSearch search(playbook, progress);
        const Array<Lock> locks = search.findLocks();
        const auto isDeath = [](const Lock& lock) { return lock.act->from == kNone; };
        return wordsOf(search.hasWayOut(), !std::ranges::all_of(locks, isDeath), std::ranges::any_of(locks, isDeath));
    }

    static bool has(const Array<Finding>& findings, std::initializer_list<std::string_view> codes)
    {
        return std::ranges::any_of(findings,
                                   [&](const Finding& found) { return std::ranges::count(codes, found.code); });
    }

    /// What the two differ in, or nothing.
    std::string disagreementOn(const RandomHouse& house)
    {
        const auto world = house.world();
        BruteForce force = house.bruteForce(world);
        const std::optional<BruteForce::Verdict> truth = force.judgeLevel();
        ++m_counts[truth ? "levels" : "left out"];
        if (!truth)
            return {};
        m_counts["states"] += truth->states;
        const std::string expected = wordsOf(truth->hasWayOut, truth->hasOrderLock, truth->hasRespawnLock);
        const Report softlock = runReport(world, ReportKind::Softlock).value();
        for (const Finding& finding : softlock.findings) {
            if (!finding.proof)
                continue;
            ++m_counts["proofs"];
            const auto after = force.judgeFrom(Played(world, softlock.scenarioOf(finding)).simulation.state());
            if (after && after->hasWayOut)
                return "there is a way out after: " + finding.sentence();
        }
        if (const std::string found = searched(world, *truth); found != expected) {
            // The search lets two delays that have nothing to do with each other end in either order.
            const bool isOfTiming =
                house.hasTwoDelays() && found == wordsOf(truth->hasWayOut, true, truth->hasRespawnLock);
            ++m_counts["more orders of delays"];
            return isOfTiming ? ""
                              : fmt::format("the search has {}, and brute force {} {}\n{}", found, expected,
                                            truth->witness, reportToJson(softlock, false).dump());
        }
        const bool isLocked = truth->hasOrderLock || truth->hasRespawnLock;
        ++m_counts[!truth->hasWayOut ? "no way out" : isLocked ? "locked" : "sound"];
        m_counts["respawn locks"] += truth->hasWayOut && truth->hasRespawnLock ? 1 : 0;
        const bool isReported = truth->hasWayOut
            ? has(softlock.findings, {"order-lock", "respawn-lock", "shuts-player-in", "dead-end-drop"})
            : !softlock.findings.empty();
        const bool isUnproved = has(softlock.suggestions, {"unproved"});
        const bool isStalled = std::ranges::any_of(softlock.findings, [](const Finding& finding) {
            return finding.code == "waves-never-end" && !finding.message.starts_with("never starts");
        });
        if (truth->hasWayOut && !truth->hasOrderLock && has(softlock.findings, {"order-lock", "shuts-player-in"}))
            return "the report has a lock that only a respawn can bring about";
        m_counts["unproved"] += isUnproved && !isReported ? 1 : 0;
        if (isLocked || !truth->hasWayOut ? !isReported && !isUnproved && !isStalled : isReported || isUnproved)
            return fmt::format("the report {} where brute force has {}", isReported ? "has a lock" : "has none",
                               expected + reportToJson(softlock, false).dump());

        const Report skip = runReport(world, ReportKind::Skip).value();
        const bool isSkipped = has(skip.findings, {"can-be-skipped"});
        m_counts["skips"] += isSkipped ? 1 : 0;
        m_counts["unproved"] += truth->canSkip && !isSkipped ? 1 : 0;
        if (isSkipped != truth->canSkip && !(truth->canSkip && has(skip.suggestions, {"unproved"})))
            return fmt::format("the report's skip is {}, and brute force's {}", isSkipped, truth->canSkip);
        return {};
    }

    std::map<std::string, int> m_counts;

private slots:
    void bothFindTheSameLocksAndSkips()
    {
        const int first = std::max(1, qEnvironmentVariableIntValue("GARRISON_FIRST_SEED"));
        const int seeds =
            qEnvironmentVariableIsSet("GARRISON_SEEDS") ? qEnvironmentVariableIntValue("GARRISON_SEEDS") : 150;
        int disagreements = 0;
        for (int seed = first; seed < first + seeds; ++seed) {
            const RandomHouse house(seed);
            if (const std::string words = disagreementOn(house); !words.empty() && ++disagreements)
                qWarning("seed %d: %s%s", seed, words.c_str(), house.listing.c_str());
        }
        qInfo("%s", fmt::format("{}", m_counts).c_str());
        QCOMPARE(disagreements, 0);
        for (const char* sort : {"no way out", "locked", "sound", "sound by wards", "respawn locks", "proofs", "skips"})
            QVERIFY2(m_counts[sort] >= seeds / 40, sort);
        QVERIFY(m_counts["left out"] <= seeds / 10);
        QVERIFY(m_counts["more orders of delays"] <= seeds / 1000);
        QVERIFY(m_counts["unproved"] <= seeds / 50);
    }
};

GARRISON_SUITE(SearchAgreementTest);

} // namespace garrison::test

#include "SearchAgreementTest.moc"
