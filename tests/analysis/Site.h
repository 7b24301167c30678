#pragma once

#include "core/ai/Simulation.h"
#include "core/import/WorldLoader.h"
#include "core/store/Store.h"
#include "tests/support/BlockMesh.h"
#include "tests/support/Scratch.h"
#include "tests/support/Suite.h"

namespace garrison::test {

/// A level of blocks on a floor that is centred on the origin. Layout text has single quotes for double ones, and
/// the enemy types `grunt`, `bowman` and `climber`.
class Site {
public:
    Site(double width, double depth)
        : m_mesh(blockObj({-width / 2, -1, -depth / 2}, {width / 2, 0, depth / 2}))
    {
    }

    /// Standing on the centre of its bottom face.
    Site& block(Position foot, Position size)
    {
        const Position half(size.x / 2, 0, size.z / 2);
        m_mesh += blockObj(foot - half, foot + half + Position(0, size.y, 0));
        return *this;
    }

    /// Adds an entity, or replaces the one of that name.
    Site& put(const QString& kind, const QString& name, Position at, const QString& fields = {})
    {
        const QString text = QString("{'kind': '%1', 'name': '%2', 'position': [%3, %4, %5], %6}")
                                 .arg(kind, name)
                                 .arg(at.x)
                                 .arg(at.y)
                                 .arg(at.z)
                                 .arg(fields);
        if (!m_names.contains(name)) {
            m_names << name;
            m_entities << text;
        }
        m_entities[m_names.indexOf(name)] = text;
        return *this;
    }
    Site& player(Position at, const QString& fields = {}) { return put("player", "p1", at, fields); }
    Site& grunt(const QString& name, Position at, const QString& fields = "'trigger': 'begin_play'")
    {
        return put("placer", name, at, "'enemy': 'grunt', " + fields);
    }
    Site& settings(const QString& fields)
    {
        m_settings = fields;
        return *this;
    }

    std::shared_ptr<const World> world()
    {
        m_scratch.put("site.obj", m_mesh);
        QString text = "{'format': 'garrison-layout', 'level': {'mesh': 'site.obj'}, 'settings': {" + m_settings
            + "}, 'enemy_types': {'grunt': {}, 'bowman': {'missile_range': 25}, 'climber': {'max_mantle': 3}}, "
              "'entities': ["
            + m_entities.join(", ") + "]}";
        return worldOf(decodeLayout(text.replace('\'', '"').toStdString(), m_scratch.folder()));
    }

    static std::shared_ptr<const World> sample()
    {
        static const auto world = worldOf(loadLayout(GARRISON_SOURCE_DIR "/resources/sample/castle.json"));
        return world;
    }

private:
    static std::shared_ptr<const World> worldOf(const Result<Layout>& layout)
    {
        const auto world = layout.and_then([](const Layout& read) { return WorldLoader().world(read); });
        if (!world)
            qFatal("%s", world.error().message.c_str());
        return *world;
    }

    Scratch m_scratch;
    std::string m_mesh;
    QStringList m_names;
    QStringList m_entities;
    QString m_settings;
};

/// A scenario, played to its end.
struct Played {
    Played(const std::shared_ptr<const World>& world, const Scenario& scenario)
        : simulation(world, scenario.seed)
    {
        const StepSchedule schedule(scenario.steps);
        for (int frame = 0; frame < scenario.frames; ++frame) {
            const auto happened = simulation.step(schedule.at(frame));
            events.insert(events.end(), happened.begin(), happened.end());
            peakLive = std::max(peakLive, simulation.state().enemies.count());
        }
    }

    /// Null if it never happened.
    const Event* first(EventKind kind, const std::string& who) const
    {
        const EntityId entity = simulation.world().find(who);
        const auto found =
            std::ranges::find_if(events, [&](const Event& e) { return e.kind == kind && e.who == entity; });
        return found == events.end() ? nullptr : &*found;
    }

    Simulation simulation;
    std::vector<Event> events;
    int peakLive = 0;
};

} // namespace garrison::test
