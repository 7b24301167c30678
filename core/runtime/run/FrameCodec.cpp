#include "core/runtime/run/FrameCodec.h"

#include "core/layout/json/JsonText.h"
#include "core/runtime/session/Steps.h"

#include <limits>
#include <nlohmann/json.hpp>
#include <tuple>
#include <utility>

namespace garrison {

namespace {

/// All but the frame. Their order is the file format, so new ones go at the end.
constexpr std::tuple kStepFields{
    &Step::kind,    &Step::who,    &Step::to,          &Step::yaw,   &Step::amount,  &Step::by,     &Step::ray,
    &Step::blocked, &Step::target, &Step::poiseDamage, &Step::pitch, &Step::heading, &Step::range,  &Step::verb,
    &Step::faction, &Step::point,  &Step::threat,      &Step::with,  &Step::name,    &Step::value,  &Step::on,
    &Step::motion,  &Step::timing, &Step::outcome,     &Step::time,  &Step::added,   &Step::fields, &Step::alone};

constexpr std::size_t kYaw = 3;

void putField(BitWriter& out, bool value)
{
    out.flag(value);
}

void putField(BitWriter& out, int value)
{
    out.count(static_cast<std::uint32_t>(value));
}

void putField(BitWriter& out, double value)
{
    out.word(std::bit_cast<std::uint64_t>(value));
}

void putField(BitWriter& out, const std::string& value)
{
    out.text(value);
}

void putField(BitWriter& out, const JsonObject& value)
{
    out.text(value.text);
}

void putField(BitWriter& out, const Position& value)
{
    for (const double axis : {value.x, value.y, value.z})
        putField(out, axis);
}

template <typename T>
void putField(BitWriter& out, const T& value)
{
    if constexpr (std::is_enum_v<T>)
        putField(out, static_cast<int>(value));
    else
        putField(out, value.value_or(typename T::value_type()));
}

void takeField(BitReader& in, bool& value)
{
    value = in.flag();
}

void takeField(BitReader& in, int& value)
{
    value = in.countUpTo(std::numeric_limits<int>::max());
}

void takeField(BitReader& in, double& value)
{
    value = std::bit_cast<double>(in.word());
}

void takeField(BitReader& in, std::string& value)
{
    value = in.text();
}

void takeField(BitReader& in, JsonObject& value)
{
    if (const Result<Json> object = parseJson(in.text()); object && object->is_object())
        value = JsonObject::from(*object);
    else
        in.reject();
}

void takeField(BitReader& in, Position& value)
{
    for (double* axis : {&value.x, &value.y, &value.z})
        takeField(in, *axis);
}

template <typename T>
void takeField(BitReader& in, T& value)
{
    if constexpr (std::is_enum_v<T>)
        value = static_cast<T>(in.countUpTo(static_cast<int>(choicesOf(value).size()) - 1));
    else
        takeField(in, value.emplace());
}

const Step& blankStep()
{
    static const Step blank;
    return blank;
}

/// Each field that is not as in a blank step comes after how many were skipped, plus one. A zero ends them.
void putStep(BitWriter& out, const Step& step)
{
    std::uint64_t gap = 0;
    const auto put = [&](auto field) {
        ++gap;
        if (step.*field != blankStep().*field) {
            out.count(std::exchange(gap, 0));
            putField(out, step.*field);
        }
    };
    std::apply([&](auto... fields) { (put(fields), ...); }, kStepFields);
    out.count(0);
}

void takeStep(BitReader& in, Step& step)
{
    step = blankStep();
    std::uint64_t gap = in.count();
    const auto take = [&](auto field) {
        if (gap > 0 && --gap == 0) {
            takeField(in, step.*field);
            gap = in.count();
        }
    };
    std::apply([&](auto... fields) { (take(fields), ...); }, kStepFields);
    if (gap > 0 || (step.kind != StepKind::Ray && !settleNumbers(step)))
        in.reject();
}

std::int64_t shorterTurn(std::int64_t tenths)
{
    constexpr std::int64_t kHalf = Pose::kFullTurn / 2;
    return ((tenths + kHalf) % Pose::kFullTurn + Pose::kFullTurn) % Pose::kFullTurn - kHalf;
}

} // namespace

std::size_t recordedStepFieldCount()
{
    return std::tuple_size_v<decltype(kStepFields)>;
}

void PoseTrack::follow(const Numbers& now)
{
    for (std::size_t i = 0; i < now.size(); ++i)
        change[i] = isNew ? 0 : now[i] - last[i];
    last = now;
    isNew = false;
}

void FrameEncoder::forget()
{
    m_tracks.clear();
    m_previous = kNone;
}

void FrameEncoder::write(BitWriter& out, const World& world, const Inputs& inputs)
{
    out.count(inputs.steps.size() + inputs.poses.size());
    inputs.forEach([&]<typename Input>(const Input& input) {
        if constexpr (std::is_same_v<Input, Pose>) {
            write(out, world, input);
        } else if (input.kind == StepKind::Pose && input.missingField().empty()) {
            write(out, world, Pose::of(input));
        } else {
            out.bits(0, 2);
            putStep(out, input);
        }
    });
}

// An input starts with 1 for the pose of whoever came next last time, 01 for another pose, and 00 for a step.
void FrameEncoder::write(BitWriter& out, const World& world, const Pose& pose)
{
    const EntityId who = pose.who != kNone ? pose.who : world.find(pose.name);
    const std::string_view name = pose.who != kNone ? world.nameOf(who) : pose.name;
    m_trackOf.resize(world.entities.size(), kNone);
    int index = who == kNone ? kNone : m_trackOf[who];
    const bool isKnown = index != kNone && index < m_tracks.count() && m_names[index] == name;
    if (!isKnown) {
        index = m_tracks.add({});
        m_names.setCount(std::max(m_names.count(), m_tracks.count()));
        m_names[index] = name;
        if (who != kNone)
            m_trackOf[who] = index;
    }
    PoseTrack& track = m_tracks[index];
    const bool hasYaw = pose.yaw != Pose::kNoYaw;
    const PoseTrack::Numbers now{pose.millimetres.x, pose.millimetres.y, pose.millimetres.z,
                                 hasYaw ? pose.yaw : track.last[kYaw], pose.pitch};
    const bool isNext = m_previous != kNone && std::exchange(m_tracks[m_previous].next, index) == index;
    const bool isUsual = isNext && hasYaw == track.hasYaw && pose.pitch == 0;
    out.flag(isUsual);
    if (!isUsual) {
        out.flag(true);
        out.count(static_cast<std::uint64_t>(index));
        if (!isKnown)
            out.text(name);
        out.flag(hasYaw);
        out.number(pose.pitch);
    }
    for (std::size_t axis = 0; axis < kYaw; ++axis)
        out.number(now[axis] - track.last[axis] - track.change[axis]);
    if (hasYaw)
        out.number(shorterTurn(now[kYaw] - track.last[kYaw] - track.change[kYaw]));
    track.hasYaw = hasYaw;
    track.follow(now);
    m_previous = index;
}

void FrameDecoder::forget()
{
    m_tracks.clear();
    m_names.clear();
    m_previous = kNone;
}

void FrameDecoder::read(BitReader& in, InputQueue& inputs)
{
    inputs.clear();
    for (int left = in.countUpTo(kMostInputsInFrame); left > 0 && in.isSound(); --left) {
        const bool isUsual = in.flag();
        if (isUsual || in.flag()) {
            readPose(in, isUsual, inputs);
        } else {
            takeStep(in, m_step);
            inputs.push(m_step);
        }
    }
}

void FrameDecoder::readPose(BitReader& in, bool isUsual, InputQueue& inputs)
{
    const int expected = m_previous == kNone ? kNone : m_tracks[m_previous].next;
    const int index = isUsual ? expected : in.countUpTo(m_tracks.count());
    if (index == kNone || !in.isSound())
        return in.reject();
    if (index == m_tracks.count()) {
        m_tracks.add({});
        m_names.push_back(in.text());
    }
    if (m_previous != kNone)
        m_tracks[m_previous].next = index;
    m_previous = index;

    PoseTrack& track = m_tracks[index];
    PoseTrack::Numbers now = track.last;
    track.hasYaw = isUsual ? track.hasYaw : in.flag();
    now.back() = isUsual ? 0 : in.number();
    for (std::size_t i = 0; i < kYaw + (track.hasYaw ? 1 : 0); ++i)
        now[i] += track.change[i] + in.number();
    now[kYaw] = (now[kYaw] % Pose::kFullTurn + Pose::kFullTurn) % Pose::kFullTurn;
    const Pose pose{.name = m_names[index],
                    .millimetres = {now[0], now[1], now[2]},
                    .yaw = track.hasYaw ? static_cast<int>(now[kYaw]) : Pose::kNoYaw,
                    .pitch = static_cast<int>(now.back())};
    if (!isValidPose(pose.position(), 0, static_cast<double>(now.back()) / 10))
        return in.reject();
    track.follow(now);
    inputs.push(pose);
}

} // namespace garrison
