#include "editor/play/Stage.h"

#include "core/replay/explain/Wording.h"
#include "editor/document/Document.h"
#include "editor/play/Cast.h"
#include "editor/play/Legend.h"
#include "editor/workbench/Theme.h"
#include "editor/workbench/Workbench.h"
#include "viewport/Frustum.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QMenu>
#include <QSettings>

#include <algorithm>
#include <utility>

namespace garrison {

namespace {

std::string agentText(const Agent& agent)
{
    std::string text =
        fmt::format("radius {}, height {}", metresText(agent.size.radius), metresText(agent.size.height));
    const auto [drop, mantle, jump] = agent.agility;
    for (const auto& [name, metres] : {std::pair("drop", drop), std::pair("mantle", mantle), std::pair("jump", jump)})
        text += metres > 0 ? fmt::format(", {} {}", name, metresText(metres)) : "";
    return text;
}

/// 0 for anything but a character.
int agentOfEntity(const World& world, EntityId entity)
{
    const TypeId type = entity == kNone ? TypeId() : world.entities[entity].type;
    return type == kNone ? 0 : std::max(0, world.types[type].agent);
}

/// Empty for agent 0, which needs nobody.
std::string someoneOf(const World& world, int agent)
{
    for (const EntityId entity : world.entities.ids()) {
        if (agent != 0 && agentOfEntity(world, entity) == agent)
            return world.nameOf(entity);
    }
    return {};
}

std::string usersText(const World& world, int agent)
{
    constexpr std::size_t kMostNamed = 2;
    const std::vector<std::string> names = world.usersOf(agent);
    std::string text = names.empty() ? "the usual size" : "";
    for (std::size_t i = 0; i < std::min(kMostNamed, names.size()); ++i)
        text += (i == 0 ? "" : ", ") + names[i];
    return names.size() > kMostNamed ? fmt::format("{} and {} more", text, names.size() - kMostNamed) : text;
}

WiringLight lightOf(const Timeline& run, EntityId entity)
{
    constexpr float kGlowFrames = 60;
    const EntityState& state = run.state().entities[entity];
    WiringLight light{run.world().nameOf(entity), theme::kDimText, std::string(nameOf(state.status))};
    switch (state.status) {
    case Status::Alive:
    case Status::Open:
    case Status::Done:
        light.colour = theme::kGood;
        break;
    case Status::Queued:
    case Status::Armed:
    case Status::Running:
    case Status::Pausing:
        light.colour = theme::kWarning;
        break;
    case Status::Dead:
    case Status::Failed:
    case Status::Shut:
        light.colour = theme::kBad;
        break;
    default:
        break;
    }
    if (state.status == Status::Done)
        light.status = "fired";
    if (state.status == Status::Running && state.wave > 0)
        light.status = fmt::format("wave {}", state.wave);
    if (!state.enabled)
        light = {light.name, theme::kDimText, "disabled"};
    light.glow = std::max(0.0f, 1 - static_cast<float>(run.frame() - state.firedAt) / kGlowFrames);
    return light;
}

} // namespace

Stage::Stage(Playback& playback)
    : m_playback(playback)
    , m_cones(playback)
{
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &Stage::draw);
    connect(&playback, &Playback::changed, this, &Stage::invalidate);
    connect(&playback.workbench.viewport(), &Viewport::levelViewChanged, this, &Stage::invalidate);
    connect(&playback.workbench.viewport(), &Viewport::aboutToPaint, this, [this] {
        if (m_playback.run() && m_playback.workbench.viewport().camera() != m_castFor)
            drawCast();
    });
    connect(&playback, &Playback::began, this, [this] {
        m_playback.workbench.viewport().setHint(toQString(m_playback.playlist().scenario().note).simplified());
        m_showsNote = true;
    });
    addToggles();
    addAgentMenu();
}

Stage::~Stage()
{
    delete m_legend;
}

void Stage::addToggles()
{
    std::vector<QAction*> toggles;
    for (const OverlayInfo& info : allOverlays()) {
        const QString key = "overlays/" + toQString(info.title);
        QAction* toggle =
            m_playback.workbench.addCommand(Menu::Overlays, toQString(info.title), {},
                                            info.overlay == Overlay::Navmesh ? Qt::Key_N : QKeySequence(), [] {});
        toggle->setCheckable(true);
        toggle->setChecked(QSettings().value(key, info.isOnAtFirst).toBool());
        m_overlays.set(info.overlay, toggle->isChecked());
        connect(toggle, &QAction::toggled, this, [this, key, overlay = info.overlay](bool isOn) {
            QSettings().setValue(key, isOn);
            m_overlays.set(overlay, isOn);
            invalidate();
        });
        toggles.push_back(toggle);
    }
    m_legend = new Legend(m_playback.workbench.viewport(), toggles);
}

void Stage::addAgentMenu()
{
    QMenu* menu = m_playback.workbench.menu(Menu::Overlays).addMenu("Navmesh for");
    const auto offer = [this, menu](const std::string& text, const std::optional<std::string>& walker) {
        QAction* action = menu->addAction(toQString(text).replace('&', "&&"), this, [this, walker] {
            m_walker = walker;
            m_legend->toggleOf(Overlay::Navmesh).setChecked(true);
            invalidate();
        });
        action->setCheckable(true);
        action->setChecked(m_walker == walker);
    };
    connect(menu, &QMenu::aboutToShow, this, [this, menu, offer] {
        menu->clear();
        offer("The selection", std::nullopt);
        const Timeline* timeline = m_playback.timeline();
        for (int agent = 0; timeline && agent < timeline->world().agents.count(); ++agent) {
            const World& world = timeline->world();
            offer(fmt::format("{}: {}", usersText(world, agent), agentText(world.agents[agent])),
                  someoneOf(world, agent));
        }
    });
}

