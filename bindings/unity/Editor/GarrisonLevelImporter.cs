using System.IO;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Garrison.Ai
{
    [ScriptedImporter(1, "garrison-runtime")]
    public sealed class GarrisonLevelImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            var level = ScriptableObject.CreateInstance<GarrisonLevel>();
            level.bytes = File.ReadAllBytes(context.assetPath);
            context.AddObjectToAsset("level", level);
            context.SetMainObject(level);
        }
    }
}
