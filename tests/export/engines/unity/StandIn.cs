// A stand-in for the part of Unity that the export uses: a scene in memory, and a JsonUtility stricter than the real one.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public class Object { public virtual string name { get; set; } }
    public class TextAsset : Object { public string text; }
    public class TooltipAttribute : Attribute { public TooltipAttribute(string text) { } }
    public class HideInInspector : Attribute { }

    public static class Debug
    {
        public static void Log(object text) { }
        public static void LogWarning(object text) { throw new Exception((string)text); }
    }

    public static class Gizmos
    {
        public static void DrawWireSphere(Vector3 centre, float radius) { }
        public static void DrawRay(Vector3 from, Vector3 direction) { }
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public float magnitude { get { return (float)Math.Sqrt(x * x + y * y + z * z); } }
    }

    public struct Quaternion
    {
        public float yaw;
        public Vector3 eulerAngles { get { return new Vector3(0, (yaw + 720) % 360, 0); } }
        public static Quaternion Inverse(Quaternion turn) { return Euler(0, -turn.yaw, 0); }
        public static Quaternion Euler(float x, float y, float z) { return new Quaternion { yaw = y }; }
        public static Quaternion operator *(Quaternion a, Quaternion b) { return Euler(0, a.yaw + b.yaw, 0); }
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public Transform transform { get { return gameObject.transform; } }
        public override string name { get { return gameObject.name; } set { gameObject.name = value; } }
    }

    public class MonoBehaviour : Component { }
    public class Collider : Component { public bool isTrigger, enabled; }
    public class BoxCollider : Collider { public Vector3 size, center; }
    public class SphereCollider : Collider { public float radius; }

    public class Transform : Component, IEnumerable
    {
        public Transform parent;
        public Vector3 position, forward, localScale = new Vector3(1, 1, 1);
        public Quaternion rotation;
        public void SetParent(Transform other, bool stays) { parent = other; }
        public void SetPositionAndRotation(Vector3 to, Quaternion turn) { position = to; rotation = turn; }
        public Vector3 TransformPoint(Vector3 local) { return local; }
        public Vector3 InverseTransformPoint(Vector3 world) { return world; }
        public bool IsChildOf(Transform other) { return this == other || (parent != null && parent.IsChildOf(other)); }
        public IEnumerator GetEnumerator() { return GameObject.All.Select(o => o.transform).Where(t => t.parent == this).GetEnumerator(); }
    }

    public class GameObject : Object
    {
        public static List<GameObject> All = new List<GameObject>();
        public List<Component> components = new List<Component>();
        public Transform transform;
        public SceneManagement.Scene home = SceneManagement.SceneManager.Active;
        public SceneManagement.Scene scene { get { return transform.parent == null ? home : transform.parent.gameObject.scene; } }

        public GameObject(string name = "") { this.name = name; transform = AddComponent<Transform>(); All.Add(this); }
        public Component GetComponent(Type type) { return components.FirstOrDefault(type.IsInstanceOfType); }
        public T GetComponent<T>() { return components.OfType<T>().FirstOrDefault(); }
        public T AddComponent<T>() where T : Component { return (T)AddComponent(typeof(T)); }

        public Component AddComponent(Type type)
        {
            components.Add((Component)Activator.CreateInstance(type));
            components.Last().gameObject = this;
            return components.Last();
        }

        public T[] GetComponentsInChildren<T>(bool inactiveToo)
        {
            return All.Where(o => o.transform.IsChildOf(transform)).SelectMany(o => o.components.OfType<T>()).ToArray();
        }
    }

    public static class JsonUtility
    {
        public static T FromJson<T>(string text)
        {
            var tokens = Regex.Matches(text, @"""(\\.|[^""\\])*""|[\[\]{}]|[^\s,:\[\]{}]+").Cast<Match>();
            return (T)Read(typeof(T), new Queue<string>(tokens.Select(match => match.Value)));
        }

        // As Unity does, it writes a float as the double that it is, and a scene object as a number.
        public static string ToJson(object value, bool isPretty)
        {
            if (value is string)
                return '"' + Regex.Replace((string)value, @"[\x00-\x1f""\\]", c => "\\u" + ((int)c.Value[0]).ToString("x4")) + '"';
            if (value == null || value is Object)
                return "{\"instanceID\": 0}";
            if (value.GetType().IsPrimitive)
                return value is bool ? value.ToString().ToLower() : Convert.ToDouble(value).ToString("R", CultureInfo.InvariantCulture);
            if (value is Array)
                return "[" + string.Join(",", ((Array)value).Cast<object>().Select(item => ToJson(item, isPretty))) + "]";
            return "{" + string.Join(",", value.GetType().GetFields().Select(f => '"' + f.Name + "\":" +
                (f.FieldType.IsArray && f.GetValue(value) == null ? "[]" : ToJson(f.GetValue(value), isPretty)))) + "}";
        }

        static bool HoldsObjects(Type type) { return typeof(Object).IsAssignableFrom(type.GetElementType() ?? type); }

        // Fails on a null, a key without a field, and a field without a key unless it holds scene objects.
        static object Read(Type type, Queue<string> tokens)
        {
            var token = tokens.Dequeue();
            if (type.IsPrimitive)
                return Convert.ChangeType(token, type, CultureInfo.InvariantCulture);
            if (token[0] != (type == typeof(string) ? '"' : type.IsArray ? '[' : '{'))
                throw new Exception(token + " is not a " + type.Name);
            if (type == typeof(string))
                return Regex.Unescape(token.Substring(1, token.Length - 2));
            var items = new ArrayList();
            var result = type.IsArray ? null : Activator.CreateInstance(type);
            while (tokens.Peek() != "]" && tokens.Peek() != "}")
            {
                var field = type.IsArray ? null : type.GetField(tokens.Dequeue().Trim('"'));
                if (field != null && HoldsObjects(field.FieldType))
                {
                    var end = tokens.Dequeue() == "[" ? "]" : "}";
                    while (tokens.Dequeue() != end) { }
                    continue;
                }
                items.Add(Read(type.GetElementType() ?? field.FieldType, tokens));
                if (field != null)
                    field.SetValue(result, items[items.Count - 1]);
            }
            tokens.Dequeue();
            if (type.IsArray)
                return items.ToArray(type.GetElementType());
            var wanted = type.GetFields().Count(f => !HoldsObjects(f.FieldType));
            if (!(type.IsSerializable || type.IsValueType) || wanted != items.Count)
                throw new Exception(type.Name + " does not fit its JSON");
            return result;
        }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public int index;
        public bool isLoaded { get { return index < 2; } }
        public bool IsValid() { return true; }

        public GameObject[] GetRootGameObjects()
        {
            if (!isLoaded)
                throw new ArgumentException("The scene is not loaded.");
            var self = this;
            return GameObject.All.Where(o => o.transform.parent == null && o.scene.Equals(self)).ToArray();
        }
    }

    public static class SceneManager
    {
        public static Scene Active;
        public static int sceneCount = 3;
        public static Scene GetActiveScene() { return Active; }
        public static Scene GetSceneAt(int index) { return new Scene { index = index }; }
    }
}

#if UNITY_EDITOR
namespace UnityEditor
{
    using UnityEngine;

    public class MenuItem : Attribute { public MenuItem(string path, bool validates = false) { } }
    public class MenuCommand { public Object context; }
    public static class Selection { public static Object activeObject; }

    public static class AssetDatabase
    {
        public static Dictionary<string, Object> All = new Dictionary<string, Object>();
        public static string GetAssetPath(Object asset) { return All.Single(entry => entry.Value == asset).Key; }
        public static void ImportAsset(string path) { ((TextAsset)All[path]).text = System.IO.File.ReadAllText(path); }
        public static T LoadAssetAtPath<T>(string path) where T : Object { return All.ContainsKey(path) ? (T)All[path] : null; }
    }

    public static class PrefabUtility
    {
        public static Object InstantiatePrefab(Object prefab) { return new GameObject(prefab.name); }
        public static bool IsAddedGameObjectOverride(GameObject child) { return true; }
        public static void RecordPrefabInstancePropertyModifications(Object changed) { }
    }

    public static class Undo
    {
        public static void IncrementCurrentGroup() { }
        public static void SetCurrentGroupName(string name) { }
        public static void RegisterCreatedObjectUndo(Object made, string name) { }
        public static void RecordObject(Object changed, string name) { }
        public static void RecordObjects(Object[] changed, string name) { }
        public static void SetTransformParent(Transform child, Transform parent, string name) { child.parent = parent; }
        public static T AddComponent<T>(GameObject target) where T : Component { return target.AddComponent<T>(); }

        public static void DestroyObjectImmediate(Object doomed)
        {
            if (doomed is Component)
                ((Component)doomed).gameObject.components.Remove((Component)doomed);
            else
                GameObject.All.RemoveAll(o => o.transform.IsChildOf(((GameObject)doomed).transform));
        }
    }
}
#endif
