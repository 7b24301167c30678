using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using Garrison.Ai;

/// <summary>Runs each public method of each class whose name ends in Test, or those whose names hold an argument.</summary>
static class Check
{
    public static readonly byte[] Yard = File.ReadAllBytes("yard-runtime/layout.garrison-runtime");
    /// <summary>The yard, in which the statue has become a raider.</summary>
    public static readonly byte[] Patched = File.ReadAllBytes("patched-runtime/layout.garrison-runtime");
    public static string FightHash => Environment.GetEnvironmentVariable("FIGHT_HASH")!;

    static int Main(string[] wanted)
    {
        var tests = Assembly.GetExecutingAssembly().GetTypes().Where(type => type.Name.EndsWith("Test"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly))
            .Where(test => wanted.All($"{test.DeclaringType}.{test.Name}".Contains)).ToList();
        int failed = 0;
        foreach (MethodInfo test in tests)
        {
            try
            {
                using (var fixture = (IDisposable)Activator.CreateInstance(test.DeclaringType!)!)
                    test.Invoke(fixture, null);
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAIL {test.DeclaringType}.{test.Name}: {failure.InnerException}");
                ++failed;
            }
        }
        Console.WriteLine($"{tests.Count - failed} of {tests.Count} C# tests passed");
        return failed == 0 && tests.Count > 0 ? 0 : 1;
    }

    public static void That(bool holds, object? detail = null)
    {
        if (!holds)
            throw new Exception($"It does not hold. {detail}");
    }

    public static void Equal<T>(T actual, T wanted) =>
        That(EqualityComparer<T>.Default.Equals(actual, wanted), $"Got {actual}, wanted {wanted}");

    public static void Near(double actual, double wanted, double within = 0.01) =>
        That(Math.Abs(actual - wanted) <= within, $"Got {actual}, wanted {wanted}");

    public static void Near(Vec3 actual, Vec3 wanted, double within = 0.1) =>
        That((actual - wanted).Length <= within, $"Got {actual}, wanted {wanted}");

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new Exception($"There was no {typeof(T).Name}.");
    }

    /// <summary>For what another thread brings about. The limit only keeps a failure from hanging.</summary>
    public static void Eventually(Func<bool> holds) => That(SpinWait.SpinUntil(holds, TimeSpan.FromSeconds(60)));

    /// <summary>The bytes that this thread allocates in it.</summary>
    public static long GarbageOf(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}

abstract class InTheYard : IDisposable
{
    protected readonly Game game = new Game(Check.Yard);
    protected readonly List<string> log = new List<string>();
    protected readonly EntityId hero, knight, archer;

    protected InTheYard()
    {
        game.LogTo(log.Add);
        (hero, knight, archer) = (game.Find("hero"), game.Find("knight"), game.Find("弓 archer"));
    }

    public virtual void Dispose() => game.Dispose();

    protected List<GameEvent> Run(int frames)
    {
        var events = new List<GameEvent>();
        for (int i = 0; i < frames; ++i)
        {
            Check.That(game.Step());
            events.AddRange(game.Events.ToArray());
        }
        return events;
    }

    protected GameEvent RunUntil(EventKind kind)
    {
        for (int i = 0; i < 1200; ++i)
        {
            foreach (GameEvent happened in Run(1).Where(happened => happened.Kind == kind))
                return happened;
        }
        throw new Exception($"There was no {kind}.");
    }

    protected Character CharacterOf(EntityId id) => game.Characters.ToArray().Single(character => character.Id == id);
}
