#nullable enable
using System;
using System.IO;
using static Garrison.Ai.Native;

namespace Garrison.Ai
{
    public sealed unsafe partial class Game
    {
        static readonly Write RecordCallback = OnRecord, KeptCallback = OnKept, LinkCallback = OnLink;

        Stream? recording, kept;
        bool isLinked, hasPolled;

        /// <summary>
        /// Writes a run (.garrison-run) as the game goes. Null flushes and stops. The stream stays the caller's. If it
        /// throws, the exception comes out once and nothing more is written, so what it holds still plays.
        /// </summary>
        public void Record(Stream? run)
        {
            if (recording != null)
            {
                byte stopped = garrison_record(Handle, null, User);
                Stream? finished = recording;
                recording = null;
                Must(stopped);
                finished?.Flush();
            }
            if (run == null)
                return;
            IntPtr game = Handle;
            recording = run;
            Must(garrison_record(game, RecordCallback, User));
        }

        /// <summary>Keeps at least the last seconds in memory, for <see cref="WriteKept"/>. 0 stops.</summary>
        public void Keep(float seconds) => Must(garrison_keep(Handle, seconds));

        public void WriteKept(Stream run)
        {
            IntPtr game = Handle;
            kept = run;
            byte written = garrison_write_kept(game, KeptCallback, User);
            kept = null;
            Must(written);
        }

        /// <summary>The latest link to the editor, open or not.</summary>
        public Link? Link { get; private set; }

        /// <summary>Whether the linked editor asks the game not to step.</summary>
        public bool IsPaused => isLinked && Ok(garrison_link_is_paused(Handle));

        /// <summary>Links to the editor at its ws:// address, in the background. A failure goes to the log.</summary>
        public Link Connect(string address)
        {
            Disconnect();
            IntPtr game = Handle;
            Link = new Link(address);
            isLinked = true;
            Must(garrison_link(game, LinkCallback, User));
            return Link;
        }

        public void Disconnect()
        {
            if (!isLinked)
                return;
            byte ended = garrison_link(Handle, null, User);
            isLinked = false;
            Link!.Close();
            Must(ended);
        }

        /// <summary>
        /// Takes what the editor has sent, which may reload the level, and gives false while it has the game paused.
        /// <see cref="Step"/> does this if the game has not. Ask first, so as not to pile up inputs during a pause.
        /// </summary>
        public bool CanStep()
        {
            if (isLinked)
                Poll(Link!);
            return hasPolled = !IsPaused;
        }

        void Poll(Link link)
        {
            uint revision = Revision;
            bool hasEnded = link.State == LinkState.Closed;
            ReadOnlySpan<byte> received = link.Take();
            if (!received.IsEmpty)
            {
                // What the library refuses goes to the log, and the link stays.
                fixed (byte* bytes = &First(received))
                    garrison_link_receive(Handle, bytes, (nuint)received.Length);
                if (garrison_revision(Handle) != revision)
                    Jumped(1);
                Done(0);
            }
            if (hasEnded)
            {
                Disconnect();
                Warn("The link to the editor has ended: " + link.Problem);
            }
        }

        [MonoPInvokeCallback(typeof(Write))]
        static void OnRecord(IntPtr user, byte* bytes, nuint size) =>
            CallBack(user, bytes, null, size, (game, data, _, count) => Pass(ref game.recording, data, count));

        [MonoPInvokeCallback(typeof(Write))]
        static void OnKept(IntPtr user, byte* bytes, nuint size) =>
            CallBack(user, bytes, null, size, (game, data, _, count) => Pass(ref game.kept, data, count));

        [MonoPInvokeCallback(typeof(Write))]
        static void OnLink(IntPtr user, byte* bytes, nuint size) =>
            CallBack(user, bytes, null, size, (game, data, _, count) => game.Link!.Send(new Span<byte>(data, count)));

        /// <summary>A stream that throws is put aside, since a run with a hole in it would not play.</summary>
        static void Pass(ref Stream? stream, void* bytes, int count)
        {
            Stream? target = stream;
            stream = Stream.Null;
            target?.Write(new ReadOnlySpan<byte>(bytes, count));
            stream = target;
        }
    }
}
