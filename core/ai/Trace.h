#pragma once

// What the deciding functions record, when asked, of why they decided as they did.

#include "core/ai/BodyType.h"
#include "core/geometry/RayTree.h"
#include "core/layout/Entity.h"

#include <map>

namespace garrison {

/// What stopped a ray: a triangle of the level, or a door or destructible. Neither, if a game's own answer did.
struct Obstruction {
    Vec3 position{0};
    int triangle = kNone;
    EntityId entity;
};

struct SightRecord {
    enum class Verdict { Clear, OutOfRange, Blocked };

    EntityId target;
    int point = 0;
    Ray ray;
    Verdict verdict = Verdict::Clear;
    Obstruction obstruction;
};

/// A hostile that was not in the table. Those beyond every range are recorded only if they are players.
struct NoticeRecord {
    enum class Verdict { Seen, Heard, TooFar, OutsideView, Hidden, TableFull, NotHostile, NotTracked, Suspected };

    EntityId target;
    Verdict verdict = Verdict::Seen;
    float distance = 0; ///< From the eye to its nearest target point.
    float angle = 0; ///< Degrees off the enemy's facing.
    Obstruction obstruction;
};

/// A spot tried for melee.
struct ReachRecord {
    enum class Place { WhereItStands, UnderThePoint, WhereItIsGoing, HalfCircle };
    /// Later verdicts got further.
    enum class Verdict { NoGround, OutOfRange, NoPath, BeyondGuardRange, Obstructed, Good };

    EntityId target;
    int point = 0;
    Place place = Place::WhereItStands;
    Vec3 position{0};
    Verdict verdict = Verdict::Good;
    Obstruction obstruction;
};

/// The search for a way to the character that the enemy wants most, when that one is out of reach.
struct BlockerRecord {
    enum class Verdict {
        NotNeeded,
        WalksToAShot,
        WaitsToSeekAShot, ///< Only a few enemies a frame may search for a spot to shoot from.
        CutsTheWay,
        CutsTheView,
        CannotBeReached, ///< `blocker` is in the way, and the enemy cannot attack it.
        NothingToBreak,
    };

    Verdict verdict = Verdict::NotNeeded;
    EntityId wanted;
    EntityId blocker;
};

struct ChoiceRecord {
    enum class Verdict {
        Chosen,
        NoThreat,
        Unreachable,
        LowerThreat,
        TieKeptPresent,
        TieFarther,
        KeptOutOfReach,
        TooLittleToTurn,
        KeptForMove
    };

    EntityId target;
    Verdict verdict = Verdict::Chosen;

    bool isTarget() const
    {
        return verdict == Verdict::Chosen || verdict == Verdict::KeptOutOfReach || verdict == Verdict::KeptForMove;
    }
};

/// One consideration's part in a score. A value of 0 is a veto.
struct Factor {
    Measure input = Measure::Distance;
    float measured = 0;
    float value = 1;
    std::string_view variable; ///< The world's own name for it.
};

struct RuleRecord {
    enum class Verdict {
        Runs,
        Outscored,
        Vetoed,
        CoolingDown,
        NoTarget,
        OutOfRange,
        NobodyToHeal,
        WaitsItsTurn,
        Busy,
        Spawning,
        NeverAttacks,
        TooNear,
        NotFacing,
        Staggered,
        Reacting,
        Obeying,
        Crossing, ///< It is on a nav link, or in a leap.
    };

    int rule = 0; ///< In the behaviour of ThinkRecord::behaviour.
    EntityId target;
    Verdict verdict = Verdict::Runs;
    float score = 0;
    Array<Factor> factors;
};

/// A spot that was considered for a move.
struct SpotScore {
    enum class Veto { None, NoGround, OutOfRange, CannotWalkThere, BeyondGuardRange, Claimed };

