#nullable enable
using Droveway.Hosting;
using UnityEngine;

namespace Droveway
{
    /// <summary>Makes its agent follow a target while that is near. Afterwards the agent goes back to its patrol, or stops.</summary>
    [AddComponentMenu("Droveway/Droveway Chase")]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(DrovewayAgent))]
    public sealed class DrovewayChase : MonoBehaviour
    {
        /// <summary>What it follows. One that is destroyed or inactive is given up.</summary>
        [Tooltip("What it follows. One that is destroyed or inactive is given up.")]
        public Transform? target;

        /// <summary>The chase starts when the target is this near in a straight line, whatever lies between.</summary>
        [Tooltip("The chase starts when the target is this near in a straight line, whatever lies between.")]
        public float noticeRange = float.PositiveInfinity;

        /// <summary>It ends when the target is farther than this, and than the notice range.</summary>
        [Tooltip("It ends when the target is farther than this, and than the notice range.")]
        public float giveUpRange;

        private Transform? known;
        private DrovewayAgent? knownAgent;

        /// <summary>Whether it is after the target now.</summary>
        public bool isChasing => Duty.IsChasing;

        private Duty Duty => GetComponent<DrovewayAgent>().Driver.Duty;

        private Quarry? Look()
        {
            if (target == null || !target.gameObject.activeInHierarchy)
            {
                return null;
            }
            if (known != target)
            {
                (known, knownAgent) = (target, target.GetComponent<DrovewayAgent>());
            }
            return new Quarry(target.position.ToPlain(), knownAgent != null ? knownAgent.Driver : null, noticeRange, giveUpRange);
        }

        private void OnEnable() => Duty.Lookout = Look;

        private void OnDisable()
        {
            if (TryGetComponent(out DrovewayAgent agent))
            {
                agent.Driver.Duty.Lookout = null;
            }
        }

        private void OnDrawGizmosSelected()
        {
            Gizmos.color = Sketch.Alarm;
            foreach (float range in new[] { noticeRange, giveUpRange })
            {
                if (float.IsFinite(range))
                {
                    Gizmos.DrawWireSphere(transform.position, range);
                }
            }
            if (target != null)
            {
                Gizmos.DrawLine(transform.position, target.position);
            }
        }
    }
}
