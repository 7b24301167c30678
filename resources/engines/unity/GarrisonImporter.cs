// Written by Garrison. Each export replaces it.
// An assembly definition above the Editor folder would otherwise put this in a player's build.
#if UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Garrison
{
    /// <summary>
    /// Places a layout in the active scene, as one undo step. It matches by id, so a second import moves, adds and
    /// removes what the first made, in whichever loaded scene that is, and leaves all else alone.
    /// </summary>
    public static class GarrisonImporter
    {
        const string Action = "Import Garrison layout";
        const string AssetMenu = "Assets/Import Garrison Layout into Scene";

        [MenuItem(AssetMenu, true)]
        static bool IsTextSelected()
        {
            return Selection.activeObject is TextAsset;
        }

        [MenuItem(AssetMenu)]
        static void ImportSelected()
        {
            Import((TextAsset)Selection.activeObject);
        }

        [MenuItem("CONTEXT/GarrisonLayout/Import Again")]
        static void ImportAgain(MenuCommand command)
        {
            var root = (GarrisonLayout)command.context;
            Import(root.source, root);
        }

        public static GarrisonLayout Import(TextAsset source)
        {
            var known = InScenes<GarrisonLayout>(SceneManager.GetActiveScene());
            return Import(source, known.FirstOrDefault(layout => layout.source == source));
        }

        /// <summary>Into `root`, or into a new object if that is null.</summary>
        static GarrisonLayout Import(TextAsset source, GarrisonLayout root)
        {
            var data = Parse(source == null ? null : source.text);
            Undo.IncrementCurrentGroup();
            Undo.SetCurrentGroupName(Action);
            if (root == null)
            {
                root = new GameObject(data.name).AddComponent<GarrisonLayout>();
                Undo.RegisterCreatedObjectUndo(root.gameObject, Action);
            }
            Undo.RecordObject(root, Action);
            root.source = source;
            root.imported = source.text;
            root.settings = data.settings;
            root.enemyTypes = data.enemy_types;
            root.abilitySets = data.ability_sets;
            root.aiRules = data.ai_rules;

            // A copy that someone made by hand, and did not write back, is left alone.
            var unclaimed = ById(root).ToDictionary(group => group.Key, group => group.First());
            var placed = new Dictionary<string, GarrisonEntity>();
            data.ForEachEntity((kind, component, fields) =>
                placed[fields.name] = Claim(root, kind, component, fields.id, unclaimed));
            foreach (var entity in unclaimed.Values)
                Remove(entity);
            data.ForEachEntity((kind, component, fields) =>
            {
                fields.Link(name => placed.ContainsKey(name) ? placed[name] : null);
                Fill(placed[fields.name], fields, root);
            });
            return root;
        }

        internal static LayoutData Parse(string text)
        {
            var data = string.IsNullOrEmpty(text) ? null : JsonUtility.FromJson<LayoutData>(text);
            if (data == null || data.format != "garrison-unity" || data.version != 1)
                throw new ArgumentException("This needs the layout.json of a Garrison export for Unity, version 1.");
            return data;
        }

        /// <summary>A layout's objects. A copy has its original's id and another name, and comes after it.</summary>
        internal static ILookup<string, GarrisonEntity> ById(GarrisonLayout root)
        {
            return InScenes<GarrisonEntity>(root.gameObject.scene).Where(entity => entity.owner == root)
                .OrderBy(entity => entity.name != entity.Data.name).ThenBy(entity => entity.name, StringComparer.Ordinal)
                .ToLookup(entity => entity.Data.id);
        }

        /// <summary>Those in `first`, which may be an open prefab's scene, and then in every loaded scene.</summary>
        internal static IEnumerable<T> InScenes<T>(Scene first)
        {
            var others = Enumerable.Range(0, SceneManager.sceneCount).Select(i => SceneManager.GetSceneAt(i));
            return new[] { first }.Union(others).Where(scene => scene.IsValid() && scene.isLoaded)
                .SelectMany(scene => scene.GetRootGameObjects())
                .SelectMany(top => top.GetComponentsInChildren<T>(true));
        }

        /// <summary>The entity's object from the last import if it is still of the right sort, or a new one.</summary>
        static GarrisonEntity Claim(GarrisonLayout root, string kind, Type component, string id,
            Dictionary<string, GarrisonEntity> unclaimed)
        {
            var prefab = root.prefabs.Where(choice => choice.kind == kind).Select(c => c.prefab).FirstOrDefault();
            GarrisonEntity entity;
            if (unclaimed.TryGetValue(id, out entity) && component.IsInstanceOfType(entity) && entity.madeFrom == prefab)
            {
                unclaimed.Remove(id);
                return entity;
            }
            var made = prefab == null ? new GameObject() : (GameObject)PrefabUtility.InstantiatePrefab(prefab);
            made.transform.SetParent(root.transform, false);
            entity = (GarrisonEntity)made.GetComponent(component);
            if (entity == null)
                entity = (GarrisonEntity)made.AddComponent(component);
            entity.owner = root;
            entity.madeFrom = prefab;
            Undo.RegisterCreatedObjectUndo(made, Action);
            return entity;
        }

        /// <summary>Whatever someone has put under the object stays in the scene.</summary>
        static void Remove(GarrisonEntity entity)
        {
            foreach (var child in entity.transform.Cast<Transform>().ToList())
            {
                if (entity.madeFrom == null || PrefabUtility.IsAddedGameObjectOverride(child.gameObject))
                    Undo.SetTransformParent(child, entity.transform.parent, Action);
            }
            Undo.DestroyObjectImmediate(entity.gameObject);
        }

        static void Fill(GarrisonEntity entity, EntityData fields, GarrisonLayout root)
        {
            var changed = new UnityEngine.Object[] { entity, entity.gameObject, entity.transform };
            Undo.RecordObjects(changed, Action);
            entity.Data = fields;
            entity.name = fields.name;
            entity.transform.SetPositionAndRotation(root.transform.TransformPoint(fields.position),
                root.transform.rotation * Quaternion.Euler(0, fields.yaw, 0));
            var placer = entity as GarrisonPlacer;
            if (placer != null)
                placer.enemyPrefab = EnemyPrefab(root.enemyTypes.FirstOrDefault(t => t.name == placer.data.enemy));
            if (entity.madeFrom == null)
                FitCollider(entity.gameObject, fields);
            else
                Array.ForEach(changed, PrefabUtility.RecordPrefabInstancePropertyModifications);
        }

        static GameObject EnemyPrefab(EnemyTypeData type)
        {
            if (type == null || type.engine.unity == "")
                return null;
            var prefab = AssetDatabase.LoadAssetAtPath<GameObject>(type.engine.unity);
            if (prefab == null)
                Debug.LogWarning("Garrison: " + type.name + " names " + type.engine.unity + ", which is not a prefab");
            return prefab;
        }

        internal static void FitCollider(GameObject target, EntityData fields)
        {
            var volume = fields as VolumeData;
            var door = fields as DoorData;
            var wall = fields as DestructibleData;
            if (volume != null && volume.shape == "sphere")
                Only<SphereCollider, BoxCollider>(target, true, fields.enabled).radius = volume.radius;
            else if (volume != null)
                FitBox(target, volume.size, true, fields.enabled);
            else if (door != null)
                FitBox(target, door.size, false, fields.enabled && !door.open);
            else if (wall != null)
                FitBox(target, wall.size, false, fields.enabled && wall.standing);
        }

        /// <summary>Garrison's boxes stand on their position, and Unity's are centred.</summary>
        static void FitBox(GameObject target, Vector3 size, bool isTrigger, bool isOn)
        {
            var box = Only<BoxCollider, SphereCollider>(target, isTrigger, isOn);
            box.size = size;
            box.center = new Vector3(0, size.y / 2, 0);
        }

        static TWanted Only<TWanted, TOther>(GameObject target, bool isTrigger, bool isOn)
            where TWanted : Collider where TOther : Collider
        {
            var collider = target.GetComponent<TWanted>();
            if (collider == null)
            {
                // The volume has changed shape.
                if (target.GetComponent<TOther>() != null)
                    Undo.DestroyObjectImmediate(target.GetComponent<TOther>());
                collider = Undo.AddComponent<TWanted>(target);
            }
            Undo.RecordObject(collider, Action);
            collider.isTrigger = isTrigger;
            collider.enabled = isOn;
            return collider;
        }
    }
}
#endif
