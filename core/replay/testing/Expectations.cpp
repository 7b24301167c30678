#include "core/replay/testing/Expectations.h"

#include "core/layout/json/JsonText.h"
#include "core/replay/EventFields.h"
#include "core/replay/Script.h"
#include "core/replay/StateJson.h"
#include "core/replay/explain/Wording.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace garrison {

namespace {

/// How far an edit may shift what happened in a frame before a test made from it fails. Small changes add up over a
/// run.
int slackAt(int frame)
{
    return std::clamp(frame / 4, 2 * kFramesPerSecond, 15 * kFramesPerSecond);
}

std::optional<EventKind> eventKindNamed(std::string_view name)
{
    const auto names = choicesOf(EventKind());
    const auto found = std::ranges::find_if(names, [&](std::string_view n) { return equalsIgnoringCase(n, name); });
    return found == names.end() ? std::nullopt : std::optional(static_cast<EventKind>(found - names.begin()));
}

/// A misspelt field or name would make a `never` pass whatever happens.
Result<> checkEventFields(const World& world, EventKind kind, const Json& fields)
{
    for (const auto& field : fields.items()) {
        const std::string& key = field.key();
        if (key != "frame" && key != "cause" && std::ranges::count(detailsOf(kind), key, nameOf<Detail>) == 0)
            return fail("a {} event has no field \"{}\"", nameOf(kind), key);
        const bool isName =
            (key == "by" || key == "target" || key == "markup" || key == "cause") && field.value().is_string();
        if (isName && world.find(field.value().get<std::string>()) == kNone)
            return fail("there is no entity called {}", jsonLine(field.value()));
    }
    for (const Detail detail : {Detail::Ability, Detail::Move, Detail::Reason}) {
        const auto value = fields.find(nameOf(detail));
        if (value == fields.end() || kind == EventKind::SpawnFailed)
            continue;
        const std::vector<std::string> values = valuesOf(world, kind, detail);
        if (value->is_string() && std::ranges::count(values, value->get<std::string>()) > 0)
            continue;
        if (detail == Detail::Reason)
            return fail("reason must be one of {}, not {}", fmt::join(values, ", "), jsonLine(*value));
        return fail("there is no {} called {}", nameOf(detail), jsonLine(*value));
    }
    return {};
}

Result<> checkExpectation(const World& world, const Scenario& scenario, const Expectation& expectation)
{
    if (!expectation.unknown.isEmpty())
        return fail("there is no field \"{}\"", expectation.unknown.toJson().begin().key());
    if (!expectation.who.empty() && world.find(expectation.who) == kNone)
        return fail("there is no entity called \"{}\"", expectation.who);
    if (!expectation.frame && expectation.within > 0)
        return fail("\"within\" goes with \"frame\"; for an event, use \"by\"");
    if (!expectation.frame) {
        const std::optional<EventKind> kind = eventKindNamed(expectation.event);
        if (!kind)
            return fail("event must be one of {}, not \"{}\"", fmt::join(choicesOf(EventKind()), ", "),
                        expectation.event);
        return checkEventFields(world, *kind, expectation.fields.toJson());
    }
    if (!expectation.event.empty() || expectation.never || expectation.by)
        return fail("\"frame\" checks a state, and cannot go with an event; for an event, use \"by\"");
    if (*expectation.frame >= scenario.frames)
        return fail("frame {} is never run, because the scenario has {} frames", *expectation.frame, scenario.frames);
    if (const int first = firstFrameOf(scenario); *expectation.frame < first)
        return fail("frame {} is never run, because the scenario starts in frame {}", *expectation.frame, first);
    if (expectation.fields.isEmpty())
        return fail("it has no \"fields\" to check");
    return {};
}

} // namespace

std::vector<std::string> mistakesIn(const std::shared_ptr<const World>& authored, const Scenario& scenario)
{
    const std::shared_ptr<const World> cast = Script(authored, scenario).cast();
    const World& world = *cast;
    std::vector<std::string> mistakes;
    for (std::size_t i = 0; i < scenario.steps.size(); ++i) {
        const Step& step = scenario.steps[i];
        if (const Result<> fine = checkStep(world, step); !fine)
            mistakes.push_back(fmt::format("step {} (frame {}): {}", i + 1, step.frame, fine.error().message));
    }
    for (std::size_t i = 0; i < scenario.expect.size(); ++i) {
        if (const Result<> fine = checkExpectation(world, scenario, scenario.expect[i]); !fine)
            mistakes.push_back(fmt::format("expectation {}: {}", i + 1, fine.error().message));
    }
    return mistakes;
}

