#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Checks
{
    internal static class MotionTests
    {
        public static void ACrowdResumesFromASaveAndFromACopy()
        {
            using NavGrid grid = NavGrid.Covering(default, new(20, 20), 1);
            using var crowd = new Crowd(grid);
            AgentId walker = crowd.Add(new(1, 1, 0));
            crowd.AddObstacle(new MovingObstacle(new(5, 9, 0), 1) { Velocity = new(0, -1, 0) });
            crowd.GoTo(walker, new(12, 1, 0));
            crowd.Step(1);
            using Crowd copy = crowd.Clone();
            using Crowd read = Crowd.FromBytes(grid, crowd.ToBytes());
            AgentEvent arrival = crowd.Step(4)[0];
            Expect.Equal((arrival.Agent, arrival.Kind, crowd.ReadPoses()[0].State), (walker, EventKind.Arrived, AgentState.Arrived));
            Expect.Near(crowd.ReadPoses()[0].Position, new(12, 1, 0));
            ulong end = crowd.StateHash();
            crowd.CopyFrom(copy);
            crowd.Step(4);
            read.Step(4);
            Expect.Equal((crowd.StateHash(), read.StateHash()), (end, end));
        }

        public static void AnAgentLeavesTheSurfaceAndComesBack()
        {
            using NavGrid grid = NavGrid.Covering(default, new(20, 20), 1);
            using var crowd = new Crowd(grid);
            AgentId jumper = crowd.Add(new(1, 1, 0));
            crowd.LeaveSurface(jumper);
            crowd.SetPosition(jumper, new(9, 9, 0));
            Expect.Equal(crowd.Read(jumper).State, AgentState.OffSurface);
            crowd.RejoinSurface(jumper);
            crowd.Face(jumper, new(0, 9, 0));
            crowd.Step(3);
            Expect.Near(crowd.Read(jumper).Facing, -Vector3.UnitX);
            Expect.Near(crowd.Read(jumper).Position, new(9, 9, 0));
        }

        public static void BoidsAreReadAloneAndAllAtOnce()
        {
            using var flock = new Flock();
            var ids = new BoidId[3];
            flock.Spawn(3, Volume.Cuboid(default, new(9, 9, 9)), ids);
            flock.Remove(ids[0]);
            flock.Teleport(ids[2], new(1, 2, 3), new(4, 0, 0));
            int index = Array.IndexOf(flock.ReadIds().ToArray(), ids[2]);
            Boid boid = flock.Read(ids[2]);
            Expect.Equal((boid.Position, boid.Velocity), (new Vector3(1, 2, 3), new Vector3(4, 0, 0)));
            Expect.Equal((flock.ReadPositions()[index], flock.ReadVelocities()[index], flock.ReadRotations()[index]),
                (boid.Position, boid.Velocity, boid.Rotation));
            Expect.Near(Vector3.Transform(Vector3.UnitZ, boid.Rotation), Vector3.UnitX);
            using Flock read = Flock.FromBytes(flock.ToBytes());
            using Flock copy = flock.Clone();
            flock.Step(1);
            Expect.True(flock.StateHash() != read.StateHash());
            flock.CopyFrom(copy);
            Expect.Equal(flock.StateHash(), read.StateHash());
        }
    }
}
