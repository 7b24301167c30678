#include "tests/stage/Stage.h"
#include "core/bake/Bake.h"

#include "core/base/Hash.h"
#include "core/layout/json/LayoutJson.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace garrison::test {

namespace {

template <typename T>
T required(Result<T> result)
{
    if (!result)
        throw std::runtime_error(result.error().message);
    return std::move(*result);
}

/// Of two fields with one name, the later counts.
Json objectOf(std::string_view fields, std::string_view more = {})
{
    std::string text = fmt::format("{{{}{}{}}}", fields, more.empty() ? "" : ",", more);
    std::ranges::replace(text, '\'', '"');
    return Json::parse(text);
}

Layout layoutOf(const std::vector<std::string>& patches)
{
    Json json = objectOf("'format':'garrison-layout','version':1,'level':{'mesh':'stage.obj'},"
                         "'enemy_types':{'grunt':{},'blind':{'ai_range':0.1},'bow':{'missile_range':25}}");
    for (const std::string& patch : patches)
        json.merge_patch(objectOf(patch));
    return required(layoutFromJson(json));
}

/// Many scenes stand on the same blocks.
std::shared_ptr<const NavMesh> navMeshOf(const Array<Box>& blocks, const Level& level, AgentSize agent)
{
    static std::map<std::uint64_t, std::shared_ptr<const NavMesh>> baked;
    auto& mesh = baked[Hash().add(std::as_bytes(std::span(blocks))).addValue(agent).value()];
    if (!mesh)
        mesh = required(finishNavMesh(required(bakeNavMesh(level, {}, agent))));
    return mesh;
}

} // namespace

Step stepOf(std::string_view what, std::string_view who, std::string_view fields)
{
    Step step;
    const Json json = objectOf(fmt::format("'frame':0,'do':'{}','who':'{}'", what, who), fields);
    if (const auto read = Step::table().read(step, json); !read)
        throw std::runtime_error(read.error().message);
    return step;
}

std::string field(std::string_view name, Vec3 value)
{
    return fmt::format("'{}':[{},{},{}]", name, value.x, value.y, value.z);
}

Play::Play(std::shared_ptr<const World> world, int seed)
    : simulation(std::move(world), seed)
{
}

Play& Play::then(std::string_view what, std::string_view who, std::string_view fields)
{
    m_steps.push_back(stepOf(what, who, fields));
    if (const auto checked = checkStep(world(), m_steps.back(), m_steps); !checked)
        throw std::runtime_error(checked.error().message);
    return *this;
}

Play& Play::run(int frames)
{
    for (int i = 0; i < frames; ++i) {
        std::ranges::copy(simulation.step(m_steps, hooks), std::back_inserter(events));
        m_steps.clear();
        if (const Result<> holds = state().checkInvariants(world()); !holds)
            throw std::logic_error(fmt::format("frame {}: {}", now(), holds.error().message));
    }
    return *this;
}

const Body& Play::body(const std::string& who) const
{
    if (!isAlive(who))
        throw std::runtime_error(fmt::format("{} is not alive in frame {}", who, now()));
    return *state().bodyOf(world().find(who));
}

const Threat& Play::threat(const std::string& who, const std::string& target) const
{
    const auto table = state().threatsOf(world(), body(who));
    const auto entry = std::ranges::find(table, world().find(target), &Threat::target);
    if (entry == table.end())
        throw std::runtime_error(fmt::format("{} is not in the table of {} in frame {}", target, who, now()));
    return *entry;
}

Names Play::tableOf(const std::string& who) const
{
    Names names;
    for (const Threat& threat : state().threatsOf(world(), body(who)))
        names.push_back(nameOf(threat.target));
    return names;
}

std::vector<Event> Play::all(EventKind kind, const std::string& who) const
{
    std::vector<Event> found = events;
    std::erase_if(found,
                  [&](const Event& event) { return event.kind != kind || (!who.empty() && nameOf(event.who) != who); });
    return found;
}

