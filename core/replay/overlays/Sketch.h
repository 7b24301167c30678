#pragma once

// What the overlays share: their colours, and the frame that they draw.

#include "core/replay/overlays/Overlays.h"

#include <algorithm>

namespace garrison {

namespace ink {
inline constexpr Colour kPass = Colour::rgb(0x62e39a);
inline constexpr Colour kFail = Colour::rgb(0xff6b61);
inline constexpr Colour kWarning = Colour::rgb(0xffb347);
inline constexpr Colour kNeutral = Colour::rgb(0xb4bcc9);
inline constexpr Colour kText = Colour::rgb(0xf0f2f6);
inline constexpr Colour kChosen = Colour::rgb(0xffd866);
inline constexpr Colour kPlayer = Colour::rgb(0x4fc3f7);
inline constexpr Colour kArmor = Colour::rgb(0xa9c4ee);
inline constexpr Colour kPath = Colour::rgb(0x7fb4ff);
inline constexpr Colour kView = Colour::rgb(0x6fe0e8);
/// A view field's coats. Each goes over the one before, and the second goes on twice where a crouch is no help.
inline constexpr Colour kInSight = Colour::rgb(0xfff1c4).faded(0.17f);
inline constexpr Colour kNoticed = Colour::rgb(0x18c8e0).faded(0.2f);
inline constexpr Colour kMarkup = Colour::rgb(0xcdb0ff);
inline constexpr Colour kLocked = Colour::rgb(0xff4438);
inline constexpr Colour kPoise = Colour::rgb(0xf08bf0);
inline constexpr Colour kSearch = Colour::rgb(0x5ee0d0);
inline constexpr Colour kShadow = Colour::rgb(0x101218).faded(0.45f);
inline constexpr Colour kGhost = Colour::rgb(0xd7c8ff);
inline constexpr Colour kLeaps[] = {kWarning, Colour::rgb(0xff5fd7), kText}; ///< By Leap::Kind.
inline constexpr Colour kTiers[] = {kPass, kChosen, kWarning, kFail};
} // namespace ink

/// Lines on the ground are lifted by this, to stay clear of it.
inline constexpr float kOffTheGround = 0.06f; // metres

struct Sketch {
    Timeline& timeline;
    Frame frame;
    std::span<const EntityId> selection;
    DrawList list;
    float crowding = 1; ///< Above 1, so many are fighting that their lines and labels would hide the selection's.

    bool isSelected(EntityId entity) const;
    /// Full for the selection, and faint for the rest.
    Colour inkFor(EntityId entity, Colour colour) const
    {
        return isSelected(entity) ? colour : colour.faded(std::max(0.4f / crowding, 0.02f));
    }
    float widthFor(EntityId entity) const { return isSelected(entity) ? 2.4f : 1.3f; }
    /// Where a body's bars and name go.
    Vec3 overhead(const Body& body) const;
    /// A living body's middle, or else the entity's position.
    Vec3 centreOf(EntityId entity) const;
    /// The level's surface, if it is within that many metres.
    std::optional<Vec3> groundBelow(Vec3 point, float metres) const;
    /// Above those that the body has just been given.
    void addBar(const Body& body, float fraction, Colour colour);
    /// The mark of markup or a spot with that score. Gives its colour.
    Colour addScore(Vec3 at, float score, bool wins, float opacity);
    /// The events of the last `frames` frames.
    std::span<const Event> recentEvents(int frames) const;
    /// From 0 in the event's frame towards 1 after `frames`.
    float ageOf(const Event& event, int frames) const;
};

// For each living body.
void sketchActivity(Sketch& sketch, const Body& body);
void sketchHealth(Sketch& sketch, const Body& body);
void sketchPoise(Sketch& sketch, const Body& body);
void sketchDefence(Sketch& sketch, const Body& body);
void sketchCover(Sketch& sketch, const Body& body);
void sketchTargetPoints(Sketch& sketch, const Body& body);
void sketchPath(Sketch& sketch, const Body& body);
void sketchTier(Sketch& sketch, const Body& body);

// For each living enemy.
void sketchSight(Sketch& sketch, const Body& enemy);
void sketchRanges(Sketch& sketch, const Body& enemy);
void sketchReach(Sketch& sketch, const Body& enemy);
void sketchBlockers(Sketch& sketch, const Body& enemy);
void sketchTelegraph(Sketch& sketch, const Body& enemy);
void sketchSuspicion(Sketch& sketch, const Body& enemy);
void sketchSearch(Sketch& sketch, const Body& enemy);
void sketchSpots(Sketch& sketch, const Body& enemy);
void sketchOrder(Sketch& sketch, const Body& enemy);
void sketchWantedVelocity(Sketch& sketch, const Body& enemy);

// Once.
void sketchKit(Sketch& sketch, const Body& player);
void sketchProjectiles(Sketch& sketch);
void sketchNoises(Sketch& sketch);
void sketchHits(Sketch& sketch);
void sketchMarkup(Sketch& sketch);
void sketchSpawning(Sketch& sketch);

} // namespace garrison
