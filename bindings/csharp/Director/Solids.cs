#nullable enable
using System.Collections.Generic;

namespace Garrison.Ai
{
    /// <summary>A door or a destructible.</summary>
    public readonly struct Solid
    {
        public readonly string Name;
        /// <summary>It is in the way: a door that is shut, or a destructible that is up.</summary>
        public readonly bool Stands;
        /// <summary>The centre of its bottom face, in the engine's space.</summary>
        public readonly Stance Stance;

        internal Solid(string name, bool stands, Stance stance) => (Name, Stands, Stance) = (name, stands, stance);
    }

    /// <summary>Finds the doors and destructibles that are not as they were last reported.</summary>
    sealed class Solids
    {
        readonly List<Solid> changed = new List<Solid>();
        Dictionary<EntityId, Solid> known = new Dictionary<EntityId, Solid>(), fresh = new Dictionary<EntityId, Solid>();

        public static bool MayChangeWith(EventKind kind) => kind is EventKind.DoorOpened or EventKind.DoorShut
            or EventKind.Raised or EventKind.Lowered or EventKind.Died or EventKind.Respawned or EventKind.Added
            or EventKind.Removed;

        public List<Solid> Changes(Game game, Axes axes)
        {
            changed.Clear();
            foreach (ref readonly EntityInfo entity in game.Entities)
            {
                if (entity.Kind != EntityKind.Door && entity.Kind != EntityKind.Destructible)
                    continue;
                var solid = new Solid(game.Text(entity.Name), entity.State is EntityState.Shut or EntityState.Alive,
                    axes.Convert(new Stance(entity.Position, entity.Yaw)));
                if (!known.Remove(entity.Id, out Solid was) || was.Stands != solid.Stands
                    || was.Stance.Position != solid.Stance.Position || was.Stance.Yaw != solid.Stance.Yaw)
                    changed.Add(solid);
                fresh[entity.Id] = solid;
            }
            // Those that have gone come first, since a new one may have taken a name.
            foreach (KeyValuePair<EntityId, Solid> gone in known)
                changed.Insert(0, new Solid(gone.Value.Name, false, gone.Value.Stance));
            known.Clear();
            (known, fresh) = (fresh, known);
            return changed;
        }
    }
}
