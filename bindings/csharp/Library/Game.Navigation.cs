#nullable enable
using System;
using static Garrison.Ai.Native;

namespace Garrison.Ai
{
    // Each answers for the size, agility and links of `who`. None is someone of the default size who only walks.
    public sealed unsafe partial class Game
    {
        Vec3[] corners = new Vec3[64];

        public Vec3? NavNearest(Vec3 point, float range, EntityId who = default) =>
            Ok(garrison_nav_nearest(Handle, who, &point, range, out Vec3 found)) ? found : (Vec3?)null;

        /// <summary>Whether a path leads all the way. It needs no search.</summary>
        public bool NavConnects(Vec3 from, Vec3 to, EntityId who = default) =>
            Ok(garrison_nav_connects(Handle, who, &from, &to));

        /// <summary>The corners, both ends included, or none. The span is good until the next path.</summary>
        public ReadOnlySpan<Vec3> NavPath(Vec3 from, Vec3 to, out bool isComplete, EntityId who = default)
        {
            while (true)
            {
                int count;
                byte complete;
                fixed (Vec3* first = corners)
                    count = (int)Done(garrison_nav_path(Handle, who, &from, &to, first, (nuint)corners.Length, out complete));
                isComplete = count > 0 && complete != 0;
                if (count <= corners.Length)
                    return new ReadOnlySpan<Vec3>(corners, 0, count);
                corners = new Vec3[count * 2];
            }
        }

        /// <summary>A point that can be reached from the centre. The same seed gives the same point.</summary>
        public Vec3? NavRandom(Vec3 centre, float radius, uint seed, EntityId who = default) =>
            Ok(garrison_nav_random(Handle, who, &centre, radius, seed, out Vec3 found)) ? found : (Vec3?)null;

        /// <summary>Walks straight along the ground. Null if it starts off the navmesh.</summary>
        public NavHit? NavRay(Vec3 from, Vec3 to, EntityId who = default) =>
            Ok(garrison_nav_ray(Handle, who, &from, &to, out NavHit hit, (nuint)sizeof(NavHit))) ? hit : (NavHit?)null;

        /// <summary>The spot that a move in a living enemy's rules would take it to now.</summary>
        public Vec3? NavSpot(EntityId enemy, string move) =>
            Ok(garrison_nav_spot(Handle, enemy, firstText.Of(move), out Vec3 found)) ? found : (Vec3?)null;
    }
}
