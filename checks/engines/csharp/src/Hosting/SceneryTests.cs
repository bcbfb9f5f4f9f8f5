#nullable enable
using System;
using System.Linq;
using System.Numerics;
using Droveway.Hosting;

namespace Droveway.Checks
{
    internal static class SceneryTests
    {
        private static readonly Placement Origin = new(default, Quaternion.Identity, Vector3.One);

        public static void TilesAndCollidersBlockOnlyTheirOwnCells()
        {
            var walls = new Walls(1);
            walls.AddTiles(4, 1, (x, _) => x != 2, (x, y) => new Vector2(x + 0.001f, y));
            walls.AddConvex(new Vector2[] { new(5.5f, 1.5f) }, 0.5f);
            walls.AddConvex(new Vector2[] { new(0.4f, 2.4f), new(1.6f, 2.4f), new(1.6f, 2.6f) }, 0.1f);
            walls.AddChain(new Vector2[] { new(3.5f, 2.5f), new(4.5f, 2.5f) }, 0);
            Expect.Equal(Cells(walls), "##.#.. .....# ##.##.");
        }

        public static void OnTheGroundFloorsAndLintelsAreNoWalls()
        {
            foreach (bool isConvex in new[] { true, false })
            {
                var walls = new Walls(1);
                void Add(Solid solid) => walls.AddShadow(solid.ToMesh(), isConvex, 0.3f, 2);
                Add(Solid.Cuboid(Origin, new(3, -0.5f, 1.5f), new(20, 1.2f, 20)));
                Add(Solid.Cuboid(Origin, new(3, 3, 1.5f), new(20, 1, 1)));
                Add(Solid.Cuboid(Origin, new(1, 0, 0.5f), new(1.6f, 20, 0.6f)));
                Add(Solid.Capsule(Origin, new(4.5f, 1, 2.5f), 0.4f, 2, 1));
                Expect.Equal(Cells(walls), "##.... ...... ....#.");
            }
        }

        public static void ACorridorBetweenOutlinesOrBetweenTheFacesOfAModelStaysOpen()
        {
            Vector2[] Block(float left) => new Vector2[] { new(left, 0), new(left + 2, 0), new(left + 2, 2), new(left, 2) };
            var (outlines, faces) = (new Walls(1), new Walls(1));
            outlines.AddOutlines(new() { Block(0), Enumerable.Reverse(Block(3)).ToArray() }, 0);
            foreach (float middle in new[] { 1f, 4f })
            {
                faces.AddShadow(Solid.Cuboid(Origin, new(middle, 1, 1), new(2, 9, 2)).ToMesh(), false, 0.3f, 2);
            }
            Expect.Equal((Cells(outlines), Cells(faces)), ("##.##. ##.##. ......", "##.##. ##.##. ......"));

            var room = new Walls(1);
            room.AddOutlines(new() { new Vector2[] { new(-9, -9), new(9, -9), new(9, 9), new(-9, 9) }, Block(1) }, 0);
            Expect.Equal(Cells(room), "#..#.. #..#.. .##...");
        }

        public static void ABadColliderIsNamed()
        {
            var walls = new Walls(1) { Source = "Gate" };
            walls.AddConvex(new Vector2[] { new(float.NaN, 0) }, 1);
            Expect.Refused(Status.InvalidValue, "\"Gate\"", () => Cells(walls));
        }

        public static void SolidsFaceOutwardEvenInAMirror()
        {
            var mirror = new Placement(new(1, 2, 3), Quaternion.CreateFromYawPitchRoll(1, 2, 3), new(-1, 2, 1));
            Triangles cube = Solid.Cuboid(Origin, default, Vector3.One).ToMesh();
            Expect.Near(Content(Solid.Cuboid(mirror, default, new(1, 2, 3)).ToMesh()), 12);
            Expect.Near(Content(Triangles.OfModel(cube.Vertices, cube.Indices, Matrix4x4.CreateScale(-2, 1, 1))), 2);
            Expect.Near(Content(Solid.Sphere(mirror, default, 0.5f).ToMesh()), 4.19f, 0.3f);
            Expect.Near(Content(Solid.Capsule(mirror, default, 0.5f, 4, 2).ToMesh()), 4.19f + 6.28f, 0.5f);
        }

        public static void ATerrainKeepsItsAxesItsScaleAndItsHoles()
        {
            var (heights, isGround) = (new float[5, 5], new bool[4, 4]);
            for (int index = 0; index < 25; index++)
            {
                heights[index / 5, index % 5] = index % 5 / 4f;
                isGround[index / 5 % 4, index % 5 % 4] = true;
            }
            var terrain = new Landscape(new(100, 10, 0), new(40, 8, 20), heights, isGround);
            foreach (bool hasHole in new[] { false, true })
            {
                isGround[1, 2] = !hasHole;
                var level = new Level();
                level.Add(terrain.ToObject());
                using var baking = new Baking(level, new());
                using NavMesh mesh = baking.Take().Mesh;
                Expect.Near(mesh.Nearest(new(135, 18, 17))!.Value, new(135, 17, 17), 0.2f);
                Expect.Equal(mesh.Ray(new(125, 15, 2), new(125, 15, 18))!.Value.IsClear, !hasHole);
            }
            using var flock = new Flock();
            flock.AddObstacle(terrain.ToCollider());
            var wires = new Wireframe();
            wires.Fill(Frame.Mesh, it => flock.Draw(it));
            Expect.Near(wires.Lines.Select(it => it.From).Aggregate(Vector3.Max), new(140, 18, 20));
        }

        public static void ABakeInTheBackgroundFailsOrIsAbandonedCleanly()
        {
            using var empty = new Baking(new Level(), new());
            Expect.Refused(Status.NothingWalkable, "walkable", () => empty.Take());
            var level = new Level();
            level.Add(LevelObject.Cuboid(new(3000, 1, 3000)));
            var huge = new Baking(level, new());
            huge.Dispose();
            huge.Dispose();
            Expect.Refused(Status.Cancelled, "cancel", () => huge.Take());
        }

        private static string Cells(Walls walls)
        {
            using NavGrid grid = walls.ToGrid(new(3, 1.5f), new(6, 3), Moves.Eight);
            return string.Join(" ", Enumerable.Range(0, 3).Select(row =>
                string.Concat(Enumerable.Range(0, 6).Select(column => grid.IsBlocked(new(column, row)) ? '#' : '.'))));
        }

        /// <summary>The volume of a closed mesh, which is negative if it faces inward.</summary>
        private static float Content(Triangles mesh)
        {
            Vector3 At(int index) => mesh.Vertices[mesh.Indices[index]];
            return Enumerable.Range(0, mesh.Indices.Length / 3).Sum(it =>
                Vector3.Dot(At(3 * it), Vector3.Cross(At((3 * it) + 1), At((3 * it) + 2)))) / 6;
        }
    }
}
