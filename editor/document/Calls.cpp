#include "editor/document/Calls.h"

#include "viewport/QtTypes.h"

#include <QStringList>

#include <map>
#include <set>

namespace garrison {

/// The names that get a call which would spawn a placer.
static std::set<std::string> summonedBy(const Entity& caller)
{
    std::set<std::string> names;
    const auto add = [&](const std::vector<Call>& calls) {
        for (const Call& call : calls) {
            if (call.verb == Verb::Call || call.verb == Verb::Alert)
                names.insert(call.to);
        }
    };
    std::visit(
        [&](const auto& fields) {
            if constexpr (requires { fields.targets; })
                add(fields.targets);
            if constexpr (requires { fields.onHealth; }) {
                for (const HealthCall& entry : fields.onHealth)
                    add(entry.targets);
            }
        },
        caller.fields);
    if (const auto* spawner = caller.as<WaveSpawner>()) {
        for (const auto& wave : spawner->waves)
            names.insert(wave.begin(), wave.end());
    }
    names.erase(caller.name);
    return names;
}

std::vector<VerbWord> verbsFor(Kind kind)
{
    std::vector<VerbWord> verbs;
    const auto add = [&](Verb verb, std::string_view word = {}) {
        verbs.push_back({verb, word.empty() ? nameOf(verb) : word});
    };
    if (kind == Kind::Placer) {
        add(Verb::Call, "spawn");
        add(Verb::Alert);
        add(Verb::Despawn);
    } else if (kind == Kind::Door) {
        add(Verb::Call, "open");
        add(Verb::Shut);
    } else if (kind == Kind::Destructible) {
        add(Verb::Call, "raise");
        add(Verb::Lower);
    } else if (kind == Kind::TriggerActor || kind == Kind::DeathActor) {
        add(Verb::Call, "arm");
    } else if (kind == Kind::Relay || kind == Kind::WaveSpawner) {
        add(Verb::Call, "start");
    }
    for (const Verb verb : {Verb::Enable, Verb::Disable, Verb::Reset})
        add(verb);
    return verbs;
}

void waitForCall(const Entity& caller, Entity& called)
{
    auto* placer = called.as<Placer>();
    if (placer && placer->trigger == Trigger::Distance && summonedBy(caller).contains(called.name))
        placer->trigger = Trigger::ExternalCall;
}

QStringList editCallers(Document& document, const QString& title, const std::vector<int>& indices,
                        const std::function<void(Entity&)>& change)
{
    std::map<std::string, Entity> byId;
    const auto draftOf = [&](int index) -> Entity& {
        return byId.try_emplace(document.entity(index).id, document.entity(index)).first->second;
    };
    for (const int index : indices)
        change(draftOf(index));

    std::vector<int> touched = indices;
    QStringList waiting;
    for (const int index : indices) {
        const std::set<std::string> before = summonedBy(document.entity(index));
        for (const std::string& name : summonedBy(draftOf(index))) {
            const int called = document.indexOf(name);
            if (called == kNone || before.contains(name))
                continue;
            const Entity was = draftOf(called);
            waitForCall(draftOf(index), draftOf(called));
            if (draftOf(called) != was) {
                touched.push_back(called);
                waiting << toQString(name);
            }
        }
    }
    document.editEntities(title, touched, [&](Entity& entity) { entity = byId.at(entity.id); });
    return waiting;
}

} // namespace garrison
