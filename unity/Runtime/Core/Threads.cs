#nullable enable
using System;

namespace Droveway
{
    /// <summary>
    /// Threads for bakes, large edits, crowds and flocks. A call that is given none runs on the caller's thread alone,
    /// with the same result.
    /// </summary>
    public sealed unsafe class Threads : IDisposable
    {
        private readonly ThreadsHandle handle;

        /// <summary>Starts so many threads, or with 0 one for each core.</summary>
        public Threads(int count = 0)
        {
            IntPtr made;
            Native.dw_threads_create(count.Natural("the number of threads"), &made).Check();
            handle = new ThreadsHandle(made);
        }

        internal static ThreadsHandle Of(Threads? threads) => threads?.handle ?? ThreadsHandle.None;

        /// <summary>Ends the threads, and waits for them.</summary>
        public void Dispose() => handle.Dispose();
    }
}
