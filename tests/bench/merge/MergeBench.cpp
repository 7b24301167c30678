// All that `garrison merge` does with three files of 100,000 entities, beside only reading them.

#include "core/files/Files.h"
#include "core/layout/References.h"
#include "core/store/merge/Merge.h"
#include "core/store/merge/Versions.h"

#include <benchmark/benchmark.h>

#include <array>
#include <stdexcept>

namespace garrison::bench {

namespace {

constexpr std::size_t kEntityCount = 100'000;

void insistOn(const Result<>& result)
{
    if (!result)
        throw std::runtime_error(result.error().message);
}

/// Squads of eight placers, each with a door and a relay that calls on them.
Layout crowdedLayout()
{
    Layout layout;
    for (std::size_t i = 0; i < kEntityCount; ++i) {
        const Kind kind = i % 10 == 9 ? Kind::Relay : (i % 10 == 8 ? Kind::Door : Kind::Placer);
        Entity& entity = layout.entities.emplace_back(Entity::make(kind, fmt::format("e{}", i)));
        entity.position = Position(glm::uvec3(i % 300, 0, i / 300)) * 1.5;
        if (auto* placer = entity.as<Placer>())
            placer->aiRange = 20;
        if (auto* relay = entity.as<Relay>())
            relay->targets = {{.to = fmt::format("e{}", i - 1)}, {.to = fmt::format("e{}", i - 2)}};
    }
    return layout;
}

/// The base, ours and theirs, in a folder that lasts as long as this does. Both sides edit one entity in `stride`,
/// in different fields, and each renames, deletes and adds a few.
class VersionFiles {
public:
    VersionFiles(std::string_view extension, std::size_t stride)
    {
        for (std::size_t side = 0; side < paths.size(); ++side) {
            Layout layout = crowdedLayout();
            for (std::size_t i = 0; side > 0 && i < kEntityCount; i += stride)
                (side == 1 ? layout.entities[i].yaw : layout.entities[i].position.y) = 90;
            for (std::size_t i = 0; side > 0 && i < 10; ++i) {
                layout.entities[i * 9000 + side].name += "_renamed";
                layout.entities[i * 9000 + side + 2] = Entity::make(Kind::Marker, fmt::format("new{}_{}", side, i));
            }
            paths[side] = fmt::format("{}/{}{}", folder, side, extension);
            insistOn(saveLayout(layout, paths[side]));
        }
    }
    ~VersionFiles()
    {
        std::error_code ignored;
        std::filesystem::remove_all(toPath(folder), ignored);
    }

    Layout load(std::size_t side) const { return loadVersion(paths[side], paths[1]).value(); }

    const std::string folder = fromPath(std::filesystem::temp_directory_path() / ("garrison-bench-" + randomId()));
    std::array<std::string, 3> paths;
};

void readThree(benchmark::State& timer, std::string_view extension)
{
    const VersionFiles files(extension, static_cast<std::size_t>(timer.range()));
    while (timer.KeepRunning())
        benchmark::DoNotOptimize(std::array{files.load(0), files.load(1), files.load(2)});
}

void readMergeAndWrite(benchmark::State& timer, std::string_view extension)
{
    const VersionFiles files(extension, static_cast<std::size_t>(timer.range()));
    while (timer.KeepRunning()) {
        const MergeResult merged = mergeLayouts(files.load(0), files.load(1), files.load(2)).value();
        insistOn(saveVersion(merged.layout, files.folder + "/merged", files.paths[1]));
    }
}

void withFewAndAllEdited(benchmark::internal::Benchmark* each)
{
    each->ArgName("editedOneIn")->Arg(100)->Arg(1)->Unit(benchmark::kMillisecond)->Iterations(1);
}

BENCHMARK_CAPTURE(readThree, json, ".json")->Apply(withFewAndAllEdited);
BENCHMARK_CAPTURE(readMergeAndWrite, json, ".json")->Apply(withFewAndAllEdited);
BENCHMARK_CAPTURE(readThree, sqlite, ".garrison")->Apply(withFewAndAllEdited);
BENCHMARK_CAPTURE(readMergeAndWrite, sqlite, ".garrison")->Apply(withFewAndAllEdited);

} // namespace

} // namespace garrison::bench
