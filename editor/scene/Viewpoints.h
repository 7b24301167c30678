// Views of the level that can be returned to: the camera and the cut.
#pragma once

namespace garrison {

class Editing;

/// Fills the view with the level or, if only part of it is baked, with that part.
void frameLevel(Editing& editing);

/// Bookmarks are kept with the layout, so setting one is an edit.
void setBookmark(Editing& editing, int number);
/// False if there is none of that number.
bool goToBookmark(Editing& editing, int number);

/// The view that a layout was last left in is kept in the user's settings, by the layout's path.
void rememberViewpoint(const Editing& editing);
bool showLastViewpoint(Editing& editing);

} // namespace garrison
