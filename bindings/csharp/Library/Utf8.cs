#nullable enable
using System;
using System.Text;

namespace Garrison.Ai
{
    /// <summary>Room for one text on its way to the library, which is used again for the next.</summary>
    sealed class Utf8
    {
        byte[] bytes = new byte[256];

        public byte[]? Of(string? text)
        {
            if (text == null)
                return null;
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException("Garrison's text cannot hold a null character.");
            int room = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
            if (room > bytes.Length)
                bytes = new byte[room];
            bytes[Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0)] = 0;
            return bytes;
        }

        public static unsafe string Read(byte* text)
        {
            int length = 0;
            while (text != null && text[length] != 0)
                ++length;
            return length == 0 ? "" : Encoding.UTF8.GetString(text, length);
        }
    }
}
