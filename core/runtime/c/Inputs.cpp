#include "core/layout/json/JsonText.h"
#include "core/runtime/c/Game.h"
#include "core/runtime/session/Steps.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

using namespace garrison;

namespace {

std::optional<double> ifSet(float number)
{
    return number == GARRISON_UNSET ? std::nullopt : std::optional<double>(number);
}

bool offer(garrison_game& game, Step& step)
{
    const auto refuse = [&](std::string_view why) {
        return step.who.empty() ? game.refuse("{}: {}", nameOf(step.kind), why)
                                : game.refuse("{} \"{}\": {}", nameOf(step.kind), step.who, why);
    };
    if (step.kind == StepKind::Ray)
        return refuse("only a recording holds these. A game answers rays with garrison_answer_rays()");
    if (const Result<> fine =
            settleNumbers(step).and_then([&] { return checkStep(game.session->ahead().world(), step); });
        !fine)
        return refuse(fine.error().message);
    const Idle why = game.session->offer(step);
    return why.empty() || refuse(why);
}

/// Puts a step together in the game's own, whose texts keep their memory.
class Input {
public:
    Input(garrison_game* game, StepKind kind, garrison_id who)
        : m_game(enter(game))
    {
        static const Step kBlank;
        if (m_game)
            m_game->step = kBlank;
        set(&Step::kind, kind).name(&Step::who, who);
    }

    template <typename Field, typename Value>
    Input& set(Field Step::*field, const Value& value)
    {
        if (m_game)
            m_game->step.*field = value;
        return *this;
    }

    Input& name(std::string Step::*field, garrison_id handle)
    {
        if (!m_game || handle == 0)
            return *this;
        const Simulation& ahead = m_game->session->ahead();
        const EntityId entity = m_game->entityOf(ahead.state(), handle);
        return entity == kNone ? abandon() : set(field, ahead.world().nameOf(entity));
    }

    Input& place(const garrison_vec3* position, float yaw = GARRISON_UNSET)
    {
        return set(&Step::to, position ? std::optional(fromC(*position)) : std::nullopt).set(&Step::yaw, ifSet(yaw));
    }

    Input& owner(std::optional<Owner> Step::*field, int32_t owner)
    {
        if (owner == GARRISON_OWNER_CORE || owner == GARRISON_OWNER_GAME)
            return set(field, owner == GARRISON_OWNER_GAME ? Owner::Game : Owner::Core);
        return owner == GARRISON_OWNER_UNCHANGED ? *this : refuse("{} is not a garrison_owner", owner);
    }

    template <typename Field, typename Enum>
    Input& choose(Field Step::*field, Enum sort, std::string_view choice)
    {
        const auto choices = choicesOf(sort);
        const auto found = std::ranges::find(choices, choice);
        return found == choices.end() ? refuse("\"{}\" is not one of {}", choice, fmt::join(choices, ", "))
                                      : set(field, static_cast<Enum>(found - choices.begin()));
    }

    Input& fields(const char* json)
    {
        const Result<Json> object = json ? parseJson(json) : Json::object();
        if (!object || !object->is_object())
            return refuse("fields: {}", object ? "must be an object in braces" : object.error().message);
        return set(&Step::fields, JsonObject::from(*object));
    }

    bool send() { return m_game && offer(*m_game, m_game->step); }

private:
    Input& abandon()
    {
        m_game = nullptr;
        return *this;
    }

    template <typename... Args>
    Input& refuse(fmt::format_string<Args...> format, Args&&... args)
    {
        if (m_game)
            m_game->refuse(format, std::forward<Args>(args)...);
        return abandon();
    }

