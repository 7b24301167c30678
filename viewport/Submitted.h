#pragma once

namespace garrison {

/// What one picture handed to OpenGL. Unlike its time, this is the same on every graphics card.
struct Submitted {
    int drawCalls = 0;
    int triangles = 0; ///< Those of a model count once for each copy.
    int lines = 0;
    int sprites = 0; ///< Markers, badges, labels and the halves of bars.

    bool operator==(const Submitted&) const = default;
};

/// The count for the picture that is being drawn. Only the window's thread draws, and one picture at a time.
inline Submitted& tally()
{
    static Submitted count;
    return count;
}

} // namespace garrison