std::string describeExpectation(const Expectation& expectation)
{
    const std::string fields = fieldsText(expectation.fields);
    if (expectation.frame) {
        return fmt::format("{} has {} at frame {}{}", expectation.who.empty() ? "the state" : expectation.who, fields,
                           *expectation.frame, expectation.within > 0 ? fmt::format(" ± {}", expectation.within) : "");
    }
    return fmt::format("{}: {}{}{}{}", expectation.who.empty() ? "anyone" : expectation.who,
                       expectation.never ? "never " : "", wordsOf(expectation.event),
                       fields.empty() ? "" : fmt::format(" ({})", fields),
                       expectation.by ? fmt::format(" by frame {}", *expectation.by) : "");
}

Expectation expectationOf(const World& world, const Event& event, bool never)
{
    Expectation expectation;
    expectation.event = nameOf(event.kind);
    expectation.who = world.nameOf(event.who);
    expectation.never = never;
    if (!never)
        expectation.by = std::min(event.frame + slackAt(event.frame), kMostFrames - 1);
    expectation.fields = fieldsTelling(world, event);
    return expectation;
}

Expectation expectationOfState(const Frame& frame, EntityId entity)
{
    Expectation expectation;
    expectation.who = frame.world.nameOf(entity);
    expectation.frame = frame.now();
    expectation.within = slackAt(frame.now());
    expectation.fields =
        pickFields(entityStateToJson(frame, entity), {"status", "target", "health", "wave", "best", "move"});
    return expectation;
}

Referee::Referee(std::shared_ptr<const World> world, const Scenario& scenario)
    : m_world(Script(std::move(world), scenario).cast())
{
    for (const Expectation& expectation : scenario.expect) {
        const int frame = expectation.frame.value_or(0);
        const int last =
            expectation.frame ? std::min(frame, kLastFrame) + expectation.within : expectation.by.value_or(kLastFrame);
        m_subjects.push_back({expectation, eventKindNamed(expectation.event).value_or(EventKind::Fired),
                              std::min(last, scenario.frames - 1), std::max(0, frame - expectation.within)});
        const Result<> fine = checkExpectation(*m_world, scenario, expectation);
        m_judgements.push_back(fine ? Judgement() : Judgement{Judgement::Verdict::Failed, 0, fine.error().message});
    }
}

void Referee::watchEvents(std::span<const Event> events, int frame)
{
    for (int i = 0; i < m_subjects.count(); ++i) {
        if (isOpen(i) && !m_subjects[i].expectation.frame)
            m_judgements[i] = judgeEvents(m_subjects[i], events, frame);
    }
}

Judgement Referee::judgeEvents(const Subject& subject, std::span<const Event> events, int frame) const
{
    using enum Judgement::Verdict;
    const Expectation& expectation = subject.expectation;
    const auto found = std::ranges::find_if(events, [&](const Event& event) {
        return event.kind == subject.kind && (expectation.who.empty() || m_world->nameOf(event.who) == expectation.who)
            && event.frame <= subject.deadline && hasFields(*m_world, event, expectation.fields);
    });
    if (found != events.end() && expectation.never) {
        return {Failed, found->frame,
                fmt::format("in frame {}, {}", found->frame, plainText(*m_world, describeEvent(*m_world, *found)))};
    }
    if (found != events.end())
        return {Passed, found->frame, {}};
    if (frame < subject.deadline)
        return {};
    if (expectation.never)
        return {Passed, subject.deadline, {}};
    return {Failed, subject.deadline, fmt::format("it had not happened by frame {}", subject.deadline)};
}

int Referee::wantedFrame() const
{
    int wanted = kNone;
    for (int i = 0; i < m_subjects.count(); ++i) {
        const Subject& subject = m_subjects[i];
        if (isOpen(i) && subject.expectation.frame && (wanted == kNone || subject.nextFrame < wanted))
            wanted = subject.nextFrame;
    }
    return wanted;
}

void Referee::watchState(const Frame& frame)
{
    for (int i = 0; i < m_subjects.count(); ++i) {
        Subject& subject = m_subjects[i];
        const Expectation& expectation = subject.expectation;
        if (!isOpen(i) || !expectation.frame || subject.nextFrame != frame.now())
            continue;
        std::string mismatch = "it has not been added yet";
        if (const EntityId who = frame.world.find(expectation.who); who != kNone || expectation.who.empty()) {
            const Json actual = who == kNone ? stateToJson(frame) : entityStateToJson(frame, who);
            mismatch = mismatchOf(expectation.fields.toJson(), actual, {});
        }
        if (mismatch.empty()) {
            m_judgements[i] = {Judgement::Verdict::Passed, frame.now(), {}};
            continue;
        }
        if (frame.now() == expectation.frame)
            subject.mismatch = std::move(mismatch);
        if (subject.nextFrame++ == subject.deadline)
            m_judgements[i] = {Judgement::Verdict::Failed, *expectation.frame, subject.mismatch};
    }
}

} // namespace garrison
