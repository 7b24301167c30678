#include "app/cli/Console.h"

#include "app/host/Host.h"
#include "core/layout/json/JsonText.h"

#include <nlohmann/json.hpp>

#include <cstdio>
#include <mutex>

namespace garrison {

namespace {

class ProgressLine {
public:
    ~ProgressLine() { show({}); }

    void show(const std::string& text)
    {
        const std::lock_guard lock(m_mutex);
        if (text == m_text)
            return;
        std::fprintf(stderr, "\r%*s\r%s", static_cast<int>(m_text.size()), "", text.c_str());
        m_text = text;
    }

private:
    std::mutex m_mutex;
    std::string m_text;
};

Progress::Listener terminalListener()
{
    if (!standardErrorIsTerminal())
        return {};
    return [line = std::make_shared<ProgressLine>()](std::string_view stage, double fraction) {
        line->show(fraction >= 1 ? "" : fmt::format("{} {:.0f}%", stage, fraction * 100));
    };
}

} // namespace

void printJson(Json json)
{
    fmt::print("{}\n", jsonLine(std::move(json)));
}

void printMessage(std::string_view message)
{
    std::string text;
    for (const char c : message)
        text += c == '\n' ? "\ngarrison: " : std::string(1, c);
    std::fprintf(stderr, "garrison: %s\n", text.c_str());
}

ConsoleProgress::ConsoleProgress()
    : Progress(terminalListener())
{
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural)
{
    if (count == 1)
        return fmt::format("1 {}", singular);
    return plural.empty() ? fmt::format("{} {}s", count, singular) : fmt::format("{} {}", count, plural);
}

} // namespace garrison
