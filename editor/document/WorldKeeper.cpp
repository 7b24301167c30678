#include "editor/document/WorldKeeper.h"

#include "core/import/WorldLoader.h"

#include <utility>

namespace garrison {

WorldKeeper::WorldKeeper(Document& document)
    : m_document(document)
    , m_loader(std::make_shared<WorldLoader>())
    , m_job(document.jobs())
{
    m_timer.setSingleShot(true);
    m_timer.setInterval(40);
    connect(&m_timer, &QTimer::timeout, this, &WorldKeeper::build);
    connect(&document, &Document::changed, this, &WorldKeeper::schedule);
    connect(&document, &Document::opened, this, &WorldKeeper::reload);
}

void WorldKeeper::reload()
{
    m_loader = std::make_shared<WorldLoader>();
    m_source.reset();
    m_isWanted = true;
    m_job.drop();
    m_timer.start();
}

void WorldKeeper::schedule(const Change& change)
{
    if (!change.affectsPlay())
        return;
    const auto& [before, after] = std::tie(change.before.header, change.after.header);
    // Any other edit lets the work finish, so that a long drag still sees new worlds.
    if (after && (before->level != after->level || before->settings.nav != after->settings.nav))
        m_job.drop();
    m_isWanted = true;
    if (!m_timer.isActive())
        m_timer.start();
}

void WorldKeeper::build()
{
    if (m_job.isRunning() || !std::exchange(m_isWanted, false))
        return;
    if (m_source != m_document.layout().level)
        readLevel();
    else
        buildWorld();
}

bool WorldKeeper::finish(const Error* error)
{
    if (m_isWanted)
        m_timer.start();
    m_document.setBuildError(error ? *error : Error());
    return !error;
}

void WorldKeeper::readLevel()
{
    const LevelSource source = m_document.layout().level;
    m_job.run(
        "Reading the level",
        [loader = m_loader, source](const Progress& progress) { return loader->level(source, progress); },
        [this, source](const Result<std::shared_ptr<const Level>>& level) {
            if (!finish(level ? nullptr : &level.error()))
                return;
            m_source = source;
            m_document.setLevel(*level);
            m_isWanted = false;
            buildWorld();
        });
}

void WorldKeeper::buildWorld()
{
    m_job.run(
        "Building the navmesh",
        [loader = m_loader, layout = m_document.layout(), level = m_document.level()](const Progress& progress) {
            return loader->world(layout, level, progress);
        },
        [this, revision = m_document.revision()](const Result<std::shared_ptr<const World>>& world) {
            if (!finish(world ? nullptr : &world.error()))
                return;
            m_document.setWorld(*world, revision);
        });
}

} // namespace garrison
