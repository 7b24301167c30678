#include "editor/definitions/SparringYard.h"

#include "editor/play/Cast.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

#include <algorithm>

namespace garrison {

SparringYard::SparringYard(Editing& editing)
    : m_editing(editing)
    , m_job(editing.document.jobs())
    , m_play(makeIconButton("pause", "Play or pause", [this] { setPlaying(!m_isPlaying); }))
    , m_slider(new QSlider(Qt::Horizontal))
    , m_partner(new QComboBox)
    , m_count(new QComboBox)
    , m_outcome(makeHintLabel())
{
    setObjectName("sparring");
    m_view->setObjectName("yard");
    m_view->setLevelView({m_level});
    m_view->setCamera({.yaw = 180, .pitch = -48});
    m_slider->setObjectName("moment");
    m_outcome->setObjectName("outcome");
    m_outcome->setAlignment(Qt::AlignTop);
    m_outcome->setMinimumHeight(2 * fontMetrics().lineSpacing());
    m_partner->setObjectName("partner");
    m_partner->addItems(
        {"The player stands still", "The player circles", "The player backs away", "The player fights"});
    m_partner->setCurrentIndex(static_cast<int>(m_setUp.partner));
    m_count->setObjectName("count");
    m_count->addItems({"1 enemy", "2 enemies", "3 enemies", "4 enemies"});

    auto* choices = new QHBoxLayout;
    choices->addWidget(m_partner, 1);
    choices->addWidget(m_count);
    auto* transport = new QHBoxLayout;
    transport->addWidget(m_play);
    transport->addWidget(m_slider, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addLayout(choices);
    column->addWidget(m_view, 1);
    column->addLayout(transport);
    column->addWidget(m_outcome);

    m_clock.setInterval(33);
    connect(&m_clock, &QTimer::timeout, this, &SparringYard::advance);
    connect(m_slider, &QSlider::valueChanged, this, &SparringYard::present);
    connect(m_slider, &QSlider::actionTriggered, this, [this] { setPlaying(false); });
    for (const QComboBox* box : {m_partner, m_count})
        connect(box, &QComboBox::currentIndexChanged, this, &SparringYard::replay);
    connect(&editing.models, &Models::loaded, this, &SparringYard::present);
    connect(&editing.document, &Document::changed, this, &SparringYard::replay, Qt::QueuedConnection);
}

void SparringYard::display(const std::string& type, const Loadout& loadout)
{
    m_setUp.type = type;
    m_setUp.loadout = loadout;
    replay();
}

void SparringYard::replay()
{
    const Document& document = m_editing.document;
    if (!isVisible() || !document.definitions().enemyTypes.contains(m_setUp.type))
        return;
    m_setUp.partner = static_cast<Partner>(m_partner->currentIndex());
    m_setUp.enemies = m_count->currentIndex() + 1;
    std::pair wanted(sparringLayoutOf(document.layout(), document.definitions(), m_setUp), m_setUp.partner);
    if (wanted == m_played)
        return;
    m_played = wanted;
    m_job.run(
        {},
        [wanted, loader = m_loader, level = m_level](const Progress& progress) {
            return loader->world(wanted.first, level, progress).map([&](const auto& world) {
                return playBout(world, wanted.second);
            });
        },
        [this](const Result<Bout>& bout) {
            m_outcome->setText(toQString(bout ? bout->outcome : bout.error().message));
            m_run = bout ? bout->run : nullptr;
            m_readings.clear();
            // A paused bout keeps its moment, to show what the edit has made of that.
            const QSignalBlocker quiet(m_slider);
            m_slider->setMaximum(m_run ? m_run->scenario().frames - 1 : 0);
            m_slider->setValue(m_isPlaying ? 0 : m_slider->value());
            present();
        });
}

void SparringYard::setPlaying(bool isPlaying)
{
    m_isPlaying = isPlaying;
    m_play->setIcon(themeIcon(isPlaying ? "pause" : "play"));
    m_sinceTick.start();
    isPlaying&& isVisible() ? m_clock.start() : m_clock.stop();
}

void SparringYard::showEvent(QShowEvent*)
{
    setPlaying(m_isPlaying);
    replay();
}

void SparringYard::hideEvent(QHideEvent*)
{
    m_clock.stop();
}

void SparringYard::advance()
{
    constexpr int kMostAtOnce = 12;
    const int frames = std::min(framesIn(static_cast<double>(m_sinceTick.restart()) / 1000), kMostAtOnce);
    m_slider->setValue(m_slider->value() == m_slider->maximum() ? 0 : m_slider->value() + frames);
}

const Body* SparringYard::enemy() const
{
    return m_run ? m_run->state().bodyOf(m_run->world().find(kSparringEnemy)) : nullptr;
}

void SparringYard::present()
{
    Layer layer;
    if (m_run) {
        if (m_slider->value() < m_run->frame())
            m_readings.clear();
        m_run->seek(m_slider->value());
        OverlaySet overlays;
        using enum Overlay;
        for (const Overlay overlay : {Activity, Health, Poise, Abilities, Telegraphs, Projectiles})
            overlays.set(overlay);
        layer = castOf(m_editing.workbench, *m_run);
        layer.drawing = drawOverlays(*m_run, overlays, std::array{m_run->world().find(kSparringEnemy)});
        frameFighters(!m_isPlaying || m_run->frame() == 0);
        takeReadings();
    }
    m_view->setLayer("bout", std::move(layer));
    emit readingsChanged();
}

void SparringYard::frameFighters(bool isAtOnce)
{
    constexpr float kMargin = 1.8f; // metres
    Bounds bounds;
    for (const Body& body : m_run->state().bodies) {
        bounds.add(body.position - Vec3(kMargin, 0, kMargin));
        bounds.add(body.position + Vec3(kMargin, m_run->world().types[body.type].height, kMargin));
    }
    Camera camera = m_view->camera();
    Camera wanted = camera;
    wanted.frame(bounds);
    const float share = isAtOnce ? 1 : 0.12f;
    camera.target = glm::mix(camera.target, wanted.target, share);
    camera.distance = glm::mix(camera.distance, wanted.distance, share);
    m_view->setCamera(camera);
}

void SparringYard::takeReadings()
{
    const ThinkRecord* think = enemy() ? m_run->thinkOf(enemy()->entity) : nullptr;
    if (!think)
        return;
    const World& world = m_run->world();
    const Behaviour& behaviour = world.behaviours[think->behaviour];
    for (const RuleRecord& tried : think->rules) {
        const RulePlan& rule = behaviour.rules[tried.rule];
        note(world.abilities[rule.ability].name, rule.considerations, tried.factors);
    }
    for (const MoveRecord& tried : think->moves) {
        const Move& move = behaviour.moves[tried.move].authored;
        note(move.name, move.when, tried.factors);
        if (tried.best != kNone)
            note(move.name, move.considerations, tried.spots[tried.best].factors);
    }
}

/// The factors are in the considerations' order, without those that could not be measured.
void SparringYard::note(const std::string& owner, std::span<const Consideration> considerations,
                        std::span<const Factor> factors)
{
    for (const Consideration& consideration : considerations) {
        if (factors.empty() || factors.front().input != consideration.input)
            continue;
        std::erase_if(m_readings,
                      [&](const Reading& old) { return old.owner == owner && old.consideration == consideration; });
        m_readings.push_back({owner, consideration, factors.front().measured});
        factors = factors.subspan(1);
    }
}

std::optional<double> SparringYard::measured(std::string_view owner, const Consideration& consideration) const
{
    const auto found = std::ranges::find_if(m_readings, [&](const Reading& reading) {
        return (owner.empty() || reading.owner == owner) && reading.consideration == consideration;
    });
    return found == m_readings.end() || !isVisible() ? std::nullopt : std::optional(found->measured);
}

std::optional<double> SparringYard::secondsInto(std::string_view ability) const
{
    const Body* body = !isVisible() ? nullptr : enemy();
    if (!body || body->ability == kNone || m_run->world().abilities[body->ability].name != ability)
        return {};
    return static_cast<double>(m_run->frame() - m_run->state().mindOf(*body).startedAt) / kFramesPerSecond;
}

} // namespace garrison
