#include "core/runtime/session/GameRays.h"

#include "core/ai/Frame.h"
#include "core/base/Hash.h"

#include <utility>

namespace garrison {

namespace {

// Where a game disagrees twice, guessing "blocked" makes each search go through all its rays in one round.
constexpr int kRoundsOnTriangles = 2;
// After these the rest are asked as they come, so that a frame always ends.
constexpr int kRoundsOnGuesses = 6;

} // namespace

int& GameRays::slotOf(const Ray& ray)
{
    const auto mask = static_cast<std::uint64_t>(m_slots.count() - 1);
    for (std::uint64_t at = Hash().addValue(ray).value();; ++at) {
        int& slot = m_slots[static_cast<int>(at & mask)];
        if (slot == kNone || (m_rays[slot].from == ray.from && m_rays[slot].to == ray.to))
            return slot;
    }
}

int GameRays::enter(const Ray& ray)
{
    if (2 * m_rays.count() >= m_slots.count()) {
        m_slots.fill(std::max(256, 2 * m_slots.count()), kNone);
        for (int known = 0; known < m_rays.count(); ++known)
            slotOf(m_rays[known]) = known;
    }
    int& slot = slotOf(ray);
    if (slot == kNone) {
        slot = m_rays.add(ray);
        m_byTriangles.push_back(m_triangles->isBlocked(ray));
        m_blocked.push_back(m_round >= kRoundsOnTriangles || m_byTriangles.back() != 0);
    }
    return slot;
}

bool GameRays::ask(int first)
{
    if (first == m_rays.count() || m_isAbandoned)
        return true;
    m_answers.fill(m_rays.count() - first, 0);
    m_isAbandoned = !(*m_answer)(std::span(m_rays).subspan(static_cast<std::size_t>(first)), m_answers);
    bool wereRight = true;
    for (int i = 0; i < m_answers.count(); ++i) {
        const std::uint8_t blocked = m_answers[i] != 0 ? 1 : 0;
        wereRight = std::exchange(m_blocked[first + i], blocked) == blocked && wereRight;
    }
    return wereRight;
}

std::optional<std::span<const Event>> GameRays::step(Simulation& simulation, const Inputs& inputs, const Answer& answer)
{
    m_triangles = &simulation.world().level->rays;
    m_answer = &answer;
    m_isAbandoned = false;
    m_before = simulation.state();
    m_rays.clear();
    m_blocked.clear();
    m_byTriangles.clear();
    std::ranges::fill(m_slots, kNone);

    const Hooks hooks{.answerRays = [this](std::span<const Ray> rays, std::span<std::uint8_t> blocked) {
        const int first = m_rays.count();
        for (const Ray& ray : rays)
            m_asked.push_back(enter(ray));
        if (m_round == kRoundsOnGuesses)
            ask(first);
        std::ranges::transform(std::span(m_asked).last(rays.size()), blocked.begin(),
                               [this](int known) { return m_blocked[known]; });
    }};
    for (m_round = 0;; ++m_round) {
        const int first = m_rays.count();
        m_asked.clear();
        const std::span<const Event> events = simulation.step(inputs, hooks);
        if ((m_round == kRoundsOnGuesses || ask(first)) && !m_isAbandoned)
            return events;
        simulation.state() = m_before;
        if (m_isAbandoned) {
            simulation.query();
            return std::nullopt;
        }
    }
}

} // namespace garrison
