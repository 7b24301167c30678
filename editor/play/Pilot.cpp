#include "editor/play/Pilot.h"

#include "core/ai/Questions.h"
#include "editor/document/Document.h"
#include "editor/play/Commands.h"
#include "editor/play/Follower.h"
#include "editor/play/player/Arrival.h"
#include "editor/play/player/Hud.h"
#include "editor/workbench/Workbench.h"
#include "viewport/QtTypes.h"
#include "viewport/Viewport.h"

#include <QAction>

#include <QActionGroup>
#include <QMenu>
#include <QSettings>
#include <algorithm>
#include <utility>

namespace garrison {

constexpr int kFramesToShowAMiss = 3 * kFramesPerSecond;
constexpr const char* kVantageKey = "play/camera";

Pilot::Pilot(Playback& playback, Follower& follower, Stage& stage)
    : m_playback(playback)
    , m_follower(follower)
    , m_stage(stage)
    , m_toggle(playback.workbench.addCommand(Menu::Simulate, "Be the player", "player", Qt::Key_Y,
                                             [this] { m_name.empty() ? takeOver() : letGo(); }))
    , m_mouse(playback.workbench.viewport())
{
    Viewport& viewport = playback.workbench.viewport();
    m_toggle->setCheckable(true);
    playback.workbench.addCommand(Menu::Simulate, "Play from here", {}, Qt::SHIFT | Qt::Key_Y, [this, &viewport] {
        playFrom(viewport.underMouse() ? toVec2(viewport.mapFromGlobal(QCursor::pos()))
                                       : viewport.camera().pixels / 2.0f);
    });
    addCameras();
    m_hud = new Hud(viewport, m_cameras, [this] { giveKit(); });
    m_mouse.moved = [this](Vec2 pixels) {
        if (m_closeView)
            m_closeView->turn(pixels);
    };
    m_mouse.pressed = [this](Qt::MouseButton button) {
        if (player() && button == Qt::LeftButton)
            attack({});
        else if (player() && button == Qt::RightButton)
            useAbility(1);
        else if (player() && button == Qt::MiddleButton)
            lockOnNext();
    };
    viewport.addInputHandler(this);
    connect(&playback, &Playback::changed, this, &Pilot::followPlayback, Qt::QueuedConnection);
    // At once, so that the camera is never a frame behind the picture.
    connect(&playback, &Playback::changed, this, [this] { updateView(); });
    connect(&playback, &Playback::began, this, [this] { m_start.reset(); });
    connect(&playback.document, &Document::closing, this, [this] { m_closeView.reset(); });
}

Pilot::~Pilot()
{
    m_playback.workbench.viewport().removeInputHandler(this);
    delete m_hud;
}

void Pilot::addCameras()
{
    QMenu* menu = m_playback.workbench.menu(Menu::Simulate).addMenu("Player's camera");
    auto* group = new QActionGroup(this);
    for (const auto& [text, word] :
         {std::pair("From above", "Above"), {"Over the shoulder", "Shoulder"}, {"From the eyes", "Eyes"}}) {
        QAction* action = group->addAction(text);
        action->setIconText(word);
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this] {
            QSettings().setValue(kVantageKey, static_cast<int>(vantage()));
            if (!m_name.empty())
                m_playback.workbench.viewport().setFocus();
            updateView();
        });
    }
    m_cameras = group->actions();
    m_cameras.value(QSettings().value(kVantageKey).toInt(), m_cameras.front())->setChecked(true);
    menu->addActions(m_cameras);
}

Vantage Pilot::vantage() const
{
    return static_cast<Vantage>(std::ranges::find_if(m_cameras, &QAction::isChecked) - m_cameras.begin());
}

const Entity* Pilot::authoredPlayer() const
{
    const auto isPlayer = [](const Entity& entity) { return entity.as<Player>() && entity.enabled; };
    if (const Entity* selected = m_playback.document.current(); selected && isPlayer(*selected))
        return selected;
    const std::vector<Entity>& entities = m_playback.document.layout().entities;
    const auto first = std::ranges::find_if(entities, isPlayer);
    return first == entities.end() ? nullptr : &*first;
}

void Pilot::takeOver()
{
    const Entity* player = authoredPlayer();
    m_toggle->setChecked(false);
    if (!player)
        return m_playback.workbench.showMessage(
            "Place a player first, or right-click the level and choose Play from here.");
    become(player->name, {});
}

