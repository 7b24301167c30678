#nullable enable
using Godot;

namespace Garrison.Ai
{
    /// <summary>Godot has the layout's axes, so only the precision changes.</summary>
    public static class GodotSpace
    {
        public static Vec3 ToLayout(this Vector3 vector) => new Vec3(vector.X, vector.Y, vector.Z);
        public static Vector3 ToGodot(this Vec3 vector) => new Vector3((float)vector.X, (float)vector.Y, (float)vector.Z);
    }
}
