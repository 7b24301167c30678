#include "core/analysis/markup/Placement.h"

#include "core/analysis/markup/Arena.h"

#include <numeric>
#include <set>

namespace garrison {

namespace {

constexpr int kSpotsWeighed = 300;
/// Each spot weighed takes a byte for each facing at each of these.
constexpr int kMostViewers = 12'000;
constexpr int kFullScore = 255;

/// A choice of spots, such that at each viewer the best scores in all facings add up to what it needs.
class SpotCover {
public:
    using Scores = Array<std::uint8_t>; ///< By viewer, and then by facing.

    SpotCover(int facings, Scores present, Array<Scores> spots)
        : m_facings(facings)
        , m_present(std::move(present))
        , m_spots(std::move(spots))
    {
    }

    int viewers() const { return m_present.count() / m_facings; }
    int sumAt(const Scores& scores, int viewer) const
    {
        const auto first = scores.begin() + std::ptrdiff_t{viewer} * m_facings;
        return std::accumulate(first, first + m_facings, 0);
    }
    Scores scoresWith(const Array<int>& chosen, int without = kNone) const
    {
        Scores best = m_present;
        for (const int spot : chosen) {
            if (spot != without)
                std::ranges::transform(best, m_spots[spot], best.begin(),
                                       [](auto a, auto b) { return std::max(a, b); });
        }
        return best;
    }

    Array<int> solve(int wanted, const Progress& progress)
    {
        // To get the last of what can be had at a viewer that falls short anyway would take a spot for each facing.
        constexpr float kShareIfShort = 0.6f;
        Array<int> chosen(m_spots.size());
        std::iota(chosen.begin(), chosen.end(), 0);
        const Scores most = scoresWith(chosen);
        for (int viewer = 0; viewer < viewers(); ++viewer) {
            const int possible = sumAt(most, viewer);
            m_needs.push_back(possible >= wanted ? wanted
                                                 : static_cast<int>(kShareIfShort * static_cast<float>(possible)));
        }
        chosen.clear();
        for (Pick pick = bestAddition(m_present); pick.spot != kNone && !progress.isCancelled();
             pick = bestAddition(scoresWith(chosen)))
            chosen.push_back(pick.spot);
        while (!chosen.empty() && !progress.isCancelled() && dropOne(chosen)) { }
        return chosen;
    }

private:
    struct Pick {
        int spot = kNone; ///< kNone if nothing is lacking.
        std::int64_t lack = 0; ///< With it.
    };

    std::int64_t lackOf(const Scores& scores) const
    {
        std::int64_t lack = 0;
        for (int viewer = 0; viewer < viewers(); ++viewer)
            lack += std::max(0, m_needs[viewer] - sumAt(scores, viewer));
        return lack;
    }

    Pick bestAddition(const Scores& scores) const
    {
        Array<int> lacking;
        for (int viewer = 0; viewer < viewers(); ++viewer) {
            if (sumAt(scores, viewer) < m_needs[viewer])
                lacking.push_back(viewer);
        }
        Pick best;
        for (int spot = 0; spot < m_spots.count() && !lacking.empty(); ++spot) {
            std::int64_t lack = 0;
            for (const int viewer : lacking) {
                int sum = 0;
                for (int i = viewer * m_facings; i < (viewer + 1) * m_facings; ++i)
                    sum += std::max(scores.data()[i], m_spots[spot].data()[i]);
                lack += std::max(0, m_needs[viewer] - sum);
            }
            best = best.spot == kNone || lack < best.lack ? Pick{spot, lack} : best;
        }
        return best;
    }

