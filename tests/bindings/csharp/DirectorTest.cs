using System;
using System.Collections.Generic;
using System.Linq;
using Garrison.Ai;
using static Check;

sealed class Puppet : IActor
{
    public readonly List<string> Story = new List<string>();
    public Body? Body;
    public Action<GameEvent>? OnHear;

    public Stance Stance { get; set; }
    public bool MovesItself { get; set; }
    public bool TimesItself { get; set; }

    public void Enter(Body body)
    {
        Body = body;
        Story.Add("entered");
    }

    public void Hear(GameEvent happened) => OnHear?.Invoke(happened);
    public void Leave(bool hasDied) => Story.Add(hasDied ? "died" : "left");
    public void Move(Vec3 by) => Stance = new Stance(Stance.Position + by, Stance.Yaw);
    public override string ToString() => string.Join(" ", Story);
}

sealed class DirectorTest : InTheYard
{
    const double Sixtieth = 1.0 / 60;

    readonly Director director;
    readonly Dictionary<string, Puppet> spawned = new Dictionary<string, Puppet>();
    readonly Dictionary<string, bool> solids = new Dictionary<string, bool>();
    readonly List<GameEvent> events = new List<GameEvent>();
    readonly Puppet player = new Puppet { MovesItself = true };

    public DirectorTest()
    {
        director = new Director(game, Axes.Unity, body => body.Type == "" ? null : spawned[body.Name] = new Puppet());
        director.Happened += events.Add;
        director.SolidChanged += solid => solids[solid.Name] = solid.Stands;
    }

    void Play(double seconds, double rate = 60, Action? eachFrame = null)
    {
        for (int i = 0; i < Math.Round(seconds * rate); ++i)
        {
            eachFrame?.Invoke();
            director.Update((float)(1 / rate));
        }
    }

    int Count(EventKind kind) => events.Count(happened => happened.Kind == kind);

    public void AnyFrameRatePlaysTheEditorsFight()
    {
        foreach (double rate in new double[] { 15, 30, 50, 60, 144, 1000 })
        {
            game.PlayScenario("fight");
            director.Update(0);
            Play(10, rate);
            Equal(game.Hash.ToString("x16"), FightHash);
        }
        Equal(log.Count, 0);
    }

    public void AHitchIsNotMadeUpFor()
    {
        Equal(director.Update(30), 5);
        Equal(director.Update(Sixtieth), 1);
        foreach (double nonsense in new[] { 0, -1, double.NaN })
            Equal(director.Update(nonsense), 0);
        director.MaxCatchUp = 2;
        Equal(director.Update(double.PositiveInfinity), 2);
        Equal(director.Update(Sixtieth), 1);
    }

    public void AnEnemyMovesEvenlyBetweenSteps()
    {
        Play(1.5, 144);
        Vec3 last = spawned["knight"].Stance.Position;
        for (int i = 0; i < 40; ++i)
        {
            director.Update(1.0 / 144);
            Near((spawned["knight"].Stance.Position - last).Length * 144, 3.2, 0.05);
            last = spawned["knight"].Stance.Position;
        }
        Near(last, Axes.Unity.Convert(CharacterOf(knight).Position));
    }

    public void ATurnGoesTheShortWayAndATeleportIsNotSmoothed()
    {
        Near(new Stance(default, 170).Towards(new Stance(default, -170), 0.25).Yaw, 175);
        Play(0.5);
        game.Teleport(knight, new Vec3(20, 0, 0));
        director.Update(Sixtieth * 1.2);
        Near(spawned["knight"].Stance.Position, new Vec3(-20, 0, 0), 0.3);
    }

    public void APlayersSpeedIsEvenAtAnyFrameRate()
    {
        director.Attach("hero", player);
        director.Update(0);
        foreach (double rate in new double[] { 24, 144 })
        {
            Action walk = () => player.Move(new Vec3(4 / rate, 0, 0));
            Play(0.25, rate, walk);
            Action check = () => Near(CharacterOf(hero).Velocity, new Vec3(-4, 0, 0));
            director.Stepping += check;
            Play(0.5, rate, walk);
            director.Stepping -= check;
        }
        Near(CharacterOf(hero).Position, new Vec3(-9, 0, -6));
    }

    public void AnActorHearsItsWholeLife()
    {
        director.Happened += happened => That(happened.Kind != EventKind.Spawned || director.BodyOf(happened.Who)!.Actor != null);
        Play(0.5);
        spawned["knight"].OnHear = happened => spawned["knight"].Story.Add(happened.Kind == EventKind.Died ? "heard" : "");
        game.Kill(knight);
        game.Call(game.Find("statue"), "despawn");
        Play(0.1);
        Equal(string.Join(" ", spawned["knight"].Story.Where(line => line != "")), "entered heard died");
        Equal(spawned["statue"].ToString(), "entered left");
        Equal(director.Bodies.Single().Name, "hero");
    }

