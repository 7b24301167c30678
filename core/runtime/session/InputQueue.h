#pragma once

#include "core/ai/Pose.h"

namespace garrison {

/// The inputs that wait for a frame. It keeps its steps' memory from frame to frame.
class InputQueue {
public:
    void push(const Step& step)
    {
        if (m_count == m_steps.size()) {
            // Or a slot would allocate whenever it met a longer name than ever before.
            constexpr std::size_t kLongName = 63;
            Step& slot = m_steps.emplace_back();
            for (std::string* text : {&slot.who, &slot.by, &slot.target, &slot.with, &slot.name, &slot.faction})
                text->reserve(kLongName);
        }
        m_steps[m_count++] = step;
    }
    void push(Pose pose)
    {
        pose.after = static_cast<int>(m_count);
        m_poses.push_back(pose);
    }
    void clear()
    {
        m_count = 0;
        m_poses.clear();
    }

    Inputs inputs() const { return {std::span(m_steps).first(m_count), m_poses}; }

private:
    std::vector<Step> m_steps;
    std::size_t m_count = 0;
    std::vector<Pose> m_poses;
};

} // namespace garrison
