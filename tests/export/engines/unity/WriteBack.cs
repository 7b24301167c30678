// Imports the first file, edits the scene and writes it back into the second, a later export of the same layout.
using System;
using System.IO;
using System.Linq;
using Garrison;
using UnityEditor;
using UnityEngine;

static class WriteBack
{
    static GameObject Named(string name)
    {
        return GameObject.All.Single(o => o.name == name);
    }

    static void Main(string[] files)
    {
        AssetDatabase.All["Assets/Ogre.prefab"] = new GameObject("ogre");
        var source = new TextAsset { text = File.ReadAllText(files[0]) };
        AssetDatabase.All[files[1]] = source;
        var root = GarrisonImporter.Import(source);
        AssetDatabase.ImportAsset(files[1]);
        var exported = source.text;
        GarrisonWriteBack.WriteBack(root);
        if (source.text != exported)
            throw new Exception("it wrote with no edits");

        var lookout = Named("lookout").GetComponent<GarrisonPlacer>();
        lookout.data.spawn_range = 12.3f;
        lookout.data.volume_object = Named("hall_1").GetComponent<GarrisonEntity>();
        var key = Named("key").GetComponent<GarrisonSwitch>();
        var twin = new GameObject("key (1)").AddComponent<GarrisonSwitch>();
        twin.owner = root;
        twin.data = JsonUtility.FromJson<SwitchData>(JsonUtility.ToJson(key.data, false));
        twin.transform.position = new Vector3(1.1f, 0, 3);
        Named("lock").transform.SetPositionAndRotation(new Vector3(7, 1, 0), Quaternion.Euler(0, -10, 0));
        Named("hall/1").transform.localScale = new Vector3(1, 1, 2);
        Named("wall").GetComponent<BoxCollider>().size.y = 2.7f;
        Named("gate").name = "the gate";
        Undo.DestroyObjectImmediate(Named("hop"));
        root.enemyTypes[0].speed = 3.333f;
        GarrisonWriteBack.WriteBack(root);
        GarrisonWriteBack.WriteBack(root);

        GarrisonImporter.Import(source);
        if (Named("key (1)") != twin.gameObject)
            throw new Exception("the copy was replaced");
    }
}
