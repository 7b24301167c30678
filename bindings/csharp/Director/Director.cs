#nullable enable
using System;
using System.Collections.Generic;

namespace Garrison.Ai
{
    /// <summary>
    /// Runs a game at 60 Hz from an engine's frames of any length, and keeps an actor for each living character.
    /// It notices by itself when the game is restored, restarted or reloaded. Handlers may use the game freely.
    /// </summary>
    public sealed class Director
    {
        readonly Func<Body, IActor?> spawn;
        readonly List<Body> bodies = new List<Body>(), newcomers = new List<Body>();
        // The bodies that have been welcomed, and those that are alive. They differ only while events are being told.
        readonly Dictionary<EntityId, Body> byId = new Dictionary<EntityId, Body>();
        readonly Dictionary<EntityId, Body> living = new Dictionary<EntityId, Body>();
        readonly Dictionary<string, IActor> attached = new Dictionary<string, IActor>();
        readonly List<GameEvent> events = new List<GameEvent>();
        readonly Solids solids = new Solids();
        double owed; // In steps.
        int jumps = -1;
        bool isUpdating;
        bool? appliesHits;

        /// <summary>`spawn` makes the actor for a new life that has none attached, or gives null.</summary>
        public Director(Game game, Axes axes, Func<Body, IActor?> spawn) => (Game, Axes, this.spawn) = (game, axes, spawn);

        public Game Game { get; }
        public Axes Axes { get; }
        /// <summary>The most steps in one update. After a longer hitch, the rest of the time is dropped.</summary>
        public int MaxCatchUp { get; set; } = 5;
        /// <summary>Enemies' blows send Struck and change no health, and the game answers with its own damage.</summary>
        public bool GameAppliesHits { get; set; }
        public IReadOnlyList<Body> Bodies => bodies;

        /// <summary>Before each step, for inputs that must be given in every one.</summary>
        public event Action? Stepping;
        /// <summary>Each event. The actor of one that spawned is already there, and that of one that died still is.</summary>
        public event Action<GameEvent>? Happened;
        /// <summary>Each door and destructible at the start, and then whenever it changes, a restore included.</summary>
        public event Action<Solid>? SolidChanged;
        /// <summary>The actors have been matched to a new state: the first, or one that was restored or reloaded.</summary>
        public event Action? Resynced;

        public Body? BodyOf(EntityId id) => byId.TryGetValue(id, out Body? body) ? body : null;

        /// <summary>Has an actor that is already in the scene, such as a player's, stand for every life of an entity.</summary>
        public void Attach(string name, IActor actor)
        {
            attached[name] = actor;
            Body? body = BodyOf(Game.Find(name));
            if (body == null || body.Actor == actor)
                return;
            body.Release()?.Leave(false);
            body.Cast(actor);
        }

        /// <summary>Forgets an actor that the engine is destroying. Its character plays on without one.</summary>
        public void Detach(IActor actor)
        {
            foreach (KeyValuePair<string, IActor> entry in attached)
            {
                if (entry.Value == actor && attached.Remove(entry.Key))
                    break;
            }
            foreach (Body body in bodies)
            {
                if (body.Actor == actor)
                    body.Release();
            }
        }

        /// <summary>Call it once a frame, after the game has moved its own. Gives how many steps it ran.</summary>
        public int Update(double seconds)
        {
            if (isUpdating)
                throw new InvalidOperationException("A director cannot be updated from one of its handlers.");
            isUpdating = true;
            try
            {
                return Advance(seconds > 0 ? Math.Min(seconds * Game.StepsPerSecond, MaxCatchUp) : 0);
            }
            finally
            {
                isUpdating = false;
            }
        }

