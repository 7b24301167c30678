using UnityEngine;

namespace Garrison.Ai
{
    public static class UnitySpace
    {
        /// <summary>A position or a direction, for a call to the <see cref="Game"/>.</summary>
        public static Vec3 ToLayout(this Vector3 vector) => Axes.Unity.Convert(Wide(vector));
        /// <summary>A position or a direction that the <see cref="Game"/> gave.</summary>
        public static Vector3 ToUnity(this Vec3 vector) => Narrow(Axes.Unity.Convert(vector));

        internal static Vec3 Wide(Vector3 vector) => new Vec3(vector.x, vector.y, vector.z);
        internal static Vector3 Narrow(Vec3 vector) => new Vector3((float)vector.X, (float)vector.Y, (float)vector.Z);
        internal static Quaternion Turn(float yaw) => Quaternion.Euler(0, yaw, 0);
    }
}
