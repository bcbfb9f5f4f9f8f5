#nullable enable
using System;

namespace Droveway
{
    /// <summary>A call was refused, and has changed nothing. The message names the value at fault.</summary>
    public sealed class DrovewayException : Exception
    {
        internal DrovewayException(Status status, string message) : base(message) => Status = status;

        /// <summary>The kind of fault.</summary>
        public Status Status { get; }
    }
}
