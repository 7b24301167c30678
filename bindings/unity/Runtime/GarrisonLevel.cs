using UnityEngine;

namespace Garrison.Ai
{
    /// <summary>A layout.garrison-runtime, as an asset.</summary>
    [PreferBinarySerialization]
    public sealed class GarrisonLevel : ScriptableObject
    {
        [HideInInspector] public byte[] bytes;
    }
}
