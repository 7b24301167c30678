using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Garrison.Ai;
using static Check;

sealed class GameTest : InTheYard
{
    public void AScenarioEndsWithTheEditorsHash()
    {
        Run(game.PlayScenario("fight"));
        Equal(game.Hash.ToString("x16"), FightHash);
        Equal(game.Frame, 599);
    }

    public void EachTypedInputIsTheStepOfItsName()
    {
        Vec3 spot = new Vec3(1, 0, -2);
        EntityId wall = game.Find("wall");
        var inputs = new (Func<bool> Typed, string Json)[]
        {
            (() => game.SetPose(hero, spot, 40, 10), "'pose', 'who': 'hero', 'to': [1, 0, -2], 'yaw': 40, 'pitch': 10"),
            (() => game.Control(knight, timing: Authority.Game), "'control', 'who': 'knight', 'timing': 'game'"),
            (() => game.Control(knight, Authority.Game), "'control', 'who': 'knight', 'motion': 'game'"),
            (() => game.Interrupt(knight, 2), "'interrupt', 'who': 'knight', 'time': 2"),
            (() => game.Damage(knight, 9, hero), "'damage', 'who': 'knight', 'amount': 9, 'by': 'hero'"),
            (() => game.Damage(knight, 9, poiseDamage: 3), "'damage', 'who': 'knight', 'amount': 9, 'poise_damage': 3"),
            (() => game.SetHealth(knight, 9, hero), "'set_health', 'who': 'knight', 'amount': 9, 'by': 'hero'"),
            (() => game.Kill(knight, hero), "'kill', 'who': 'knight', 'by': 'hero'"),
            (() => game.Respawn(hero), "'respawn', 'who': 'hero'"),
            (() => game.Respawn(hero, true), "'respawn', 'who': 'hero', 'alone': true"),
            (() => game.Add("pet", EntityKind.Placer, spot, 9, "{\"enemy\": \"archer\"}") != EntityId.None,
                "'add', 'who': 'pet', 'kind': 'placer', 'to': [1, 0, -2], 'yaw': 9, 'fields': {'enemy': 'archer'}"),
            (() => game.Remove(hero), "'remove', 'who': 'hero'"),
            (() => game.Call(archer), "'call', 'who': '弓 archer'"),
            (() => game.Call(knight, "go", "wall"), "'call', 'who': 'knight', 'verb': 'go', 'with': 'wall'"),
            (() => game.Raise(wall, spot, 5), "'raise', 'who': 'wall', 'to': [1, 0, -2], 'yaw': 5"),
            (() => game.Lower(wall), "'lower', 'who': 'wall'"),
            (() => game.Teleport(knight, spot), "'teleport', 'who': 'knight', 'to': [1, 0, -2]"),
            (() => game.SetFaction(knight, "players"), "'set_faction', 'who': 'knight', 'faction': 'players'"),
            (() => game.GiveTarget(game.Find("statue"), hero), "'give_target', 'who': 'statue', 'target': 'hero'"),
            (() => game.SetThreat(knight, hero, 70), "'set_threat', 'who': 'knight', 'target': 'hero', 'threat': 70"),
            (() => game.SetVariable("fear", 2, knight), "'set', 'who': 'knight', 'name': 'fear', 'value': 2"),
            (() => game.Noise(spot, 50), "'noise', 'to': [1, 0, -2], 'range': 50"),
            (() => game.Crouch(hero), "'crouch', 'who': 'hero', 'on': true"),
            (() => game.Walk(hero, spot, 3), "'walk', 'who': 'hero', 'to': [1, 0, -2], 'yaw': 3"),
            (() => game.Steer(hero, 90, 45), "'steer', 'who': 'hero', 'heading': 90, 'yaw': 45"),
            (() => game.Attack(hero, knight, 20, 30), "'attack', 'who': 'hero', 'target': 'knight', 'amount': 20, 'range': 30"),
            (() => game.LockOn(hero, knight), "'lock_on', 'who': 'hero', 'target': 'knight'")
        };
        Run(30);
        byte[] start = game.Save();
        ulong HashAfter(Func<bool> input)
        {
            game.Restore(start);
            That(input(), game.Error);
            Run(2);
            return game.Hash;
        }
        foreach (var (typed, json) in inputs)
            That(HashAfter(typed) == HashAfter(() => game.Submit($"{{'do': {json}}}".Replace('\'', '"'))), json);
    }

