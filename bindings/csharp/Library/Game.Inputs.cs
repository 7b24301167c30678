#nullable enable
using System;
using static Garrison.Ai.Native;

namespace Garrison.Ai
{
    // Each input takes effect in the next step, in the order given. One that could have no effect gives false.
    public sealed unsafe partial class Game
    {
        /// <summary>A teleport or a respawn waits for the step, and a pose given after it would undo it.</summary>
        internal bool AwaitsPlacing { get; private set; }

        /// <summary>Gives how many were taken: one that is refused does not stop the others.</summary>
        public int SetPoses(ReadOnlySpan<BodyPose> poses)
        {
            fixed (BodyPose* first = &First(poses))
                return (int)Done(garrison_set_poses(Handle, first, (nuint)poses.Length, (nuint)sizeof(BodyPose)));
        }

        public bool SetPose(EntityId who, Vec3 feet, float? yaw = null, float pitch = 0) =>
            SetPoses(stackalloc[] { new BodyPose(who, feet, yaw, pitch) }) == 1;

        /// <summary>Who moves an enemy, times its abilities and applies their results. None sets the default.</summary>
        public bool Control(EntityId enemy, Authority motion = default, Authority timing = default,
            Authority outcome = default) => Ok(garrison_control(Handle, enemy, motion, timing, outcome));

        /// <summary>The enemy's animation has reached the moment of the hit.</summary>
        public bool Land(EntityId enemy) => Ok(garrison_land(Handle, enemy));

        /// <summary>Cancels a character's ability, and staggers it for that long.</summary>
        public bool Interrupt(EntityId who, float seconds = 0) => Ok(garrison_interrupt(Handle, who, seconds));

        /// <summary>The amount is before armor, and is also the damage to poise unless that is given.</summary>
        public bool Damage(EntityId who, float amount, EntityId by = default, float? poiseDamage = null) =>
            Ok(garrison_damage(Handle, who, amount, poiseDamage ?? Unset, by));

        /// <summary>The game's own figure. A fall counts as a hit of that size with no armor.</summary>
        public bool SetHealth(EntityId who, float health, EntityId by = default) =>
            Ok(garrison_set_health(Handle, who, health, by));

        public bool Kill(EntityId who, EntityId by = default) => Ok(garrison_kill(Handle, who, by));

        /// <summary>At its last checkpoint. Unless it is alone, the level is put back too.</summary>
        public bool Respawn(EntityId player, bool alone = false) =>
            Places(garrison_respawn(Handle, player, Byte(alone)));

        /// <summary>A new player, placer, destructible or marker, with the fields of a layout entity, or None.</summary>
        public EntityId Add(string name, EntityKind kind, Vec3 position, float yaw = 0, string? fieldsJson = null) =>
            Done(garrison_add(Handle, firstText.Of(name), kind, &position, yaw, secondText.Of(fieldsJson)));

        /// <summary>Takes away what was added, or a player.</summary>
        public bool Remove(EntityId who) => Ok(garrison_remove(Handle, who));

        /// <summary>The verb is as in a layout's calls, and `with` is the name that an order takes.</summary>
        public bool Call(EntityId entity, string verb = "call", string? with = null) =>
            Ok(garrison_call(Handle, entity, firstText.Of(verb), secondText.Of(with)));

        public bool Raise(EntityId destructible, Vec3? position = null, float? yaw = null)
        {
            Vec3 at = position.GetValueOrDefault();
            return Ok(garrison_raise(Handle, destructible, position.HasValue ? &at : null, yaw ?? Unset));
        }

        public bool Lower(EntityId destructible) => Ok(garrison_lower(Handle, destructible));

        public bool Teleport(EntityId who, Vec3 position, float? yaw = null) =>
            Places(garrison_teleport(Handle, who, &position, yaw ?? Unset));

        public bool SetFaction(EntityId who, string faction) =>
            Ok(garrison_set_faction(Handle, who, firstText.Of(faction)));

        public bool GiveTarget(EntityId enemy, EntityId target) => Ok(garrison_give_target(Handle, enemy, target));

        /// <summary>Below 0 takes the target out of the enemy's table.</summary>
        public bool SetThreat(EntityId enemy, EntityId target, float threat) =>
            Ok(garrison_set_threat(Handle, enemy, target, threat));

        /// <summary>An enemy's own or, with none, the level's.</summary>
        public bool SetVariable(string name, float value, EntityId enemy = default) =>
            Ok(garrison_set_variable(Handle, enemy, firstText.Of(name), value));

        /// <summary>Draws the idle enemies within range.</summary>
        public bool Noise(Vec3 position, float range) => Ok(garrison_noise(Handle, &position, range));

        public bool Crouch(EntityId player, bool on = true) => Ok(garrison_crouch(Handle, player, Byte(on)));

        /// <summary>Works a switch. One that lacks what it needs sends Refused.</summary>
        public bool Use(EntityId player, EntityId target) => Ok(garrison_use(Handle, player, target));

        /// <summary>The nearest switch that a player can reach, for a prompt, or None.</summary>
        public EntityId SwitchAtHand(EntityId player) => Done(garrison_switch_at_hand(Handle, player));

        /// <summary>Starts one of a player's kit. With no target it takes the best in reach, or goes along the yaw.</summary>
        public bool UseAbility(EntityId player, string ability, EntityId target = default, float? yaw = null,
            float? pitch = null) =>
            Ok(garrison_use_ability(Handle, player, firstText.Of(ability), target, yaw ?? Unset, pitch ?? Unset));

        public bool Sprint(EntityId player, bool on = true) => Ok(garrison_sprint(Handle, player, Byte(on)));

        /// <summary>With no heading, the way that it is going, or else backwards.</summary>
        public bool Dodge(EntityId player, float? heading = null) => Ok(garrison_dodge(Handle, player, heading ?? Unset));

        /// <summary>For a player that the core moves, such as a bot.</summary>
        public bool Walk(EntityId player, Vec3 to, float? yaw = null) =>
            Ok(garrison_walk(Handle, player, &to, yaw ?? Unset));

        /// <summary>For a player that the core moves. With no heading it stops.</summary>
        public bool Steer(EntityId player, float? heading, float? yaw = null) =>
            Ok(garrison_steer(Handle, player, heading ?? Unset, yaw ?? Unset));

        /// <summary>For a player that the core fights for.</summary>
        public bool Attack(EntityId player, EntityId target, float amount, float range, float? poiseDamage = null) =>
            Ok(garrison_attack(Handle, player, target, amount, poiseDamage ?? Unset, range));

        public bool LockOn(EntityId player, EntityId target, int point = 0) =>
            Ok(garrison_lock_on(Handle, player, target, point));

        /// <summary>Any step of a scenario, without its frame: {"do": "damage", "who": "guard", "amount": 20}.</summary>
        public bool Submit(string stepJson) => Ok(garrison_submit(Handle, firstText.Of(stepJson)));

        bool Places(byte result)
        {
            AwaitsPlacing |= result != 0;
            return Ok(result);
        }
    }
}
