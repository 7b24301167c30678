using System;
using System.IO;
using System.Linq;
using Garrison.Ai;
using static Check;

/// <summary>test_csharp.py replays the three runs that these leave, with garrison sim.</summary>
sealed class RunTest : InTheYard
{
    public void AFightIsRecordedKeptAndLinkedAtOnce()
    {
        Link link = game.Connect(Environment.GetEnvironmentVariable("LISTENER")!);
        Eventually(() => link.State != LinkState.Connecting);
        That(link.State == LinkState.Open, link.Problem);
        using FileStream recorded = File.Create("recorded.garrison-run"), kept = File.Create("kept.garrison-run");
        game.Record(recorded);
        game.Keep(2);
        Run(game.PlayScenario("fight"));
        game.Record(null);
        game.WriteKept(kept);
        game.Disconnect();
        Eventually(() => link.State == LinkState.Closed);
        That(link.Problem == null, link.Problem);
    }

    public void AWrongAddressGoesToTheLogAndTheGamePlaysOn()
    {
        Link link = game.Connect("the editor");
        Eventually(() => link.State == LinkState.Closed);
        Run(2);
        That(log.Single().Contains("ws://"), log.Single());
    }
}