    garrison_game* m_game; ///< Null once it has been refused.
};

bool offerPose(garrison_game& game, const garrison_pose& given)
{
    const Simulation& ahead = game.session->ahead();
    const EntityId who = game.entityOf(ahead.state(), given.who);
    if (who == kNone)
        return false;
    const std::optional<double> yaw = ifSet(given.yaw);
    const double pitch = ifSet(given.pitch).value_or(0);
    Idle why = "a number is out of range";
    if (isValidPose(fromC(given.position), yaw.value_or(0), pitch)) {
        Pose pose = Pose::rounded(fromC(given.position), yaw, pitch);
        pose.who = who;
        why = game.session->offer(pose);
    }
    return why.empty() || game.refuse("pose \"{}\": {}", ahead.world().nameOf(who), why);
}

} // namespace

size_t garrison_set_poses(garrison_game* game, const garrison_pose* poses, size_t count, size_t stride)
{
    if (!enter(game)
        || (count > 0 && (!poses || stride < sizeof *poses)
            && !game->refuse("the poses are null, or their stride is too small")))
        return 0;
    size_t taken = 0;
    for (size_t i = 0; i < count; ++i) {
        garrison_pose pose;
        std::memcpy(&pose, reinterpret_cast<const std::byte*>(poses) + i * stride, sizeof pose);
        taken += offerPose(*game, pose) ? 1U : 0U;
    }
    return taken;
}

bool garrison_submit(garrison_game* game, const char* stepJson)
{
    if (!enter(game))
        return false;
    Result<Step> step = stepFromText(textOf(stepJson));
    if (!step)
        return game->refuse("{}", step.error().message);
    // As a Pose it takes far less room in a run.
    const Simulation& ahead = game->session->ahead();
    if (const EntityId who = ahead.state().find(ahead.world(), step->who);
        step->kind == StepKind::Pose && who != kNone) {
        Pose pose = Pose::of(*step);
        pose.who = who;
        pose.name = {};
        const Idle why = game->session->offer(pose);
        return why.empty() || game->refuse("pose \"{}\": {}", step->who, why);
    }
    return offer(*game, *step);
}

bool garrison_control(garrison_game* game, garrison_id enemy, int32_t motion, int32_t timing, int32_t outcome)
{
    return Input(game, StepKind::Control, enemy)
        .owner(&Step::motion, motion)
        .owner(&Step::timing, timing)
        .owner(&Step::outcome, outcome)
        .send();
}

bool garrison_land(garrison_game* game, garrison_id enemy)
{
    return Input(game, StepKind::Land, enemy).send();
}

bool garrison_interrupt(garrison_game* game, garrison_id who, float seconds)
{
    return Input(game, StepKind::Interrupt, who).set(&Step::time, seconds).send();
}

bool garrison_damage(garrison_game* game, garrison_id who, float amount, float poiseDamage, garrison_id by)
{
    return Input(game, StepKind::Damage, who)
        .set(&Step::amount, amount)
        .set(&Step::poiseDamage, ifSet(poiseDamage))
        .name(&Step::by, by)
        .send();
}

bool garrison_set_health(garrison_game* game, garrison_id who, float health, garrison_id by)
{
    return Input(game, StepKind::SetHealth, who).set(&Step::amount, health).name(&Step::by, by).send();
}

bool garrison_kill(garrison_game* game, garrison_id who, garrison_id by)
{
    return Input(game, StepKind::Kill, who).name(&Step::by, by).send();
}

bool garrison_respawn(garrison_game* game, garrison_id player, bool alone)
{
    return Input(game, StepKind::Respawn, player).set(&Step::alone, alone).send();
}

garrison_id garrison_add(garrison_game* game, const char* name, int32_t kind, const garrison_vec3* position, float yaw,
                         const char* fieldsJson)
{
    Input input(game, StepKind::Add, 0);
    input.set(&Step::who, textOf(name)).choose(&Step::added, AddedKind(), textOf(garrison_name_of("kind", kind)));
    return input.place(position, yaw).fields(fieldsJson).send() ? garrison_find(game, name) : 0;
}

bool garrison_remove(garrison_game* game, garrison_id who)
{
    return Input(game, StepKind::Remove, who).send();
}

