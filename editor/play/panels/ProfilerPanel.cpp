#include "core/replay/explain/Wording.h"
#include "core/replay/overlays/Overlays.h"
#include "editor/play/panels/Panel.h"
#include "editor/play/panels/Plot.h"
#include "editor/workbench/Theme.h"
#include "viewport/QtTypes.h"

#include <QHBoxLayout>
#include <QLabel>

#include <algorithm>

namespace garrison {

namespace {

class ProfilerPanel : public Panel {
public:
    explicit ProfilerPanel(Playback& playback)
        : Panel(playback, Dock::Bottom, "Profiler", 70)
        , m_peaks(new QLabel)
        , m_time(new Plot(playback))
        , m_work(new Plot(playback))
        , m_spawns(new Plot(playback))
    {
        m_time->setObjectName("time");
        m_work->setObjectName("work");
        m_spawns->setObjectName("spawns");
        m_peaks->setProperty("role", "hint");
        m_peaks->setContentsMargins(6, 0, 6, 3);
        m_peaks->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        auto* row = new QHBoxLayout;
        row->addWidget(m_time, 4);
        row->addWidget(m_work, 2);
        row->addWidget(m_spawns, 2);
        auto* column = makeLayout<QVBoxLayout>();
        column->addLayout(row, 1);
        column->addWidget(m_peaks);
        connect(m_peaks, &QLabel::linkActivated, this, [this](const QString& frame) {
            m_playback.pause();
            m_playback.seek(frame.toInt());
        });
    }

private:
    QString refresh() override
    {
        constexpr int kFramesShown = 3 * kFramesPerSecond;
        const Timeline* run = m_playback.run();
        if (!run)
            return kPressPlay;
        const History& history = run->history();
        const Array<FrameSample>& samples = history.samples();
        const FrameSample& now = history.sampleOf(run->frame());
        const int first = std::max(history.firstFrame(), run->frame() - kFramesShown * 3 / 4);
        const auto seriesOf = [&](const std::string& name, Colour colour, auto valueOf) {
            Plot::Series series{toQString(fmt::format("{} {}", numberText(valueOf(now), 1), name)), colour};
            for (int frame = first; frame < std::min(history.lastFrame() + 1, first + kFramesShown); ++frame)
                series.values.push_back(static_cast<float>(valueOf(history.sampleOf(frame))));
            return series;
        };

        Plot::Data time{"Measured µs", first, kFramesShown, {}, true};
        for (std::size_t system = 0; system < kSystemCount; ++system) {
            time.series.push_back(
                seriesOf(wordsOf(nameOf(static_cast<System>(system))), seriesColour(static_cast<int>(system)),
                         [system](const FrameSample& sample) { return sample.times[system] * 1000; }));
        }
        m_time->display(std::move(time));
        m_work->display(
            {"Per frame",
             first,
             kFramesShown,
             {seriesOf("rays", theme::kGood, [](const FrameSample& sample) { return sample.counts.rays; }),
              seriesOf("paths", theme::kAccent, [](const FrameSample& sample) { return sample.counts.paths; })},
             true});
        m_spawns->display(
            {"The game's spawn cost",
             first,
             kFramesShown,
             {seriesOf("ms", theme::kWarning, [](const FrameSample& sample) { return sample.spawnCostMs; })},
             true,
             kSpawnCostLimitMs});

        const auto peak = [&](std::string_view what, auto valueOf) {
            const auto highest = std::ranges::max_element(samples, {}, valueOf);
            return fmt::format("<a href='{}' style='color: #9cc3ff; text-decoration: none'>{} {}</a>",
                               highest - samples.begin() + history.firstFrame(),
                               numberText(std::invoke(valueOf, *highest), 2), what);
        };
        m_peaks->setText(
            toQString(fmt::format("The run's worst frames: {} · {} · {}", peak("ms of AI", &FrameSample::totalMs),
                                  peak("rays", [](const FrameSample& sample) { return sample.counts.rays; }),
                                  peak("ms of spawning", &FrameSample::spawnCostMs))));
        return {};
    }

    QLabel* m_peaks;
    Plot* m_time;
    Plot* m_work;
    Plot* m_spawns;
};

} // namespace

Panel* addProfilerPanel(Playback& playback)
{
    return new ProfilerPanel(playback);
}

} // namespace garrison
