#pragma once

#include "editor/play/Playback.h"
#include "viewport/Camera.h"

namespace garrison {

class Stage;
class Viewport;

enum class Vantage { Above, Shoulder, Eyes };

/// The camera over a player's shoulder or behind its eyes. It puts the designer's own view back as it goes.
class CloseView {
public:
    CloseView(Playback& playback, Stage& stage, std::optional<float> yaw);
    CloseView(const CloseView&) = delete;
    CloseView& operator=(const CloseView&) = delete;
    ~CloseView();

    void turn(Vec2 pixels);
    /// While it `isSteered`, the view shows only what a game would. Otherwise it moves only when the frame does, so
    /// that the designer can fly off and look round.
    void follow(const Body* player, Vantage vantage, bool isSteered);

private:
    void place(const Frame& frame, const Body& player, int framesPassed);

    Playback& m_playback;
    Stage& m_stage;
    Viewport& m_viewport;
    Camera m_ownCamera;
    float m_ownCut;
    std::optional<float> m_yaw; ///< Unset until there is a player to take it from.
    float m_pitch = -12;
    float m_boom = kInfinity; ///< Metres behind the shoulder.
    Vantage m_vantage = Vantage::Above;
    int m_frame = kNone;
};

} // namespace garrison
