#pragma once

#include "core/ai/World.h"
#include "core/base/Progress.h"

#include <mutex>

namespace garrison {

/// Makes worlds from layouts. It keeps the last level, its navmeshes and their leaps, so that after an edit to
/// entities nothing is read or baked. Several threads may use one at once.
class WorldLoader {
public:
    Result<std::shared_ptr<const Level>> level(const LevelSource& source, const Progress& progress = {});
    /// A navmesh that comes out empty is no error: see NavMesh::whyEmpty(). One that cannot be baked is.
    Result<std::shared_ptr<const World>> world(const Layout& layout, const Progress& progress = {});
    Result<std::shared_ptr<const World>> world(const Layout& layout, const std::shared_ptr<const Level>& level,
                                               const Progress& progress = {});
    /// For when a mesh file has changed on disk.
    void forget();

private:
    struct Baked {
        std::shared_ptr<const Level> level;
        BakeSettings settings;
        NavMeshes meshes;
        Array<FoundLeaps> leaps;
    };

    static Array<FoundLeaps> leapsFor(const Array<Agent>& agents, const Baked& baked);

    std::mutex m_mutex;
    int m_timesForgotten = 0;
    LevelSource m_source;
    std::shared_ptr<const Level> m_level;
    Baked m_baked;
};

} // namespace garrison
