#nullable enable
using UnityEngine;

namespace Droveway
{
    /// <summary>Changes how its object, and all under it that have no modifier of their own, are baked.</summary>
    [AddComponentMenu("Droveway/Droveway Modifier")]
    public sealed class DrovewayModifier : MonoBehaviour
    {
        /// <summary>Surfaces and grids take no notice of it.</summary>
        [Tooltip("Surfaces and grids take no notice of it.")]
        public bool ignoreFromBuild;

        /// <summary>On a surface it is in the way, but is never a floor.</summary>
        [Tooltip("On a surface it is in the way, but is never a floor.")]
        public bool unwalkable;

        /// <summary>On a surface, the area of its floors.</summary>
        [Tooltip("On a surface, the area of its floors.")]
        [Range(0, 31)] public int area;

        // Without a message such as this, the inspector has no box to disable it with.
        private void Start() { }
    }
}
