#include "core/replay/explain/Wording.h"
#include "core/replay/overlays/Overlays.h"
#include "editor/play/panels/Panel.h"
#include "editor/play/panels/Plot.h"
#include "editor/play/panels/Table.h"
#include "viewport/QtTypes.h"

#include <QVBoxLayout>

#include <algorithm>

namespace garrison {

namespace {

Plot::Data threatOverTime(const Timeline& run, EntityId enemy)
{
    constexpr int kFramesShown = 20 * kFramesPerSecond;
    constexpr std::size_t kMostSeries = 8;
    const int first = std::max(0, run.frame() - kFramesShown * 3 / 4);
    const int last = std::min(run.history().lastFrame(), first + kFramesShown - 1);
    Plot::Data data{"Threat over time", first, last - first + 1};
    std::vector<EntityId> targets;
    const Array<Track::ThreatEntry>& entries = run.history().trackOf(enemy).threats;
    for (auto entry = entries.begin(); entry != entries.end() && entry->frame <= last; ++entry) {
        const auto next = std::ranges::upper_bound(entries, entry->frame, {}, &Track::ThreatEntry::frame);
        const int end = next == entries.end() ? last + 1 : std::min(next->frame, last + 1);
        const auto index = static_cast<std::size_t>(std::ranges::find(targets, entry->target) - targets.begin());
        if (entry->target == kNone || end <= first || index == kMostSeries)
            continue;
        if (index == targets.size()) {
            targets.push_back(entry->target);
            data.series.push_back(
                {toQString(run.world().nameOf(entry->target)), targetColour(run.world(), entry->target)});
            data.series.back().values.fill(data.frames, -1);
        }
        for (int frame = std::max(first, entry->frame); frame < end; ++frame)
            data.series[index].values[frame - first] = entry->threat;
    }
    return data;
}

TableRow threatRow(const World& world, const Body& enemy, const Threat& threat)
{
    const auto mark = [](bool yes) { return QString(yes ? "✓" : "✕"); };
    const bool isTarget = threat.target == enemy.target;
    QString name = toQString(world.nameOf(threat.target));
    if (threat.blocker != kNone)
        name += ", behind " + toQString(world.nameOf(threat.blocker));
    return {{name, toQString(numberText(threat.threat)), mark(threat.visible), mark(threat.meleeReachable),
             mark(threat.rangedReachable)},
            isTarget ? theme::kSelected : (threat.threat > 0 ? theme::kText : theme::kDimText),
            isTarget ? themeIcon("right", theme::kSelected) : kindIcon(world.entities[threat.target].kind),
            name + QString(isTarget ? "\nThe target, at its point %1" : "\nIts best point is %1").arg(threat.point),
            threat.target};
}

class ThreatPanel : public Panel {
public:
    explicit ThreatPanel(Playback& playback)
        : Panel(playback, Dock::RightLower, "Threat", 20)
        , m_table(new Table({{"Who"}, {"Threat", 52}, {"Seen", 42}, {"Melee", 48}, {"Shot", 40}}))
        , m_plot(new Plot(playback))
    {
        auto* column = makeLayout<QVBoxLayout>();
        column->addWidget(m_table, 1);
        column->addWidget(m_plot, 1);
        m_plot->setObjectName("threat");
        m_table->setSelectionMode(QAbstractItemView::NoSelection);
        m_table->onClick([this](int row) { m_playback.select(m_table->rowAt(row).entity); });
    }

private:
    QString refresh() override
    {
        const Timeline* run = m_playback.run();
        const EntityId subject = run ? m_playback.subject() : kNone;
        if (subject == kNone || run->world().entities[subject].kind != Kind::Placer)
            return run ? "Select an enemy to see its threat table." : "Press Space to play, and select an enemy.";
        std::vector<TableRow> rows;
        if (const Body* enemy = run->state().bodyOf(subject)) {
            const std::span<const Threat> entries = run->state().threatsOf(run->world(), *enemy);
            std::vector<Threat> table(entries.begin(), entries.end());
            std::ranges::stable_sort(table, std::greater(), &Threat::threat);
            for (const Threat& threat : table)
                rows.push_back(threatRow(run->world(), *enemy, threat));
        }
        if (rows.empty())
            rows.push_back({{run->state().bodyOf(subject) ? "Nobody" : "Not alive now"}, theme::kDimText});
        m_table->setRows(std::move(rows));
        m_plot->display(threatOverTime(*run, subject));
        return {};
    }

    Table* m_table;
    Plot* m_plot;
};

} // namespace

Panel* addThreatPanel(Playback& playback)
{
    return new ThreatPanel(playback);
}

} // namespace garrison
