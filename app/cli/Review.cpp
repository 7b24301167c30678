#include "core/analysis/review/Review.h"

#include "app/cli/BotArguments.h"
#include "app/cli/Console.h"
#include "app/cli/Open.h"
#include "core/files/Files.h"

namespace garrison {

class ReviewCommand : public Command {
public:
    void declare(Arguments& arguments) override
    {
        arguments.layout(m_path);
        arguments.variant(m_variant);
        arguments.add("-o,--output", m_output, "The page to write").shownAs("PAGE.html").required();
        arguments.add("--no-playtest", m_skipsBot, "Run the reports alone");
        m_bot.declare(arguments);
        arguments.example("Example: garrison review castle.json --against main/castle.json -o review.html");
    }

    Result<Outcome> run() override
    {
        if (const std::string type = extensionOf(m_output); type != ".html" && type != ".htm")
            return fail("{}: the page's name must end in .html", m_output);
        if (m_skipsBot && m_bot.compares())
            return fail("a comparison is of playtests, so --no-playtest cannot go with it");
        const auto world = m_bot.read().and_then([&] { return checkReplaceable(m_output); }).and_then([&] {
            return openWorld(m_path, m_variant);
        });
        if (!world)
            return fail(world.error());
        const auto baseline = m_bot.compares() ? m_bot.openBaseline(m_path, m_variant) : nullptr;
        if (!baseline)
            return fail(baseline.error());
        const Result<ReviewPage> page = writeReview({.title = titleOf(m_path, m_variant),
                                                     .world = *world,
                                                     .reports = {.attackRange = m_bot.options.attackRange},
                                                     .bot = m_bot.options,
                                                     .firstSeed = m_bot.firstSeed,
                                                     .lastSeed = m_skipsBot ? m_bot.firstSeed - 1 : m_bot.lastSeed,
                                                     .baseline = *baseline,
                                                     .baselineTitle = m_bot.baselineTitle(m_path, m_variant)},
                                                    ConsoleProgress());
        if (!page)
            return failIn(m_path, page.error());
        if (const Result<> written = writeFile(m_output, page->html); !written)
            return fail(written.error());
        printMessage(fmt::format("wrote {}, with {} and {}", m_output,
                                 counted(static_cast<std::size_t>(page->findings), "finding"),
                                 counted(static_cast<std::size_t>(page->troubledRuns), "troubled run")));
        return page->findings + page->troubledRuns > 0 ? Outcome::FoundSomething : Outcome::Fine;
    }

private:
    std::string m_path;
    std::string m_variant;
    std::string m_output;
    bool m_skipsBot = false;
    BotArguments m_bot;
};

GARRISON_COMMAND(ReviewCommand, "review", "Write the reports and the playtests, with their maps, as one web page");

} // namespace garrison