bool garrison_call(garrison_game* game, garrison_id entity, const char* verb, const char* with)
{
    return Input(game, StepKind::Call, entity)
        .choose(&Step::verb, Verb(), verb ? verb : "call")
        .set(&Step::with, textOf(with))
        .send();
}

bool garrison_raise(garrison_game* game, garrison_id destructible, const garrison_vec3* position, float yaw)
{
    return Input(game, StepKind::Raise, destructible).place(position, yaw).send();
}

bool garrison_lower(garrison_game* game, garrison_id destructible)
{
    return Input(game, StepKind::Lower, destructible).send();
}

bool garrison_teleport(garrison_game* game, garrison_id who, const garrison_vec3* position, float yaw)
{
    return Input(game, StepKind::Teleport, who).place(position, yaw).send();
}

bool garrison_set_faction(garrison_game* game, garrison_id who, const char* faction)
{
    return Input(game, StepKind::SetFaction, who).set(&Step::faction, textOf(faction)).send();
}

bool garrison_give_target(garrison_game* game, garrison_id enemy, garrison_id target)
{
    return Input(game, StepKind::GiveTarget, enemy).name(&Step::target, target).send();
}

bool garrison_set_threat(garrison_game* game, garrison_id enemy, garrison_id target, float threat)
{
    return Input(game, StepKind::SetThreat, enemy).name(&Step::target, target).set(&Step::threat, threat).send();
}

bool garrison_set_variable(garrison_game* game, garrison_id enemy, const char* name, float value)
{
    return Input(game, StepKind::Set, enemy).set(&Step::name, textOf(name)).set(&Step::value, value).send();
}

bool garrison_noise(garrison_game* game, const garrison_vec3* position, float range)
{
    return Input(game, StepKind::Noise, 0).place(position).set(&Step::range, range).send();
}

bool garrison_crouch(garrison_game* game, garrison_id player, bool on)
{
    return Input(game, StepKind::Crouch, player).set(&Step::on, on).send();
}

bool garrison_use(garrison_game* game, garrison_id player, garrison_id target)
{
    return Input(game, StepKind::Use, player).name(&Step::target, target).send();
}

bool garrison_walk(garrison_game* game, garrison_id player, const garrison_vec3* to, float yaw)
{
    return Input(game, StepKind::Walk, player).place(to, yaw).send();
}

bool garrison_steer(garrison_game* game, garrison_id player, float heading, float yaw)
{
    return Input(game, StepKind::Steer, player).set(&Step::heading, ifSet(heading)).set(&Step::yaw, ifSet(yaw)).send();
}

bool garrison_attack(garrison_game* game, garrison_id player, garrison_id target, float amount, float poiseDamage,
                     float range)
{
    Input input(game, StepKind::Attack, player);
    input.name(&Step::target, target).set(&Step::amount, amount).set(&Step::poiseDamage, ifSet(poiseDamage));
    return input.set(&Step::range, range).send();
}

bool garrison_lock_on(garrison_game* game, garrison_id player, garrison_id target, int32_t point)
{
    return Input(game, StepKind::LockOn, player).name(&Step::target, target).set(&Step::point, point).send();
}

bool garrison_use_ability(garrison_game* game, garrison_id player, const char* ability, garrison_id target, float yaw,
                          float pitch)
{
    Input input(game, StepKind::Ability, player);
    input.set(&Step::name, textOf(ability)).name(&Step::target, target);
    return input.set(&Step::yaw, ifSet(yaw)).set(&Step::pitch, ifSet(pitch)).send();
}

bool garrison_sprint(garrison_game* game, garrison_id player, bool on)
{
    return Input(game, StepKind::Sprint, player).set(&Step::on, on).send();
}

bool garrison_dodge(garrison_game* game, garrison_id player, float heading)
{
    return Input(game, StepKind::Dodge, player).set(&Step::heading, ifSet(heading)).send();
}
