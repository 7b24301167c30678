#nullable enable
using System;

namespace Garrison.Ai
{
    /// <summary>Where a character's feet are, and its yaw: degrees about Y.</summary>
    public readonly struct Stance
    {
        /// <summary>Metres. Anything further between two samples is a teleport, which must not be smoothed.</summary>
        const double LongestStride = 3;

        public readonly Vec3 Position;
        public readonly float Yaw;

        public Stance(Vec3 position, float yaw) => (Position, Yaw) = (position, yaw);

        /// <summary>A share of the way to another, turning the short way round.</summary>
        internal Stance Towards(Stance to, double share)
        {
            Vec3 way = to.Position - Position;
            if (share >= 1 || way.Length > LongestStride)
                return to;
            return new Stance(Position + way * share, (float)(Yaw + Math.IEEERemainder(to.Yaw - Yaw, 360) * share));
        }
    }

    /// <summary>An engine's space, as `garrison export` maps the layout into it. Each map is its own inverse.</summary>
    public sealed class Axes
    {
        public static readonly Axes Layout = new Axes(1, 0);
        /// <summary>Left-handed: X and yaw change their signs.</summary>
        public static readonly Axes Unity = new Axes(-1, 0);
        /// <summary>A node faces its -Z.</summary>
        public static readonly Axes Godot = new Axes(1, 180);

        readonly float hand, turn;

        Axes(float hand, float turn) => (this.hand, this.turn) = (hand, turn);

        /// <summary>A position or a direction, from the layout's space to the engine's or back.</summary>
        public Vec3 Convert(Vec3 vector) => new Vec3(vector.X * hand, vector.Y, vector.Z);
        public float Convert(float yaw) => (float)Math.IEEERemainder(yaw * hand + turn, 360);
        public Stance Convert(Stance stance) => new Stance(Convert(stance.Position), Convert(stance.Yaw));
    }
}
