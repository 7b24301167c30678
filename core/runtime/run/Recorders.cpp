#include "core/runtime/run/Recorders.h"

#include <numeric>
#include <utility>

namespace garrison {

bool Recorders::isAnyOn() const
{
    return m_keptFrames > 0 || std::ranges::any_of(m_outlets, [](const Outlet& outlet) { return bool(outlet.sink); });
}

Opening Recorders::openingOf(const Simulation& simulation)
{
    if (!m_signature)
        m_signature = Signature::of(*simulation.sharedWorld());
    return openingAt(simulation, *m_signature);
}

void Recorders::begin(Outlet& outlet, const Opening& opening)
{
    outlet.writer.begin(opening);
    outlet.firstFrame = opening.firstFrame;
}

void Recorders::pour()
{
    for (Outlet& outlet : m_outlets) {
        if (!outlet.writer.bytes.empty())
            outlet.sink(outlet.writer.bytes);
        outlet.writer.bytes.clear();
    }
    if (m_keptFrames > 0)
        m_segments.back().records += m_kept.writer.bytes;
    m_kept.writer.bytes.clear();
}

void Recorders::connect(Stream stream, Sink sink, const Simulation& simulation)
{
    Outlet& outlet = m_outlets[static_cast<std::size_t>(stream)];
    outlet.writer.check(simulation.state());
    pour();
    outlet = {std::move(sink)};
    if (!outlet.sink)
        return;
    outlet.writer.bytes = kRunHeader;
    begin(outlet, openingOf(simulation));
    pour();
}

void Recorders::openSegment(const Opening& opening)
{
    Segment segment;
    // The oldest goes once the others are enough, and lends its memory.
    const auto framesOf = [](int sum, const Segment& one) { return sum + one.frames; };
    constexpr std::size_t kMostSegments = 256;
    while (m_segments.size() > kMostSegments
           || (m_segments.size() > 1
               && std::accumulate(m_segments.begin() + 1, m_segments.end(), 0, framesOf) >= m_keptFrames)) {
        segment = std::move(m_segments.front());
        m_segments.pop_front();
    }
    segment.firstFrame = opening.firstFrame;
    segment.frames = 0;
    segment.opening.clear();
    segment.records.clear();
    putRecord(segment.opening, static_cast<int>(RunRecord::Section), opening.write());
    m_segments.push_back(std::move(segment));
}

void Recorders::keep(int frames, const Simulation& simulation)
{
    if (frames == 0) {
        m_kept = {};
        m_segments.clear();
    }
    if (std::exchange(m_keptFrames, frames) == 0 && frames > 0) {
        openSegment(openingOf(simulation));
        m_kept.firstFrame = m_segments.back().firstFrame;
    }
}

bool Recorders::writeKept(const Sink& sink, const Simulation& simulation)
{
    if (m_keptFrames == 0)
        return false;
    m_kept.writer.check(simulation.state());
    pour();
    sink(kRunHeader);
    sink(m_segments.front().opening);
    for (const Segment& segment : m_segments)
        sink(segment.records);
    return true;
}

void Recorders::stepped(const Simulation& simulation, const Inputs& inputs)
{
    for (Outlet& outlet : m_outlets) {
        if (outlet.sink)
            outlet.writer.add(simulation, inputs);
    }
    if (m_keptFrames > 0)
        m_kept.writer.add(simulation, inputs);
    pour();

    constexpr int kLongestSegment = 15 * kFramesPerSecond;
    if (m_keptFrames > 0 && ++m_segments.back().frames >= std::min(m_keptFrames / 4, kLongestSegment)
        && (simulation.state().frame + 1) % RunWriter::kStride == 0)
        openSegment(openingOf(simulation));
}

void Recorders::saved(int frame, std::uint64_t hash)
{
    constexpr std::size_t kMostSaves = 256;
    if (!isAnyOn() || (!m_saves.empty() && m_saves.back().first == frame))
        return;
    m_saves.reserve(kMostSaves);
    if (m_saves.size() == kMostSaves)
        m_saves.erase(m_saves.begin());
    m_saves.emplace_back(frame, hash);
}

void Recorders::rewindKept(const Simulation& simulation)
{
    const int next = simulation.state().frame + 1;
    if (next < m_kept.firstFrame || std::ranges::none_of(m_segments, [&](const Segment& segment) {
            return segment.firstFrame <= next && segment.firstFrame >= m_kept.firstFrame;
        })) {
        const Opening opening = openingOf(simulation);
        begin(m_kept, opening);
        pour();
        return openSegment(opening);
    }
    // One that opens in what never happened cannot be started from.
    while (m_segments.back().firstFrame > next) {
        const Segment undone = std::move(m_segments.back());
        m_segments.pop_back();
        m_segments.back().records += undone.records;
    }
    m_segments.back().frames = next - m_segments.back().firstFrame;
    m_kept.writer.rewind(next - 1);
}

void Recorders::restored(const Simulation& simulation, std::uint64_t hash)
{
    const int frame = simulation.state().frame;
    const auto save = std::ranges::find(m_saves, std::pair(frame, hash));
    if (save == m_saves.end())
        return jumped(simulation);
    m_saves.erase(save + 1, m_saves.end());
    for (Outlet& outlet : m_outlets) {
        if (outlet.sink && frame + 1 >= outlet.firstFrame)
            outlet.writer.rewind(frame);
        else if (outlet.sink)
            begin(outlet, openingOf(simulation));
    }
    if (m_keptFrames > 0)
        rewindKept(simulation);
    pour();
}

void Recorders::jumped(const Simulation& simulation)
{
    m_saves.clear();
    if (!isAnyOn())
        return;
    const Opening opening = openingOf(simulation);
    for (Outlet& outlet : m_outlets) {
        if (outlet.sink)
            begin(outlet, opening);
    }
    if (m_keptFrames > 0)
        begin(m_kept, opening);
    pour();
    if (m_keptFrames > 0)
        openSegment(opening);
}

} // namespace garrison
