#nullable enable
using System;
using System.IO;
using System.Net.WebSockets;
using System.Threading;

namespace Garrison.Ai
{
    public enum LinkState { Connecting, Open, Closed }

    /// <summary>
    /// A WebSocket to the editor. Two threads of its own do all the waiting, and the game's thread only copies bytes.
    /// Each way has two buffers: one fills under the lock while the other is read.
    /// </summary>
    public sealed class Link
    {
        /// <summary>The bytes that may wait each way. An editor that falls further behind loses the link.</summary>
        public const int Backlog = 16 << 20;
        const int MessageSize = 64 << 10;
        static readonly TimeSpan Patience = TimeSpan.FromSeconds(10), Farewell = TimeSpan.FromSeconds(2);

        readonly object gate = new object();
        readonly ClientWebSocket socket = new ClientWebSocket();
        readonly CancellationTokenSource cancel = new CancellationTokenSource();
        readonly Thread sender;
        MemoryStream outbox = new MemoryStream(MessageSize), sending = new MemoryStream(MessageSize);
        MemoryStream inbox = new MemoryStream(), taken = new MemoryStream();
        volatile LinkState state;
        bool isLeaving;

        public LinkState State => state;
        /// <summary>Why it closed, unless the game closed it.</summary>
        public string? Problem { get; private set; }

        internal Link(string address)
        {
            sender = new Thread(() => Guard(() => Run(address))) { IsBackground = true, Name = "Garrison link" };
            sender.Start();
        }

        internal void Send(ReadOnlySpan<byte> bytes)
        {
            lock (gate)
            {
                if (outbox.Length + bytes.Length > Backlog)
                    End($"the editor is over {Backlog >> 20} MB behind");
                if (state != LinkState.Closed)
                    outbox.Write(bytes);
                Monitor.PulseAll(gate);
            }
        }

        /// <summary>What has arrived. The span is good until the next call.</summary>
        internal ReadOnlySpan<byte> Take()
        {
            lock (gate)
                Swap(ref inbox, ref taken);
            return new ReadOnlySpan<byte>(taken.GetBuffer(), 0, (int)taken.Length);
        }

        /// <summary>Returns at once. What waits is still sent, and a program that is ending gives it a moment.</summary>
        internal void Close()
        {
            lock (gate)
            {
                if (state == LinkState.Closed || isLeaving)
                    return;
                isLeaving = true;
                sender.IsBackground = false;
                cancel.CancelAfter(Farewell);
                Monitor.PulseAll(gate);
            }
        }

        void Run(string address)
        {
            if (!Uri.TryCreate(address.Trim(), UriKind.Absolute, out Uri? uri) || (uri.Scheme != "ws" && uri.Scheme != "wss"))
                throw new FormatException("its address must start with ws://");
            socket.Options.Proxy = null;
            if (!socket.ConnectAsync(uri, cancel.Token).Wait((int)Patience.TotalMilliseconds, cancel.Token))
                throw new TimeoutException("the editor does not answer");
            lock (gate)
                state = state == LinkState.Closed ? state : LinkState.Open;
            var receiver = new Thread(() => Guard(Receive)) { IsBackground = true, Name = "Garrison link" };
            receiver.Start();
            while (AwaitOutbox())
            {
                for (int at = 0; at < sending.Length; at += MessageSize)
                {
                    var part = new ArraySegment<byte>(sending.GetBuffer(), at, Math.Min(MessageSize, (int)sending.Length - at));
                    socket.SendAsync(part, WebSocketMessageType.Binary, true, cancel.Token).Wait(cancel.Token);
                }
            }
            socket.CloseOutputAsync(WebSocketCloseStatus.NormalClosure, "", cancel.Token).Wait(cancel.Token);
            receiver.Join(Farewell);
        }

        bool AwaitOutbox()
        {
            lock (gate)
            {
                while (outbox.Length == 0 && !isLeaving && state != LinkState.Closed)
                    Monitor.Wait(gate);
                Swap(ref outbox, ref sending);
                return sending.Length > 0 && state != LinkState.Closed;
            }
        }

        void Receive()
        {
            var buffer = new byte[MessageSize];
            while (state != LinkState.Closed)
            {
                var part = socket.ReceiveAsync(new ArraySegment<byte>(buffer), cancel.Token).GetAwaiter().GetResult();
                if (part.MessageType == WebSocketMessageType.Close)
                    throw new IOException($"the editor closed it. {part.CloseStatusDescription}".TrimEnd());
                lock (gate)
                {
                    while (inbox.Length + part.Count > Backlog && !isLeaving && state != LinkState.Closed)
                        Monitor.Wait(gate);
                    if (part.MessageType == WebSocketMessageType.Binary && !isLeaving)
                        inbox.Write(buffer, 0, part.Count);
                }
            }
        }

        void Swap(ref MemoryStream filled, ref MemoryStream read)
        {
            (filled, read) = (read, filled);
            filled.SetLength(0);
            if (read.Length > 0)
                Monitor.PulseAll(gate);
        }

        /// <summary>However one thread ends, the link ends with it.</summary>
        void Guard(Action work)
        {
            try
            {
                work();
                End(null);
            }
            catch (Exception exception)
            {
                End(exception.GetBaseException().Message);
            }
            socket.Abort();
        }

        void End(string? problem)
        {
            lock (gate)
            {
                if (state == LinkState.Closed)
                    return;
                Problem = isLeaving ? null : problem;
                state = LinkState.Closed;
                outbox = new MemoryStream();
                cancel.CancelAfter(0); // On a timer's thread, and not the game's.
                Monitor.PulseAll(gate);
            }
        }
    }
}
