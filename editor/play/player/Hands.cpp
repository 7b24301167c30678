#include "editor/play/player/Hands.h"

#include "core/ai/Questions.h"

#include <algorithm>
#include <utility>

namespace garrison {

std::vector<AbilityId> keyedAbilitiesOf(const Frame& frame, const Body& player)
{
    constexpr std::size_t kKeys = 9;
    std::vector<AbilityId> keyed;
    std::ranges::copy_if(frame.behaviourOf(player).abilities, std::back_inserter(keyed),
                         [&](AbilityId id) { return frame.world.abilities[id].opens; });
    keyed.resize(std::min(keyed.size(), kKeys));
    return keyed;
}

void Hands::ask(Step step, int frame)
{
    m_wanted = std::move(step);
    m_askedAt = frame;
}

Hands::Answer Hands::poll(const Frame& frame, const Body& player, bool mayWait)
{
    constexpr int kKeptFor = 20; // frames
    if (!m_wanted || frame.now() < m_askedAt) {
        forget();
        return {};
    }
    const bool isDodge = m_wanted->kind == StepKind::Dodge;
    const AbilityId ability = findAbility(frame, player, m_wanted->name);
    const Idle why =
        isDodge ? whyNoDodge(frame, player, frame.now() + 1) : whyNotUsable(frame, player, ability, frame.now() + 1);
    if (why.empty() || (!isDodge && continuesCombo(frame, player, ability)))
        return {std::exchange(m_wanted, std::nullopt)};
    if (mayWait && frame.now() < m_askedAt + kKeptFor)
        return {};
    Answer answer{.refusal = fmt::format("No {}: {}", isDodge ? "dodge" : m_wanted->name, why)};
    forget();
    return answer;
}

} // namespace garrison
