#include "core/bake/ClosedWays.h"

#include "core/bake/Passages.h"
#include "core/bake/TileBaker.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>
#include <set>
#include <tuple>

namespace garrison {

namespace {

constexpr int kMostTrials = 12; // Each bakes a few tiles finely.

/// The finer settings that are worth offering, the most usual first and the finest last. Tiles keep their width.
Array<BakeSettings> finerSettings(const BakeSettings& settings)
{
    constexpr float kMostTileCells = 512;
    constexpr Vec2 kVoxels[] = {{0.1f, kInfinity},  {kInfinity, 0.05f}, {0.1f, 0.05f}, {0.05f, kInfinity},
                                {kInfinity, 0.02f}, {0.05f, 0.05f},     {0.05f, 0.02f}};
    Array<BakeSettings> all;
    for (const Vec2 voxel : kVoxels) {
        BakeSettings finer = settings;
        finer.cellSize = std::min(settings.cellSize, voxel.x);
        finer.cellHeight = std::min(settings.cellHeight, voxel.y);
        const float cells = std::round(static_cast<float>(settings.tileCells) * settings.cellSize / finer.cellSize);
        finer.tileCells = static_cast<int>(std::min(cells, kMostTileCells));
        if (finer != settings && std::ranges::count(all, finer) == 0)
            all.push_back(finer);
    }
    return all;
}

std::string changeInWords(const BakeSettings& from, const BakeSettings& to)
{
    std::vector<std::string> changes;
    if (to.cellSize != from.cellSize)
        changes.push_back(fmt::format("nav.cell_size to {:g}", to.cellSize));
    if (to.cellHeight != from.cellHeight)
        changes.push_back(fmt::format("nav.cell_height to {:g}", to.cellHeight));
    if (to.tileCells != from.tileCells)
        changes.push_back(fmt::format("nav.tile_cells to {}", to.tileCells));
    std::string words;
    for (std::size_t i = 0; i < changes.size(); ++i)
        words += (i == 0 ? "" : i + 1 == changes.size() ? " and " : ", ") + changes[i];
    return words;
}

std::shared_ptr<const NavGraph> bareGraphOf(const NavView& view)
{
    return std::make_shared<const NavGraph>(view.graph().sharedMesh());
}

/// What has been learnt of one navmesh for one size of character. None of it depends on an entity.
struct WayMemory {
    explicit WayMemory(const WayQuestion& question)
        : mesh(question.view.graph().sharedMesh())
        , settings(question.settings)
        , size(question.size)
        , islands(NavView(bareGraphOf(question.view)))
    {
        for (const BakeSettings& each : finerSettings(settings)) {
            if (checkBakeLimits(question.level, each))
                finer.push_back(each);
        }
    }

    std::weak_ptr<const NavMesh> mesh;
    BakeSettings settings;
    AgentSize size;
    Islands islands;
    Array<BakeSettings> finer;

    std::mutex mutex; ///< Over the rest.
    std::map<int, Array<Passage>> passages; ///< By island.
    std::map<std::tuple<int, int, int>, BakedTile> tiles; ///< By index in `finer`, and place.
    std::map<std::pair<int, const Passage*>, std::shared_ptr<const NavMesh>> trials;
};

std::shared_ptr<WayMemory> wayMemoryFor(const WayQuestion& question)
{
    static std::mutex mutex;
    static std::vector<std::shared_ptr<WayMemory>> memories;
    const std::lock_guard lock(mutex);
    std::erase_if(memories, [](const auto& memory) { return memory->mesh.expired(); });
    for (const auto& memory : memories) {
        if (memory->mesh.lock() == question.view.graph().sharedMesh() && memory->size == question.size
            && memory->settings == question.settings)
            return memory;
    }
    return memories.emplace_back(std::make_shared<WayMemory>(question));
}

/// Answers one question: rays suggest passages, and finer bakes of their tiles prove them.
class WayFinder {
public:
    /// A passage, with its far end on the question's view.
    struct Exit {
        const Passage* passage;
        NavPoint end;
    };

    explicit WayFinder(const WayQuestion& question)
        : m_question(question)
        , m_view(question.view)
        , m_memory(wayMemoryFor(question))
        , m_lock(m_memory->mutex)
    {
    }

    const Islands& islands() const { return m_memory->islands; }

