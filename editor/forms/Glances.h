#pragma once

#include "editor/forms/PropertyForm.h"

namespace garrison {

/// A picture of an item of a list, which shows whether the item is folded or not.
class Glance : public QWidget {
public:
    /// `longest` is the most that secondsSpannedBy() gives for any item of the list, so that all have one scale.
    virtual void display(const Record& record, double longest) = 0;
};

/// An ability's bar, or the curves of a rule or a move. Null for any other table.
Glance* makeGlance(const PropertyTable& table, const Readings* readings, std::function<void(const RecordEdit&)> commit);
/// 0 for anything but an ability.
double secondsSpannedBy(const PropertyTable& table, const Record& record);

} // namespace garrison
