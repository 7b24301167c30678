#include "editor/variants/Comparison.h"

#include "core/import/WorldLoader.h"
#include "core/layout/Variants.h"
#include "editor/document/Document.h"
#include "editor/play/Playback.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"

#include <algorithm>
#include <utility>

namespace garrison {

Comparison::Comparison(Playback& playback)
    : m_playback(playback)
    , m_job(playback.document.jobs())
{
    Document& document = playback.document;
    connect(&document, &Document::closing, this, [this] { compareWith({}); });
    connect(&document, &Document::variantsChanged, this, &Comparison::followVariants);
    connect(&document, &Document::levelChanged, this, [this] { m_isWorldStale = true; });
    connect(&document, &Document::gestureEnded, this, &Comparison::catchUp);
    connect(&playback, &Playback::changed, this, &Comparison::catchUp);
}

Comparison::~Comparison() = default;

void Comparison::compareWith(const std::string& variant)
{
    m_variant = variant;
    m_job.drop();
    m_world.reset();
    m_isWorldStale = true;
    m_loader = variant.empty() ? nullptr : std::make_shared<WorldLoader>();
    take(nullptr);
}

void Comparison::followVariants()
{
    const Document& document = m_playback.document;
    const std::string wasShown = std::exchange(m_shown, std::string(document.layout().variantName()));
    m_isWorldStale = true;
    if (m_variant.empty())
        return;
    // Going to the variant that is the ghosts makes the two change places.
    const std::string other = m_variant == m_shown ? wasShown : m_variant;
    if (std::ranges::count(variantNames(document.whole()), other) == 0)
        compareWith({});
    else if (other != m_variant)
        compareWith(other);
    else
        catchUp();
}

void Comparison::take(std::shared_ptr<Timeline> run)
{
    m_run = std::move(run);
    m_playback.setRival(m_run);
}

void Comparison::buildWorld()
{
    m_isWorldStale = false;
    const Document& document = m_playback.document;
    m_job.run(
        "Building " + toQString(m_variant),
        [loader = m_loader, layout = resolveVariant(document.whole(), m_variant),
         level = document.level()](const Progress& progress) {
            return layout.and_then([&](const Layout& resolved) { return loader->world(resolved, level, progress); });
        },
        [this](const Result<std::shared_ptr<const World>>& world) {
            m_world = world.value_or(nullptr);
            if (!world && world.error().code != kCancelled)
                m_playback.workbench.showMessage(toQString(m_variant + " cannot be run: " + world.error().message));
            take(nullptr);
        });
}

void Comparison::catchUp()
{
    const Timeline* shown = m_playback.run();
    if (m_variant.empty() || !shown || m_job.isRunning() || m_playback.document.isInGesture()
        || !m_playback.document.level())
        return;
    if (m_isWorldStale)
        return buildWorld();
    if (!m_world)
        return;
    if (!m_run || m_run->scenario().seed != shown->scenario().seed)
        return take(std::make_shared<Timeline>(m_world, shown->scenario()));
    if (m_run->scenario() != shown->scenario())
        m_run->rewrite(shown->scenario());
    const int frame = m_playback.frame();
    if (frame <= m_run->history().lastFrame() + Playback::kMostFramesInPlace)
        return;
    const std::shared_ptr<Timeline> ahead = m_run->fork();
    m_job.run(
        "Running " + toQString(m_variant),
        [ahead, frame](const Progress& progress) {
            while (ahead->history().lastFrame() < frame && !progress.isCancelled())
                ahead->recordNext();
            return !progress.isCancelled();
        },
        [this, ahead](const Result<bool>& isDone) { isDone.value_or(false) ? take(ahead) : compareWith({}); });
}

} // namespace garrison
