#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Garrison.Ai
{
    /// <summary>garrison.h, to which HeaderTest holds it. A C bool is a byte, and text is UTF-8 that ends in 0.</summary>
    static unsafe class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "garrison";
#endif
        public const float Unset = -1e30f;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void Log(IntPtr user, byte* message);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate void Write(IntPtr user, byte* bytes, nuint size);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        public delegate byte Answer(IntPtr user, SightRay* rays, byte* blocked, nuint count);

        [DllImport(Library)] public static extern byte* garrison_name_of(byte[]? what, int value);
        [DllImport(Library)] public static extern byte* garrison_version();
        [DllImport(Library)] public static extern IntPtr garrison_load(byte* bytes, nuint size, byte* error,
            nuint errorSize);
        [DllImport(Library)] public static extern void garrison_free(IntPtr game);
        [DllImport(Library)] public static extern byte* garrison_error(IntPtr game);
        [DllImport(Library)] public static extern byte garrison_log_to(IntPtr game, Log? log, IntPtr user);
        [DllImport(Library)] public static extern byte garrison_restart(IntPtr game, int seed);
        [DllImport(Library)] public static extern int garrison_play_scenario(IntPtr game, byte[]? name);
        [DllImport(Library)] public static extern byte garrison_reload(IntPtr game, byte* bytes, nuint size);
        [DllImport(Library)] public static extern uint garrison_revision(IntPtr game);
        [DllImport(Library)] public static extern byte garrison_step(IntPtr game);
        [DllImport(Library)] public static extern int garrison_frame(IntPtr game);
        [DllImport(Library)] public static extern ulong garrison_hash(IntPtr game);
        [DllImport(Library)] public static extern EntityId garrison_find(IntPtr game, byte[]? name);
        [DllImport(Library)] public static extern byte* garrison_name(IntPtr game, EntityId entity);
        [DllImport(Library)] public static extern byte* garrison_text(IntPtr game, Word word);
        [DllImport(Library)] public static extern Word garrison_word_for(IntPtr game, byte[]? text);
        [DllImport(Library)] public static extern byte* garrison_status(IntPtr game, EntityId entity);
        [DllImport(Library)] public static extern byte* garrison_layout(IntPtr game);
        [DllImport(Library)] public static extern nuint garrison_set_poses(IntPtr game, BodyPose* poses, nuint count,
            nuint stride);
        [DllImport(Library)] public static extern byte garrison_control(IntPtr game, EntityId enemy, Authority motion,
            Authority timing, Authority outcome);
        [DllImport(Library)] public static extern byte garrison_land(IntPtr game, EntityId enemy);
        [DllImport(Library)] public static extern byte garrison_interrupt(IntPtr game, EntityId who, float seconds);
        [DllImport(Library)] public static extern byte garrison_damage(IntPtr game, EntityId who, float amount,
            float poiseDamage, EntityId by);
        [DllImport(Library)] public static extern byte garrison_set_health(IntPtr game, EntityId who, float health,
            EntityId by);
        [DllImport(Library)] public static extern byte garrison_kill(IntPtr game, EntityId who, EntityId by);
        [DllImport(Library)] public static extern byte garrison_respawn(IntPtr game, EntityId player, byte alone);
        [DllImport(Library)] public static extern EntityId garrison_add(IntPtr game, byte[]? name, EntityKind kind,
            Vec3* position, float yaw, byte[]? fieldsJson);
        [DllImport(Library)] public static extern byte garrison_remove(IntPtr game, EntityId who);
        [DllImport(Library)] public static extern byte garrison_call(IntPtr game, EntityId entity, byte[]? verb,
            byte[]? with);
        [DllImport(Library)] public static extern byte garrison_raise(IntPtr game, EntityId destructible,
            Vec3* position, float yaw);
        [DllImport(Library)] public static extern byte garrison_lower(IntPtr game, EntityId destructible);
        [DllImport(Library)] public static extern byte garrison_teleport(IntPtr game, EntityId who, Vec3* position,
            float yaw);
        [DllImport(Library)] public static extern byte garrison_set_faction(IntPtr game, EntityId who, byte[]? faction);
        [DllImport(Library)] public static extern byte garrison_give_target(IntPtr game, EntityId enemy,
            EntityId target);
        [DllImport(Library)] public static extern byte garrison_set_threat(IntPtr game, EntityId enemy, EntityId target,
            float threat);
        [DllImport(Library)] public static extern byte garrison_set_variable(IntPtr game, EntityId enemy, byte[]? name,
            float value);
        [DllImport(Library)] public static extern byte garrison_noise(IntPtr game, Vec3* position, float range);
        [DllImport(Library)] public static extern byte garrison_crouch(IntPtr game, EntityId player, byte on);
        [DllImport(Library)] public static extern byte garrison_use(IntPtr game, EntityId player, EntityId target);
        [DllImport(Library)] public static extern EntityId garrison_switch_at_hand(IntPtr game, EntityId player);
        [DllImport(Library)] public static extern byte garrison_use_ability(IntPtr game, EntityId player, byte[]? ability,
            EntityId target, float yaw, float pitch);
        [DllImport(Library)] public static extern byte garrison_sprint(IntPtr game, EntityId player, byte on);
        [DllImport(Library)] public static extern byte garrison_dodge(IntPtr game, EntityId player, float heading);
        [DllImport(Library)] public static extern nuint garrison_abilities(IntPtr game, EntityId who, Ability* result,
            nuint capacity, nuint stride);
        [DllImport(Library)] public static extern byte garrison_get_kit(IntPtr game, EntityId player, out Kit result,
            nuint size);
        [DllImport(Library)] public static extern byte garrison_walk(IntPtr game, EntityId player, Vec3* to, float yaw);
        [DllImport(Library)] public static extern byte garrison_steer(IntPtr game, EntityId player, float heading,
            float yaw);
        [DllImport(Library)] public static extern byte garrison_attack(IntPtr game, EntityId player, EntityId target,
            float amount, float poiseDamage, float range);
        [DllImport(Library)] public static extern byte garrison_lock_on(IntPtr game, EntityId player, EntityId target,
            int point);
        [DllImport(Library)] public static extern byte garrison_submit(IntPtr game, byte[]? stepJson);
        [DllImport(Library)] public static extern nuint garrison_events(IntPtr game, GameEvent* result, nuint capacity,
            nuint stride);
        [DllImport(Library)] public static extern nuint garrison_characters(IntPtr game, Character* result,
            nuint capacity, nuint stride);
        [DllImport(Library)] public static extern nuint garrison_intents(IntPtr game, Intent* result, nuint capacity,
            nuint stride);
        [DllImport(Library)] public static extern nuint garrison_actions(IntPtr game, AbilityUse* result,
            nuint capacity, nuint stride);
        [DllImport(Library)] public static extern nuint garrison_projectiles(IntPtr game, Projectile* result,
            nuint capacity, nuint stride);
        [DllImport(Library)] public static extern nuint garrison_entities(IntPtr game, EntityInfo* result,
            nuint capacity, nuint stride);
        [DllImport(Library)] public static extern byte garrison_get_entity(IntPtr game, EntityId id,
            out EntityInfo result, nuint size);
        [DllImport(Library)] public static extern nuint garrison_triangles(IntPtr game, Triangle* result,
            nuint capacity, nuint stride);
        [DllImport(Library)] public static extern byte garrison_nav_nearest(IntPtr game, EntityId who, Vec3* point,
            float range, out Vec3 result);
        [DllImport(Library)] public static extern byte garrison_nav_connects(IntPtr game, EntityId who, Vec3* from,
            Vec3* to);
        [DllImport(Library)] public static extern nuint garrison_nav_path(IntPtr game, EntityId who, Vec3* from,
            Vec3* to, Vec3* result, nuint capacity, out byte complete);
        [DllImport(Library)] public static extern byte garrison_nav_random(IntPtr game, EntityId who, Vec3* centre,
            float radius, uint seed, out Vec3 result);
        [DllImport(Library)] public static extern byte garrison_nav_ray(IntPtr game, EntityId who, Vec3* from, Vec3* to,
            out NavHit result, nuint size);
        [DllImport(Library)] public static extern byte garrison_nav_spot(IntPtr game, EntityId enemy, byte[]? move,
            out Vec3 result);
        [DllImport(Library)] public static extern byte garrison_answer_rays(IntPtr game, Answer? answer, IntPtr user);
        [DllImport(Library)] public static extern nuint garrison_save(IntPtr game, byte* buffer, nuint size);
        [DllImport(Library)] public static extern byte garrison_restore(IntPtr game, byte* bytes, nuint size);
        [DllImport(Library)] public static extern nuint garrison_save_progress(IntPtr game, byte* buffer, nuint size);
        [DllImport(Library)] public static extern byte garrison_load_progress(IntPtr game, byte* bytes, nuint size);
        [DllImport(Library)] public static extern byte garrison_record(IntPtr game, Write? write, IntPtr user);
        [DllImport(Library)] public static extern byte garrison_keep(IntPtr game, float seconds);
        [DllImport(Library)] public static extern byte garrison_write_kept(IntPtr game, Write? write, IntPtr user);
        [DllImport(Library)] public static extern byte garrison_link(IntPtr game, Write? send, IntPtr user);
        [DllImport(Library)] public static extern byte garrison_link_receive(IntPtr game, byte* bytes, nuint size);
        [DllImport(Library)] public static extern byte garrison_link_is_paused(IntPtr game);
    }
}