void Pilot::playFrom(Vec2 pixel)
{
    Viewport& viewport = m_playback.workbench.viewport();
    const auto surface = viewport.surfaceAt(pixel);
    if (!m_playback.document.isWorldCurrent())
        return m_playback.workbench.showMessage("The level is not ready yet.");
    const float yaw =
        std::round(viewport.camera().isTopView ? yawOf(flat(viewport.camera().up())) : viewport.camera().yaw);
    const std::optional<Step> arrival =
        surface ? arrivalAt(*m_playback.document.world(), authoredPlayer(), surface->position, yaw) : std::nullopt;
    if (!arrival)
        return m_playback.workbench.showMessage("A player cannot stand there.");
    if (!m_name.empty())
        letGo();
    if (!QSettings().contains(kVantageKey))
        m_cameras[static_cast<int>(Vantage::Shoulder)]->setChecked(true);
    m_playback.stop();
    m_playback.open("from here", {.steps = {*arrival}}, 0);
    m_start = Step{.kind = StepKind::Teleport, .who = arrival->who, .to = arrival->to, .yaw = yaw};
    become(arrival->who, yaw);
}

void Pilot::become(const std::string& name, std::optional<float> yaw)
{
    m_name = name;
    m_toggle->setChecked(true);
    Viewport& viewport = m_playback.workbench.viewport();
    viewport.addInputHandler(this);
    viewport.setFocus();
    if (vantage() == Vantage::Above)
        m_follower.follow(true, m_name);
    updateView(yaw);
    m_hud->show();
    m_playback.play();
}

void Pilot::giveKit()
{
    if (const int index = m_playback.document.indexOf(m_name); index != kNone) {
        m_playback.document.editEntities("Give a kit", {index}, [](Entity& entity) {
            if (auto* player = entity.as<Player>())
                giveUsualKit(*player);
        });
    }
}

void Pilot::updateView(std::optional<float> yaw)
{
    const bool isClose = !m_name.empty() && vantage() != Vantage::Above;
    if (isClose && !m_closeView) {
        m_follower.standAside();
        m_closeView.emplace(m_playback, m_stage, yaw);
    } else if (!isClose && m_closeView) {
        m_closeView.reset();
        m_follower.follow(!m_name.empty(), m_name);
    }
    m_mouse.hold(isClose && m_playback.isPlaying() && m_playback.workbench.viewport().hasFocus());
    if (m_closeView)
        m_closeView->follow(player(), vantage(), m_mouse.isHolding());
    if (!m_name.empty() && m_playback.run())
        m_hud->display(m_playback.run()->query(), player(), m_mouse.isHolding(), isClose);
}

void Pilot::letGo()
{
    focusLost();
    m_name.clear();
    m_start.reset();
    m_hands.forget();
    m_hud->hide();
    updateView();
    m_approach.reset();
    m_miss.clear();
    m_hasTakenOver = false;
    m_toggle->setChecked(false);
    m_follower.follow(false);
    m_playback.workbench.viewport().setHint({});
    if (m_playback.playlist().isRecording())
        offerToSaveRecording(m_playback);
}

void Pilot::followPlayback()
{
    if (m_name.empty())
        return;
    if (!m_playback.isStarted() || (!m_start && !m_playback.document.find(m_name)))
        return letGo();
    // The scenario's own steps end here, as soon as there is a run to end them in.
    if (!m_hasTakenOver) {
        const bool isAtStart = m_playback.frame() == 0;
        m_hasTakenOver = m_playback.act({stepOf(StepKind::Steer)}, Playback::LaterSteps::Drop);
        // Ghosts of a run that nobody has watched would only be in the way.
        if (m_hasTakenOver && isAtStart)
            m_playback.forgetLastRun();
    }
    steer(false);
    serveHands();
    if (m_approach && (!player() || m_playback.frame() < m_approach->frame))
        m_approach.reset();
    // While paused it waits, as the keys do.
    if (m_approach && m_playback.isPlaying() && m_playback.frame() > m_approach->frame)
        approach();
    showHint();
}

void Pilot::showHint()
{
    if (const int since = m_playback.frame() - m_attackedAt; since < 0 || since > kFramesToShowAMiss)
        m_miss.clear();
    QString hint = m_closeView && !m_mouse.isHolding() ? "Click the view to play on · Esc: let go" : "";
    if (!player())
        hint = "The player is dead · Enter: respawn";
    else if (!m_miss.isEmpty())
        hint = m_miss;
    else if (const EntityId lever = switchAtHand(m_playback.run()->query(), *player()); lever != kNone)
        hint = "G: use " + toQString(m_playback.run()->world().nameOf(lever));
    m_playback.workbench.viewport().setHint(hint);
}

const Body* Pilot::player() const
{
    const Timeline* run = m_playback.run();
    return run && !m_name.empty() ? run->state().bodyOf(run->world().find(m_name)) : nullptr;
}

Step Pilot::stepOf(StepKind kind) const
{
    return {.kind = kind, .who = m_name};
}

void Pilot::send(Step step)
{
    m_playback.act({std::move(step)}, Playback::LaterSteps::Drop);
}

} // namespace garrison
