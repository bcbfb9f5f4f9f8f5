#nullable enable
using System;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>The engine's object that a driver reads and moves. All is in world space.</summary>
    internal interface IOwner
    {
        Vector3 Position { get; set; }
        Quaternion Rotation { get; set; }
        Vector3 Scale { get; }

        /// <summary>Logs a fault that no caller is there to catch.</summary>
        void Report(Exception fault);
    }
}