    Vec3 position{0};
    Veto veto = Veto::None;
    float score = 0;
    Array<Factor> factors;
};

struct MoveRecord {
    enum class Verdict {
        Taken,
        Kept,
        Vetoed, ///< By its `when`.
        Outscored, ///< By one that has a spot.
        NoBetter, ///< Than the present move was when it was taken.
        NoSpot,
        Waits, ///< Only a few enemies a frame may look for spots.
        SetAside, ///< It has lately had no spot, or one that could not be got to.
        CannotMoveYet, ///< It is appearing, reacting, staggered or committed to a blow.
        TrailIsCold, ///< It can see that its target is no longer where it last knew it to be.
    };

    int move = 0; ///< In ThinkRecord::behaviour.
    Verdict verdict = Verdict::Vetoed;
    float score = 0;
    Array<Factor> factors; ///< Of its `when`.
    Array<SpotScore> spots;
    int best = kNone; ///< In `spots`.
};

enum class MoveEnd { None, HoldIsOver, GainedTurn, SpotStoppedScoring, CannotGetThere };

/// How an ability ended, as judged against its target.
struct OutcomeRecord {
    int frame = 0;
    AbilityId ability;
    float distance = 0; ///< As its range is measured.
    float degrees = 0; ///< Off the enemy's facing.
    float wide = 0; ///< Metres by which a locked shot or a projectile passed the target's middle.
    Obstruction obstruction;
};

/// What a hit on a character met.
struct HitRecord {
    enum class Verdict { CostsPoise, Staggers, Unstoppable, AlreadyStaggered };

    int frame = 0;
    EntityId by;
    AbilityId during;
    Verdict verdict = Verdict::CostsPoise;
    float poiseBefore = 0;
    float poiseDamage = 0;
    bool metGuard = false;
    bool passedGuard = false; ///< A defence was up, and the hit came from outside its arc.
};

struct NoiseRecord {
    enum class Verdict { InAClearLine, AlongTheNavmesh, TooFar, Muffled, Asleep, HasTarget, HasOrder, InDebugMode };

    Verdict verdict = Verdict::TooFar;
    float distance = 0; ///< By the way that it came, if it was heard.
    float range = 0;

    bool isHeard() const { return verdict <= Verdict::AlongTheNavmesh; }
};

struct ThinkRecord {
    int frame = 0;
    bool isCrossing = false; ///< It was on a link, and so judged its reach from the far end.
    BehaviourId behaviour;
    Array<NoticeRecord> notices;
    Array<SightRecord> sight;
    Array<EntityId> forgotten;
    Array<ReachRecord> reach;
    BlockerRecord blocker;
    Array<ChoiceRecord> choices;
    Array<RuleRecord> rules;
    Array<MoveRecord> moves;
    MoveEnd moveEnd = MoveEnd::None; ///< Of the move that it came to this think with,
    SpotScore lostSpot; ///< and its spot, if that stopped scoring.
    AbilityId stepsInFor; ///< The ability whose range it closes to, if that is short of its longest strike's.
};

struct MarkupScore {
    enum class Veto { None, Taken, CannotWalkThere };

    EntityId markup;
    float metres = 0;
    float degrees = 0;
    float distance = 0;
    float angle = 0;
    float sight = 0;
    Obstruction obstruction;
    Array<Factor> factors; ///< The set's own considerations.
    Veto veto = Veto::None;
    float score = 0;
};

struct MarkupRanking {
    int frame = 0;
    EntityId player; ///< Whom it was scored against; kNone if no player is alive.
    EntityId best; ///< kNone for the fallback.
    Array<MarkupScore> scores; ///< The enabled markup, in layout order.
};

/// Keeps each enemy's latest think and latest choice of markup, by its placer. It never changes a result.
struct Trace {
    EntityId only; ///< If set, the one placer to record.
    std::map<EntityId, ThinkRecord> thinks;
    std::map<EntityId, MarkupRanking> markup;
    std::map<EntityId, OutcomeRecord> misses; ///< Each enemy's latest.
    std::map<EntityId, NoiseRecord> noises; ///< Likewise.
    std::map<EntityId, Array<HitRecord>> hits; ///< On each character, in the latest frame with any.

    bool wants(EntityId placer) const { return only == kNone || only == placer; }
};

} // namespace garrison
