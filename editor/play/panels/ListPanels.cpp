// The panels that are one table of the present frame: markup scores, the spawn queue, the faction map, and what was
// added.

#include "core/ai/Questions.h"
#include "core/replay/explain/Wording.h"
#include "core/replay/overlays/Overlays.h"
#include "editor/play/panels/Panel.h"
#include "editor/play/panels/Table.h"
#include "viewport/QtTypes.h"

#include <QLabel>
#include <QVBoxLayout>

#include <algorithm>

namespace garrison {

namespace {

/// With no rows, the caption is advice and takes the panel.
struct Listing {
    QString caption;
    std::vector<TableRow> rows;
};

class ListPanel : public Panel {
public:
    ListPanel(Playback& playback, Dock where, const QString& title, int order,
              const std::vector<Table::Column>& columns, Listing (*list)(Playback&))
        : Panel(playback, where, title, order)
        , m_list(list)
        , m_caption(makeHintLabel())
        , m_table(new Table(columns))
    {
        m_caption->setContentsMargins(6, 4, 6, 0);
        auto* column = makeLayout<QVBoxLayout>();
        column->addWidget(m_caption);
        column->addWidget(m_table, 1);
        m_table->setSelectionMode(QAbstractItemView::NoSelection);
        m_table->onClick([this](int row) { m_playback.select(m_table->rowAt(row).entity); });
    }

private:
    QString refresh() override
    {
        Listing listing = m_list(m_playback);
        if (listing.rows.empty())
            return listing.caption;
        m_caption->setText(listing.caption);
        m_table->setRows(std::move(listing.rows));
        return {};
    }

