// The property tables of the entities that pass calls on.

#include "core/layout/EntityFields.h"
#include "core/layout/PropertyBuilder.h"

namespace garrison {

constexpr std::string_view kTargetsHelp = "What it calls when it fires, in order.";
constexpr std::string_view kOnceHelp = "It fires only once, until it is reset.";
constexpr std::string_view kArmedHelp = "If not, it waits for a call to arm it.";

template <typename Fields>
static PropertyBuilder needsProperty()
{
    return property("needs", &Fields::needs)
        .refersTo({Kind::Switch, Kind::TriggerActor, Kind::DeathActor, Kind::Relay, Kind::WaveSpawner})
        .help("What must have fired first, such as a key.");
}

const Property& withPropertyIn(const Json& callOrStep)
{
    const auto with = [] { return property("with", &Call::with).help(Call::table().find("with")->help); };
    static const Property place = with().refersTo().built();
    static const Property leader = with().refersTo({Kind::Player, Kind::Placer}).built();
    static const Property rules = with().names(Names::AiRules).built();
    static const Property markup = with().refersTo({Kind::MarkupSet}).built();
    static const Property unused = with().built();
    const Json verb = callOrStep.value("verb", callOrStep.value("do", Json()));
    const auto is = [&](Verb other) { return verb == Json(nameOf(other)); };
    return is(Verb::Go)       ? place
        : is(Verb::Follow)    ? leader
        : is(Verb::UseRules)  ? rules
        : is(Verb::UseMarkup) ? markup
                              : unused;
}

const PropertyTable& Call::table()
{
    static const PropertyTable table = [] {
        PropertyTable built = tableFor<Call>({
            property("to", &Call::to).required().refersTo().help("The entity that is called."),
            property("do", &Call::verb).help("What it is told to do."),
            property("delay", &Call::delay).seconds().help("How long the call takes to arrive."),
            property("with", &Call::with)
                .refersTo()
                .narrowedBy(withPropertyIn)
                .onlyIf(+[](const Call& call) { return takesWith(call.verb); })
                .help("For an order: where to `go`, whom to `follow`, or the AI rules or markup set to use."),
        });
        built.shorthand = "to";
        return built;
    }();
    return table;
}

const PropertyTable& TriggerActor::table()
{
    using T = TriggerActor;
    static const PropertyTable table = tableFor<T>({
        property("volume", &T::volume).refersTo({Kind::Volume}).help("It fires when a character enters this volume."),
        property("filter", &T::filter)
            .help("The character needs one of these tags: `player`, `enemy`, `faction:NAME` or its own. Empty passes "
                  "all."),
        property("targets", &T::targets).help(kTargetsHelp),
        property("once", &T::once).help(kOnceHelp),
        property("armed", &T::armed).help(kArmedHelp),
        needsProperty<T>(),
    });
    return table;
}

const PropertyTable& DeathActor::table()
{
    using D = DeathActor;
    static const PropertyTable table = tableFor<D>({
        property("watch", &D::watch)
            .refersTo({Kind::Placer, Kind::Player, Kind::Destructible})
            .help("Whose deaths it counts."),
        property("need", &D::need)
            .atLeast(0)
            .otherwise(&D::resolvedNeed)
            .help("How many of them must be dead. By default, all."),
        property("targets", &D::targets).help(kTargetsHelp),
        property("once", &D::once).help(kOnceHelp),
        property("armed", &D::armed).help(kArmedHelp),
    });
    return table;
}

const PropertyTable& Relay::table()
{
    static const PropertyTable table = tableFor<Relay>({
        property("delay", &Relay::delay).seconds().help("How long after a call it fires."),
        property("targets", &Relay::targets).help(kTargetsHelp),
        property("once", &Relay::once).help(kOnceHelp),
        needsProperty<Relay>(),
    });
    return table;
}

const PropertyTable& Switch::table()
{
    static const PropertyTable table = tableFor<Switch>({
        property("radius", &Switch::radius)
            .metres()
            .drawnAsRing()
            .help("A player whose feet are this near can use it, with nothing solid between."),
        property("targets", &Switch::targets).help(kTargetsHelp),
        property("once", &Switch::once).help(kOnceHelp),
        needsProperty<Switch>(),
    });
    return table;
}

const PropertyTable& WaveSpawner::table()
{
    using W = WaveSpawner;
    static const PropertyTable table = tableFor<W>({
        property("waves", &W::waves)
            .refersTo({Kind::Placer})
            .help("The placers of each wave. All must die before the next."),
        property("pause", &W::pause).seconds().help("The rest between waves."),
        property("doors", &W::doors)
            .refersTo({Kind::Door})
            .help("Shut when it starts, and opened after the last wave."),
        property("targets", &W::targets).help("What it calls after the last wave, in order."),
    });
    return table;
}

} // namespace garrison
