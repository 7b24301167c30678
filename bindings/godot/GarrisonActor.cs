#nullable enable
using Godot;

namespace Garrison.Ai
{
    /// <summary>Makes its parent stand for a character. That is a Node3D whose origin is at the feet, facing its -Z.</summary>
    public abstract partial class GarrisonActor : Node, IActor
    {
        /// <summary>A director sets this in the enemies that it spawns.</summary>
        [Export] public GarrisonDirector? Director { get; set; }

        [Signal] public delegate void EnteredEventHandler();
        /// <summary>Each event that is about this character.</summary>
        [Signal] public delegate void HappenedEventHandler(string kind, string other, string ability, float amount);
        [Signal] public delegate void DiedEventHandler();

        /// <summary>Null unless it is alive.</summary>
        public Body? Body { get; private set; }

        protected abstract (bool Motion, bool Timing) Takes { get; }
        protected Node3D Root => GetParent<Node3D>();

        bool IActor.MovesItself => Takes.Motion;
        bool IActor.TimesItself => Takes.Timing;

        Stance IActor.Stance
        {
            get => new Stance(Root.GlobalPosition.ToLayout(), Mathf.RadToDeg(Root.GlobalRotation.Y));
            set
            {
                Root.GlobalPosition = value.Position.ToGodot();
                Root.GlobalRotation = new Vector3(0, Mathf.DegToRad(value.Yaw), 0);
            }
        }

        void IActor.Enter(Body body)
        {
            Body = body;
            EmitSignal(SignalName.Entered);
        }

        void IActor.Hear(GameEvent happened)
        {
            Game game = Director!.Game!;
            EmitSignal(SignalName.Happened, Game.NameOf(happened.Kind), game.Name(happened.Other),
                game.Text(happened.Ability), happened.Amount);
        }

        void IActor.Leave(bool hasDied)
        {
            Body = null;
            if (hasDied)
                EmitSignal(SignalName.Died);
            AfterLeaving(hasDied);
        }

        protected virtual void AfterLeaving(bool hasDied) { }

        public override void _ExitTree()
        {
            Body = null;
            if (IsInstanceValid(Director))
                Director!.Director?.Detach(this);
        }
    }
}