    Listing (*m_list)(Playback&);
    QLabel* m_caption;
    Table* m_table;
};

Listing listMarkup(Playback& playback)
{
    Timeline* timeline = playback.timeline();
    if (!timeline || timeline->world().markupSets.empty())
        return {"Place a markup set and its markup to see where a boss would stand."};
    const World& world = timeline->world();
    const EntityId subject = playback.subject();
    EntityId set = world.markupSets[0];
    if (const EntityId own = subject == kNone ? EntityId() : timeline->query().givenMarkupSetOf(subject); own != kNone)
        set = own;
    else if (subject != kNone && world.entities[subject].kind == Kind::MarkupSet)
        set = subject;

    MarkupRanking ranking = rankMarkup(timeline->query(), set);
    if (ranking.player == kNone)
        return {"Markup is scored against a player, and none is alive."};
    std::ranges::stable_sort(ranking.scores, std::greater(), &MarkupScore::score);
    Listing listing{toQString(fmt::format("{}, against {}", world.nameOf(set), world.nameOf(ranking.player)))};
    const auto number = [](float value) { return QString::number(value, 'f', 2); };
    const QIcon star = themeIcon("markup", theme::kSelected);
    if (ranking.best == kNone)
        listing.rows.push_back({{"The fallback"}, theme::kSelected, star, "All markup scores 0.", set});
    for (const MarkupScore& score : ranking.scores) {
        const QString name = toQString(world.nameOf(score.markup));
        const bool wins = score.markup == ranking.best;
        listing.rows.push_back(
            {{name, number(score.score), number(score.distance), number(score.angle), QString::number(score.sight)},
             wins ? theme::kSelected : (score.score > 0 ? theme::kText : theme::kDimText),
             wins ? star : verdictIcon(score.score > 0),
             score.score > 0 ? name : name + " is vetoed: " + toQString(plainText(world, vetoText(world, score))),
             score.markup});
    }
    return listing;
}

TableRow spawnRow(const Frame& frame, EntityId placer, const QString& status, Colour colour)
{
    const World& world = frame.world;
    const Placed& placed = world.entities[placer];
    const auto& fields = world.fields<Placer>(placer);
    const Body* player = frame.nearestPlayer(placed.position);
    return {{toQString(world.nameOf(placer)), status, toQString(fields.enemy),
             toQString(wordsOf(nameOf(fields.trigger))),
             player ? toQString(metresText(glm::distance(player->position, placed.position))) : "",
             placed.type == kNone ? "" : QString("%1 ms").arg(world.types[placed.type].authored.spawnCostMs)},
            colour,
            {},
            {},
            placer};
}

Listing listQueue(Playback& playback)
{
    constexpr int kRecentFrames = 10 * kFramesPerSecond;
    Timeline* run = playback.run();
    if (!run)
        return {kPressPlay};
    const Frame frame = run->query();
    const Settings& settings = frame.world.settings();
    Listing listing{toQString(fmt::format("{} waiting. The queue serves {} a frame, {} first.",
                                          frame.state.spawnQueue.size(), settings.spawnsPerFrame,
                                          settings.spawnOrder == SpawnOrder::Fifo ? "oldest" : "nearest"))};
    for (const EntityId placer : frame.state.spawnQueue) {
        listing.rows.push_back(spawnRow(frame, placer,
                                        QString("waiting since frame %1").arg(frame.state.entities[placer].changedAt),
                                        theme::kWarning));
    }
    const std::span<const Event> recent = run->history().eventsBetween(frame.now() - kRecentFrames, frame.now());
    for (auto event = recent.rbegin(); event != recent.rend(); ++event) {
        const bool failed = event->kind == EventKind::SpawnFailed;
        if (!failed && event->kind != EventKind::Spawned && event->kind != EventKind::SpawnDropped)
            continue;
        const char* outcome = failed ? "failed" : (event->kind == EventKind::Spawned ? "spawned" : "lapsed");
        listing.rows.push_back(spawnRow(frame, event->who, QString("%1 in frame %2").arg(outcome).arg(event->frame),
                                        failed ? theme::kBad : theme::kDimText));
    }
    return listing;
}

Listing listFactions(Playback& playback)
{
    const Timeline* run = playback.run();
    if (!run)
        return {kPressPlay};
    const World& world = run->world();
    std::map<FactionId, std::vector<const Body*>> members;
    for (const Body& body : run->state().bodies) {
        if (body.alive)
            members[body.faction].push_back(&body);
    }
    const auto titleOfFaction = [&](FactionId faction) {
        return faction == kNone ? QString("destructibles") : toQString(run->state().factionName(world, faction));
    };
    Listing listing{members.empty() ? "Nobody is alive." : "Everything that can be a target now, by faction."};
    for (auto entry = members.rbegin(); entry != members.rend(); ++entry) {
        const auto& [faction, bodies] = *entry;
        QStringList hostiles;
        for (const auto& other : members) {
            if (other.first != kNone && world.areHostile(faction, other.first))
                hostiles << titleOfFaction(other.first);
        }
        listing.rows.push_back({{titleOfFaction(faction) + QString(" (%1)").arg(bodies.size()),
                                 hostiles.empty() ? "hostile to nobody here" : "hostile to " + hostiles.join(", ")},
                                faction == kNone ? infoOf(Kind::Destructible).colour : seriesColour(faction.index())});
        for (const Body* body : bodies) {
            const bool isTracked = world.types[body->type].trackedByAi;
            const QString doing = body->target != kNone ? "targets " + toQString(world.nameOf(body->target))
                                                        : (isTracked ? "" : "enemies cannot lock on to it");
            listing.rows.push_back({{toQString(world.nameOf(body->entity)), doing, toQString(healthText(world, *body))},
                                    isTracked ? theme::kText : theme::kDimText,
                                    kindIcon(world.entities[body->entity].kind),
                                    {},
                                    body->entity});
        }
    }
    return listing;
}

Listing listAdded(Playback& playback)
{
    const Timeline* run = playback.run();
    if (!run)
        return {kPressPlay};
    const World& world = run->world();
    Listing listing{"What a game or a step adds as it plays is listed here. It is not in the layout."};
    for (const EntityId entity : IdRange<EntityId>{world.authoredCount, world.entities.count()}) {
        const EntityState& state = run->state().entities[entity];
        const Kind kind = world.entities[entity].kind;
        const bool isToCome = !run->state().additionOf(world, entity);
        listing.rows.push_back(
            {{toQString(world.nameOf(entity)), toQString(infoOf(kind).title),
              isToCome ? "not added yet" : toQString(wordsOf(nameOf(state.status)))},
             entity == playback.subject() ? theme::kSelected : (state.absent ? theme::kDimText : theme::kText),
             kindIcon(kind),
             {},
             entity});
    }
    return listing;
}

} // namespace

Panel* addAddedPanel(Playback& playback)
{
    return new ListPanel(playback, Dock::Bottom, "Added", 47, {{"Name"}, {"Kind"}, {"Now"}}, listAdded);
}

Panel* addMarkupPanel(Playback& playback)
{
    return new ListPanel(playback, Dock::RightLower, "Markup", 30,
                         {{"Markup"}, {"Score", 46}, {"Dist.", 42}, {"Angle", 46}, {"Sight", 44}}, listMarkup);
}

Panel* addQueuePanel(Playback& playback)
{
    return new ListPanel(playback, Dock::Bottom, "Spawn queue", 40,
                         {{"Placer"}, {"Request"}, {"Enemy", 100}, {"Trigger", 90}, {"To a player", 80}, {"Cost", 60}},
                         listQueue);
}

Panel* addFactionsPanel(Playback& playback)
{
    return new ListPanel(playback, Dock::Bottom, "Factions", 45, {{"Faction and targets"}, {"Stance"}, {"Health", 140}},
                         listFactions);
}

} // namespace garrison