Frames Play::frames(EventKind kind, const std::string& who) const
{
    Frames found;
    for (const Event& event : all(kind, who))
        found.push_back(event.frame);
    return found;
}

Names Play::subjects(EventKind kind) const
{
    Names found;
    for (const Event& event : all(kind))
        found.push_back(nameOf(event.who));
    return found;
}

Names Play::others(EventKind kind, const std::string& who) const
{
    Names found;
    for (const Event& event : all(kind, who))
        found.push_back(nameOf(event.other()));
    return found;
}

Names Play::abilitiesOf(const std::string& who) const
{
    Names found;
    for (const Event& event : all(EventKind::Ability, who))
        found.emplace_back(abilityOf(world(), event));
    return found;
}

Names Play::movesOf(const std::string& who) const
{
    Names names;
    for (const Event& event : all(EventKind::Moved, who))
        names.push_back(moveOf(world(), event));
    return names;
}

Names Play::outcomesOf(const std::string& who) const
{
    Names names;
    for (const Event& event : events) {
        if (nameOf(event.who) != who)
            continue;
        if (event.kind == EventKind::Missed)
            names.push_back(reasonOf(world(), event));
        else if (event.kind == EventKind::Landed || event.kind == EventKind::Interrupted)
            names.emplace_back(garrison::nameOf(event.kind));
    }
    return names;
}

int Play::hits(const std::string& by, const std::string& who) const
{
    return static_cast<int>(std::ranges::count(others(EventKind::Damaged, who), by));
}

Stage& Stage::block(Vec3 base, Vec3 size)
{
    blocks.push_back({base, size});
    return *this;
}

Stage& Stage::add(std::string_view kind, std::string_view name, Vec3 at, std::string_view fields)
{
    const Json json = objectOf(fmt::format("'kind':'{}','name':'{}',{}", kind, name, field("position", at)), fields);
    m_entities.push_back(required(entityFromJson(json)));
    return *this;
}

Stage& Stage::player(Vec3 at, std::string_view fields, std::string_view name)
{
    return add("player", name, at, fmt::format("'health':1e6{}{}", fields.empty() ? "" : ",", fields));
}

Stage& Stage::enemy(std::string_view name, Vec3 at, std::string_view fields)
{
    return add(
        "placer", name, at,
        fmt::format("'enemy':'grunt','trigger':'begin_play','ready':true{}{}", fields.empty() ? "" : ",", fields));
}

Stage& Stage::fighter(std::string_view name, std::string_view fields, std::string_view abilities,
                      std::string_view rules, std::string_view moves)
{
    return type(name,
                fmt::format("'ability_set':'{0}','ai_rules':'{0}','memory':600{1}{2}", name, fields.empty() ? "" : ",",
                            fields))
        .define("ability_sets", name, fmt::format("'abilities':[{}]", abilities))
        .define("ai_rules", name, fmt::format("'rules':[{}],'moves':[{}]", rules, moves));
}

Stage& Stage::define(std::string_view section, std::string_view name, std::string_view fields)
{
    m_patches.push_back(fmt::format("'{}':{{'{}':{{{}}}}}", section, name, fields));
    return *this;
}

Stage& Stage::settings(std::string_view fields)
{
    m_patches.push_back(fmt::format("'settings':{{{}}}", fields));
    return *this;
}

std::shared_ptr<const World> Stage::world() const
{
    Layout layout = layoutOf(m_patches);
    layout.entities = m_entities;
    const auto level = levelOf(blocks);
    NavMeshes navMeshes;
    for (const AgentSize agent : agentSizesOf(layout))
        navMeshes.push_back(navMeshOf(blocks, *level, agent));
    return World::create(std::move(layout), level, navMeshes);
}

Play Stage::start(int seed) const
{
    Play play(world(), seed);
    play.run();
    return play;
}

} // namespace garrison::test
