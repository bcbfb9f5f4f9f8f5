#nullable enable
using Droveway.Hosting;
using UnityEngine;

namespace Droveway
{
    /// <summary>The form of an obstacle.</summary>
    public enum ObstacleShape
    {
        /// <summary>By <c>size</c>.</summary>
        Box,

        /// <summary>Along its Y, by <c>radius</c> and <c>height</c>.</summary>
        Capsule,
    }

    /// <summary>Is in the way on every grid and surface. Its members are named as those of NavMeshObstacle are.</summary>
    [AddComponentMenu("Droveway/Droveway Obstacle")]
    public sealed class DrovewayObstacle : MonoBehaviour
    {
        /// <summary>Its form.</summary>
        [Tooltip("Its form.")]
        public ObstacleShape shape;

        /// <summary>Its middle, in its object's space.</summary>
        [Tooltip("Its middle, in its object's space.")]
        public Vector3 center;

        /// <summary>The full extents of a box.</summary>
        [Tooltip("The full extents of a box.")]
        public Vector3 size = new(1, 1, 1);

        /// <summary>Of a capsule.</summary>
        [Tooltip("Of a capsule.")]
        public float radius = 0.5f;

        /// <summary>Of a capsule, with its caps.</summary>
        [Tooltip("Of a capsule, with its caps.")]
        public float height = 2;

        /// <summary>
        /// Whether it is cut into the maps, so that routes go round it. While it is not, agents avoid the cylinder around it.
        /// </summary>
        public bool carving = true;

        /// <summary>Whether it is cut in only while it is at rest.</summary>
        [Tooltip("Whether it is cut in only while it is at rest.")]
        public bool carveOnlyStationary = true;

        /// <summary>How far it must go to count as moved.</summary>
        [Tooltip("How far it must go to count as moved.")]
        public float carvingMoveThreshold = 0.1f;

        /// <summary>How many seconds after that it counts as at rest.</summary>
        [Tooltip("How many seconds after that it counts as at rest.")]
        public float carvingTimeToStationary = 0.5f;

        private ObstacleDriver? driver;

        /// <summary>How it moved in the last step.</summary>
        public Vector3 velocity => driver?.Velocity.ToUnity() ?? default;

        private Solid Solid => shape == ObstacleShape.Box
            ? Solid.Cuboid(Owner.PlacementOf(transform), center.ToPlain(), size.ToPlain())
            : Solid.Capsule(Owner.PlacementOf(transform), center.ToPlain(), radius, height, 1);

        private void OnEnable() => Runner.Add(driver ??= new ObstacleDriver(
            new Owner(this), () => (Solid, new Carving(carving, carveOnlyStationary, carvingMoveThreshold, carvingTimeToStationary))));

        private void OnDisable() => Runner.Stage.Remove(driver!);

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = Sketch.Alarm;
            Sketch.Draw(Solid.ToMesh());
        }
    }
}
