#nullable enable

namespace Garrison.Ai
{
    /// <summary>What stands for a character in the engine.</summary>
    public interface IActor
    {
        /// <summary>
        /// In the engine's space. It is read from an actor that moves itself, and set only when the core puts that one
        /// somewhere. Any other has it set in every update.
        /// </summary>
        Stance Stance { get; set; }
        /// <summary>The game moves it. An enemy may change this at any time.</summary>
        bool MovesItself { get; }
        /// <summary>Its abilities wait for <see cref="Body.Land"/>. An enemy may change this at any time.</summary>
        bool TimesItself { get; }

        /// <summary>A life begins, and the actor has been put in its place.</summary>
        void Enter(Body body);
        /// <summary>An event whose Who is this character.</summary>
        void Hear(GameEvent happened);
        /// <summary>The life ends. If it did not die, it despawned, or is not in a state that was restored.</summary>
        void Leave(bool hasDied);
    }
}
