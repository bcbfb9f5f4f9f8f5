#nullable enable
using System;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>A box or a capsule in world space. A sphere is a capsule of no length.</summary>
    internal readonly struct Solid
    {
        /// <summary>Within this of straight up, as the cosine of the angle, a solid counts as upright.</summary>
        private const float UprightEnough = 0.99999f;
        /// <summary>A plane or a quad has no thickness, which the library would refuse.</summary>
        private const float Thinnest = 1e-3f;
        private const int Rings = 4;
        private const int Sectors = 16;

        public readonly Vector3 Centre;
        private readonly Quaternion rotation;
        // Half a box's size, or half a capsule's line. Every point within the radius of that is inside.
        private readonly Vector3 half;
        private readonly float radius;
        private readonly bool isRound;

        private Solid(Vector3 centre, Quaternion rotation, Vector3 half, float? radius)
        {
            (Centre, this.rotation, this.half, isRound) = (centre, rotation, half, radius.HasValue);
            this.radius = radius.HasValue ? Math.Max(radius.Value, Thinnest) : 0;
        }

        /// <summary>Half the size of the box along the axes that holds it.</summary>
        public Vector3 Reach =>
            Vector3.Abs(Turn(half * Vector3.UnitX)) + Vector3.Abs(Turn(half * Vector3.UnitY))
                + Vector3.Abs(Turn(half * Vector3.UnitZ)) + new Vector3(radius);

        private Vector3 Start => Centre - Turn(half);
        private Vector3 End => Centre + Turn(half);

        public static Solid Cuboid(Placement at, Vector3 centre, Vector3 size) =>
            new(at.Apply(centre), at.Rotation, Vector3.Max(Vector3.Abs(size * at.Scale), new Vector3(Thinnest)) / 2, null);

        /// <summary>As in Unity, it stays round, and the largest scale counts.</summary>
        public static Solid Sphere(Placement at, Vector3 centre, float radius) =>
            new(at.Apply(centre), Quaternion.Identity, default, Math.Abs(radius) * Largest(Vector3.Abs(at.Scale)));

        /// <summary>The height includes the caps. It runs along X, Y or Z for an axis of 0, 1 or 2.</summary>
        public static Solid Capsule(Placement at, Vector3 centre, float radius, float height, int axis)
        {
            Vector3 along = axis == 0 ? Vector3.UnitX : axis == 1 ? Vector3.UnitY : Vector3.UnitZ;
            Vector3 scale = Vector3.Abs(at.Scale);
            float scaled = Math.Abs(radius) * Largest(scale * (Vector3.One - along));
            float halfLine = Math.Max((Largest(scale * along) * height / 2) - scaled, 0);
            return new Solid(at.Apply(centre), at.Rotation, along * halfLine, scaled);
        }

        /// <summary>How far any point of it is from where that was in another, near enough.</summary>
        public float FarthestFrom(Solid other)
        {
            float farthest = 0;
            for (int corner = 0; corner < 8; corner++)
            {
                farthest = Math.Max(farthest, Vector3.Distance(Corner(corner), other.Corner(corner)));
            }
            return farthest + Math.Abs(radius - other.radius);
        }

        public bool HasFormOf(Solid other) =>
            (rotation, half, radius, isRound).Equals((other.rotation, other.half, other.radius, other.isRound));

        /// <summary>That of the circle around its outline.</summary>
        public float FlatRadius(Frame frame)
        {
            float farthest = 0;
            for (int corner = 0; corner < 8; corner++)
            {
                farthest = Math.Max(farthest, frame.Flat(Corner(corner) - Centre).Length());
            }
            return farthest + radius;
        }

        public Shape Outline(Frame frame)
        {
            if (!isRound)
            {
                return Shape.Hull(Array.ConvertAll(ToMesh().Vertices, frame.Flat));
            }
            (Vector2 start, Vector2 end) = (frame.Flat(Start), frame.Flat(End));
            return start == end ? Shape.Circle(start, radius) : Shape.Capsule(start, end, radius);
        }

        public Volume ToVolume()
        {
            Vector3 line = Turn(half), reach = Reach;
            if (isRound && Math.Abs(line.Y) >= UprightEnough * line.Length())
            {
                return Volume.Cylinder(Centre, radius, 2 * reach.Y);
            }
            if (!isRound && Turn(Vector3.UnitY).Y >= UprightEnough)
            {
                Vector3 front = Turn(Vector3.UnitZ);
                return Volume.Cuboid(Centre, 2 * half, MathF.Atan2(front.X, front.Z) * (180 / MathF.PI));
            }
            return Volume.Prism(Array.ConvertAll(ToMesh().Vertices, Frame.Ground(0).Flat), Centre.Y - reach.Y, Centre.Y + reach.Y);
        }

        public FlockCollider ToCollider()
        {
            if (isRound)
            {
                return half == Vector3.Zero ? FlockCollider.Sphere(Centre, radius) : FlockCollider.Capsule(Start, End, radius);
            }
            FlockCollider box = FlockCollider.Cuboid(Centre, 2 * half);
            box.Rotation = rotation;
            return box;
        }

        /// <summary>Closed, and facing outward.</summary>
        public Triangles ToMesh() => isRound ? RoundMesh() : BoxMesh();

        private Triangles BoxMesh()
        {
            var corners = new Vector3[8];
            for (int corner = 0; corner < 8; corner++)
            {
                corners[corner] = Corner(corner);
            }
            return Triangles.OfQuads(corners, new[] { 0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4, 2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6 });
        }

        private Triangles RoundMesh()
        {
            Vector3 up = half == Vector3.Zero ? Vector3.UnitY : Vector3.Normalize(Turn(half));
            Vector3 side = Vector3.Normalize(Vector3.Cross(up, Math.Abs(up.Z) < 0.9f ? Vector3.UnitZ : Vector3.UnitX));
            Vector3 front = Vector3.Cross(side, up);
            // Each cap has its own ring at the equator, and one of no size at its pole.
            const int rings = 2 * (Rings + 1);
            var vertices = new Vector3[rings * Sectors];
            var quads = new int[(rings - 1) * Sectors * 4];
            for (int index = 0; index < vertices.Length; index++)
            {
                (int ring, int sector) = (index / Sectors, index % Sectors);
                int fromEquator = ring <= Rings ? ring - Rings : ring - Rings - 1;
                (float pitch, float yaw) = (fromEquator * MathF.PI / (2 * Rings), sector * 2 * MathF.PI / Sectors);
                float width = Math.Abs(fromEquator) == Rings ? 0 : MathF.Cos(pitch);
                Vector3 outward = (up * MathF.Sin(pitch)) + (((side * MathF.Sin(yaw)) + (front * MathF.Cos(yaw))) * width);
                vertices[index] = (ring <= Rings ? Start : End) + (outward * radius);
                if (ring < rings - 1)
                {
                    int beside = (ring * Sectors) + ((sector + 1) % Sectors);
                    new[] { index, beside, beside + Sectors, index + Sectors }.CopyTo(quads, 4 * index);
                }
            }
            return Triangles.OfQuads(vertices, quads);
        }

        private static float Largest(Vector3 it) => Math.Max(it.X, Math.Max(it.Y, it.Z));

        private Vector3 Turn(Vector3 local) => Vector3.Transform(local, rotation);

        private Vector3 Corner(int index) =>
            Centre + Turn(half * new Vector3(((index & 1) * 2) - 1, (index & 2) - 1, ((index & 4) / 2) - 1));
    }
}
