// Our own stand-in for the few names of Unity that the package uses. It only lets the compiler check the package.
using System;

namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Quaternion { public static Quaternion Euler(float x, float y, float z) => default; }

    public class Object
    {
        public string name;
        public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform parent) => original;
        public static void Destroy(Object target, float seconds) { }
    }

    public class GameObject : Object
    {
        public T AddComponent<T>() => default;
        public bool TryGetComponent<T>(out T component) => (component = default) != null;
    }

    public class Transform
    {
        public Vector3 position, eulerAngles;
        public Quaternion rotation;
        public void SetPositionAndRotation(Vector3 to, Quaternion turn) { }
    }

    public class MonoBehaviour : Object
    {
        public Transform transform;
        public GameObject gameObject;
    }

    public class ScriptableObject : Object { public static T CreateInstance<T>() => default; }
    public static class Physics { public static void SyncTransforms() { } }
    public static class Time { public static float deltaTime; }

    public static class Debug
    {
        public static bool isDebugBuild;
        public static void LogWarning(object message, Object context) { }
    }

    public class Tooltip : Attribute { public Tooltip(string text) { } }
    public class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) { } }
    public class HideInInspector : Attribute { }
    public class PreferBinarySerialization : Attribute { }
}

namespace UnityEngine.Events
{
    public class UnityEvent { public void Invoke() { } }
    public class UnityEvent<T> { public void Invoke(T argument) { } }
}

namespace UnityEditor.AssetImporters
{
    public class AssetImportContext
    {
        public string assetPath;
        public void AddObjectToAsset(string name, UnityEngine.Object added) { }
        public void SetMainObject(UnityEngine.Object main) { }
    }

    public abstract class ScriptedImporter { public abstract void OnImportAsset(AssetImportContext context); }
    public class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string suffix) { } }
}
