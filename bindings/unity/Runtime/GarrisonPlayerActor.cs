using UnityEngine;

namespace Garrison.Ai
{
    /// <summary>Tells the AI where the game's player is. It is put at the layout's start, and back at each respawn.</summary>
    public sealed class GarrisonPlayerActor : GarrisonActor
    {
        [Tooltip("The player's name in the layout.")]
        public string entity = "player";

        public override bool MovesItself => true;

        void Start()
        {
            if (director == null)
                Debug.LogWarning("Garrison: the player has no director", this);
            else
                director.Director?.Attach(entity, this);
        }
    }
}
