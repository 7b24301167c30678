#pragma once

#include "core/replay/overlays/Overlays.h"
#include "editor/play/Playback.h"
#include "editor/play/ViewCones.h"
#include "viewport/Camera.h"
#include "viewport/Layer.h"

class QAction;

namespace garrison {

class Legend;

/// Shows a playback's present frame in the viewport, with its overlays, and lights the wiring panel.
class Stage : public QObject {
public:
    explicit Stage(Playback& playback);
    ~Stage() override;

    /// Draws again, once control is back in the event loop.
    void invalidate() { m_timer.start(); }
    /// What changes when the camera is a player's.
    struct Insider {
        std::string unseen; ///< The character whose model and bars would fill the view.
        bool isPlaying = false; ///< Only the overlays that a game would have are drawn, and none through walls.

        bool operator==(const Insider&) const = default;
    };
    void setInsider(const Insider& insider);
    bool isBusy() const { return m_timer.isActive(); }

private:
    void addToggles();
    void addAgentMenu();
    std::vector<EntityId> selectionInFull() const;
    void draw();
    /// The part of the frame that depends on the camera: the models in view, and badges for those far off.
    void drawCast();
    void drawNavmeshIfChanged();
    void lightWiring();

    /// All that the navmesh's picture depends on.
    struct NavKey {
        std::shared_ptr<const NavGraph> graph;
        Array<Obstacle> obstacles;
        Array<std::uint8_t> linksOpen;
        float cutHeight = kInfinity;

        bool operator==(const NavKey&) const = default;
    };

    Playback& m_playback;
    ViewCones m_cones;
    OverlaySet m_overlays;
    Legend* m_legend = nullptr;
    /// The entity whose navmesh is shown, if not the selection. It goes by name, so that it outlasts edits to its type.
    std::optional<std::string> m_walker;
    Insider m_insider;
    NavKey m_navKey;
    std::vector<ModelInstance> m_ghosts;
    Camera m_castFor;
    bool m_showsNote = false; ///< The scenario's note is the viewport's hint.
    std::pair<int, int> m_litAt{kNone, kNone}; ///< The revision and frame that the wiring shows.
    QTimer m_timer;
};

} // namespace garrison
