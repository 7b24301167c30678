#nullable enable
using System;

namespace Garrison.Ai
{
    /// <summary>One life of a character, as the last step left it.</summary>
    public sealed class Body
    {
        /// <summary>Metres. Rounding moves a pose by less, so any more was the core's doing.</summary>
        const double Nudge = 0.01;

        readonly Director director;
        Character character;
        // The way that it is shown along, and how many steps it has been on it.
        Stance from, to;
        int age;
        // For one that moves itself: where it was in the last update and is in this, and where the core should have it.
        Stance before, now;
        Vec3 expected;

        internal Body(Director director, in Character first)
        {
            this.director = director;
            character = first;
            Name = director.Game.Name(first.Id);
            Type = director.Game.Text(first.Type);
            Snap();
        }

        public EntityId Id => character.Id;
        public string Name { get; }
        /// <summary>Its enemy type. Empty for a player.</summary>
        public string Type { get; }
        public IActor? Actor { get; private set; }
        /// <summary>In the layout's space, as are <see cref="Intent"/> and <see cref="Action"/>.</summary>
        public ref readonly Character Character => ref character;
        /// <summary>Set while the game moves this enemy.</summary>
        public Intent? Intent { get; internal set; }
        /// <summary>Set while it uses an ability.</summary>
        public AbilityUse? Action { get; internal set; }
        /// <summary>How far a player looks up, in degrees. The game sets it.</summary>
        public float Pitch { get; set; }

        /// <summary>Where the core has it, in the engine's space.</summary>
        public Stance Stance => director.Axes.Convert(Own);
        /// <summary>In the engine's space. For an enemy that the core moves, it is the velocity that it has.</summary>
        public Vec3 WantedVelocity => director.Axes.Convert(Intent?.WantedVelocity ?? character.Velocity);
        /// <summary>In the engine's space.</summary>
        public float WantedYaw => director.Axes.Convert(Intent?.WantedYaw ?? character.Yaw);

        /// <summary>Its animation has reached the hit. That does nothing if the ability has since been cut short.</summary>
        public bool Land() =>
            !IsGone && character.Has(CharacterFlags.GameTimes) && Action?.Phase <= Phase.Locked && director.Game.Land(Id);

        internal bool HasDied { get; set; }
        internal bool IsGone { get; set; }

        Stance Own => new Stance(character.Position, character.Yaw);

        internal bool Continues(in Character next) => next.BornAt == character.BornAt && next.Type == character.Type;

        internal void Cast(IActor? actor)
        {
            Actor = actor;
            Snap();
            actor?.Enter(this);
        }

        /// <summary>Lets go of the actor, and tells it nothing.</summary>
        internal IActor? Release()
        {
            IActor? actor = Actor;
            Actor = null;
            return actor;
        }

        internal void Follow(in Character next, bool hasJumped)
        {
            Stance reached = Along(1);
            character = next;
            Intent = null;
            Action = null;
            if (hasJumped || (Actor?.MovesItself == true && (next.Position - expected).Length > Nudge))
                Snap();
            else if (next.Position != to.Position || next.Yaw != to.Yaw)
                (from, to, age) = (reached, Own, 0);
            else if (age < next.UpdateEvery)
                ++age;
            expected = next.Position;
        }

        /// <summary>Notes where the game has put it, once an update.</summary>
        internal void Sample()
        {
            if (Actor?.MovesItself == true)
                (before, now) = (now, director.Axes.Convert(Actor.Stance));
        }

        /// <summary>Gives the core the pose at a share of the way through the update, so that its speed is even.</summary>
        internal void Pose(double share)
        {
            if (Actor == null)
                return;
            Game game = director.Game;
            bool moves = Actor.MovesItself, times = Actor.TimesItself;
            if (!character.Has(CharacterFlags.Player)
                && (moves != character.Has(CharacterFlags.GameMoves) || times != character.Has(CharacterFlags.GameTimes)))
                game.Control(Id, moves ? Authority.Game : Authority.Core, times ? Authority.Game : Authority.Core);
            Stance at = before.Towards(now, share);
            if (moves && !game.AwaitsPlacing && game.SetPose(Id, at.Position, at.Yaw, Pitch))
                expected = at.Position;
        }

        internal void Show(double stepsSince)
        {
            if (Actor?.MovesItself == false)
                Actor.Stance = director.Axes.Convert(now = Along(stepsSince));
        }

        // One that moves only every few frames takes that many to get there.
        Stance Along(double stepsSince) => from.Towards(to, (age + stepsSince) / Math.Max(1, character.UpdateEvery));

        void Snap()
        {
            from = to = before = now = Own;
            expected = character.Position;
            if (Actor != null)
                Actor.Stance = Stance;
        }
    }
}
