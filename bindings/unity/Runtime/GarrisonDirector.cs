using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Garrison.Ai
{
    /// <summary>Plays one level. It wakes before other scripts, and steps after they and the animators have moved.</summary>
    [DefaultExecutionOrder(-100)]
    public sealed class GarrisonDirector : MonoBehaviour
    {
        [Serializable]
        public struct TypePrefab
        {
            public string type;
            public GameObject prefab;
        }

        [Tooltip("The layout.garrison-runtime of a runtime export.")]
        public GarrisonLevel level;
        public int seed = 1;
        [Tooltip("What to spawn for each enemy type.")]
        public List<TypePrefab> prefabs = new List<TypePrefab>();
        [Tooltip("Enemies' blows send Struck and change no health.")]
        public bool gameAppliesHits;
        [Tooltip("The ws:// address that Garrison's editor listens at. Only the editor and development builds use it.")]
        public string link = "";

        public UnityEvent<GameEvent> onEvent = new UnityEvent<GameEvent>();
        [Tooltip("A door or a destructible: at the start, and when it changes.")]
        public UnityEvent<Solid> onSolidChanged = new UnityEvent<Solid>();
        [Tooltip("At the start, and after a restore or a reload.")]
        public UnityEvent onResynced = new UnityEvent();

        readonly HashSet<string> missingTypes = new HashSet<string>();

        /// <summary>Both are null if the level did not load.</summary>
        public Director Director { get; private set; }
        public Game Game => Director?.Game;

        void Awake()
        {
            if (level == null)
                throw new InvalidOperationException("Garrison: the director has no level.");
            Director = new Director(new Game(level.bytes), Axes.Unity, Spawn);
            Director.Happened += onEvent.Invoke;
            Director.SolidChanged += onSolidChanged.Invoke;
            Director.Resynced += onResynced.Invoke;
            Game.LogTo(Warn);
            Game.Restart(seed);
            if (link != "" && Debug.isDebugBuild)
                Game.Connect(link);
        }

        void LateUpdate()
        {
            if (Director == null)
                return;
            Director.GameAppliesHits = gameAppliesHits;
            Director.Update(Time.deltaTime);
        }

        void OnDestroy() => Game?.Dispose();

        void Warn(string message) => Debug.LogWarning("Garrison: " + message, this);

        IActor Spawn(Body body)
        {
            GameObject prefab = prefabs.Find(entry => entry.type == body.Type).prefab;
            if (prefab == null)
            {
                if (body.Type != "" && missingTypes.Add(body.Type))
                    Warn($"the director has no prefab for the type \"{body.Type}\"");
                return null;
            }
            Stance at = body.Stance;
            GameObject made = Instantiate(prefab, UnitySpace.Narrow(at.Position), UnitySpace.Turn(at.Yaw), transform);
            made.name = body.Name;
            if (!made.TryGetComponent(out GarrisonEnemyActor enemy))
                enemy = made.AddComponent<GarrisonEnemyActor>();
            enemy.director = this;
            return enemy;
        }
    }
}
