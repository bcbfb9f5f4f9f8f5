#nullable enable
using System;
using System.Collections.Generic;
using Droveway.Hosting;
using UnityEngine;

namespace Droveway
{
    /// <summary>Walks its object over a grid or a surface. Its members are named as those of NavMeshAgent are.</summary>
    [AddComponentMenu("Droveway/Droveway Agent")]
    [DisallowMultipleComponent]
    public sealed partial class DrovewayAgent : MonoBehaviour
    {
        [Tooltip("With none, it takes the first map that it stands on.")]
        [SerializeField] private DrovewayMap? onlyMap;
        [Tooltip("How far the object's origin is above its feet.")]
        [SerializeField] private float offset;
        [SerializeField] private bool movesTransform = true;
        [Tooltip("A model is turned so that +Z leads, and a sprite so that +X does.")]
        [SerializeField] private bool turnsTransform = true;
        [SerializeField] private AgentSettings agentSettings = new();
        private AgentDriver? driver;

        /// <summary>It arrived, got stuck, came to a patrol point or a link, or the like. This is raised after the step.</summary>
        public event Action<AgentEvent> happened { add => Driver.Happened += value; remove => Driver.Happened -= value; }

        /// <summary>Where it is going. Setting this is <c>SetDestination</c>.</summary>
        public Vector3 destination { get => Driver.Destination.ToUnity(); set => SetDestination(value); }

        /// <summary>While this is set it brakes and holds its ground, with its order kept.</summary>
        public bool isStopped { get => Driver.IsStopped; set => Driver.IsStopped = value; }

        /// <summary>Where the last step left it. Set this to write back root motion or physics.</summary>
        public Vector3 nextPosition { get => Driver.NextPosition.ToUnity(); set => Driver.SetNextPosition(value.ToPlain()); }

        /// <summary>What it is doing.</summary>
        public AgentState state => Driver.State;

        /// <summary>Its level velocity, without pushes from others.</summary>
        public Vector3 velocity => Driver.Velocity.ToUnity();

        /// <summary>The velocity that it would have if it could take any at once.</summary>
        public Vector3 desiredVelocity => Driver.DesiredVelocity.ToUnity();

        /// <summary>Along its path. It is 0 when it is idle or has arrived, and infinite while it has no path.</summary>
        public float remainingDistance => Driver.RemainingDistance;

        /// <summary>The next corner.</summary>
        public Vector3 steeringTarget => Driver.SteeringTarget.ToUnity();

        /// <summary>Where its path ends.</summary>
        public Vector3 pathEndPosition => Driver.PathEnd.ToUnity();

        /// <summary>Whether it has a path that it has not come to the end of.</summary>
        public bool hasPath => Driver.HasPath;

        /// <summary>Whether it has a destination that no step has planned for yet.</summary>
        public bool pathPending => Driver.IsPending;

        /// <summary>Whether its path reaches its destination.</summary>
        public PathStatus pathStatus => Driver.PathStatus;

        /// <summary>Whether it stands on a grid or a surface.</summary>
        public bool isOnNavMesh => state != AgentState.OffSurface;

        /// <summary>Whether it is on a link.</summary>
        public bool isOnOffMeshLink => state == AgentState.Crossing;

        /// <summary>The ends of that link, and its component. A generated jump has none.</summary>
        public (Vector3 startPos, Vector3 endPos, DrovewayLink? owner) currentOffMeshLinkData => Driver.Info is AgentInfo info
            ? (info.LinkFrom.ToUnity(), info.LinkTo.ToUnity(), (Driver.Link?.Owner as Owner)?.Component as DrovewayLink)
            : default;

        /// <summary>Whether a sprite should be flipped to face -X.</summary>
        public bool facesLeft => Driver.Info?.FacesLeft ?? false;

        /// <summary>Whether a sprite should play its run animation.</summary>
        public bool isRunning => Driver.Info?.IsRunning ?? false;

        /// <summary>Its id in its map's <c>crowd</c>, or <c>None</c>.</summary>
        public AgentId id => Driver.Id;

        internal AgentDriver Driver => driver ??= Configured(new AgentDriver(new Owner(this), agentSettings));

        /// <summary>Sends it to a point. If it is on no map yet, this gives false, and it sets out once it is.</summary>
        public bool SetDestination(Vector3 target) => Driver.SetDestination(target.ToPlain());

        /// <summary>Ends its order.</summary>
        public void ResetPath() => Driver.ResetPath();

        /// <summary>Moves it at a velocity, as a player's stick asks, until its next order.</summary>
        public void Drive(Vector3 wanted) => Driver.Drive(wanted.ToPlain());

        /// <summary>Puts its feet somewhere at once, and ends its order. With no map there, it stays and gives false.</summary>
        public bool Warp(Vector3 newPosition) => Driver.Warp(newPosition.ToPlain());

        /// <summary>Shifts it, sliding along walls. It keeps its route.</summary>
        public void Move(Vector3 shift) => Driver.Move(shift.ToPlain());

        /// <summary>Ends its crossing of a link, where its object now is, or at the far end if that has not moved.</summary>
        public void CompleteOffMeshLink() => Driver.CompleteLink();

        /// <summary>Fills a list with where it stands and the corners ahead.</summary>
        public void GetCorners(List<Vector3> corners) => Driver.ReadPath(corners, it => it.ToUnity());

        /// <summary>Fills a list with the path that it would take to a point, or as much as there is of one.</summary>
        public PathStatus CalculatePath(Vector3 targetPosition, List<Vector3> corners) =>
            Driver.FindPath(targetPosition.ToPlain(), corners, it => it.ToUnity());

        /// <summary>On a surface, whether something is in the way of a straight walk to a point.</summary>
        public bool Raycast(Vector3 targetPosition, out MeshHit hit) =>
            Found(Driver.Ray(targetPosition.ToPlain()), out hit) && !hit.IsClear;

        /// <summary>On a surface, the nearest point at which the floor ends.</summary>
        public bool FindClosestEdge(out MeshHit hit) => Found(Driver.NearestWall(), out hit);

        private static bool Found(MeshHit? result, out MeshHit hit)
        {
            hit = result ?? default;
            return result.HasValue;
        }

        private AgentDriver Configured(AgentDriver it)
        {
            (it.BaseOffset, it.UpdatePosition, it.UpdateRotation) = (offset, movesTransform, turnsTransform);
            it.SetHome(onlyMap != null ? onlyMap : null);
            it.Configure(agentSettings);
            return it;
        }

        private void OnEnable() => Runner.Add(Driver);

        private void OnDisable() => Runner.Stage.Remove(Driver);

        private void OnValidate()
        {
            if (driver != null)
            {
                Configured(driver);
            }
        }

        private void OnDrawGizmosSelected()
        {
            var corners = new List<Vector3>();
            GetCorners(corners);
            Gizmos.color = Sketch.Line;
            Vector3 feet = transform.position - (Vector3.up * (offset * transform.lossyScale.y));
            Gizmos.DrawWireSphere(feet, Driver.Info?.Radius ?? (radius > 0 ? radius : 0.5f));
            for (int index = 1; index < corners.Count; index++)
            {
                Gizmos.DrawLine(corners[index - 1], corners[index]);
            }
        }
    }
}