    /// The passages from ground that can be walked to, to ground that cannot.
    Array<Exit> exitsFrom(NavPoint from)
    {
        constexpr float kOnGround = 0.1f; // metres
        std::set<int> reached;
        for (int cell = 0; cell < m_view.graph().cells.count(); ++cell) {
            if (m_view.connects(from.cell, cell))
                reached.insert(islands().of(m_view.graph(), cell));
        }
        Array<Exit> exits;
        for (const int island : reached) {
            for (const Passage& passage : passagesFrom(island)) {
                const NavPoint start = m_view.nearest(passage.from, kOnGround);
                const NavPoint end = m_view.nearest(passage.to, kOnGround);
                if (start && end && m_view.connects(from.cell, start.cell) && !m_view.connects(from.cell, end.cell))
                    exits.push_back({&passage, end});
            }
        }
        return exits;
    }

    /// The first of the passages, if some settings open them all.
    std::optional<ClosedWay> prove(std::span<const Passage* const> passages)
    {
        const auto opensAll = [&](int finer) {
            return std::ranges::all_of(passages, [&](const Passage* passage) { return opens(finer, *passage); });
        };
        const Array<int> choices = usableSettings();
        // What the finest leave closed is not worth trying with those between.
        if (choices.empty() || (!opensAll(choices.front()) && !opensAll(choices.back())))
            return std::nullopt;
        const BakeSettings& opening = m_memory->finer[*std::ranges::find_if(choices, opensAll)];
        return ClosedWay{passages[0]->middle, 0, opening, changeInWords(m_question.settings, opening)};
    }

private:
    struct Bakery {
        TileBaker baker;
        Array<TileJob> jobs;
    };

    Array<int> usableSettings() const
    {
        Array<int> usable;
        for (int i = 0; i < m_memory->finer.count(); ++i) {
            const auto fits = [&](const auto& graph) {
                return checkAgentLimits(graph->mesh().agent(), m_memory->finer[i]).has_value();
            };
            if (std::ranges::all_of(m_question.graphs, fits))
                usable.push_back(i);
        }
        return usable;
    }

    const Array<Passage>& passagesFrom(int island)
    {
        if (!m_memory->passages.contains(island) && !m_memory->finer.empty()) {
            m_bare = m_bare ? m_bare : bareGraphOf(m_view);
            m_memory->passages[island] =
                findPassages(m_question.level, m_question.settings, m_question.size, *m_bare, islands(), island);
        }
        return m_memory->passages[island];
    }

    bool opens(int finer, const Passage& passage)
    {
        // The edge of the ground moves with the voxels, but never by a wall and the radius on both its sides.
        const float slack = std::max(m_question.size.radius, 0.3f);
        std::shared_ptr<const NavMesh>& mesh = m_memory->trials[{finer, &passage}];
        mesh = mesh ? mesh : bakeRound(passage, finer);
        auto graph = std::make_shared<const NavGraph>(mesh, m_question.obstacles);
        const NavView trial(std::move(graph), m_question.obstacles);
        const NavPoint from = trial.nearest(passage.from, slack);
        const NavPoint to = trial.nearest(passage.to, slack);
        return from && to && trial.connects(from.cell, to.cell);
    }

    /// The very tiles that a bake of the whole level would have there.
    std::shared_ptr<const NavMesh> bakeRound(const Passage& passage, int finer)
    {
        constexpr float kLeeway = 0.6f; // metres
        const BakeSettings& settings = m_memory->finer[finer];
        if (!m_bakeries.contains(finer)) {
            const TileBaker baker(m_question.level, settings, m_question.size);
            m_bakeries.emplace(finer, Bakery{baker, baker.sortIntoTiles()});
        }
        const auto& [baker, jobs] = m_bakeries.at(finer);
        const glm::ivec2 low = baker.tileAt(flat(passage.bounds.min) - kLeeway);
        const glm::ivec2 high = baker.tileAt(flat(passage.bounds.max) + kLeeway);
        BakedNavMesh baked{settings.round(m_question.size), flat(baker.bounds().min), baker.tileSize()};
        for (const TileJob& job : jobs) {
            if (job.tile != glm::clamp(job.tile, low, high))
                continue;
            const auto [entry, isNew] = m_memory->tiles.try_emplace({finer, job.tile.x, job.tile.y});
            if (isNew)
                entry->second = baker.bake(baker.gather(job)).value_or(BakedTile());
            // The whole bake would not keep the detail of a tile with more.
            if (entry->second.polygons > 0 && entry->second.polygons <= mostPolygonsPerTile(jobs.size()))
                baked.tiles.push_back(entry->second.data);
        }
        return finishNavMesh(baked).value_or(NavMesh::empty(m_question.size));
    }

