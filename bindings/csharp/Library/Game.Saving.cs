#nullable enable
using System;
using static Garrison.Ai.Native;

namespace Garrison.Ai
{
    public sealed unsafe partial class Game
    {
        /// <summary>Exact and quick, for rollback. Gives the size needed, and writes only if it fits.</summary>
        public int Save(Span<byte> buffer)
        {
            fixed (byte* bytes = buffer)
                return SizeOf(garrison_save(Handle, bytes, (nuint)buffer.Length));
        }

        public byte[] Save()
        {
            var save = new byte[Save(default)];
            Save(save);
            return save;
        }

        /// <summary>Takes a save of the same release and export, and drops the inputs that wait.</summary>
        public void Restore(ReadOnlySpan<byte> save)
        {
            fixed (byte* bytes = &First(save))
                Jumped(garrison_restore(Handle, bytes, (nuint)save.Length));
        }

        /// <summary>A player's save file. It loads into a patched level, and in every later release.</summary>
        public byte[] SaveProgress()
        {
            var progress = new byte[SizeOf(garrison_save_progress(Handle, null, 0))];
            fixed (byte* bytes = progress)
                SizeOf(garrison_save_progress(Handle, bytes, (nuint)progress.Length));
            return progress;
        }

        public void LoadProgress(ReadOnlySpan<byte> progress)
        {
            fixed (byte* bytes = &First(progress))
                Jumped(garrison_load_progress(Handle, bytes, (nuint)progress.Length));
        }

        int SizeOf(nuint size)
        {
            Must(Byte(size != 0));
            return checked((int)size);
        }
    }
}
