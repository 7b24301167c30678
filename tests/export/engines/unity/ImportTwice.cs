// Imports an export of awkward.json, and then one of the same layout after an edit.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Garrison;
using UnityEditor;
using UnityEngine;
using UnityEngine.SceneManagement;

static class ImportTwice
{
    static void Check<T>(T actual, T wanted)
    {
        if (!Equals(actual, wanted))
            throw new Exception("got " + actual + ", wanted " + wanted);
    }

    static GameObject Named(string name)
    {
        return GameObject.All.SingleOrDefault(o => o.name == name);
    }

    static void Main(string[] files)
    {
        var ogre = new GameObject("ogre");
        var gatePrefab = new GameObject("gate prefab");
        AssetDatabase.All["Assets/Ogre.prefab"] = ogre;
        var source = new TextAsset { text = File.ReadAllText(files[0]) };
        var root = GarrisonImporter.Import(source);

        var lookout = Named("lookout").GetComponent<GarrisonPlacer>();
        Check(lookout.transform.position, new Vector3(-3, 0, -7));
        Check(lookout.transform.rotation.yaw, -30);
        Check(lookout.enemyPrefab, ogre);
        Check(lookout.data.volume_object.gameObject, Named("hall/1"));
        Check(lookout.data.on_health[0].targets[0].to_object.gameObject, Named("=1+1"));
        Check(Named("waves").GetComponent<GarrisonWaveSpawner>().data.waves[0].objects[0].gameObject, Named("Lookout"));
        Check(Named("entered").GetComponent<GarrisonTriggerActor>().data.targets[1].@do, "lower");
        Check(Named("hall/1").GetComponent<BoxCollider>().size, new Vector3(2, 3, 5));
        Check(Named("hall/1").GetComponent<BoxCollider>().center, new Vector3(0, 1.5f, 0));
        Check(Named("hall_1").GetComponent<SphereCollider>().radius, 2);
        Check(Named("gate").GetComponent<BoxCollider>().enabled, false);
        Check(root.enemyTypes[0].target_points[0], new Vector3(-0.25f, 2, 0.5f));
        Check(lookout.data.on_ability[0].targets[0].with_object.gameObject, Named("None"));
        Check(root.aiRules.Single(r => r.name == lookout.data.on_alert[0].with).moves[0].when[0].name, "fear");
        Check(root.abilitySets.Single(s => s.name == "last stand").abilities[0].projectile_speed, 15);
        Check(Named("round").GetComponent<GarrisonRoute>().data.stops[0].yaw, 359);
        Check(Named("round").GetComponent<GarrisonRoute>().data.stops[1].yaw, -1);

        var torch = new GameObject("torch");
        torch.transform.SetParent(Named("spot").transform, true);
        root.prefabs.Add(new GarrisonLayout.KindPrefab { kind = "door", prefab = gatePrefab });
        var copy = new GameObject("a copy").AddComponent<GarrisonPlacer>();
        copy.owner = root;
        copy.Data = lookout.Data;
        SceneManager.Active = SceneManager.GetSceneAt(1);
        var count = GameObject.All.Count;
        source.text = File.ReadAllText(files[1]);
        Check(GarrisonImporter.Import(source), root);

        Check(GameObject.All.Count, count);
        Check(Named("sentry"), lookout.gameObject);
        Check(lookout.transform.position, new Vector3(-4, 0, -8));
        Check(Named("spot"), null);
        Check(Named("new_camp").transform.parent, root.transform);
        Check(Named("torch"), torch);
        Check(Named("won").GetComponent<GarrisonDeathActor>().data.targets[0].to_object.madeFrom, gatePrefab);
        Check(copy.name, "a copy");

        // Import Again is for the object whose menu it is, though the active scene has another of the same source.
        var other = new GameObject("other").AddComponent<GarrisonLayout>();
        other.source = source;
        source.text = File.ReadAllText(files[0]);
        typeof(GarrisonImporter).GetMethod("ImportAgain", BindingFlags.Static | BindingFlags.NonPublic)
            .Invoke(null, new object[] { new MenuCommand { context = root } });
        Check(Named("lookout"), lookout.gameObject);
        Check(Named("spot").scene.index, 0);
        Check(other.gameObject.GetComponentsInChildren<GarrisonEntity>(true).Length, 0);
    }
}
