#pragma once

#include "core/base/Array.h"
#include "core/base/Progress.h"
#include "core/layout/Scenario.h"

#include <memory>

namespace garrison {

struct World;

enum class Skill { Novice, Average, Expert };
std::span<const std::string_view> choicesOf(Skill);

enum class PlayStyle {
    Fight, ///< It goes everywhere, and fights all that it meets.
    Sneak, ///< It makes for an exit, keeps out of view, and fights only whom it must.
};
std::span<const std::string_view> choicesOf(PlayStyle);

struct PlaytestOptions {
    int mostFrames = 60 * 60 * kFramesPerSecond;
    float damage = 25; ///< Of each of the bot's hits, before it has died. A kit's abilities have their own.
    float attackRange = 2.5f; ///< It goes nearer if its kit needs that.
    Skill skill = Skill::Average;
    PlayStyle style = PlayStyle::Fight;
    int players = 0; ///< How many of the enabled players have a bot. 0 for all.
    bool rests = true; ///< It is healed between fights, so that each is measured by itself.
};

enum class Ending {
    Finished, ///< It got everywhere, and had nothing left to do; or it got to an exit, and no part was closed to it.
    Blocked, ///< It had nothing left to try, and there was ground that it had not got to.
    Defeated, ///< It died too often in some encounter, and was let off that.
    OutOfTime,
};
std::span<const std::string_view> choicesOf(Ending);

struct EncounterScore {
    std::string name;
    float damageTaken = 0;
    int deaths = 0;
    int kills = 0;
    int frames = 0; ///< In which one of its enemies had a bot as its target.
    int alerted = 0; ///< How many of its placers ever had.
};

/// Something that happened to an entity at a place.
struct Incident {
    std::string entity;
    int frame = 0;
    Position position{0};
    std::string encounter; ///< The one that a death is put down to.
};

struct MissedGround {
    Position position{0};
    float area = 0; ///< square metres
};

/// One second of a run.
struct Pace {
    int live = 0; ///< The most at once.
    int fighting = 0; ///< The most at once that had the bot as their target.
    float damage = 0;
    int encounter = kNone; ///< The one that most of those belong to, in BotRun::encounters.
    Position position{0};
};

struct BotRun {
    int seed = 1;
    Ending ending = Ending::Finished;
    int players = 1;
    float health = 0; ///< Theirs together, when whole.
    int frames = 0;
    float explored = 0; ///< The share of the ground, from 0 to 1.
    int peakLive = 0;
    float averageLive = 0;
    float damageTaken = 0;
    int kills = 0;
    Array<Incident> deaths; ///< Each names the killer, if there was one.
    Array<EncounterScore> encounters; ///< In the order met.
    Array<std::string> neverMet;
    Array<Incident> stuck; ///< The first time for each enemy.
    Array<MissedGround> missed; ///< Largest first.
    Array<std::string> blockedBy; ///< The shut doors between a blocked bot and the ground that it missed.
    Array<std::string> gaveUpOn; ///< Encounters.
    Array<Pace> pacing;
    std::string hash; ///< Of the last state, which playing `scenario` gives again.
    Scenario scenario;

    bool gotEverywhere() const { return explored == 1; }
    /// Whether a designer should look at it.
    bool foundSomething() const { return ending != Ending::Finished || !stuck.empty(); }
};

/// Plays the seeds from `first` to `last` on all cores. A run depends on its seed alone. `onRun` gets them in order,
/// one at a time, on any thread. Fails if no player starts on the navmesh.
Result<> runPlaytests(const std::shared_ptr<const World>& world, int first, int last, const PlaytestOptions& options,
                      const std::function<void(BotRun)>& onRun, const Progress& progress = {});

/// The same, gathered.
Result<Array<BotRun>> playtest(const std::shared_ptr<const World>& world, int first, int last,
                               const PlaytestOptions& options, const Progress& progress = {});

Json botRunToJson(const BotRun& run, bool withPacing);
/// As in "got everywhere in 3:07" or "was blocked by gate after 0:41".
std::string endingInWords(const BotRun& run);
/// As in "3:07".
std::string clockOf(int frames);

} // namespace garrison
