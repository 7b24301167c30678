#pragma once

#include "editor/document/Jobs.h"

#include <QObject>

#include <memory>

namespace garrison {

class Playback;
class Timeline;
class WorldLoader;
struct World;

/// Runs the scenario on show in another variant too, and gives that run to the playback for its ghosts.
class Comparison : public QObject {
public:
    explicit Comparison(Playback& playback);
    ~Comparison() override;

    /// Empty if there is none.
    const std::string& variant() const { return m_variant; }
    void compareWith(const std::string& variant);
    bool isBusy() const { return m_job.isRunning(); }

private:
    void followVariants();
    void catchUp();
    void buildWorld();
    void take(std::shared_ptr<Timeline> run);

    Playback& m_playback;
    std::string m_variant;
    std::string m_shown;
    std::shared_ptr<WorldLoader> m_loader;
    std::shared_ptr<const World> m_world;
    bool m_isWorldStale = true;
    std::shared_ptr<Timeline> m_run;
    Job m_job;
};

} // namespace garrison
