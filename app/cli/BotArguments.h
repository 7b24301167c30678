#pragma once

#include "app/cli/Command.h"
#include "core/analysis/playtest/Playtest.h"

namespace garrison {

/// The options of the commands that send the bot out.
class BotArguments {
public:
    void declare(Arguments& arguments);
    /// Fills in the members below.
    Result<> read();

    bool compares() const { return !m_otherPath.empty() || !m_otherVariant.empty(); }
    /// What is compared with: by default the same layout, and the same variant.
    Result<std::shared_ptr<const World>> openBaseline(const std::string& path, const std::string& variant) const;
    std::string baselineTitle(const std::string& path, const std::string& variant) const;

    PlaytestOptions options;
    int firstSeed = 1;
    int lastSeed = 1;

private:
    std::string m_seeds;
    double m_damage = options.damage;
    double m_attackRange = options.attackRange;
    std::string m_skill{nameOf(options.skill)};
    std::string m_style{nameOf(options.style)};
    bool m_neverRests = false;
    std::string m_otherPath;
    std::string m_otherVariant;
};

/// As in "castle.json (hard)".
std::string titleOf(const std::string& path, const std::string& variant);

} // namespace garrison
