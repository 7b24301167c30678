#include "core/bake/SealedGround.h"

#include "core/bake/TileBaker.h"
#include "core/nav/NavView.h"

#include <DetourNavMesh.h>

#include <cstring>

namespace garrison {

Array<int> findSealedGround(const Level& level, const std::shared_ptr<const NavMesh>& mesh,
                            const ParallelFor& parallelFor)
{
    constexpr int kSamples = 6;
    const NavView view(std::make_shared<const NavGraph>(mesh));
    Array<Array<int>> islands;
    islands.setCount(view.regionCount());
    for (int cell = 0; cell < mesh->polygonCount(); ++cell)
        islands[view.regionOf(cell)].push_back(cell);

    Array<std::uint8_t> isSealed(islands.size(), 1);
    forAll(parallelFor, islands.count(), [&](int island) {
        const Array<int>& cells = islands[island];
        for (int i = 0; isSealed[island] && i < cells.count(); i += 1 + cells.count() / kSamples)
            isSealed[island] = level.isInsideSolid(raised(view.graph().centreOf(cells[i]), mesh->agent().height / 2));
    });
    Array<int> sealed;
    for (int cell = 0; cell < mesh->polygonCount(); ++cell) {
        if (isSealed[view.regionOf(cell)])
            sealed.push_back(cell);
    }
    return sealed;
}

void removePolygons(BakedNavMesh& baked, const Array<int>& polygons)
{
    auto next = polygons.begin();
    int first = 0;
    for (std::vector<std::byte>& tile : baked.tiles) {
        dtMeshHeader header{};
        std::memcpy(&header, tile.data(), sizeof header);
        std::byte* flags = tile.data() + sizeof header + sizeof(Vec3) * static_cast<std::size_t>(header.vertCount)
            + offsetof(dtPoly, flags);
        for (; next != polygons.end() && *next < first + header.polyCount; ++next)
            std::memset(flags + sizeof(dtPoly) * static_cast<std::size_t>(*next - first), 0, sizeof(dtPoly::flags));
        first += header.polyCount;
    }
}

} // namespace garrison