    const WayQuestion& m_question;
    const NavView& m_view;
    std::shared_ptr<WayMemory> m_memory;
    std::lock_guard<std::mutex> m_lock;
    std::shared_ptr<const NavGraph> m_bare;
    std::map<int, Bakery> m_bakeries;
};

/// The fewest passages that lead from one place to the other, without those in `shut`. Empty if there are none.
Array<const Passage*> chainOfPassages(WayFinder& finder, const NavView& view, NavPoint from, NavPoint to,
                                      const std::set<const Passage*>& shut)
{
    constexpr int kMostPlaces = 32;
    struct Place {
        NavPoint point;
        Array<const Passage*> chain;
    };
    Array<Place> places{{from, {}}};
    std::set<int> seen{view.regionOf(from.cell)};
    for (int i = 0; i < std::min(places.count(), kMostPlaces); ++i) {
        for (const auto& [passage, end] : finder.exitsFrom(places[i].point)) {
            if (shut.contains(passage) || !seen.insert(view.regionOf(end.cell)).second)
                continue;
            Array<const Passage*> chain = places[i].chain;
            chain.push_back(passage);
            if (view.connects(end.cell, to.cell))
                return chain;
            // Passages run on over the small islands.
            if (finder.islands().isRoomy(passage->island))
                places.push_back({end, std::move(chain)});
        }
    }
    return {};
}

} // namespace

std::string ClosedWay::inWords(const Level& level, std::string_view who) const
{
    // Adding 0 turns -0 into 0.
    const Position at = glm::round(level.toWorld(position) * 10.0) / 10.0 + 0.0;
    return fmt::format(
        "The bake closed a way at ({:.1f}, {:.1f}, {:.1f}) that {} would fit through. To open it, set {}.", at.x, at.y,
        at.z, who, change);
}

Array<ClosedWay> findClosedWays(const WayQuestion& question, std::span<const NavPoint> characters)
{
    struct Suspect {
        const Passage* passage;
        int character;
        std::pair<int, int> regions;
        std::pair<bool, float> weight; ///< Whether someone is beyond it, and how much ground.
    };
    const NavView& view = question.view;
    std::map<int, std::size_t> homes; // The first character in each region.
    for (std::size_t i = 0; i < characters.size(); ++i)
        homes.emplace(view.regionOf(characters[i].cell), i);

    WayFinder finder(question);
    Array<Suspect> suspects;
    for (const auto& [home, character] : homes) {
        for (const auto& [passage, end] : finder.exitsFrom(characters[character])) {
            const int beyond = view.regionOf(end.cell);
            if (homes.contains(beyond) || finder.islands().isRoomy(passage->island)) {
                suspects.push_back({passage,
                                    static_cast<int>(character),
                                    std::minmax(home, beyond),
                                    {homes.contains(beyond), finder.islands().areas[passage->island]}});
            }
        }
    }
    std::ranges::stable_sort(suspects, std::greater(), &Suspect::weight);

    Array<ClosedWay> ways;
    std::set<std::pair<int, int>> joined;
    int trials = 0;
    for (const Suspect& suspect : suspects) {
        if (joined.contains(suspect.regions) || ++trials > kMostTrials)
            continue;
        if (auto way = finder.prove({&suspect.passage, 1})) {
            way->character = suspect.character;
            ways.push_back(std::move(*way));
            joined.insert(suspect.regions);
        }
    }
    return ways;
}

std::optional<ClosedWay> findClosedWay(const WayQuestion& question, NavPoint from, NavPoint to)
{
    if (question.view.connects(from.cell, to.cell))
        return std::nullopt;
    WayFinder finder(question);
    std::set<const Passage*> shut;
    for (int trial = 0; trial < kMostTrials; ++trial) {
        const Array<const Passage*> chain = chainOfPassages(finder, question.view, from, to, shut);
        if (chain.empty())
            break;
        if (auto way = finder.prove(chain))
            return way;
        const auto culprit = std::ranges::find_if(chain, [&](const Passage* each) {
            return !finder.prove({&each, 1});
        });
        shut.insert(culprit == chain.end() ? chain.front() : *culprit);
    }
    return std::nullopt;
}

} // namespace garrison
