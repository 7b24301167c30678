#pragma once

#include "core/base/DrawList.h"
#include "core/geometry/Mesh.h"

#include <QPixmap>

#include <memory>

namespace garrison {

/// Poses a mesh that has no skeleton, by how high each point is. It is in the model's own axes, after its scale.
struct Bend {
    Vec2 lean{0}; ///< The degrees by which the top tips towards x and z.
    float twist = 0; ///< The yaw of all above the waist.
    float waist = 1; ///< metres
    Vec2 stride{0}; ///< Metres by which the foot on the side of +x moves one way, and the other the other.

    bool operator==(const Bend&) const = default;
};

/// One lit copy of a mesh. All copies of a mesh in a layer are drawn in one call.
struct ModelInstance {
    std::shared_ptr<const Mesh> mesh;
    Vec3 position{0};
    float yaw = 0;
    Vec3 scale{1};
    Bend bend;
    Colour tint{255, 255, 255, 0}; ///< Mixed into the parts' colours, as much as its alpha says.
    float opacity = 1;
    std::uint32_t hiddenParts = 0; ///< A bit for each of the mesh's first 32 parts.
    std::string name; ///< What a click on it selects, if anything.
};

/// A picture that stands on a point. Where there is no room for it, it shrinks to a dot.
struct Badge {
    Vec3 position{0};
    QPixmap picture; ///< Null for a dot.
    Colour colour;
    int priority = 0;
    std::string name; ///< What a click on it selects, if anything.
    float subject = 0; ///< The height in metres of a model below it. While that is plain to see, the badge is a dot.
    bool isMinor = false; ///< It does not show from far behind a wall.
    float subjectWidth = 0; ///< metres
    Vec2 facing{0}; ///< If not zero, the picture gets a point on that side.
};

/// What becomes of the parts of a draw list that the level hides.
enum class Behind { Hidden, Faint, Shown };

/// Something drawn over the level, in level space.
struct Layer {
    /// A label of this priority or less shows only from near by, and keeps clear space round it.
    static constexpr int kMinorLabel = -100;

    DrawList drawing;
    std::vector<ModelInstance> models;
    std::vector<Badge> badges;
    Behind behind = Behind::Hidden;
    bool holdsHandles = false; ///< Labels keep off its lines and markers, and the markers go over badges.
};

} // namespace garrison
