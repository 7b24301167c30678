#pragma once

#include "core/layout/Variants.h"

#include <nlohmann/json.hpp>

#include <QString>

namespace garrison {

class Document;

/// Which fields of some records the variants override. Records that are not the document's own have no overrides.
class OverrideMarks {
public:
    OverrideMarks(const Document* document, const PropertyTable& table, const std::vector<const Record*>& records);

    /// By the variant on show, in any of the records.
    bool isOverridden(std::string_view field) const;
    /// For a tooltip: what each variant that overrides the field has. Empty if none does.
    QString describe(const Property& property) const;
    /// One undo step.
    void revert(Document& document, std::string_view field) const;

private:
    const Document* m_document;
    std::vector<OverrideTarget> m_targets;
    Named<Json> m_fields; ///< By variant, the overrides of all the records together.
};

/// A field's value in the plain layout, or null if there is no such target or field.
Json plainValueOf(const Layout& whole, const OverrideTarget& target, std::string_view field);
/// A value in a few words.
QString overrideText(const Json& value);
/// As in "only hard", or "not easy" if that is shorter. Empty for an entity that every variant has.
QString membershipOf(const Document& document, const Entity& entity);

} // namespace garrison
