#nullable enable
using System;

namespace Droveway
{
    /// <summary>Shows another thread how far a bake has come, and lets it cancel that.</summary>
    public sealed unsafe class BakeProgress : IDisposable
    {
        internal readonly BakeProgressHandle Handle;

        /// <summary>Makes one for a bake that has not started.</summary>
        public BakeProgress()
        {
            IntPtr made;
            Native.dw_bake_progress_create(&made).Check();
            Handle = new BakeProgressHandle(made);
        }

        /// <summary>The share of the tiles that are baked, from 0 to 1.</summary>
        public float Fraction
        {
            get
            {
                float fraction;
                Native.dw_bake_progress_fraction(Handle, &fraction).Check();
                return fraction;
            }
        }

        /// <summary>Makes the bake throw, with the status <c>Cancelled</c>.</summary>
        public void Cancel() => Native.dw_bake_progress_cancel(Handle).Check();

        /// <summary>Frees it.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
