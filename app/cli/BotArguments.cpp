#include "app/cli/BotArguments.h"

#include "app/cli/Open.h"
#include "core/analysis/review/Review.h"
#include "core/files/Files.h"

#include <charconv>

namespace garrison {

namespace {

template <typename Choice>
std::vector<std::string> wordsFor()
{
    return {choicesOf(Choice()).begin(), choicesOf(Choice()).end()};
}

template <typename Choice>
Choice choiceNamed(std::string_view word)
{
    return static_cast<Choice>(std::ranges::find(choicesOf(Choice()), word) - choicesOf(Choice()).begin());
}

int seedIn(std::string_view text)
{
    int seed = kNone;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    return error == std::errc() && end == text.data() + text.size() ? seed : kNone;
}

} // namespace

void BotArguments::declare(Arguments& arguments)
{
    arguments.add("--seeds", m_seeds, "One seed, or a range with both ends included (1..4, or 1..12 to compare)")
        .shownAs("A..B");
    arguments.add("--skill", m_skill, "How quickly the bot reacts (average)").oneOf(wordsFor<Skill>());
    arguments.add("--style", m_style, "Go everywhere and fight, or sneak to an exit (fight)")
        .oneOf(wordsFor<PlayStyle>());
    arguments.add("--players", options.players, "How many of the enabled players have a bot (all)").between(1, 1000);
    arguments.add("--no-rest", m_neverRests, "Do not heal the bot between fights");
    arguments.add("--frames", options.mostFrames, "Stop a run after this many frames (216000, an hour)")
        .between(1, kMostFrames);
    arguments.add("--damage", m_damage, "What each of the bot's hits does (25)");
    arguments.add("--attack-range", m_attackRange, "How far the bot's hits reach, in metres (2.5)");
    arguments.add("--against", m_otherPath, "Compare with this layout, such as an earlier version").shownAs("LAYOUT");
    arguments.add("--against-variant", m_otherVariant, "Compare with this variant").shownAs("NAME");
}

Result<> BotArguments::read()
{
    const std::string_view seeds = !m_seeds.empty() ? std::string_view(m_seeds) : compares() ? "1..12" : "1..4";
    const std::size_t dots = seeds.find("..");
    firstSeed = seedIn(seeds.substr(0, dots));
    lastSeed = dots == std::string_view::npos ? firstSeed : seedIn(seeds.substr(dots + 2));
    if (firstSeed < 0 || lastSeed < firstSeed)
        return fail("--seeds must be a whole number or a rising range, as in 7 or 1..20, not \"{}\"", seeds);
    if (!(m_damage > 0 && m_damage <= 1e6) || !(m_attackRange > 0 && m_attackRange <= 1000))
        return fail("--damage must be above 0 and at most 1000000, and --attack-range above 0 and at most 1000");
    options.damage = static_cast<float>(m_damage);
    options.attackRange = static_cast<float>(m_attackRange);
    options.skill = choiceNamed<Skill>(m_skill);
    options.style = choiceNamed<PlayStyle>(m_style);
    options.rests = !m_neverRests;
    return {};
}

Result<std::shared_ptr<const World>> BotArguments::openBaseline(const std::string& path,
                                                                const std::string& variant) const
{
    return openWorld(m_otherPath.empty() ? path : m_otherPath, m_otherVariant.empty() ? variant : m_otherVariant);
}

std::string BotArguments::baselineTitle(const std::string& path, const std::string& variant) const
{
    // Two versions often have one name, in two folders.
    return titleWithVariant(m_otherPath.empty() ? fileNameOf(path) : m_otherPath,
                            m_otherVariant.empty() ? variant : m_otherVariant);
}

std::string titleOf(const std::string& path, const std::string& variant)
{
    return titleWithVariant(fileNameOf(path), variant);
}

} // namespace garrison
