#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Garrison.Ai.Native;

namespace Garrison.Ai
{
    /// <summary>The library refused a level, a save or a step. Nothing has changed.</summary>
    public sealed class GarrisonException : Exception
    {
        public GarrisonException(string message) : base(message) { }
    }

    /// <summary>
    /// A level in play, for one thread at a time. An input or a question that is refused gives false, and
    /// <see cref="Error"/> says why. All else throws.
    /// </summary>
    public sealed unsafe partial class Game : IDisposable
    {
        public const int StepsPerSecond = 60;

        static readonly Dictionary<EventKind, string> EventNames = new Dictionary<EventKind, string>();

        readonly Utf8 firstText = new Utf8(), secondText = new Utf8();
        readonly Dictionary<long, string> lastingTexts = new Dictionary<long, string>();
        IntPtr handle;
        GCHandle self;

        /// <summary>Takes a `runtime` export. The seed is 1, and the first step runs frame 0.</summary>
        public Game(ReadOnlySpan<byte> level)
        {
            const int Room = 1024;
            byte* error = stackalloc byte[Room];
            fixed (byte* bytes = &First(level))
                handle = garrison_load(bytes, (nuint)level.Length, error, Room);
            if (handle == IntPtr.Zero)
                throw new GarrisonException(Utf8.Read(error));
            self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        ~Game() => Free();

        /// <summary>Also ends the recording and the link.</summary>
        public void Dispose()
        {
            if (IsDisposed)
                return;
            RefuseInCallback();
            try
            {
                Disconnect();
                Record(null);
            }
            finally
            {
                Free();
                GC.SuppressFinalize(this);
            }
        }

        void Free()
        {
            if (IsDisposed)
                return;
            Link?.Close();
            garrison_free(handle);
            handle = IntPtr.Zero;
            self.Free();
        }

        public bool IsDisposed => handle == IntPtr.Zero;
        /// <summary>The native library's release.</summary>
        public static string Version => Utf8.Read(garrison_version());
        /// <summary>Why the last call that was refused was.</summary>
        public string Error => Kept(Utf8.Read(garrison_error(Live)));
        /// <summary>The last frame that ran, or -1.</summary>
        public int Frame => Done(garrison_frame(Handle));
        /// <summary>Of the whole state. `garrison sim` prints it as ToString("x16") does.</summary>
        public ulong Hash => Done(garrison_hash(Handle));
        /// <summary>Rises with each reload.</summary>
        public uint Revision => Done(garrison_revision(Handle));
        /// <summary>Rises when the state changes by other means than a step: a restart, a restore or a reload.</summary>
        public int Jumps { get; private set; }

        /// <summary>Runs one frame with the inputs given, unless the linked editor has paused the game.</summary>
        public bool Step()
        {
            bool canStep = hasPolled ? !IsPaused : CanStep();
            hasPolled = false;
            hasNewEvents = canStep;
            if (!canStep)
                return false;
            ++changes;
            byte ran = garrison_step(Handle);
            hasNewEvents = ran != 0;
            AwaitsPlacing &= ran == 0;
            Must(ran);
            return true;
        }

        /// <summary>Goes back to before frame 0.</summary>
        public void Restart(int seed = 1) => Jumped(garrison_restart(Handle, seed));

        /// <summary>Restarts with the steps of one of the layout's scenarios, and gives its length in frames.</summary>
        public int PlayScenario(string name)
        {
            int frames = garrison_play_scenario(Handle, firstText.Of(name));
            Jumped(Byte(frames >= 0));
            return frames;
        }

        /// <summary>Changes to another export of the level, keeping the progress and the ids.</summary>
        public void Reload(ReadOnlySpan<byte> level)
        {
            fixed (byte* bytes = &First(level))
                Jumped(garrison_reload(Handle, bytes, (nuint)level.Length));
        }

        /// <summary>Gives None if there is no such entity.</summary>
        public EntityId Find(string name) => Done(garrison_find(Handle, firstText.Of(name)));
        public string Name(EntityId entity) => Done(Lasting(garrison_name(Handle, entity)));
        public string Text(Word word) => Kept(Lasting(garrison_text(Live, word)));
        public Word WordFor(string text) => Done(garrison_word_for(Handle, firstText.Of(text)));
        /// <summary>As in "alive", "dead", "open", "shut" or "disabled".</summary>
        public string Status(EntityId entity) => Done(Lasting(garrison_status(Handle, entity)));
        /// <summary>The layout as `garrison export --to json` writes it, with each entity's `custom` data.</summary>
        public string LayoutJson() => Done(Utf8.Read(garrison_layout(Handle)));

        /// <summary>The name that files use for a value, as in NameOf("activity", (int)Activity.Chasing).</summary>
        public static string NameOf(string what, int value) => Utf8.Read(garrison_name_of(new Utf8().Of(what), value));

        /// <summary>As in "door_opened". It makes no garbage after the first time.</summary>
        public static string NameOf(EventKind kind)
        {
            lock (EventNames)
            {
                if (!EventNames.TryGetValue(kind, out string? name))
                    EventNames[kind] = name = NameOf("event_kind", (int)kind);
                return name;
            }
        }

        IntPtr Live => IsDisposed ? throw new ObjectDisposedException(nameof(Game)) : handle;

        IntPtr Handle
        {
            get
            {
                RefuseInCallback();
                return Live;
            }
        }

        /// <summary>For a text that lasts as long as the game, so that its address is a key.</summary>
        string Lasting(byte* text)
        {
            if (!lastingTexts.TryGetValue((long)text, out string? known))
                lastingTexts[(long)text] = known = Utf8.Read(text);
            return known;
        }

        /// <summary>Keeps the finalizer from freeing the game during the call that gave this result.</summary>
        T Kept<T>(T result)
        {
            GC.KeepAlive(this);
            return result;
        }

        static byte Byte(bool value) => value ? (byte)1 : (byte)0;

        bool Ok(byte result) => Done(result) != 0;

        void Must(byte result)
        {
            if (!Ok(result))
                throw new GarrisonException(Error);
        }

        void Jumped(byte result)
        {
            if (result != 0)
            {
                ++Jumps;
                ++changes;
                AwaitsPlacing = false;
            }
            Must(result);
        }

        // Roslyn cannot pin or index the ReadOnlySpan of Debian's Mono directly.
        static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);
    }
}
