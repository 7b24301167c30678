#include "core/replay/runs/RunReader.h"

#include "core/base/Hash.h"
#include "core/files/Files.h"

namespace garrison {

Result<> RunReader::feed(std::string_view bytes)
{
    const std::string_view start = bytes.substr(0, kRunHeader.size() - m_header.size());
    m_header += start;
    if (!kRunHeader.starts_with(m_header)) {
        if (m_header.size() < kRunHeader.size() || !m_header.starts_with(kRunHeader.substr(0, kRunHeader.size() - 1)))
            return fail("is not a Garrison run");
        return fail("is version {} of a run. This Garrison reads version {}",
                    static_cast<std::uint8_t>(m_header.back()), static_cast<int>(kRunHeader.back()));
    }
    return m_unframer.feed(bytes.substr(start.size()), [this](int sort, std::string_view body) {
        return take(static_cast<RunRecord>(sort), body);
    });
}

int RunReader::endFrame() const
{
    return m_reel ? m_reel->endFrame() : m_sections.back().endFrame();
}

void RunReader::closeReel()
{
    if (m_reel && !m_reel->frames.empty())
        m_sections.back().reels.push_back(std::make_shared<const Reel>(*m_reel));
    m_reel.reset();
}

Result<> RunReader::take(RunRecord sort, std::string_view body)
{
    if (sort == RunRecord::Section) {
        if (sectionCount() == kMostSections)
            return fail("has over {} sections", kMostSections);
        return Opening::read(body).map([this](Opening opening) {
            closeReel();
            m_sections.push_back({std::make_shared<const Opening>(std::move(opening))});
        });
    }
    if (m_sections.empty())
        return fail("is damaged: it has no beginning");
    if (sort == RunRecord::Frame || sort == RunRecord::KeyFrame)
        return takeFrame(sort == RunRecord::KeyFrame, body);
    if (sort == RunRecord::Check)
        return takeCheck(body);
    BitReader in(body);
    const int next = in.countUpTo(endFrame());
    if (sort != RunRecord::Rewind || !in.isSound() || next < m_sections.back().firstFrame())
        return fail("is damaged after frame {}", endFrame() - 1);
    closeReel();
    m_sections.back().cutAt(next);
    return {};
}

Result<> RunReader::takeFrame(bool isKey, std::string_view body)
{
    // These bound what one seek has to decode, and what the decoder remembers.
    constexpr int kLongestReel = 10 * kFramesPerSecond;
    constexpr std::size_t kLargestReel = std::size_t{32} << 20U;
    const int frame = endFrame();
    if (frame - m_sections.back().firstFrame() >= kMostFrames || frame > kLastFrame)
        return fail("has a section of over a day");
    if (isKey) {
        closeReel();
        m_reel = Reel{.serial = ++m_serial, .firstFrame = frame};
        m_decoder.forget();
        m_frames.clear();
        m_checksum = 0;
    }
    if (!m_reel || m_reel->frames.count() == kLongestReel || m_reel->bytes.size() + body.size() > kLargestReel)
        return fail("is damaged in frame {}", frame);

    BitReader in(m_frames.emplace_back(body));
    const auto glimpse = static_cast<std::uint8_t>(in.bits(8));
    m_decoder.read(in, m_inputs);
    if (!in.isSound())
        return fail("is damaged in frame {}", frame);
    m_checksum = Hash().addValue(m_checksum).add(body).value();
    m_reel->bytes += body.substr(1);
    m_reel->frames.push_back({static_cast<std::uint32_t>(m_reel->bytes.size()), glimpse});
    m_reel->changesCast = m_reel->changesCast || std::ranges::any_of(m_inputs.inputs().steps, changesCast);
    return {};
}

Result<> RunReader::takeCheck(std::string_view body)
{
    BitReader in(body);
    const std::uint64_t hash = in.word();
    if (!m_reel || in.word() != Hash().addValue(m_checksum).addValue(hash).value()) {
        m_reel.reset();
        return fail("is damaged after frame {}", endFrame() - 1);
    }
    m_reel->hash = hash;
    closeReel();
    return {};
}

std::shared_ptr<const Recording> RunReader::section(int index) const
{
    if (index < m_forgotten || index >= sectionCount())
        return nullptr;
    auto copy = std::make_shared<Recording>(m_sections[static_cast<std::size_t>(index - m_forgotten)]);
    if (index == sectionCount() - 1 && m_reel && !m_reel->frames.empty())
        copy->reels.push_back(std::make_shared<const Reel>(*m_reel));
    return copy;
}

void RunReader::forgetAllBut(int sections)
{
    for (; std::ssize(m_sections) > std::max(1, sections); ++m_forgotten)
        m_sections.pop_front();
}

bool isRunFile(std::string_view path)
{
    return path.size() >= kRunSuffix.size()
        && equalsIgnoringCase(path.substr(path.size() - kRunSuffix.size()), kRunSuffix);
}

std::size_t RunFile::partWith(std::optional<int> frame) const
{
    const auto found = std::find_if(sections.rbegin(), sections.rend(),
                                    [&](const auto& section) { return frame && section->reelWith(*frame); });
    return found == sections.rend() ? sections.size() - 1 : static_cast<std::size_t>(sections.rend() - found - 1);
}

Result<RunFile> readRun(std::string_view bytes)
{
    RunReader reader;
    const Result<> read = reader.feed(bytes);
    if (reader.sectionCount() == 0)
        return read ? fail("ends before its first frame") : fail(read.error());
    RunFile run{.damage = read ? "" : read.error().message};
    for (int i = 0; i < reader.sectionCount(); ++i) {
        const auto section = reader.section(i);
        if (!section->reels.empty() || (run.sections.empty() && i == reader.sectionCount() - 1))
            run.sections.push_back(section);
    }
    return run;
}

Result<RunFile> readRunFile(std::string_view path)
{
    return readFile(path).and_then([&](const std::string& bytes) {
        Result<RunFile> run = readRun(bytes);
        return run ? run : failIn(path, run.error());
    });
}

} // namespace garrison
