using Garrison.Ai;

using var game = new Game(File.ReadAllBytes(args[0]));
for (int frames = game.PlayScenario(args[1]); frames > 0; --frames)
{
    game.Step();
    foreach (GameEvent happened in game.Events)
        Console.WriteLine($"{happened.Frame} {game.Name(happened.Who)} {Game.NameOf(happened.Kind)}");
}
Console.WriteLine(game.Hash.ToString("x16"));
