#nullable enable
using Godot;

namespace Garrison.Ai
{
    /// <summary>A child of the root of an enemy's scene. One that has none is given one, and the AI moves it.</summary>
    [GlobalClass]
    public partial class GarrisonEnemyActor : GarrisonActor
    {
        /// <summary>The game moves it, by WantedVelocity and WantedYaw.</summary>
        [Export] public bool MovesItself { get; set; }
        /// <summary>Its abilities wait for Land().</summary>
        [Export] public bool TimesItself { get; set; }
        /// <summary>How long it stays after it dies.</summary>
        [Export] public double CorpseSeconds { get; set; } = 3;

        public Vector3 WantedVelocity => (Body?.WantedVelocity ?? default).ToGodot();
        /// <summary>Radians, for its rotation's Y.</summary>
        public float WantedYaw => Body == null ? Root.GlobalRotation.Y : Mathf.DegToRad(Body.WantedYaw);

        protected override (bool Motion, bool Timing) Takes => (MovesItself, TimesItself);

        /// <summary>For an animation's method track, at the moment of the hit.</summary>
        public void Land() => Body?.Land();

        protected override void AfterLeaving(bool hasDied)
        {
            if (hasDied)
                CreateTween().TweenCallback(Callable.From(Root.QueueFree)).SetDelay(CorpseSeconds);
            else
                Root.QueueFree();
        }
    }
}
