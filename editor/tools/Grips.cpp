#include "editor/tools/Grips.h"

#include "editor/document/Operations.h"
#include "editor/scene/Shapes.h"
#include "editor/workbench/Theme.h"
#include "viewport/Sprites.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <tuple>

namespace garrison {

namespace {

using Type = Handle::Type;

Grip::Edit editOf(const Motion& motion)
{
    return [motion](Entity& entity) { motion.applyTo(entity); };
}

/// A grip whose edit depends on how much its handle's value has changed since the press.
Grip gripByChange(const Editing& editing, const Handle& handle, const QString& title,
                  std::function<Grip::Edit(double)> editBy)
{
    return {handle, title, [&editing, handle, editBy = std::move(editBy)](const Grip::Drag& drag) -> Grip::Edit {
                const auto from = handle.valueAt(drag.from, editing.viewport.camera());
                const auto to = handle.valueAt(drag.to, editing.viewport.camera());
                return from && to ? editBy(*to - *from) : nullptr;
            }};
}

/// Where a drag takes a point. The point keeps its offset from the pointer, so it does not jump when grabbed.
std::optional<Position> slid(const Editing& editing, Position point, const Grip::Drag& drag, const Entity& owner)
{
    const Camera& camera = editing.viewport.camera();
    const auto floor = editing.floorUnder(point);
    const bool follows = editing.snapping.toSurface && floor;
    const Vec3 base = editing.document.toLevel(follows ? *floor : point);
    const Vec2 pixel = camera.project(base).value_or(drag.from) + drag.to - drag.from;
    // What is seen through a wall or roof would otherwise leap onto it.
    const bool isCovered =
        editing.viewport.levelView().hides(base, camera.rayThrough(pixel - drag.to + drag.from).from);
    if (const auto surface = follows && !isCovered ? editing.viewport.surfaceAt(pixel) : std::nullopt) {
        const Position landed = editing.snapped(editing.document.toWorld(surface->position), owner);
        const double hover = point.y - floor->y;
        return landed + Position(0, hover > 0.25 ? hover : 0, 0);
    }
    const auto level = camera.pointAtHeight(pixel, base.y);
    if (!level)
        return std::nullopt;
    const Position moved = editing.document.toWorld(*level);
    return editing.snapped({moved.x, point.y, moved.z}, owner);
}

void addMoveGrips(std::vector<Grip>& grips, const Editing& editing, const Entity& leader)
{
    const Position start = leader.position;
    for (int axis = 0; axis < 3; ++axis) {
        Handle arrow{Type::Arrow, editing.document.toLevel(start), Vec3(0), 0, axisColour(axis)};
        arrow.direction[axis] = 1;
        grips.push_back(gripByChange(editing, arrow, "Move", [&editing, start, axis](double metres) {
            Motion motion;
            motion.shift[axis] = editing.snapping.length(start[axis] + metres) - start[axis];
            return editOf(motion);
        }));
    }
    if (pointsOf(leader).empty() || pointsOf(leader).front() != start)
        grips.push_back(slideGrip(editing, leader));
}

void addRotateGrip(std::vector<Grip>& grips, const Editing& editing, const Entity& leader)
{
    Position pivot(0);
    for (const int index : editing.document.selection())
        pivot += editing.document.entity(index).position;
    pivot /= static_cast<double>(editing.document.selection().size());
    const Handle dial{Type::Dial, editing.document.toLevel(pivot),
                      atHeight(facingOf(static_cast<float>(leader.yaw)), 0), 0, axisColour(1)};
    grips.push_back(gripByChange(editing, dial, "Rotate", [&editing, pivot, yaw = leader.yaw](double degrees) {
        return editOf({Position(0), editing.snapping.turn(yaw + degrees) - yaw, pivot});
    }));
    grips.back().label = fmt::format("{:g}°", leader.yaw);
}

/// Moves one face of a box, and keeps the opposite one where it is.
void growBox(Entity& entity, int axis, double side, double metres)
{
    constexpr double kThinnest = 0.05;
    const auto grow = [&](auto& fields) {
        if constexpr (requires { fields.size; }) {
            const double growth = std::clamp(fields.size[axis] + metres, kThinnest, 1e5) - fields.size[axis];
            fields.size[axis] = tidyNumber(fields.size[axis] + growth);
            Vec3 outward(0);
            outward[axis] = axis == 1 ? 0.0f : static_cast<float>(side);
            const Position shift = Position(turned(outward, facingOf(static_cast<float>(entity.yaw)))) * (growth / 2);
            entity.position = tidyPosition(entity.position + shift);
        }
    };
    std::visit(grow, entity.fields);
}

void addSizeGrips(std::vector<Grip>& grips, const Editing& editing, const Box& box)
{
    for (const auto& face : {std::pair(0, 1.0f), {0, -1.0f}, {1, 1.0f}, {2, 1.0f}, {2, -1.0f}}) {
        const int axis = face.first;
        Vec3 outward(0);
        outward[axis] = face.second;
        const Vec3 middle = raised(box.base, box.size.y / 2) + turned(outward * box.size * 0.5f, box.facing);
        const Handle knob{Type::Knob, middle, turned(outward, box.facing), 0, axisColour(axis)};
        grips.push_back(gripByChange(
            editing, knob, "Size", [&editing, axis, side = face.second, length = box.size[axis]](double metres) {
                const double growth = editing.snapping.length(length + metres) - length;
                return Grip::Edit([=](Entity& entity) { growBox(entity, axis, side, growth); });
            }));
        if (face.second > 0)
            grips.back().label = fmt::format("{:g} m", box.size[axis]);
    }
}

void addRangeGrips(std::vector<Grip>& grips, const Editing& editing, const Entity& entity)
{
    // Each ring's knob and label go a little further round from the top of the screen, clear of the others.
    float yaw = yawOf(flat(editing.viewport.camera().right())) + 110;
    for (const Range& range : rangesOf(editing.document, entity)) {
        yaw -= 16;
        const Handle ring{Type::Range, range.centre, atHeight(facingOf(yaw), 0), range.radius, range.colour};
        const QString name = titleOf(range.property->name);
        grips.push_back(gripByChange(editing, ring, "Set " + name.toLower() + " of", [&editing, range](double metres) {
            const double radius = std::max(0.1, editing.snapping.length(std::round((range.radius + metres) * 10) / 10));
            return Grip::Edit([=](Entity& edited) { std::ignore = range.property->set(edited, radius); });
        }));
        grips.back().label = fmt::format("{} {:g} m", name.toStdString(), range.radius);
    }
}

void addPointGrips(std::vector<Grip>& grips, const Editing& editing, const Entity& entity)
{
    for (std::size_t i = 0; i < pointsOf(entity).size(); ++i) {
        const Position start = pointsOf(entity)[i];
        const Handle dot{
            Type::Point, raised(editing.document.toLevel(start), 0.15f), {}, 0, infoOf(entity.kind()).colour};
        const auto editFor = [&editing, start, i, kind = entity.kind()](const Grip::Drag& drag) -> Grip::Edit {
            const auto moved = slid(editing, start, drag, static_cast<const Entity&>(*Entity::table(kind).defaults));
            if (!moved)
                return nullptr;
            return [=](Entity& edited) {
                if (i == 0 && edited.as<Route>() && edited.position == start)
                    edited.position = *moved;
                pointsOf(edited)[i] = *moved;
            };
        };
        grips.push_back({dot, "Move a point of", editFor, {}, entity.as<Route>() ? static_cast<int>(i) : kNone});
    }
}

} // namespace

Grip slideGrip(const Editing& editing, const Entity& leader)
{
    const Handle dot{Type::Point, editing.document.toLevel(leader.position), {}, 0, theme::kText};
    return {dot, "Move", [&editing, leader](const Grip::Drag& drag) -> Grip::Edit {
                const auto moved = slid(editing, leader.position, drag, leader);
                return moved ? editOf({*moved - leader.position}) : nullptr;
            }};
}

std::vector<Grip> gripsFor(const Editing& editing, GizmoMode mode)
{
    std::vector<Grip> grips;
    const Entity* leader = editing.document.current();
    if (!leader || !editing.isShown(*leader) || !editing.layers.canSelect(*leader) || editing.look.isPlaying)
        return grips;
    if (editing.document.selection().size() == 1) {
        addPointGrips(grips, editing, *leader);
        addRangeGrips(grips, editing, *leader);
    }
    if (mode == GizmoMode::Move)
        addMoveGrips(grips, editing, *leader);
    else if (mode == GizmoMode::Rotate)
        addRotateGrip(grips, editing, *leader);
    else if (const auto box = boxOf(editing.document, *leader); box && mode == GizmoMode::Size)
        addSizeGrips(grips, editing, *box);
    return grips;
}

} // namespace garrison