    public void AGameOwnsItsCombat()
    {
        That(game.Control(EntityId.None, timing: Authority.Game, outcome: Authority.Game));
        GameEvent swing = RunUntil(EventKind.Ability);
        That(Run(120).All(happened => happened.Kind != EventKind.Struck));
        Equal(game.Actions.ToArray()[0].Ability, swing.Ability);
        That(game.Land(knight));
        GameEvent blow = RunUntil(EventKind.Struck);
        Equal((blow.Who, blow.Other, CharacterOf(hero).Health), (hero, knight, 5000f));
        That(game.Damage(hero, 7, knight));
        Equal(RunUntil(EventKind.Damaged).Health, 4993f);
    }

    public void NamesAreUtf8AndTheSameStringEachTime()
    {
        Equal(game.Name(archer), "弓 archer");
        That(ReferenceEquals(game.Name(archer), game.Name(archer)));
        string longText = new string('城', 5000);
        Equal(game.Text(game.WordFor(longText)), longText);
        Equal(game.Text(Word.None), "");
        Equal(game.Status(game.Find("gate")), "shut");
        Equal(Game.NameOf(EventKind.DoorOpened), "door_opened");
        Equal(Game.NameOf("nothing", 0), "");
        That(game.LayoutJson().Contains("弓 archer") && Game.Version.Split('.').Length == 3);
        Throws<ArgumentException>(() => game.Find("hero\0"));
    }

    public void ListsGrowToHoldACrowd()
    {
        int before = game.Entities.Length;
        for (int i = 0; i < 200; ++i)
            game.Add($"marker {i}", EntityKind.Marker, new Vec3(i * 0.1, 0, 0));
        Run(1);
        Equal(game.Entities.Length, before + 200);
        Equal(game.Text(game.Entities.ToArray()[before + 199].Name), "marker 199");
        That(game.TryGetEntity(game.Find("wall"), out EntityInfo wall) && wall.Enabled);
        Near(wall.Size, new Vec3(4, 2, 1));
        Equal(game.GetTriangles().Length, 2);
    }

    public void TheNavmeshAnswers()
    {
        Vec3 from = new Vec3(8, 0, 19.5), to = new Vec3(16, 0, 22.5), beyond = new Vec3(90, 0, 0);
        Near(game.NavNearest(new Vec3(1, 1, 1), 2)!.Value, new Vec3(1, 0, 1), 0.3);
        That(game.NavNearest(beyond, 2) == null && game.NavConnects(from, to, knight) && !game.NavConnects(from, beyond));
        Vec3[] path = game.NavPath(from, to, out bool isComplete).ToArray();
        That(isComplete && path.Length > 2);
        Near(path.Last(), to, 0.3);
        That(game.NavPath(beyond, to, out isComplete).IsEmpty && !isComplete);
        That(game.NavRay(from, to)!.Value.Blocked && !game.NavRay(from, default)!.Value.Blocked);
        Near(game.NavRandom(from, 3, 1)!.Value, from, 3.1);
        That(game.NavRandom(from, 3, 1) != game.NavRandom(from, 3, 2));
        That(game.NavSpot(knight, "no such move") == null);
        game.Call(game.Find("duellist"));
        GameEvent moved = RunUntil(EventKind.Moved);
        That(game.NavSpot(moved.Who, game.Text(moved.Move)) != null, game.Error);
    }

    public void ARefusalSaysWhy()
    {
        That(!game.Damage((EntityId)999, 1));
        That(game.Error.Contains("999"));
        Equal(log.Single(), game.Error);
        That(!game.TryGetEntity((EntityId)999, out _));
        That(Throws<GarrisonException>(() => game.PlayScenario("picnic")).Message.Contains("picnic"));
        That(Throws<GarrisonException>(() => new Game(Yard.AsSpan(0, 99))).Message.Contains("level"));
        Throws<GarrisonException>(() => new Game(default));
    }

    public void ASaveRollsBackAndDamagedBytesChangeNothing()
    {
        Run(50);
        var buffer = new byte[game.Save(default)];
        Equal(game.Save(buffer), buffer.Length);
        Vec3 then = CharacterOf(knight).Position;
        Run(100);
        ulong later = game.Hash;
        Throws<GarrisonException>(() => game.Restore(buffer.AsSpan(1)));
        Throws<GarrisonException>(() => game.LoadProgress(buffer.AsSpan(0, 9)));
        Throws<GarrisonException>(() => game.Reload(buffer));
        Equal((game.Hash, game.Jumps), (later, 0));
        That(CharacterOf(knight).Position != then);
        game.Restore(buffer);
        Equal(CharacterOf(knight).Position, then);
        Run(100);
        Equal(game.Hash, later);
    }

