#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using static Garrison.Ai.Native;

namespace Garrison.Ai
{
    /// <summary>Sets each of `blocked` before it returns. If it throws, the frame is abandoned and keeps its inputs.</summary>
    public delegate void RayAnswer(ReadOnlySpan<SightRay> rays, Span<bool> blocked);

    /// <summary>IL2CPP knows this attribute by its name, and lets native code call a static method that has it.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }

    // No exception may pass through the library. A callback keeps it, and Done() throws it once the library has returned.
    public sealed unsafe partial class Game
    {
        static readonly Log LogCallback = OnLog;
        static readonly Answer AnswerCallback = OnRays;

        Action<string>? log;
        RayAnswer? answer;
        bool isInCallback;
        ExceptionDispatchInfo? thrown;

        /// <summary>While it is set, refusals are expected and are not logged.</summary>
        internal bool IsQuiet { get; set; }

        /// <summary>Hears of every refusal, of enemies that cannot spawn, and of a link that ends. Null stops it.</summary>
        public void LogTo(Action<string>? listener)
        {
            Must(garrison_log_to(Handle, listener == null ? null : LogCallback, User));
            log = listener;
        }

        /// <summary>Has the game's physics answer the core's rays. With null, the export's triangles do.</summary>
        public void AnswerRays(RayAnswer? physics)
        {
            Must(garrison_answer_rays(Handle, physics == null ? null : AnswerCallback, User));
            answer = physics;
        }

        internal void Warn(string message) => log?.Invoke(message);

        IntPtr User => GCHandle.ToIntPtr(self);

        [MonoPInvokeCallback(typeof(Log))]
        static void OnLog(IntPtr user, byte* message) => CallBack(user, message, null, 0, (game, text, _, _) =>
        {
            if (!game.IsQuiet)
                game.Warn(Utf8.Read((byte*)text));
        });

        [MonoPInvokeCallback(typeof(Answer))]
        static byte OnRays(IntPtr user, SightRay* rays, byte* blocked, nuint count) =>
            Byte(CallBack(user, rays, blocked, count, (game, asked, answers, length) =>
            {
                new Span<bool>(answers, length).Clear();
                game.answer!(new ReadOnlySpan<SightRay>(asked, length), new Span<bool>(answers, length));
            }));

        delegate void Callback(Game game, void* input, void* output, int count);

        /// <summary>Gives whether the callback ran to its end.</summary>
        static bool CallBack(IntPtr user, void* input, void* output, nuint count, Callback callback)
        {
            if (!(GCHandle.FromIntPtr(user).Target is Game game))
                return false;
            game.isInCallback = true;
            try
            {
                callback(game, input, output, checked((int)count));
                return true;
            }
            catch (Exception exception)
            {
                game.thrown ??= ExceptionDispatchInfo.Capture(exception);
                return false;
            }
            finally
            {
                game.isInCallback = false;
            }
        }

        /// <summary>The result of every call that may call back passes through here.</summary>
        T Done<T>(T result)
        {
            ExceptionDispatchInfo? kept = thrown;
            thrown = null;
            kept?.Throw();
            return result;
        }

        void RefuseInCallback()
        {
            if (isInCallback)
                throw new InvalidOperationException("A game cannot be used from inside one of its callbacks.");
        }
    }
}
