#nullable enable
using Droveway.Hosting;
using UnityEngine;

namespace Droveway
{
    /// <summary>Joins two places of a surface while it is enabled. Its members are named as those of NavMeshLink are.</summary>
    [AddComponentMenu("Droveway/Droveway Link")]
    public sealed class DrovewayLink : MonoBehaviour
    {
        /// <summary>Where it starts, in its object's space without the scale.</summary>
        [Tooltip("Where it starts, in its object's space without the scale.")]
        public Vector3 startPoint = new(0, 0, -2.5f);

        /// <summary>Where it ends, likewise.</summary>
        [Tooltip("Where it ends, likewise.")]
        public Vector3 endPoint = new(0, 0, 2.5f);

        /// <summary>If set, it starts here instead.</summary>
        [Tooltip("If set, it starts here instead.")]
        public Transform? startTransform;

        /// <summary>If set, it ends here instead.</summary>
        [Tooltip("If set, it ends here instead.")]
        public Transform? endTransform;

        /// <summary>With more than 0 it joins two edges.</summary>
        [Tooltip("With more than 0 it joins two edges.")]
        [Min(0)] public float width;

        /// <summary>What a unit of its length costs. If this is negative, its area's cost counts.</summary>
        [Tooltip("What a unit of its length costs. If this is negative, its area's cost counts.")]
        public float costModifier = -1;

        /// <summary>Whether it can be crossed backward too.</summary>
        [Tooltip("Whether it can be crossed backward too.")]
        public bool bidirectional = true;

        /// <summary>Agents whose masks lack this do not take it.</summary>
        [Tooltip("Agents whose masks lack this do not take it.")]
        [Range(0, 31)] public int area;

        private LinkDriver? driver;

        private Vector3 From => startTransform != null ? startTransform.position : transform.position
            + (transform.rotation * startPoint);
        private Vector3 To => endTransform != null ? endTransform.position : transform.position + (transform.rotation * endPoint);

        private Passage Describe() => new(From.ToPlain(), To.ToPlain(), width, costModifier, area, bidirectional);

        private void OnEnable() => Runner.Add(driver ??= new LinkDriver(new Owner(this), Describe));

        private void OnDisable() => Runner.Stage.Remove(driver!);

        private void OnDrawGizmosSelected()
        {
            Vector3 side = Describe().HalfWidth.ToUnity();
            Gizmos.color = Sketch.Line;
            Gizmos.DrawLine(From - side, To - side);
            Gizmos.DrawLine(From + side, To + side);
            Gizmos.DrawWireSphere(To, 0.2f);
            if (bidirectional)
            {
                Gizmos.DrawWireSphere(From, 0.2f);
            }
        }
    }
}
