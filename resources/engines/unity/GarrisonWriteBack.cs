// Written by Garrison. Each export replaces it.
#if UNITY_EDITOR
using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Garrison
{
    /// <summary>
    /// Writes what was changed in the scene into layout.json, for `garrison pull`. It writes only what differs from the
    /// last import or write-back, so a file that was exported since then loses nothing.
    /// </summary>
    public static class GarrisonWriteBack
    {
        const string Action = "Write back to Garrison";
        const float Noise = 1e-6f;

        [MenuItem("Tools/Garrison/Write Back")]
        static void WriteBackAll()
        {
            foreach (var root in GarrisonImporter.InScenes<GarrisonLayout>(SceneManager.GetActiveScene()).ToList())
                WriteBack(root);
        }

        [MenuItem("CONTEXT/GarrisonLayout/Write Back")]
        static void WriteBackOne(MenuCommand command)
        {
            WriteBack((GarrisonLayout)command.context);
        }

        public static void WriteBack(GarrisonLayout root)
        {
            if (root.source == null || string.IsNullOrEmpty(root.imported))
                throw new InvalidOperationException(root.name + " has no record of its last import, so its edits " +
                                                    "cannot be told. Choose Import Again before making them.");
            var path = AssetDatabase.GetAssetPath(root.source);
            var exported = GarrisonImporter.Parse(File.ReadAllText(path));
            var imported = GarrisonImporter.Parse(root.imported);

            Undo.IncrementCurrentGroup();
            Undo.SetCurrentGroupName(Action);
            var present = ReadScene(root, imported);
            var isEdited = TakeFields(exported.settings, imported.settings, present.settings, "the settings");
            foreach (var sheet in typeof(LayoutData).GetFields().Where(field => field.FieldType.IsArray))
                isEdited |= TakeRows(sheet, exported, imported, present);
            if (isEdited)
            {
                File.WriteAllText(path, JsonUtility.ToJson(exported, true));
                AssetDatabase.ImportAsset(path);
            }
            Undo.RecordObject(root, Action);
            root.imported = JsonUtility.ToJson(present, false);
            Debug.Log("Garrison: " + (isEdited ? "wrote " + path + ". Now pull it in Garrison." : "nothing was edited."));
        }

        /// <summary>Brings each object's fields up to date with it. A copy becomes an entity of its own.</summary>
        static LayoutData ReadScene(GarrisonLayout root, LayoutData imported)
        {
            var known = new Dictionary<string, EntityData>();
            imported.ForEachEntity((kind, component, fields) => known[fields.id] = fields);
            var entities = new List<GarrisonEntity>();
            foreach (var group in GarrisonImporter.ById(root).Where(each => known.ContainsKey(each.Key)))
            {
                foreach (var entity in group)
                {
                    var changed = new UnityEngine.Object[] { entity, entity.gameObject, entity.transform };
                    Undo.RecordObjects(changed, Action);
                    ReadObject(entity, known[group.Key], root);
                    if (entity != group.First())
                        entity.Data.id = Guid.NewGuid().ToString("N").Substring(0, 16);
                    if (entity.madeFrom != null)
                        Array.ForEach(changed, PrefabUtility.RecordPrefabInstancePropertyModifications);
                    entities.Add(entity);
                }
            }
            var present = GarrisonImporter.Parse(root.imported);
            foreach (var sheet in typeof(LayoutData).GetFields().Where(field => field.FieldType.IsArray))
                SetRows(sheet, present, entities.Select(e => e.Data).Where(sheet.FieldType.GetElementType().IsInstanceOfType));
            present.settings = root.settings;
            present.enemy_types = root.enemyTypes;
            present.ability_sets = root.abilitySets;
            present.ai_rules = root.aiRules;
            return present;
        }

        static void ReadObject(GarrisonEntity entity, EntityData was, GarrisonLayout root)
        {
            var fields = entity.Data;
            if (entity.name != was.name)
                fields.name = entity.name;
            entity.name = fields.name;
            var at = root.transform.InverseTransformPoint(entity.transform.position);
            var slack = Noise * Math.Max(10, Math.Max(at.magnitude, entity.transform.position.magnitude));
            fields.position = new Vector3(Kept(was.position.x, at.x, slack), Kept(was.position.y, at.y, slack),
                Kept(was.position.z, at.z, slack));
            var yaw = (Quaternion.Inverse(root.transform.rotation) * entity.transform.rotation).eulerAngles.y;
            fields.yaw = Math.Abs(Math.IEEERemainder(yaw - was.yaw, 360)) < 360 * Noise ? was.yaw : yaw;
            TakeLinks(fields, was);
            if (entity.madeFrom == null && fields.GetType().GetField("size") != null)
                ReadShape(entity, was);
        }

        static float Kept(float was, float now, float slack)
        {
            return Math.Abs(was - now) < slack ? was : now;
        }

        /// <summary>A collider that was resized, and the object's scale, go into its size or radius.</summary>
        static void ReadShape(GarrisonEntity entity, EntityData was)
        {
            var scale = entity.transform.localScale;
            var volume = entity.Data as VolumeData;
            var box = entity.gameObject.GetComponent<BoxCollider>();
            var ball = entity.gameObject.GetComponent<SphereCollider>();
            var size = was.GetType().GetField("size");
            if (volume != null && volume.shape == "sphere")
            {
                if (ball != null && ball.radius != ((VolumeData)was).radius)
                    volume.radius = ball.radius;
                volume.radius *= Math.Max(Math.Abs(scale.x), Math.Max(Math.Abs(scale.y), Math.Abs(scale.z)));
            }
            else
            {
                var isResized = box != null && !box.size.Equals(size.GetValue(was));
                var own = isResized ? box.size : (Vector3)size.GetValue(entity.Data);
                size.SetValue(entity.Data,
                    new Vector3(Math.Abs(own.x * scale.x), Math.Abs(own.y * scale.y), Math.Abs(own.z * scale.z)));
            }
            entity.transform.localScale = new Vector3(1, 1, 1);
            GarrisonImporter.FitCollider(entity.gameObject, entity.Data);
        }

        /// <summary>Where a name was not retyped, it follows the object beside it, which may be another or renamed.</summary>
        static void TakeLinks(object now, object was)
        {
            if (now is Array && was is Array)
            {
                for (var i = 0; i < Math.Min(((Array)now).Length, ((Array)was).Length); ++i)
                    TakeLinks(((Array)now).GetValue(i), ((Array)was).GetValue(i));
            }
            if (!(now is Record) || was == null)
                return;
            foreach (var field in now.GetType().GetFields())
            {
                var beside = now.GetType().GetField(field.Name + "_object");
                var linked = beside == null ? null : (GarrisonEntity)beside.GetValue(now);
                if (linked == null)
                    TakeLinks(field.GetValue(now), field.GetValue(was));
                else if (Equals(field.GetValue(now), field.GetValue(was)))
                    field.SetValue(now, linked.name);
                else
                    beside.SetValue(now, null);
            }
        }

        static bool TakeRows(FieldInfo sheet, LayoutData exported, LayoutData imported, LayoutData present)
        {
            var was = RowsOf(sheet, imported).ToLookup(KeyOf);
            var now = RowsOf(sheet, present).ToLookup(KeyOf);
            var rows = RowsOf(sheet, exported).ToList();
            var isEdited = rows.RemoveAll(row => was.Contains(KeyOf(row)) && !now.Contains(KeyOf(row))) > 0;
            var targets = rows.ToLookup(KeyOf);
            foreach (var group in now)
            {
                var isKnown = was.Contains(group.Key);
                if (isKnown && targets.Contains(group.Key))
                    isEdited |= TakeFields(targets[group.Key].First(), was[group.Key].First(), group.First(), NameOf(group.First()));
                else if (isKnown && !IsSame(was[group.Key].First(), group.First()))
                    Debug.LogWarning("Garrison: " + NameOf(group.First()) + " is no longer in the export, so its edits are left out");
                // A second definition of one name is written too, for the pull to refuse by name.
                var added = group.Skip(isKnown || targets.Contains(group.Key) ? 1 : 0).ToList();
                rows.AddRange(added);
                isEdited |= added.Count > 0;
            }
            SetRows(sheet, exported, rows);
            return isEdited;
        }

        static bool TakeFields(Record target, Record was, Record now, string name)
        {
            var edited = DataFields(now).Where(field => !IsSame(field.GetValue(was), field.GetValue(now))).ToList();
            foreach (var field in edited)
            {
                if (!IsSame(field.GetValue(target), field.GetValue(was)) && !IsSame(field.GetValue(target), field.GetValue(now)))
                    Debug.LogWarning("Garrison: " + field.Name + " of " + name + " was also changed in Garrison, and is replaced");
                field.SetValue(target, field.GetValue(now));
            }
            return edited.Count > 0;
        }

        static bool IsSame(object a, object b)
        {
            if (a is Array && b is Array)
                return ((Array)a).Length == ((Array)b).Length
                    && ((Array)a).Cast<object>().Zip(((Array)b).Cast<object>(), IsSame).All(same => same);
            if (a == null || b == null || a is string || a.GetType().IsValueType)
                return Equals(a, b);
            return DataFields(a).All(field => IsSame(field.GetValue(a), field.GetValue(b)));
        }

        /// <summary>Without those that hold the scene's objects.</summary>
        static IEnumerable<FieldInfo> DataFields(object record)
        {
            return record.GetType().GetFields().Where(
                field => (field.FieldType.GetElementType() ?? field.FieldType) != typeof(GarrisonEntity));
        }

        static string KeyOf(Record row)
        {
            return row is EntityData ? ((EntityData)row).id : NameOf(row);
        }

        static string NameOf(Record row)
        {
            return row is EntityData ? ((EntityData)row).name : ((Named)row).name;
        }

        static IEnumerable<Record> RowsOf(FieldInfo sheet, LayoutData layout)
        {
            return (Record[])sheet.GetValue(layout) ?? new Record[0];
        }

        static void SetRows(FieldInfo sheet, LayoutData layout, IEnumerable<Record> rows)
        {
            sheet.SetValue(layout, new ArrayList(rows.ToList()).ToArray(sheet.FieldType.GetElementType()));
        }
    }
}
#endif
