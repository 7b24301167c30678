#pragma once

#include "editor/definitions/Sparring.h"
#include "editor/forms/Readings.h"
#include "editor/workbench/Editing.h"

#include <QElapsedTimer>
#include <QTimer>

class QComboBox;
class QLabel;
class QSlider;
class QToolButton;

namespace garrison {

/// Plays a bout over and over, and plays it anew whenever anything that it depends on changes.
class SparringYard : public QWidget, public Readings {
    Q_OBJECT

public:
    explicit SparringYard(Editing& editing);

    void display(const std::string& type, const Loadout& loadout);
    /// Null until the first bout has been played.
    const Timeline* run() const { return m_run.get(); }

    std::optional<double> measured(std::string_view owner, const Consideration& consideration) const override;
    std::optional<double> secondsInto(std::string_view ability) const override;

signals:
    void readingsChanged();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    struct Reading {
        std::string owner;
        Consideration consideration;
        double measured;
    };

    void replay();
    void setPlaying(bool isPlaying);
    void advance();
    void present();
    void frameFighters(bool isAtOnce);
    void takeReadings();
    void note(const std::string& owner, std::span<const Consideration> considerations, std::span<const Factor> factors);
    /// The first, or null once it is dead.
    const Body* enemy() const;

    Editing& m_editing;
    SparringSetUp m_setUp;
    std::optional<std::pair<Layout, Partner>> m_played;
    std::shared_ptr<const Level> m_level = makeSparringLevel();
    std::shared_ptr<WorldLoader> m_loader = std::make_shared<WorldLoader>();
    Job m_job;
    std::shared_ptr<Timeline> m_run;
    std::vector<Reading> m_readings; ///< A move's spots are scored only now and then, so each stays until the next.

    bool m_isPlaying = true;
    QTimer m_clock;
    QElapsedTimer m_sinceTick;
    Viewport* m_view = new Viewport;
    QToolButton* m_play;
    QSlider* m_slider;
    QComboBox* m_partner;
    QComboBox* m_count;
    QLabel* m_outcome;
};

} // namespace garrison
