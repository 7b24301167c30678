#nullable enable
using System;
using static Garrison.Ai.Native;

namespace Garrison.Ai
{
    // What the last frame left. Each list is fetched once a frame, and its span is good until the state next changes.
    public sealed unsafe partial class Game
    {
        delegate nuint Fetch<T>(IntPtr game, T* items, nuint capacity, nuint stride) where T : unmanaged;

        sealed class Listing<T> where T : unmanaged
        {
            readonly Fetch<T> fetch;
            T[] items = new T[64];
            int count;
            long fetchedAt = -1;

            public Listing(Fetch<T> fetch) => this.fetch = fetch;

            public ReadOnlySpan<T> Of(Game game)
            {
                IntPtr handle = game.Handle;
                while (fetchedAt != game.changes)
                {
                    fixed (T* first = items)
                        count = (int)game.Done(fetch(handle, first, (nuint)items.Length, (nuint)sizeof(T)));
                    if (count > items.Length)
                        items = new T[count + count / 2];
                    else
                        fetchedAt = game.changes;
                }
                return new ReadOnlySpan<T>(items, 0, count);
            }
        }

        readonly Listing<GameEvent> events = new Listing<GameEvent>(garrison_events);
        readonly Listing<Character> characters = new Listing<Character>(garrison_characters);
        readonly Listing<Intent> intents = new Listing<Intent>(garrison_intents);
        readonly Listing<AbilityUse> actions = new Listing<AbilityUse>(garrison_actions);
        readonly Listing<Projectile> projectiles = new Listing<Projectile>(garrison_projectiles);
        readonly Listing<EntityInfo> entities = new Listing<EntityInfo>(garrison_entities);
        long changes;
        bool hasNewEvents;

        /// <summary>Empty after a <see cref="Step"/> that ran no frame, so that none is handled twice.</summary>
        public ReadOnlySpan<GameEvent> Events => hasNewEvents ? events.Of(this) : default;
        /// <summary>The living: the players, and then the enemies.</summary>
        public ReadOnlySpan<Character> Characters => characters.Of(this);
        /// <summary>One for each enemy that the game moves.</summary>
        public ReadOnlySpan<Intent> Intents => intents.Of(this);
        public ReadOnlySpan<AbilityUse> Actions => actions.Of(this);
        public ReadOnlySpan<Projectile> Projectiles => projectiles.Of(this);
        /// <summary>The layout's, and then those that were added.</summary>
        public ReadOnlySpan<EntityInfo> Entities => entities.Of(this);

        public bool TryGetEntity(EntityId id, out EntityInfo entity)
        {
            entity = default;
            return Ok(garrison_get_entity(Handle, id, out entity, (nuint)sizeof(EntityInfo)));
        }

        public bool TryGetKit(EntityId player, out Kit kit)
        {
            kit = default;
            return Ok(garrison_get_kit(Handle, player, out kit, (nuint)sizeof(Kit)));
        }

        /// <summary>Gives how many abilities a living character has, and writes those that fit.</summary>
        public int GetAbilities(EntityId who, Span<Ability> abilities)
        {
            fixed (Ability* first = abilities)
                return (int)Done(garrison_abilities(Handle, who, first, (nuint)abilities.Length, (nuint)sizeof(Ability)));
        }

        /// <summary>A copy of the level's triangles that collide.</summary>
        public Triangle[] GetTriangles()
        {
            var all = new Triangle[(int)Done(garrison_triangles(Handle, null, 0, (nuint)sizeof(Triangle)))];
            fixed (Triangle* first = all)
                Done(garrison_triangles(Handle, first, (nuint)all.Length, (nuint)sizeof(Triangle)));
            return all;
        }
    }
}