void Stage::setInsider(const Insider& insider)
{
    if (std::exchange(m_insider, insider) != insider)
        invalidate();
}

std::vector<EntityId> Stage::selectionInFull() const
{
    // With more drawn in full, their rings and labels would hide the level.
    constexpr std::ptrdiff_t kMostInFull = 12;
    std::vector<EntityId> selection = m_playback.selection();
    selection.erase(selection.begin(), selection.end() - std::min(std::ssize(selection), kMostInFull));
    return selection;
}

void Stage::draw()
{
    Workbench& workbench = m_playback.workbench;
    Layer overlays{.behind = workbench.overlayDepth()};
    const std::vector<EntityId> selection = selectionInFull();
    m_ghosts.clear();
    Timeline* run = m_playback.run();
    if (run) {
        const Timeline* lastRun = m_playback.hasRival() || (m_overlays.has(Overlay::Ghosts) && !m_insider.isPlaying)
            ? m_playback.lastRun()
            : nullptr;
        const std::vector<Ghost> ghosts = lastRun ? findGhosts(*run, *lastRun) : std::vector<Ghost>();
        for (const Ghost& ghost : ghosts)
            m_ghosts.push_back(ghostModel(workbench, lastRun->world(), ghost));
        overlays.drawing = drawGhosts(ghosts);
        overlays.badges = addedBadges(workbench.viewport(), *run, selection);
        addEffects(workbench, *run, overlays.drawing);
    }
    // While stopped, only markup is drawn, and a layout without any need not set up a run for it.
    const auto& world = m_playback.document.world();
    // A paused frame is drawn once, for wherever the camera then goes.
    const Frustum frustum(workbench.viewport().camera());
    const auto isInView = [&](const Bounds& bounds) { return !m_playback.isPlaying() || frustum.sees(bounds); };
    if (run && m_insider.isPlaying)
        overlays = {.drawing = drawAsAGame(workbench, *run)};
    else if (run || (world && !world->markupSets.empty()))
        overlays.drawing.append(drawOverlays(*m_playback.timeline(), m_overlays, selection, isInView));

    if (!m_playback.isStarted() && std::exchange(m_showsNote, false))
        workbench.viewport().setHint({});
    const bool showsCones =
        m_cones.draw(m_overlays.has(Overlay::Ranges) && !m_insider.isPlaying ? selection : std::vector<EntityId>());
    m_legend->setVisible(
        !m_insider.isPlaying
        && (run || showsCones || m_overlays.has(Overlay::Navmesh) || !overlays.drawing.markers.empty()));
    workbench.viewport().setLayer("play overlays", std::move(overlays));
    drawCast();
    drawNavmeshIfChanged();
    lightWiring();
}

void Stage::drawCast()
{
    Workbench& workbench = m_playback.workbench;
    Viewport& viewport = workbench.viewport();
    m_castFor = viewport.camera();
    const Frustum frustum(m_castFor);
    Timeline* run = m_playback.run();
    Layer cast = run ? castOf(workbench, *run, &frustum) : Layer();
    cast.models.insert(cast.models.end(), m_ghosts.begin(), m_ghosts.end());
    if (!m_insider.unseen.empty())
        std::erase_if(cast.models, [&](const ModelInstance& model) { return model.name == m_insider.unseen; });
    Layer distant{.behind = workbench.overlayDepth()};
    if (run && !m_insider.isPlaying)
        distant.badges = distantBadges(viewport, *run, selectionInFull());
    viewport.setLayer("play cast", std::move(cast));
    viewport.setLayer("play distant", std::move(distant));
}

void Stage::drawNavmeshIfChanged()
{
    Viewport& viewport = m_playback.workbench.viewport();
    Timeline* timeline = m_overlays.has(Overlay::Navmesh) ? m_playback.timeline() : nullptr;
    if (!timeline) {
        if (std::exchange(m_navKey, {}).graph)
            viewport.removeLayer("navmesh");
        return;
    }
    const World& world = timeline->world();
    const int agent = agentOfEntity(world, m_walker ? world.find(*m_walker) : m_playback.subject());
    const NavKey key{world.navGraphs[agent], timeline->state().obstacles, timeline->state().linksOpen,
                     viewport.levelView().cutHeight};
    if (std::exchange(m_navKey, key) == key)
        return;
    viewport.setLayer("navmesh", {.drawing = drawNavmesh(timeline->query().nav(agent), key.cutHeight)});
    m_legend->setNavmeshNote(toQString("for " + usersText(world, agent)));
}

void Stage::lightWiring()
{
    constexpr int kFramesApart = 6;
    const std::pair now(m_playback.revision(), m_playback.frame());
    if (now == m_litAt
        || (m_playback.isPlaying() && now.first == m_litAt.first
            && std::abs(now.second - m_litAt.second) < kFramesApart))
        return;
    m_litAt = now;
    std::vector<WiringLight> lights;
    const Timeline* run = m_playback.run();
    for (const EntityId entity : run ? run->world().entities.ids() : IdRange<EntityId>()) {
        if (run->world().has(entity, Trait::Body) || run->world().has(entity, Trait::Solid)
            || run->world().has(entity, Trait::Fires))
            lights.push_back(lightOf(*run, entity));
    }
    m_playback.workbench.setWiringLights(std::move(lights));
}

} // namespace garrison
