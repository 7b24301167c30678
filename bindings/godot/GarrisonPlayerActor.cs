#nullable enable
using Godot;

namespace Garrison.Ai
{
    /// <summary>Tells the AI where its parent is. That is put at the layout's start, and back at each respawn.</summary>
    [GlobalClass]
    public partial class GarrisonPlayerActor : GarrisonActor
    {
        /// <summary>The player's name in the layout.</summary>
        [Export] public string Entity { get; set; } = "player";

        protected override (bool Motion, bool Timing) Takes => (true, false);

        public override void _Ready()
        {
            if (Director == null)
                GD.PushWarning("Garrison: the player has no director");
            Director?.Director?.Attach(Entity, this);
        }

        public override void _ExitTree()
        {
            base._ExitTree();
            RequestReady(); // It attaches again if it is moved to another parent.
        }
    }
}
