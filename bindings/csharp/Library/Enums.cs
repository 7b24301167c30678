#nullable enable
using System;

namespace Garrison.Ai
{
    /// <summary>An entity. It outlasts deaths, restores and reloads, and goes stale when the entity is removed.</summary>
    public enum EntityId : uint { None }

    /// <summary>A name, which <see cref="Game.Text"/> spells. One game gives the same word for the same text.</summary>
    public enum Word : uint { None }

    public enum EntityKind
    {
        Player, Placer, Volume, TriggerActor, DeathActor, Relay, WaveSpawner, Door, Destructible, Route, MarkupSet,
        Markup, NavLink, Checkpoint, Marker, Switch
    }

    public enum EntityState { Idle, Queued, Alive, Dead, Failed, Removed, Armed, Running, Pausing, Done, Open, Shut }

    public enum Activity
    {
        Standing, Asleep, Returning, Patrolling, Wandering, Chasing, Searching, SeekingShot, Fighting, GoingToMarkup,
        Walking, Moving, Suspicious, Investigating, Looking, Obeying, Following
    }

    public enum Order { None, Go, Posted, Follow, Hold }

    public enum Leap { None, Drop, Mantle, Jump, Link }

    public enum AbilityKind { Melee, Ranged, Area, Defend, Support, Custom }

    public enum Phase { Aiming, Locked, Lasting, Recovering }

    public enum EventKind
    {
        SpawnRequested, SpawnDropped, SpawnFailed, Spawned, Despawned, TargetChanged, Ability, Damaged, Healed,
        Threshold, Died, Fired, DoorOpened, DoorShut, Raised, Lowered, Respawned, WaveStarted, MarkupChosen,
        CallDropped, Landed, Missed, Interrupted, Staggered, Moved, Suspicious, Searching, GaveUp, Arrived, Struck,
        Added, Removed, Refused, Dodge, Evaded
    }

    public enum Authority { Unchanged, Core, Game }

    [Flags]
    public enum CharacterFlags : uint
    {
        Player = 1,
        Crouching = 2,
        Staggered = 4,
        /// <summary>It neither turns nor walks, but for a lunge.</summary>
        Rooted = 8,
        GameMoves = 16,
        GameTimes = 32,
        Sprinting = 64,
        Dodging = 128,
        /// <summary>In the frames of a dodge in which nothing hits it.</summary>
        Safe = 256,
    }
}
