#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Droveway
{
    /// <summary>A handle cannot be used once it is disposed, is not freed while a call has it, and is freed only once.</summary>
    internal abstract class Handle : SafeHandle
    {
        protected Handle(IntPtr pointer) : base(IntPtr.Zero, true) => SetHandle(pointer);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected abstract void Destroy(IntPtr pointer);

        protected sealed override bool ReleaseHandle()
        {
            Destroy(handle);
            return true;
        }
    }

    internal sealed class CrowdHandle : Handle
    {
        public CrowdHandle(IntPtr pointer) : base(pointer) { }
        protected override void Destroy(IntPtr pointer) => Native.dw_crowd_destroy(pointer);
    }

    internal sealed class DrawingHandle : Handle
    {
        public DrawingHandle(IntPtr pointer) : base(pointer) { }
        protected override void Destroy(IntPtr pointer) => Native.dw_drawing_destroy(pointer);
    }

    internal sealed class FlockHandle : Handle
    {
        public FlockHandle(IntPtr pointer) : base(pointer) { }
        protected override void Destroy(IntPtr pointer) => Native.dw_flock_destroy(pointer);
    }

    internal sealed class FlowFieldHandle : Handle
    {
        public FlowFieldHandle(IntPtr pointer) : base(pointer) { }
        protected override void Destroy(IntPtr pointer) => Native.dw_flow_field_destroy(pointer);
    }

    internal sealed class GridLevelHandle : Handle
    {
        public GridLevelHandle(IntPtr pointer) : base(pointer) { }
        protected override void Destroy(IntPtr pointer) => Native.dw_grid_level_destroy(pointer);
    }

    internal sealed class LevelHandle : Handle
    {
        public LevelHandle(IntPtr pointer) : base(pointer) { }
        protected override void Destroy(IntPtr pointer) => Native.dw_level_destroy(pointer);
    }

    internal sealed class MapHandle : Handle
    {
        public MapHandle(IntPtr pointer) : base(pointer) { }
        protected override void Destroy(IntPtr pointer) => Native.dw_map_destroy(pointer);
    }

    internal sealed class PathfinderHandle : Handle
    {
        public PathfinderHandle(IntPtr pointer) : base(pointer) { }
        protected override void Destroy(IntPtr pointer) => Native.dw_pathfinder_destroy(pointer);
    }

    internal sealed class BakeProgressHandle : Handle
    {
        public static readonly BakeProgressHandle None = new(IntPtr.Zero);

        public BakeProgressHandle(IntPtr pointer) : base(pointer) { }
        protected override void Destroy(IntPtr pointer) => Native.dw_bake_progress_destroy(pointer);
    }

    internal sealed class ThreadsHandle : Handle
    {
        public static readonly ThreadsHandle None = new(IntPtr.Zero);

        public ThreadsHandle(IntPtr pointer) : base(pointer) { }
        protected override void Destroy(IntPtr pointer) => Native.dw_threads_destroy(pointer);
    }
}
