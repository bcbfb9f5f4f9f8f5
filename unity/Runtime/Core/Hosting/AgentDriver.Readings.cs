#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Hosting
{
    internal sealed partial class AgentDriver
    {
        private readonly PathOptions options = new();

        public AgentInfo? Info => World?.Crowd.Read(Id);
        public AgentState State => Info?.State ?? AgentState.OffSurface;
        public Vector3 Velocity => World?.Frame.DirectionToWorld(Info!.Value.Velocity) ?? default;
        public Vector3 DesiredVelocity => World?.Frame.DirectionToWorld(Info!.Value.DesiredVelocity) ?? default;
        public Vector3 Destination => State == AgentState.Idle ? Feet : destination ?? Goal ?? Feet;
        public PathStatus PathStatus => State == AgentState.Idle ? PathStatus.Complete : Info?.PathStatus ?? PathStatus.Unreachable;
        public Vector3 SteeringTarget => Corners.IsEmpty ? Feet : World!.Frame.ToWorld(Corners[0]);
        public Vector3 PathEnd => Corners.IsEmpty ? Feet : World!.Frame.ToWorld(Corners[Corners.Length - 1]);
        public bool HasPath => !Corners.IsEmpty && State != AgentState.Arrived;

        /// <summary>
        /// Unity's scripts take "not pending, and within the stopping distance" for arrival, so these two must never say that
        /// of an agent that has yet to set out.
        /// </summary>
        public bool IsPending => Info is AgentInfo info
            ? info.State == AgentState.Planning || (info.State != AgentState.NoPath && info.Goal.HasValue
                && float.IsInfinity(info.RemainingDistance))
            : destination.HasValue;

        public float RemainingDistance => Info switch
        {
            null => float.PositiveInfinity,
            { State: AgentState.Idle or AgentState.Arrived } or { State: AgentState.Paused, Goal: null } => 0,
            AgentInfo info => info.RemainingDistance,
        };

        public LinkDriver? Link => Info is AgentInfo info && World!.Links.TryGetValue(info.Link, out LinkDriver? link) ? link : null;

        public Vector3 Feet => World?.Frame.ToWorld(position) ?? Owner.Position;

        private Vector3? Goal => Info?.Goal is Vector3 goal ? World!.Frame.ToWorld(goal) : null;
        private ReadOnlySpan<Vector3> Corners => World == null ? default : World.Crowd.ReadPath(Id);

        public float AreaCost(int area) => CheckArea(area) < Settings.AreaCosts.Length ? Settings.AreaCosts[area] : 1;

        public void SetAreaCost(int area, float cost)
        {
            var costs = new float[Math.Max(Settings.AreaCosts.Length, CheckArea(area) + 1)];
            Array.Fill(costs, 1);
            Settings.AreaCosts.CopyTo(costs, 0);
            costs[area] = cost;
            Change(ref Settings.AreaCosts, costs);
        }

        /// <summary>Where it stands, and the corners ahead.</summary>
        public void ReadPath<T>(List<T> points, Converter<Vector3, T> convert)
        {
            points.Clear();
            points.Add(convert(Feet));
            Append(Corners, points, convert);
        }

        /// <summary>The path that it would take, or as much as there is of one.</summary>
        public PathStatus FindPath<T>(Vector3 target, List<T> points, Converter<Vector3, T> convert)
        {
            points.Clear();
            TakeMoves();
            if (World == null)
            {
                return PathStatus.Unreachable;
            }
            PathInfo path = Stage!.Finder.Find(World.Map, position, World.Frame.ToMap(target), Options());
            Append(Stage.Finder.ReadPoints(), points, convert);
            return path.Status;
        }

        public MeshHit? Ray(Vector3 target) => World?.Map is NavMesh mesh ? mesh.Ray(position, target, Options()) : null;

        public MeshHit? NearestWall() => World?.Map is NavMesh mesh ? Stage!.Finder.NearestWall(mesh, position, Options()) : null;

        private static int CheckArea(int area) => area is >= 0 and < Conversions.Areas
            ? area
            : throw new DrovewayException(Status.InvalidValue, $"the area is {area}, and must be from 0 to 31");

        private void Append<T>(ReadOnlySpan<Vector3> corners, List<T> points, Converter<Vector3, T> convert)
        {
            foreach (Vector3 corner in corners)
            {
                points.Add(convert(World!.Frame.ToWorld(corner)));
            }
        }

        private PathOptions Options()
        {
            Stage!.Settle();
            (options.Partial, options.AnyAngle, options.Radius) = (true, Settings.AnyAngle, Settings.Radius);
            (options.Body, options.AreaMask, options.AreaCosts) = (Settings.Body, Settings.AreaMask, Settings.AreaCosts);
            return options;
        }
    }
}
