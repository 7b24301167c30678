// The structs of garrison.h, which says what each field means. Some have another name, where Unity has taken theirs.
#nullable enable
#pragma warning disable CS0649 // The library writes the fields.

namespace Garrison.Ai
{
    /// <summary>Where the game has put a player, or an enemy that it moves.</summary>
    public readonly struct BodyPose
    {
        public readonly Vec3 Position;
        public readonly EntityId Who;
        public readonly float Yaw, Pitch;
        readonly uint reserved;

        public BodyPose(EntityId who, Vec3 feet, float? yaw = null, float pitch = 0) =>
            (Position, Who, Yaw, Pitch, reserved) = (feet, who, yaw ?? Native.Unset, pitch, 0);
    }

    /// <summary>A field that its kind has no use for is 0.</summary>
    public readonly struct GameEvent
    {
        public readonly EventKind Kind;
        public readonly int Frame;
        public readonly EntityId Who;
        /// <summary>The target, attacker, healer, killer or markup, or where an order led.</summary>
        public readonly EntityId Other;
        public readonly Word Ability, Move, Reason;
        public readonly float Amount, PoiseDamage, Health;
        public readonly int Wave;
        public readonly float Percent, Armor;
        public readonly Word MaterialSlot, Socket, Effect;
    }

    public readonly struct Character
    {
        public readonly Vec3 Position, Velocity;
        public readonly EntityId Id;
        public readonly Word Type, Faction;
        public readonly CharacterFlags Flags;
        public readonly float Yaw, Radius, Height, Health, MaxHealth, Armor, Poise, Suspicion;
        public readonly Activity Activity;
        public readonly Order Order;
        public readonly Leap Leap;
        public readonly EntityId Target;
        public readonly Word Move;
        public readonly int ThresholdsPassed, UpdateEvery, BornAt;

        /// <summary>As Enum.HasFlag, which makes garbage under some runtimes.</summary>
        public bool Has(CharacterFlags flags) => (Flags & flags) == flags;
    }

    /// <summary>How the core would move an enemy that the game moves.</summary>
    public readonly struct Intent
    {
        public readonly Vec3 Position, WantedVelocity, NextWaypoint, LeapEnd;
        public readonly EntityId Id;
        public readonly float WantedYaw;
        public readonly Leap Leap, NextLeap;
    }

    /// <summary>An ability that an enemy is using: all that an animation or a telegraph needs.</summary>
    public readonly struct AbilityUse
    {
        public readonly Vec3 Aim;
        public readonly EntityId Who, Target;
        public readonly Word Ability;
        public readonly AbilityKind Kind;
        public readonly Phase Phase;
        public readonly int StartedAt;
        public readonly float Progress, SecondsLeft, WindUp, Range, Arc, Radius, LungeLeft;
        readonly uint isShot;

        public bool IsShot => isShot != 0;
    }

    public readonly struct Projectile
    {
        public readonly Vec3 Position, Velocity;
        public readonly EntityId By;
        public readonly Word Ability;
    }

    /// <summary>One ability of a character's present set. Times are in seconds.</summary>
    public readonly struct Ability
    {
        public readonly Word Name, Next;
        public readonly AbilityKind Kind;
        readonly uint isShot;
        public readonly float Amount, Range, Arc, Radius, Advance, WindUp, AimLock, Duration, Recovery, Cooldown;
        public readonly float CooldownLeft;
        readonly uint opens, holdsStill;

        public bool IsShot => isShot != 0;
        /// <summary>False if it only follows another, and so needs no button.</summary>
        public bool Opens => opens != 0;
        public bool HoldsStill => holdsStill != 0;
    }

    /// <summary>How a player's kit moves it.</summary>
    public readonly struct Kit
    {
        /// <summary>Of the dodge or lunge that the next frame would carry it on with.</summary>
        public readonly Vec3 CarriedVelocity;
        public readonly float Speed, SprintSpeed, DodgeTime, DodgeDistance, DodgeSafeFrom, DodgeSafeTime;
        public readonly float DodgeCooldown, DodgeCooldownLeft;
    }

    public readonly struct EntityInfo
    {
        public readonly Vec3 Position, Size;
        public readonly EntityId Id;
        public readonly Word Name;
        public readonly EntityKind Kind;
        public readonly EntityState State;
        readonly uint enabled;
        public readonly float Yaw, Health, MaxHealth;
        public readonly Word Type;
        public readonly EntityId Checkpoint;

        public bool Enabled => enabled != 0;
    }

    public readonly struct Triangle
    {
        public readonly Vec3 A, B, C;
    }

    public readonly struct NavHit
    {
        public readonly Vec3 Position, Normal;
        readonly uint blocked;
        public readonly float Distance;

        public bool Blocked => blocked != 0;
    }

    /// <summary>Does level geometry lie between these points? Characters, doors and destructibles do not count.</summary>
    public readonly struct SightRay
    {
        public readonly Vec3 From, To;
    }
}
