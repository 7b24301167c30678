#include "core/replay/explain/Wording.h"

#include "core/layout/json/JsonText.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>

namespace garrison {

namespace {

/// No UTF-8 text holds this byte, so no name can be taken for a mention.
constexpr char kMentionMark = '\xff';

std::string thresholdText(const World& world, const Event& event)
{
    const Threshold& threshold = thresholdOf(world, event);
    std::string text = fmt::format("passed {}% health", numberText(threshold.percent));
    if (!threshold.materialSlot.empty())
        text += fmt::format(", lost its {}", threshold.materialSlot);
    if (!threshold.abilitySet.empty() || !threshold.aiRules.empty())
        text += ", changed phase";
    return fmt::format("{}; armor is now {}", text, numberText(event.armor));
}

std::string missedText(const World& world, const Event& event)
{
    const std::string lead = fmt::format("missed {}with {}", event.target == kNone ? "" : mention(event.target) + ' ',
                                         abilityOf(world, event));
    return fmt::format("{}: {}", lead, wordsOf(reasonOf(world, event)));
}

std::string agoText(float seconds, std::string_view ago, std::string_view never)
{
    const int frames = framesIn(seconds);
    return frames >= kMostFrames ? std::string(never) : fmt::format("{} {} ago", ago, secondsText(frames));
}

std::string predicateOf(const World& world, const Event& event)
{
    const auto other = [&](std::string_view lead) {
        return event.other() == kNone ? std::string() : fmt::format(" {} {}", lead, mention(event.other()));
    };
    switch (event.kind) {
    case EventKind::SpawnRequested:
        return "asked to spawn";
    case EventKind::SpawnDropped:
        return "left the spawn queue";
    case EventKind::SpawnFailed:
        return "could not spawn: " + reasonOf(world, event);
    case EventKind::TargetChanged:
        return event.target == kNone ? "lost its target" : "targeted " + mention(event.target);
    case EventKind::Ability:
        return fmt::format("used {}{}", abilityOf(world, event), other("on"));
    case EventKind::Damaged:
        return fmt::format("took {} damage{}, and has {} health", numberText(event.amount), other("from"),
                           numberText(event.health));
    case EventKind::Healed:
        return fmt::format("got {} health{}, and has {}", numberText(event.amount), other("from"),
                           numberText(event.health));
    case EventKind::Threshold:
        return thresholdText(world, event);
    case EventKind::Died:
        return event.by == kNone ? "died" : "was killed" + other("by");
    case EventKind::DoorOpened:
        return "opened";
    case EventKind::DoorShut:
        return "shut";
    case EventKind::Raised:
        return "rose";
    case EventKind::Lowered:
        return "was lowered";
    case EventKind::CallDropped:
        return fmt::format("dropped a call{}: it has too many on their way", other("to"));
    case EventKind::WaveStarted:
        return fmt::format("started wave {}", event.wave);
    case EventKind::MarkupChosen:
        return event.place == kNone ? "chose the fallback" : "chose " + mention(event.place);
    case EventKind::Landed:
        return fmt::format("landed {}{}", abilityOf(world, event),
                           world.abilities[event.ability].kind == AbilityKind::Defend ? "" : other("on"));
    case EventKind::Missed:
        return missedText(world, event);
    case EventKind::Interrupted:
        return fmt::format("had {} interrupted", abilityOf(world, event));
    case EventKind::Staggered:
        return "was staggered" + other("by");
    case EventKind::Moved:
        return "took the move " + moveOf(world, event);
    case EventKind::Suspicious:
        return "grew suspicious" + other("of");
    case EventKind::Searching:
        return "began to search";
    case EventKind::GaveUp:
        return "gave up its search";
    case EventKind::Arrived:
        return "arrived" + other("at");
    case EventKind::Struck:
        return fmt::format("was struck{} with {} for {}, which is left to the game", other("by"),
                           abilityOf(world, event), numberText(event.amount));
    case EventKind::Dodge:
        return "dodged";
    case EventKind::Evaded:
        return fmt::format("evaded the {} of {}", abilityOf(world, event), mention(event.by));
    case EventKind::Refused:
        return fmt::format("refused {}, who lacks what it needs", mention(event.by));
    case EventKind::Added:
        return "was added";
    case EventKind::Removed:
        return "was removed";
    case EventKind::Spawned:
    case EventKind::Despawned:
    case EventKind::Fired:
    case EventKind::Respawned:
        break;
    }
    return wordsOf(nameOf(event.kind));
}

} // namespace

std::string mention(EntityId entity)
{
    return entity == kNone ? "nobody" : kMentionMark + std::to_string(entity.index()) + kMentionMark;
}

std::string mentionAll(std::span<const EntityId> entities)
{
    constexpr std::size_t kMostNamed = 6;
    const std::size_t named = entities.size() > kMostNamed ? kMostNamed - 1 : entities.size();
    std::string text = entities.empty() ? "nobody" : "";
    for (std::size_t i = 0; i < named; ++i)
        text.append(i == 0 ? "" : (i + 1 == entities.size() ? " and " : ", ")).append(mention(entities[i]));
    return named < entities.size() ? fmt::format("{} and {} more", text, entities.size() - named) : text;
}

std::vector<TextPiece> piecesOf(const World& world, std::string_view text)
{
    std::vector<TextPiece> pieces;
    for (bool isMention = false; !text.empty(); isMention = !isMention) {
        const std::string_view piece = text.substr(0, text.find(kMentionMark));
        text.remove_prefix(std::min(piece.size() + 1, text.size()));
        int index = kNone;
        if (isMention)
            std::from_chars(piece.data(), piece.data() + piece.size(), index);
        if (const EntityId entity(index); world.entities.has(entity))
            pieces.push_back({world.nameOf(entity), entity});
        else if (!piece.empty())
            pieces.push_back({std::string(piece)});
    }
    return pieces;
}

std::string plainText(const World& world, std::string_view text)
{
    std::string plain;
    for (const TextPiece& piece : piecesOf(world, text))
        plain += piece.text;
    return plain;
}

std::string numberText(double number, int decimals)
{
    const double scale = std::pow(10.0, decimals);
    return fmt::format("{}", std::round(number * scale) / scale + 0.0);
}

std::string metresText(double metres, double other)
{
    const bool isClose = metres != other && numberText(metres) == numberText(other);
    return numberText(metres, isClose ? 3 : 1) + " m";
}

std::string secondsText(int frames)
{
    return numberText(static_cast<double>(frames) / kFramesPerSecond, 2) + " s";
}

std::string placeText(const World& world, Vec3 point)
{
    const Position at = world.level->toWorld(point);
    return fmt::format("({}, {}, {})", numberText(at.x), numberText(at.y), numberText(at.z));
}

std::string percentText(double share)
{
    return numberText(100 * share, 0) + '%';
}

std::string wordsOf(std::string_view name)
{
    std::string words(name);
    std::ranges::replace(words, '_', ' ');
    return words;
}

std::string sentenceOf(std::string clause)
{
    if (!clause.empty() && clause[0] >= 'a' && clause[0] <= 'z')
        clause[0] = static_cast<char>(clause[0] - 'a' + 'A');
    return clause.ends_with('.') ? clause : clause + '.';
}

std::string healthText(const World& world, const Body& body)
{
    return fmt::format("{} of {} health", numberText(body.health), numberText(world.types[body.type].health));
}

std::string byText(const EntityState& dead)
{
    return dead.killer == kNone ? "" : " by " + mention(dead.killer);
}

std::string obstructionText(const World& world, const Obstruction& obstruction)
{
    if (obstruction.entity != kNone)
        return mention(obstruction.entity);
    if (obstruction.triangle == kNone)
        return "something in the game";
    const Mesh& mesh = world.level->mesh;
    const std::string name = mesh.parts.empty() ? "" : validUtf8(mesh.partOf(obstruction.triangle).name);
    return name.empty() ? "the level" : fmt::format("the mesh \"{}\"", name);
}

std::string inputText(const Factor& factor)
{
    return factor.input == Measure::Variable ? fmt::format("the variable \"{}\"", factor.variable)
                                             : wordsOf(nameOf(factor.input));
}

std::string factorText(const Factor& factor)
{
    const bool isSo = factor.measured > 0;
    const std::string input = inputText(factor);
    std::string fact = fmt::format("{} is {}", input, metresText(factor.measured));
    switch (factor.input) {
    case Measure::OwnHealth:
    case Measure::TargetHealth:
        fact = fmt::format("{} is {}", input, percentText(factor.measured));
        break;
    case Measure::TargetVisible:
        fact = isSo ? "the target is in sight" : "the target is out of sight";
        break;
    case Measure::MeleeReachable:
    case Measure::RangedReachable:
        fact = fmt::format("the target {} be {}", isSo ? "can" : "cannot",
                           factor.input == Measure::MeleeReachable ? "struck" : "shot");
        break;
    case Measure::UnderAttack:
        fact = isSo ? "it is under attack" : "it is not under attack";
        break;
    case Measure::IsCurrent:
        fact = isSo ? "this was its last choice" : "this was not its last choice";
        break;
    case Measure::HostilesNear:
        fact = "the count of hostiles near is " + numberText(factor.measured);
        break;
    case Measure::Angle:
        fact = fmt::format("the angle is {}°", numberText(factor.measured));
        break;
    case Measure::Cover:
        fact = isSo ? "it is in cover" : "it is not in cover";
        break;
    case Measure::Flank:
        fact = fmt::format("flank is {}° round from the target's front", numberText(factor.measured, 0));
        break;
    case Measure::HasTurn:
        fact = isSo ? "it has a turn to attack" : "it has no turn to attack";
        break;
    case Measure::SinceAbility:
        fact = agoText(factor.measured, "it started an ability", "it has never used an ability");
        break;
    case Measure::SinceHit:
        fact = agoText(factor.measured, "it was hit", "it has never been hit");
        break;
    case Measure::Variable:
    case Measure::Random:
        fact = fmt::format("{} is {}", input, numberText(factor.measured, 2));
        break;
    case Measure::Distance:
    case Measure::Height:
    case Measure::Travel:
    case Measure::FriendDistance:
        break;
    }
    return fmt::format("{}, which {}", fact,
                       factor.value > 0 ? "scores " + numberText(factor.value, 3) : "rules it out");
}

std::string vetoText(const World& world, const MarkupScore& score)
{
    if (score.score > 0)
        return {};
    if (score.veto != MarkupScore::Veto::None)
        return score.veto == MarkupScore::Veto::Taken ? "taken by another" : "no path there";
    if (score.distance <= 0)
        return "its distance is " + metresText(score.metres);
    if (score.angle <= 0)
        return fmt::format("{}° off the view", numberText(score.degrees, 0));
    if (score.sight <= 0)
        return "hidden by " + obstructionText(world, score.obstruction);
    const auto vetoed = std::ranges::find(score.factors, 0.0f, &Factor::value);
    return vetoed == score.factors.end() ? "a score of 0" : inputText(*vetoed);
}

std::string vetoText(const SpotScore& spot)
{
    switch (spot.veto) {
    case SpotScore::Veto::NoGround:
        return "off its navmesh";
    case SpotScore::Veto::OutOfRange:
        return "not between near and far";
    case SpotScore::Veto::CannotWalkThere:
        return "no path there";
    case SpotScore::Veto::BeyondGuardRange:
        return "beyond its guard range";
    case SpotScore::Veto::Claimed:
        return "claimed by another";
    case SpotScore::Veto::None:
        break;
    }
    const auto vetoed = std::ranges::find(spot.factors, 0.0f, &Factor::value);
    return spot.score > 0 ? "" : (vetoed == spot.factors.end() ? "a score of 0" : "ruled out by " + inputText(*vetoed));
}

std::string doingWord(const Frame& frame, const Body& character)
{
    if (frame.isStaggered(character))
        return "staggered";
    if (frame.isDodging(character))
        return "dodging";
    if (character.ability != kNone)
        return frame.world.abilities[character.ability].name;
    if (const MovePlan* move = frame.moveOf(character))
        return move->authored.name;
    if (character.sprinting && !character.crouching && character.velocity != Vec2(0))
        return "sprinting";
    if (frame.isCrossing(character))
        return "crossing";
    return character.crouching ? "crouching" : wordsOf(nameOf(character.activity));
}

std::string orderText(const EntityState& placer)
{
    switch (placer.order) {
    case Order::Go:
        return "go to " + mention(placer.orderedWith);
    case Order::Posted:
        return "stay at " + mention(placer.orderedWith);
    case Order::Follow:
        return "follow " + mention(placer.orderedWith);
    case Order::Hold:
        return "hold";
    case Order::None:
        break;
    }
    return {};
}

std::string describeEvent(const World& world, const Event& event)
{
    return fmt::format("{} {}", mention(event.who), predicateOf(world, event));
}

std::string describeStep(const Step& step)
{
    std::vector<std::string> details;
    for (const Property& property : Step::table().properties) {
        const Json value = property.get(step, Notation::Resolved);
        const bool isSaid = property.isRequired || property.name == "who";
        if (!isSaid && (!property.applies || property.applies(step))
            && (value != Step::table().defaultOf(property) || property.name == "amount" || property.name == "value"))
            details.push_back(
                fmt::format("{} {}", property.name, value.is_string() ? value.get<std::string>() : jsonLine(value)));
    }
    return fmt::format("{}{}{}{}", step.who.empty() ? "" : step.who + ": ", wordsOf(nameOf(step.kind)),
                       details.empty() ? "" : " · ", fmt::join(details, " · "));
}

} // namespace garrison