        int Advance(double length)
        {
            // Sixty sixtieths of a second must make sixty steps, even as floats.
            const double Slack = 1e-4;
            int steps = 0;
            bool canStep = IsReady();
            foreach (Body body in bodies)
                body.Sample();
            owed = Math.Min(owed, 1) + length;
            while (canStep && length > 0 && owed >= 1 - Slack && steps < MaxCatchUp)
            {
                owed = Math.Max(0, owed - 1);
                Stepping?.Invoke();
                if (Game.IsDisposed)
                    break;
                if (jumps == Game.Jumps)
                    GiveInputs(Math.Max(0, 1 - owed / length));
                if (Game.Step())
                {
                    ++steps;
                    Sync(true);
                }
                canStep = IsReady();
            }
            for (int i = 0; i < bodies.Count; ++i)
                bodies[i].Show(canStep ? Math.Min(owed, 1) : 1);
            return steps;
        }

        bool IsReady()
        {
            bool canStep = !Game.IsDisposed && Game.CanStep();
            if (!Game.IsDisposed && jumps != Game.Jumps)
                Sync(false);
            return canStep && !Game.IsDisposed;
        }

        void GiveInputs(double share)
        {
            // The game may have killed or removed someone since the last step, whose pose is then rightly refused.
            Game.IsQuiet = true;
            try
            {
                if (GameAppliesHits != (appliesHits ?? false))
                    Game.Control(EntityId.None, outcome: GameAppliesHits ? Authority.Game : Authority.Core);
                appliesHits = GameAppliesHits;
                foreach (Body body in bodies)
                    body.Pose(share);
            }
            finally
            {
                Game.IsQuiet = false;
            }
        }

        void Sync(bool hasStepped)
        {
            bool hasJumped = jumps != Game.Jumps;
            jumps = Game.Jumps;
            if (hasJumped)
                appliesHits = null;
            bool solidsMayDiffer = hasJumped;
            events.Clear();
            foreach (ref readonly GameEvent happened in hasStepped ? Game.Events : default)
            {
                events.Add(happened);
                solidsMayDiffer |= Solids.MayChangeWith(happened.Kind);
                if (happened.Kind == EventKind.Died && BodyOf(happened.Who) is Body dead)
                    dead.HasDied = true;
            }
            ReadBodies(hasJumped);
            List<Solid>? changed = solidsMayDiffer ? solids.Changes(Game, Axes) : null;

            // The game's own code runs from here on, and may restore the game or dispose of it.
            for (int i = 0; i < newcomers.Count && !Game.IsDisposed; ++i)
                Welcome(newcomers[i]);
            for (int i = 0; i < changed?.Count && !Game.IsDisposed; ++i)
                SolidChanged?.Invoke(changed[i]);
            for (int i = 0; i < events.Count && !Game.IsDisposed && jumps == Game.Jumps; ++i)
                Tell(events[i]);
            DismissTheGone();
            if (hasJumped && !Game.IsDisposed)
                Resynced?.Invoke();
        }

        void ReadBodies(bool hasJumped)
        {
            living.Clear();
            newcomers.Clear();
            foreach (ref readonly Character character in Game.Characters)
            {
                Body? body = BodyOf(character.Id);
                if (body != null && body.Continues(character))
                    body.Follow(character, hasJumped);
                else
                    newcomers.Add(body = new Body(this, character));
                living[character.Id] = body;
            }
            foreach (ref readonly Intent intent in Game.Intents)
                living[intent.Id].Intent = intent;
            foreach (ref readonly AbilityUse action in Game.Actions)
                living[action.Who].Action = action;
        }

        void Welcome(Body body)
        {
            if (BodyOf(body.Id) is Body earlierLife)
                Dismiss(earlierLife);
            bodies.Add(body);
            byId[body.Id] = body;
            body.Cast(attached.TryGetValue(body.Name, out IActor? actor) ? actor : spawn(body));
        }

        void Tell(GameEvent happened)
        {
            BodyOf(happened.Who)?.Actor?.Hear(happened);
            if (!Game.IsDisposed)
                Happened?.Invoke(happened);
        }

        void DismissTheGone()
        {
            for (int i = bodies.Count - 1; i >= 0; --i)
            {
                if (!living.ContainsKey(bodies[i].Id))
                    Dismiss(bodies[i]);
            }
        }

        void Dismiss(Body body)
        {
            bodies.Remove(body);
            byId.Remove(body.Id);
            body.IsGone = true;
            body.Release()?.Leave(body.HasDied);
        }
    }
}
