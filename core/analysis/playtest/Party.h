#pragma once

#include "core/analysis/playtest/Bot.h"

#include <deque>

namespace garrison {

/// A bot for each player. One leads, and the rest keep with it and join its fights.
class Party {
public:
    Party(const Territory& territory, const PlaytestOptions& options, int seed, Explorer& explorer,
          const Scorekeeper& scorekeeper);

    /// Looks at the frame that has just run, and gives the inputs for the next.
    std::vector<Step> act(const Frame& frame, std::span<const Event> events);
    bool isDone() const { return m_isDone; }

private:
    const Bot* chooseLeader(const Frame& frame);
    bool hasStragglers(const Frame& frame, const Bot& leader);
    void waive(const Frame& frame, std::vector<Step>& steps) const;
    void recover(const Frame& frame, bool isStranded, std::vector<Step>& steps);

    const Territory& m_territory;
    const PlaytestOptions& m_options;
    const Explorer& m_explorer;
    const Scorekeeper& m_scorekeeper;
    std::deque<Bot> m_bots;
    const Bot* m_leader = nullptr;
    int m_foughtAt = kNever;
    int m_togetherAt = 0;
    bool m_isDone = false;
};

} // namespace garrison
