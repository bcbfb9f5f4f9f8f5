#nullable enable
using System.Numerics;

namespace Droveway.Hosting
{
    internal readonly struct Placement
    {
        public readonly Vector3 Position;
        public readonly Quaternion Rotation;
        public readonly Vector3 Scale;

        public Placement(Vector3 position, Quaternion rotation, Vector3 scale) =>
            (Position, Rotation, Scale) = (position, rotation, scale);

        public static Placement Of(IOwner owner) => new(owner.Position, owner.Rotation, owner.Scale);

        public Vector3 Apply(Vector3 local) => Position + Vector3.Transform(local * Scale, Rotation);
    }
}
