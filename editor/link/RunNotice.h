#pragma once

namespace garrison {

class Playback;

/// Keeps a notice above the viewport that says how the game's run on show fits the layout.
void addRunNotice(Playback& playback);

} // namespace garrison
