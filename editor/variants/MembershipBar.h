#pragma once

class QWidget;

namespace garrison {

class Document;

/// For the inspector: a box for each variant, ticked if it has the selection. Hidden while there are no variants.
QWidget* makeMembershipBar(Document& document);

} // namespace garrison
