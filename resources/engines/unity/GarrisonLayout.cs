// Written by Garrison. Each export replaces it.
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Garrison
{
    /// <summary>The parent of one layout's objects. It holds what they share.</summary>
    public class GarrisonLayout : MonoBehaviour
    {
        [Serializable]
        public class KindPrefab
        {
            [Tooltip("As in placer, door or trigger_actor.")]
            public string kind;
            public GameObject prefab;
        }

        [Tooltip("The layout.json that it is imported from.")]
        public TextAsset source;

        [Tooltip("What to place for a kind, in place of a bare object. Import again after a change.")]
        public List<KindPrefab> prefabs = new List<KindPrefab>();

        /// <summary>The layout as the scene last had it, by which a write-back tells edits.</summary>
        [HideInInspector] public string imported;

        public SettingsData settings;
        public EnemyTypeData[] enemyTypes;
        public AbilitySetData[] abilitySets;
        public AiRulesData[] aiRules;
    }
}
