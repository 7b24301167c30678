// Our own stand-in for the few names of Godot 4 that the add-on uses. It only lets the compiler check the add-on.
using System;

namespace Godot
{
    public struct Vector3
    {
        public float X, Y, Z;
        public Vector3(float x, float y, float z) => (X, Y, Z) = (x, y, z);
    }

    public class Node
    {
        public const long NotificationPredelete = 1;
        public string Name;
        public int ProcessPriority;

        /// <summary>Godot generates one of these for each class.</summary>
        public static class SignalName
        {
            public static string Entered, Happened, Died, SolidChanged, Resynced;
        }

        public static bool IsInstanceValid(Node node) => node != null;
        public T GetParent<T>() => default;
        public Node[] GetChildren() => null;
        public void AddChild(Node child) { }
        public void EmitSignal(string signal, params object[] arguments) { }
        public void QueueFree() { }
        public void RequestReady() { }
        public Tween CreateTween() => null;
        public virtual void _EnterTree() { }
        public virtual void _ExitTree() { }
        public virtual void _Ready() { }
        public virtual void _Process(double delta) { }
        public virtual void _Notification(int what) { }
    }

    public class Node3D : Node { public Vector3 Position, GlobalPosition, GlobalRotation; }
    public class PackedScene { public T Instantiate<T>() => default; }
    public class Callable { public static Callable From(Action action) => null; }

    public class Tween
    {
        public Tween TweenCallback(Callable callback) => this;
        public Tween SetDelay(double seconds) => this;
    }

    public static class Mathf
    {
        public static float DegToRad(float degrees) => degrees;
        public static float RadToDeg(float radians) => radians;
    }

    public static class FileAccess
    {
        public static bool FileExists(string path) => false;
        public static byte[] GetFileAsBytes(string path) => null;
    }

    public static class GD { public static void PushWarning(string message) { } }
    public static class OS { public static bool IsDebugBuild() => false; }
    public static class ProjectSettings { public static string GlobalizePath(string path) => path; }
    public enum PropertyHint { None, File }
    public class Export : Attribute { public Export(PropertyHint hint = default, string text = "") { } }
    public class Signal : Attribute { }
    public class GlobalClass : Attribute { }
}

namespace Godot.Collections
{
    public class Dictionary<TKey, TValue> : System.Collections.Generic.Dictionary<TKey, TValue> { }
}