    /// Takes out the spot that is missed least, and moves the others one by one for as long as that helps.
    bool dropOne(Array<int>& chosen) const
    {
        constexpr int kMostRounds = 6;
        Array<int> fewer = chosen;
        std::erase(fewer, std::ranges::min(chosen, {}, [&](int spot) { return lackOf(scoresWith(chosen, spot)); }));
        std::int64_t lack = lackOf(scoresWith(fewer));
        for (std::int64_t round = 0, before = lack + 1; round < kMostRounds && lack > 0 && lack < before; ++round) {
            before = lack;
            for (int i = 0; i < fewer.count() && lack > 0; ++i) {
                if (const Pick pick = bestAddition(scoresWith(fewer, fewer[i]));
                    pick.spot != kNone && pick.lack < lack) {
                    fewer[i] = pick.spot;
                    lack = pick.lack;
                }
            }
        }
        if (lack == 0)
            chosen = std::move(fewer);
        return lack == 0;
    }

    int m_facings;
    Scores m_present;
    Array<Scores> m_spots;
    Array<int> m_needs;
};

MarkupPlacement fill(const Inquiry& inquiry, const Arena& arena, const MarkupWish& wish)
{
    // One that the wiring calls has a part in the fight that a new one would not take over.
    const auto isReplaced = [&](EntityId markup) {
        return wish.replaces && inquiry.world.wiring.into(markup).empty() && inquiry.world.authored(markup).enabled;
    };
    const int facings = inquiry.options.facings;
    const Array<Vec3> spots = candidateSpots(inquiry, arena, kSpotsWeighed);
    SpotCover::Scores before;
    SpotCover::Scores kept;
    Array<SpotCover::Scores> bySpot(spots.size());
    Array<float> areas;
    for (const Phase& phase : arena.phases) {
        const SpotScorer scorer(inquiry, arena.set, phase);
        const Array<int> viewers = thinnedOut(phase.samples.count(), kMostViewers / arena.phases.count());
        const int first = areas.count();
        for (const int i : viewers)
            areas.push_back(inquiry.ground[phase.samples[i]].area * static_cast<float>(phase.samples.count())
                            / static_cast<float>(viewers.count() * arena.phases.count()));
        before.setCount(areas.count() * facings);
        kept.setCount(before.count());
        std::ranges::for_each(bySpot, [&](SpotCover::Scores& scores) { scores.setCount(before.count()); });
        inPhase(inquiry, phase, "Trying spots", viewers.count(), [&](StandIn& standIn, int i) {
            Array<float> scores(static_cast<std::size_t>(facings));
            const auto raiseTo = [&](SpotCover::Scores& best, Vec3 spot, EntityId markup) {
                // Rounded down, so that the report never shows less than was asked for.
                for (int facing = scorer.score(standIn, spot, markup, 0, scores) ? 0 : facings; facing < facings;
                     ++facing) {
                    std::uint8_t& own = best[(first + i) * facings + facing];
                    own = std::max(own, static_cast<std::uint8_t>(std::min(scores[facing], 1.0f) * kFullScore));
                }
            };
            standIn.stand(inquiry.ground[phase.samples[viewers[i]]].spot);
            for (const EntityId markup : phase.markups) {
                raiseTo(before, inquiry.world.entities[markup].position, markup);
                if (!isReplaced(markup))
                    raiseTo(kept, inquiry.world.entities[markup].position, markup);
            }
            for (int spot = 0; spot < spots.count(); ++spot)
                raiseTo(bySpot[spot], spots[spot], kNone);
        });
    }

    inquiry.progress.report("Choosing spots", 0);
    const auto full = static_cast<float>(kFullScore * facings);
    const int wanted = static_cast<int>(std::ceil(wish.score * full));
    SpotCover cover(facings, std::move(kept), std::move(bySpot));
    Array<int> chosen = cover.solve(wanted, inquiry.progress);
    std::ranges::sort(chosen);
    const SpotCover::Scores after = cover.scoresWith(chosen);
    MarkupPlacement placement{.worstBefore = 1, .worstAfter = 1};
    for (const int spot : chosen)
        placement.spots.push_back(glm::round(inquiry.world.level->toWorld(spots[spot]) * 100.0) / 100.0);
    for (int viewer = 0; viewer < cover.viewers(); ++viewer) {
        placement.area += areas[viewer];
        placement.areaShort += cover.sumAt(after, viewer) < wanted ? areas[viewer] : 0;
        placement.worstBefore = std::min(placement.worstBefore, static_cast<float>(cover.sumAt(before, viewer)) / full);
        placement.worstAfter = std::min(placement.worstAfter, static_cast<float>(cover.sumAt(after, viewer)) / full);
    }
    for (const EntityId markup : inquiry.world.entities[arena.set].markups) {
        if (isReplaced(markup))
            placement.replaced.push_back(inquiry.world.nameOf(markup));
        else if (wish.replaces)
            placement.kept.push_back(inquiry.world.nameOf(markup));
    }
    return placement;
}

} // namespace

std::string MarkupPlacement::words(const MarkupWish& wish) const
{
    std::string text = spots.empty() && replaced.empty()
        ? fmt::format("{} needs no more markup: its lowest score is {:.2f}", wish.set, worstAfter)
        : fmt::format("{} markup for {}{}: the lowest score over {:.0f} m² goes from {:.2f} to {:.2f}", spots.count(),
                      wish.set, replaced.empty() ? "" : fmt::format(", in place of {}", replaced.count()), area,
                      worstBefore, worstAfter);
    if (!kept.empty())
        text += ". What is disabled or wired stays: " + listInWords(kept);
    if (areaShort > 0)
        text +=
            fmt::format(". From {:.0f} m², no spots that were tried reach {:.2f}", std::ceil(areaShort), wish.score);
    return text;
}

Result<MarkupPlacement> placeMarkup(const std::shared_ptr<const World>& world, const MarkupWish& wish,
                                    const ReportOptions& options, const Progress& progress)
{
    const EntityId set = world->find(wish.set);
    if (set == kNone || world->entities[set].kind != Kind::MarkupSet) {
        Array<std::string> names;
        for (const EntityId other : world->markupSets)
            names.push_back(world->nameOf(other));
        return fail("there is no markup set \"{}\"{}{}", wish.set, names.empty() ? "" : ", only ", listInWords(names));
    }
    if (!(wish.score > 0 && wish.score <= 1))
        return fail("the score must be above 0 and at most 1");
    Report report{ReportKind::Markup};
    MarkupPlacement placement;
    const Result<> done = inquire(world, report, options, progress, [&](Inquiry& inquiry) {
        placement = fill(inquiry, findArenas(inquiry, set).front(), wish);
    });
    if (done && placement.area == 0)
        return fail("no ground that a player can get to is within reach of \"{}\"", wish.set);
    return done.map([&] { return placement; });
}

std::vector<std::string> applyPlacement(Layout& layout, const MarkupWish& wish, const MarkupPlacement& placement)
{
    // The names and ids of those that go are not used again, or a merge would take a new one for an old one moved.
    std::set<std::string> taken;
    for (const Entity& entity : layout.entities)
        taken.insert({entity.name, entity.id});
    const auto set = std::ranges::find(layout.entities, wish.set, &Entity::name);
    const std::string layer = set == layout.entities.end() ? "" : set->layer;
    std::erase_if(layout.entities,
                  [&](const Entity& entity) { return std::ranges::count(placement.replaced, entity.name) > 0; });
    std::vector<std::string> names;
    int number = 0;
    for (const Position spot : placement.spots) {
        std::string name;
        do {
            name = fmt::format("{}_{}", wish.set, ++number);
        } while (taken.contains(name) || taken.contains(idFromName(name)));
        Entity& markup = layout.entities.emplace_back(Entity::make(Kind::Markup, names.emplace_back(name)));
        markup.position = spot;
        markup.layer = layer;
        markup.as<Markup>()->set = wish.set;
    }
    return names;
}

} // namespace garrison
