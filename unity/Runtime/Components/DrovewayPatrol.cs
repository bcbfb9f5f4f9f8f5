#nullable enable
using System.Collections.Generic;
using Droveway.Hosting;
using UnityEngine;

namespace Droveway
{
    /// <summary>Sends its agent from point to point while it is enabled. It skips those that cannot be reached.</summary>
    [AddComponentMenu("Droveway/Droveway Patrol")]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(DrovewayAgent))]
    public sealed class DrovewayPatrol : MonoBehaviour
    {
        /// <summary>The places to visit, as they lie when the patrol starts.</summary>
        [Tooltip("The places to visit, as they lie when the patrol starts.")]
        public List<Transform> points = new();

        /// <summary>The order in which they are visited.</summary>
        [Tooltip("The order in which they are visited.")]
        public PatrolMode mode;

        /// <summary>The seconds that it stands at each.</summary>
        [Tooltip("The seconds that it stands at each.")]
        [Min(0)] public float wait;

        /// <summary>How near a point counts as visited.</summary>
        [Tooltip("How near a point counts as visited.")]
        [Min(0.01f)] public float arrivalDistance = 1.5f;

        // It outlasts a reload of the scripts, after which `OnEnable` comes again and `Start` does not.
        private bool hasStarted;

        private List<Vector3> Places => points.FindAll(it => it != null).ConvertAll(it => it.position);

        /// <summary>Reads the fields again, and starts afresh.</summary>
        public void Restart()
        {
            var places = Places.ConvertAll(it => it.ToPlain()).ToArray();
            Give(new Patrol(places) { Mode = mode, Wait = wait, ArrivalDistance = arrivalDistance });
        }

        private void Give(Patrol? patrol)
        {
            if (TryGetComponent(out DrovewayAgent agent))
            {
                agent.Driver.Duty.SetPatrol(patrol);
            }
        }

        // Not in the first `OnEnable`, since a script that adds this component sets its fields after that.
        private void Start()
        {
            hasStarted = true;
            Restart();
        }

        private void OnEnable() => OnValidate();

        private void OnDisable() => Give(null);

        private void OnValidate()
        {
            if (hasStarted && enabled)
            {
                Restart();
            }
        }

        private void OnDrawGizmosSelected()
        {
            List<Vector3> places = Places;
            Gizmos.color = Sketch.Line;
            for (int index = 0; index < places.Count; index++)
            {
                Gizmos.DrawWireSphere(places[index], arrivalDistance);
                if (mode == PatrolMode.Loop || (mode == PatrolMode.BackAndForth && index + 1 < places.Count))
                {
                    Gizmos.DrawLine(places[index], places[(index + 1) % places.Count]);
                }
            }
        }
    }
}
