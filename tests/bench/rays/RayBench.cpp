// Sight rays on the sample castle, or on the mesh file that GARRISON_LEVEL names. One iteration is one ray.

#include "core/base/Random.h"
#include "core/import/Import.h"
#include "core/import/NavMeshLoader.h"
#include "core/nav/NavGraph.h"
#include "tests/support/Embree.h"

#include <benchmark/benchmark.h>

#include <cstdlib>

namespace garrison::bench {

namespace {

constexpr int kRayCount = 1 << 16;

struct Sightlines {
    Level level;
    Array<Ray> rays;
};

/// From an eye to a target point within 50 m, both over walkable ground.
Sightlines makeSightlines()
{
    const char* named = std::getenv("GARRISON_LEVEL");
    LevelSource source;
    source.mesh = named ? named : GARRISON_SOURCE_DIR "/resources/sample/castle.glb";
    Sightlines made{loadLevel(source).value()};
    const NavGraph graph(loadNavMesh(made.level, {}, {}).value());
    Random random(1);
    const auto above = [&](float height) { return raised(graph.centreOf(random.below(graph.cells.count())), height); };
    while (made.rays.count() < kRayCount) {
        if (const Ray ray{above(1.6f), above(1.2f)}; glm::distance(ray.from, ray.to) <= 50)
            made.rays.push_back(ray);
    }
    return made;
}

const Sightlines& sightlines()
{
    static const Sightlines made = makeSightlines();
    return made;
}

template <typename Caster>
void timeRays(benchmark::State& timer, const Caster& caster)
{
    const Array<Ray>& rays = sightlines().rays;
    int cast = 0;
    int blocked = 0;
    for ([[maybe_unused]] auto ray : timer)
        blocked += caster.isBlocked(rays[cast++ % kRayCount]) ? 1 : 0;
    timer.counters["blocked"] = {static_cast<double>(blocked), benchmark::Counter::kAvgIterations};
    timer.counters["triangles"] = sightlines().level.mesh.triangles.count();
}

void rayOfEmbree(benchmark::State& timer)
{
    timeRays(timer, test::Embree(sightlines().level.mesh));
}
BENCHMARK(rayOfEmbree);

void rayOfGarrison(benchmark::State& timer)
{
    timeRays(timer, sightlines().level.rays);
}
BENCHMARK(rayOfGarrison);

} // namespace

} // namespace garrison::bench
