#nullable enable
using System;
using System.Collections.Generic;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using Godot;

namespace Garrison.Ai
{
    /// <summary>Plays one level, and is the parent of the enemies that it spawns.</summary>
    [GlobalClass]
    public partial class GarrisonDirector : Node
    {
        /// <summary>The layout.garrison-runtime of a runtime export.</summary>
        [Export(PropertyHint.File, "*.garrison-runtime")] public string Level { get; set; } = "";
        [Export] public int Seed { get; set; } = 1;
        /// <summary>What to spawn for each enemy type. Its root is a Node3D.</summary>
        [Export] public Godot.Collections.Dictionary<string, PackedScene> Scenes { get; set; } = new();
        /// <summary>Enemies' blows send "struck" and change no health.</summary>
        [Export] public bool GameAppliesHits { get; set; }
        /// <summary>The ws:// address that Garrison's editor listens at. Only a debug build uses it.</summary>
        [Export] public string Link { get; set; } = "";

        /// <summary>Each event, by the names that `garrison sim` prints. Director.Happened has all of its fields.</summary>
        [Signal] public delegate void HappenedEventHandler(string kind, string who, string other, string ability, float amount);
        /// <summary>A door or a destructible: at the start, and when it changes.</summary>
        [Signal] public delegate void SolidChangedEventHandler(string name, bool stands, Vector3 position, float yaw);
        /// <summary>At the start, and after a restore or a reload.</summary>
        [Signal] public delegate void ResyncedEventHandler();

        readonly HashSet<string> missingTypes = new();

        /// <summary>Both are null until it enters the tree, and if the level did not load.</summary>
        public Director? Director { get; private set; }
        public Game? Game => Director?.Game;

        // An exported game has the library beside its assemblies. One that the editor runs takes the add-on's.
        static GarrisonDirector() => AssemblyLoadContext.GetLoadContext(typeof(Game).Assembly)!.ResolvingUnmanagedDll += FindLibrary;

        static IntPtr FindLibrary(Assembly assembly, string name)
        {
            var (system, file) = OperatingSystem.IsWindows() ? ("win", "garrison.dll")
                : OperatingSystem.IsMacOS() ? ("osx", "libgarrison.dylib") : ("linux", "libgarrison.so");
            string processor = RuntimeInformation.ProcessArchitecture == Architecture.Arm64 ? "arm64" : "x64";
            string path = ProjectSettings.GlobalizePath($"res://addons/garrison/runtimes/{system}-{processor}/native/{file}");
            return name == "garrison" && NativeLibrary.TryLoad(path, out IntPtr library) ? library : IntPtr.Zero;
        }

        public override void _EnterTree()
        {
            if (Director != null)
                return;
            ProcessPriority = 100; // After the game has moved its own.
            if (!Godot.FileAccess.FileExists(Level))
                throw new GarrisonException($"Garrison: the director's level \"{Level}\" is not in the project or its export");
            var game = new Game(Godot.FileAccess.GetFileAsBytes(Level));
            Director = new Director(game, Axes.Godot, Spawn);
            Director.Happened += happened => EmitSignal(SignalName.Happened, Game.NameOf(happened.Kind),
                game.Name(happened.Who), game.Name(happened.Other), game.Text(happened.Ability), happened.Amount);
            Director.SolidChanged += solid => EmitSignal(SignalName.SolidChanged, solid.Name, solid.Stands,
                solid.Stance.Position.ToGodot(), Mathf.DegToRad(solid.Stance.Yaw));
            Director.Resynced += () => EmitSignal(SignalName.Resynced);
            game.LogTo(Warn);
            game.Restart(Seed);
            if (Link != "" && OS.IsDebugBuild())
                game.Connect(Link);
        }

        public override void _Process(double delta)
        {
            if (Director == null)
                return;
            Director.GameAppliesHits = GameAppliesHits;
            Director.Update(delta);
        }

        public override void _Notification(int what)
        {
            if (what == NotificationPredelete)
                Game?.Dispose();
        }

        /// <summary>Any step of a scenario, for GDScript.</summary>
        public bool Submit(string stepJson) => Game?.Submit(stepJson) ?? false;

        static void Warn(string message) => GD.PushWarning("Garrison: " + message);

        IActor? Spawn(Body body)
        {
            if (!Scenes.TryGetValue(body.Type, out PackedScene? scene) || scene == null)
            {
                if (body.Type != "" && missingTypes.Add(body.Type))
                    Warn($"the director has no scene for the type \"{body.Type}\"");
                return null;
            }
            var made = scene.Instantiate<Node3D>();
            made.Name = body.Name;
            made.Position = body.Stance.Position.ToGodot();
            GarrisonEnemyActor? enemy = null;
            foreach (Node child in made.GetChildren())
                enemy ??= child as GarrisonEnemyActor;
            if (enemy == null)
                made.AddChild(enemy = new GarrisonEnemyActor());
            enemy.Director = this;
            AddChild(made);
            return enemy;
        }
    }
}
