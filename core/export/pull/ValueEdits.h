#pragma once

// A pull never reads a value back as such. It compares a file as it was with the file as it is, both through the same
// reader, and makes the differences to what was authored. So no change of axes or units can round what nobody edited.

#include "core/export/pull/Reading.h"
#include "core/layout/References.h"

#include <map>

namespace garrison {

/// For each sort of thing, the files' spellings of references and the names that they stand for.
using Aliases = std::map<Names, Renames>;

bool isSameText(const Habits& habits, std::string_view was, std::string_view now);

/// The edits between two readings of one row.
class ValueEdits {
public:
    ValueEdits(const Habits& habits, const PulledRow& was, const PulledRow& now);

    /// How many fields were edited. One that `now` lacks was not.
    int count() const;
    /// Whether a spreadsheet misread a number, which is taken as it was.
    bool hasMisreadNumber() const { return m_hasMisreadNumber; }
    /// Makes the edits to the record that `was` came from, but for its name and id. Gives the fields that it set.
    Result<std::vector<const Property*>> applyTo(Record& record, const Aliases& aliases) const;

private:
    template <typename Visit>
    void forEachEdit(Visit visit) const;

    bool isSameNumber(const Json& was, const Json& now, double slack) const;
    bool isSameFreeValue(const Json& was, const Json& now) const;
    bool isSame(const Property& property, int depth, const Json& was, const Json& now) const;
    double slackOf(const Property& property, const Json& was) const;
    int distance(const Property& property, int depth, const Json& was, const Json& now) const;

    Json plainest(const Json& number, double slack) const;
    Json carriedFreeValue(const Json& authored, const Json& was, const Json& now) const;
    Json carried(const Property& property, int depth, const Json& authored, const Json& was, const Json& now,
                 const Aliases& aliases) const;
    Json carriedList(const Property& property, int depth, const Json& authored, const Json& was, const Json& now,
                     const Aliases& aliases) const;
    Json carriedRecord(const PropertyTable& table, const Json& authored, const Json& was, const Json& now,
                       const Aliases& aliases) const;

    const Habits& m_habits;
    const PulledRow& m_was;
    const PulledRow& m_now;
    mutable bool m_hasMisreadNumber = false;
};

} // namespace garrison