    public void ProgressLoadsIntoAPatchedLevel()
    {
        Run(game.PlayScenario("fight"));
        using var patched = new Game(Patched);
        patched.LoadProgress(game.SaveProgress());
        Equal(patched.Status(patched.Find("gate")), "open");
        game.Reload(Patched);
        Equal((game.Status(knight), game.Revision), ("dead", 1u));
    }

    public void TheGamesPhysicsAnswersRays()
    {
        EntityId thrower = game.Find("thrower");
        That(game.Call(thrower));
        game.AnswerRays((rays, blocked) => blocked.Fill(true));
        That(Run(240).All(happened => happened.Kind != EventKind.Ability || happened.Who != thrower));
        game.AnswerRays(null);
        for (int i = 0; i < 600 && game.Projectiles.IsEmpty; ++i)
            game.Step();
        Equal(game.Projectiles.ToArray()[0].By, thrower);
    }

    public void AnExceptionInAnAnswerComesOutAndTheFrameCanBeRunAgain()
    {
        game.PlayScenario("fight");
        bool fails = false;
        int failures = 0;
        game.AnswerRays((rays, blocked) => _ = fails ? throw new DivideByZeroException() : 0);
        while (game.Frame < 599)
        {
            try
            {
                fails = !fails;
                game.Step();
            }
            catch (DivideByZeroException)
            {
                That(game.Events.IsEmpty);
                ++failures;
            }
        }
        That(failures > 0);
        Equal(game.Hash.ToString("x16"), FightHash);
    }

    public void ACallbackMayNotUseItsGame()
    {
        foreach (Action misuse in new Action[] { () => game.Step(), game.Dispose, () => _ = game.Characters.Length })
        {
            game.LogTo(_ => misuse());
            Throws<InvalidOperationException>(() => game.Find("nobody"));
        }
        Equal(game.Frame, -1);
        Equal(game.Characters.Length, 1);
    }

    public void ADisposedGameSaysSo()
    {
        game.Dispose();
        game.Dispose();
        Throws<ObjectDisposedException>(() => game.Step());
        Throws<ObjectDisposedException>(() => _ = game.Characters.Length);
    }

    public void CallbacksOutliveACollectionAndAForgottenGameDoesNot()
    {
        var forgotten = Enumerable.Range(0, 8).Select(_ => Forget()).ToList();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        That(forgotten.Any(reference => !reference.IsAlive));
        game.Find("nobody");
        Equal(log.Count, 1);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference Forget()
    {
        var other = new Game(Yard);
        other.Record(new MemoryStream());
        other.Step();
        return new WeakReference(other);
    }

    // test_csharp.py replays both files.
    public void RunsAreRecordedAndKept()
    {
        using FileStream recorded = File.Create("recorded.garrison-run"), kept = File.Create("kept.garrison-run");
        int frames = game.PlayScenario("fight");
        game.Record(recorded);
        game.Keep(2);
        Run(frames);
        game.WriteKept(kept);
        game.Dispose();
        That(recorded.Length > 0 && kept.Length > 0);
    }

    public void AFullDiskIsReportedOnceAndTheGameGoesOn()
    {
        Throws<NotSupportedException>(() =>
        {
            game.Record(new MemoryStream(new byte[8]));
            Run(600);
        });
        Run(600);
        game.Record(null);
    }

    public void AWarmFrameMakesNoGarbage()
    {
        That(GarbageOf(() => GC.KeepAlive(new object())) > 0, "The measure must see one object.");
        var save = new byte[1 << 20];
        int told = 0;
        game.AnswerRays((rays, blocked) => told += rays.Length);
        game.Record(Stream.Null);
        game.Keep(5);
        Action fight = () =>
        {
            game.PlayScenario("fight");
            for (int frame = 0; frame < 400; ++frame)
            {
                game.SetPose(hero, new Vec3(frame * 0.01, 0, -6), 0);
                game.Damage(game.Find("hero"), 1);
                game.SetVariable("fear", frame);
                game.Step();
                foreach (ref readonly GameEvent happened in game.Events)
                    told += game.Name(happened.Who).Length + game.Text(happened.Ability).Length + Game.NameOf(happened.Kind).Length;
                told += game.Characters.Length + game.Intents.Length + game.Actions.Length + game.Projectiles.Length
                    + game.Entities.Length + game.NavPath(default, new Vec3(9, 0, 9), out _).Length + game.Save(save);
            }
        };
        fight();
        Equal(GarbageOf(fight), 0);
    }
}
