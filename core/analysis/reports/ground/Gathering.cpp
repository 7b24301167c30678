#include "core/analysis/reports/ground/Gathering.h"

#include "core/ai/Questions.h"

#include <algorithm>
#include <bitset>
#include <unordered_map>

namespace garrison {

namespace {

constexpr int kMostGathered = 512;
constexpr int kMostSamplesWalked = 4000;
using Crowd = std::bitset<kMostGathered>;

struct Waystation {
    Crowd spawns;
    Crowd keeps;
    int best = kNone; ///< Among the arrivals.
};

struct Arrival {
    int sample;
    int before;
    Crowd alive;
};

} // namespace

Gathering findGathering(StandIn& standIn, const WalkableGround& ground, std::span<const EntityId> placers, int spot)
{
    const auto spawns = [&](EntityId placer) { return checkSpawnTrigger(standIn.frame(), placer).holds(); };
    const auto keeps = [&](EntityId placer) { return checkKeepTrigger(standIn.frame(), placer).holds(); };
    standIn.stand(ground[spot].spot);
    Array<EntityId> wanted;
    std::ranges::copy_if(placers, std::back_inserter(wanted),
                         [&](EntityId each) { return keeps(each) && !spawns(each); });
    wanted.setCount(std::min(wanted.count(), kMostGathered));

    // Backwards from the spot, over the ground that keeps any of them. A walk may begin on any of it.
    std::unordered_map<int, Waystation> stations{{spot, {}}};
    Array<Arrival> arrivals{{spot, kNone, {}}};
    for (int i = 0; i < arrivals.count(); ++i) {
        const int sample = arrivals[i].sample;
        Waystation& station = stations[sample];
        standIn.stand(ground[sample].spot);
        for (int member = 0; member < wanted.count(); ++member) {
            const auto bit = static_cast<std::size_t>(member);
            station.keeps[bit] = keeps(wanted[member]);
            station.spawns[bit] = station.keeps[bit] && spawns(wanted[member]);
        }
        station.best = i;
        arrivals[i].alive = station.spawns;
        for (const int from : ground[sample].previous) {
            if (station.keeps.any() && arrivals.count() < kMostSamplesWalked && stations.try_emplace(from).second)
                arrivals.push_back({from, kNone, {}});
        }
    }

    for (int i = 0; i < arrivals.count(); ++i) {
        for (const int next : ground[arrivals[i].sample].next) {
            const auto found = stations.find(next);
            if (found == stations.end())
                continue;
            Waystation& station = found->second;
            const Crowd alive = (arrivals[i].alive & station.keeps) | station.spawns;
            if (alive.count() > arrivals[station.best].alive.count())
                station.best = arrivals.add({next, i, alive});
        }
    }

    Gathering gathering{.lingering = static_cast<int>(arrivals[stations[spot].best].alive.count())};
    for (int i = stations[spot].best; i != kNone; i = arrivals[i].before)
        gathering.walk.push_back(arrivals[i].sample);
    std::ranges::reverse(gathering.walk);
    return gathering;
}

} // namespace garrison