    public void AnEnemyThatTheGameAnimatesWalksUpAndHitsWhenItSays()
    {
        Play(0.1);
        Puppet enemy = spawned["knight"];
        enemy.MovesItself = enemy.TimesItself = true;
        That(!enemy.Body!.Land());
        Play(7, 90, () => enemy.Stance = new Stance(enemy.Stance.Position + enemy.Body.WantedVelocity * (1.0 / 90), enemy.Body.WantedYaw));
        Equal((Count(EventKind.Ability), Count(EventKind.Landed)), (1, 0));
        Near(enemy.Stance.Position, new Vec3(3, 0, -6), 2.5);
        That(enemy.Body.Intent != null && enemy.Body.Land());
        Play(0.1);
        Equal(Count(EventKind.Landed), 1);

        enemy.MovesItself = enemy.TimesItself = false;
        Play(4);
        That(enemy.Body.Intent == null && Count(EventKind.Landed) > 1);
        enemy.MovesItself = true;
        Play(0.1);
        game.Kill(knight);
        Play(0.1);
        That(!enemy.Body.Land());
        Equal(string.Join("\n", log), "");
    }

    public void TheCorePlacesAPlayerAtTheStartAndAfterATeleportOrARespawn()
    {
        Play(0.1);
        director.Attach("hero", player);
        Near(player.Stance.Position, new Vec3(3, 0, -6));
        Near(player.Stance.Yaw, -20);
        game.Teleport(hero, new Vec3(-4, 0, -6));
        Play(0.1);
        Near(player.Stance.Position, new Vec3(4, 0, -6));
        game.Kill(hero);
        Play(0.1);
        game.Respawn(hero);
        Play(0.1);
        Equal(player.ToString(), "entered died entered");
        Near(player.Stance.Position, new Vec3(3, 0, -6));
        Play(0.5, 60, () => player.Move(new Vec3(0.05, 0, 0)));
        game.Respawn(hero);
        Play(0.1);
        Near(player.Stance.Position, new Vec3(3, 0, -6));
    }

    public void ARestoreBringsBackActorsAndDoors()
    {
        director.Attach("hero", player);
        Play(0.5);
        byte[] save = game.Save();
        Puppet first = spawned["knight"], statue = spawned["statue"];
        game.Kill(knight);
        game.Call(archer);
        game.Add("conjured", EntityKind.Destructible, new Vec3(9, 0, -9));
        Play(1, 60, () => player.Move(new Vec3(0.02, 0, 0)));
        Equal((solids["gate"], solids["wall"], solids["conjured"]), (false, true, true));

        int resyncs = 0, told = events.Count;
        director.Resynced += () => ++resyncs;
        game.Restore(save);
        director.Update(0);
        Equal((solids["gate"], solids["conjured"], resyncs, events.Count), (true, false, 1, told));
        That(spawned["knight"] != first && spawned["statue"] == statue);
        Equal(spawned["弓 archer"].ToString(), "entered left");
        Near(player.Stance.Position, new Vec3(3, 0, -6));
    }

    public void AReloadReplacesAnActorWhoseTypeHasChanged()
    {
        director.Attach("hero", player);
        Play(0.5, 60, () => player.Move(new Vec3(0.05, 0, 0)));
        Puppet statue = spawned["statue"];
        game.Reload(Patched);
        Play(0.5);
        Equal((statue.ToString(), spawned["statue"].Body!.Type), ("entered left", "raider"));
        Near(player.Stance.Position, new Vec3(4.5, 0, -6));
    }

    public void TheGameAppliesHitsEvenAfterARestart()
    {
        director.GameAppliesHits = true;
        Play(0.1);
        game.Restart();
        Play(8);
        That(Count(EventKind.Struck) > 0 && Count(EventKind.Damaged) == 0);
        director.GameAppliesHits = false;
        Play(4);
        That(Count(EventKind.Damaged) > 0);
    }

    public void AHandlerMayRestoreThrowOrDispose()
    {
        Play(0.5);
        byte[] save = game.Save();
        spawned["knight"].OnHear = happened => game.Restore(save);
        game.Kill(knight);
        director.Update(Sixtieth);
        Equal((game.Frame, director.BodyOf(knight)!.Character.Health, solids["gate"]), (29, 150f, true));

        spawned["knight"].OnHear = happened => director.Update(1);
        game.Kill(knight);
        Throws<InvalidOperationException>(() => director.Update(Sixtieth));
        Play(0.1);
        Equal(spawned["knight"].ToString(), "entered died");

        director.Happened += happened => game.Dispose();
        game.Call(archer);
        Play(1, 20);
        That(game.IsDisposed);
    }

    public void AnActorThatTheEngineDestroysIsLeftAlone()
    {
        Play(0.5);
        Puppet enemy = spawned["knight"];
        Vec3 then = enemy.Stance.Position;
        director.Detach(enemy);
        Play(1);
        game.Kill(knight);
        Play(0.1);
        Equal((enemy.Stance.Position, enemy.ToString()), (then, "entered"));
    }

    public void AWarmUpdateMakesNoGarbage()
    {
        director.Happened -= events.Add;
        director.Attach("hero", player);
        game.Call(archer);
        Play(0.1);
        Puppet enemy = spawned["knight"];
        enemy.MovesItself = true;
        Action follow = () => enemy.Stance = new Stance(enemy.Stance.Position + enemy.Body!.WantedVelocity * 0.01, enemy.Body.WantedYaw);
        Play(10, 100, follow);
        float health = CharacterOf(hero).Health;
        Equal(GarbageOf(() => Play(10, 100, follow)), 0);
        That(CharacterOf(hero).Health < health);
    }
}
