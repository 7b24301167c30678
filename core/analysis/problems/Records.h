#pragma once

#include "core/analysis/problems/Survey.h"

namespace garrison {

/// A record that the designer wrote, as a validator meets it.
struct SurveyedRecord {
    const PropertyTable& table;
    const Record& record;
    const Entity* entity; ///< Null if it is something else.
    std::string lead; ///< What a message starts with: empty for an entity, or as in `enemy_types "ogre": `.
};

/// The level, the settings, the included and own definitions, and the entities.
void forEachAuthoredRecord(const Layout& layout, const std::function<void(const SurveyedRecord&)>& visit);

} // namespace garrison
