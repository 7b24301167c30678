#pragma once

#include "core/ai/Event.h"

namespace garrison {

/// Writes events as JSON. A large fight has many, so it builds no JSON values and quotes each name once.
class EventLines {
public:
    explicit EventLines(const World& world);

    /// Appends one object and a line end.
    void append(std::string& text, const Event& event);

private:
    const std::string& quotedName(EntityId entity);
    void appendDetail(std::string& text, const Event& event, Detail detail);

    const World& m_world;
    ById<EntityId, std::string> m_names;
};

/// The object that EventLines writes.
Json eventToJson(const World& world, const Event& event);

} // namespace garrison
