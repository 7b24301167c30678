#include "editor/document/Calls.h"

#include "core/layout/Wiring.h"
#include "viewport/QtTypes.h"

#include <QStringList>

#include <algorithm>
#include <map>
#include <set>

namespace garrison {

/// The names that get a call which would spawn a placer.
static std::set<std::string> summonedBy(const Entity& caller)
{
    std::set<std::string> names;
    for (const NamedCall& call : callsOf(caller)) {
        if (call.onlyTo.value_or(Kind::Placer) == Kind::Placer && infoOf(effectOf(Kind::Placer, call.verb)).starts)
            names.emplace(call.to);
    }
    names.erase(caller.name);
    return names;
}

void waitForCall(const Entity& caller, Entity& called)
{
    auto* placer = called.as<Placer>();
    if (placer && placer->trigger == Trigger::Distance && summonedBy(caller).contains(called.name))
        placer->trigger = Trigger::ExternalCall;
}

/// Those that have a verb of the designer's choosing.
static std::vector<Call*> ownCallsOf(Entity& entity)
{
    std::vector<Call*> calls;
    const auto addTargetsOf = [&](auto& fields) {
        if constexpr (requires { fields.targets; }) {
            for (Call& call : fields.targets)
                calls.push_back(&call);
        }
    };
    std::visit(addTargetsOf, entity.fields);
    if (auto* placer = entity.as<Placer>()) {
        for (Call& call : placer->onAlert)
            calls.push_back(&call);
        std::ranges::for_each(placer->onHealth, addTargetsOf);
        std::ranges::for_each(placer->onAbility, addTargetsOf);
    }
    return calls;
}

void fitVerbs(const Document& document, const Entity& before, Entity& caller)
{
    const std::vector<NamedCall> old = callsOf(before);
    for (Call* call : ownCallsOf(caller)) {
        const Entity* target = document.find(call->to);
        const auto isSame = [&](const NamedCall& was) { return was.to == call->to && was.verb == call->verb; };
        if (!target || effectOf(target->kind(), call->verb) != Effect::Nothing || std::ranges::any_of(old, isSame))
            continue;
        call->with.clear();
        if (effectOf(target->kind(), Verb::Call) != Effect::Nothing)
            call->verb = Verb::Call;
        else
            call->verb = target->enabled ? Verb::Disable : Verb::Enable;
    }
}

QStringList editCallers(Document& document, const QString& title, const std::vector<int>& indices,
                        const std::function<void(Entity&)>& change)
{
    std::map<std::string, Entity> byId;
    const auto draftOf = [&](int index) -> Entity& {
        return byId.try_emplace(document.entity(index).id, document.entity(index)).first->second;
    };
    for (const int index : indices) {
        change(draftOf(index));
        fitVerbs(document, document.entity(index), draftOf(index));
    }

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
