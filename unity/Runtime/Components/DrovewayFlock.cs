#nullable enable
using System;
using System.Collections.Generic;
using Droveway.Hosting;
using UnityEngine;

namespace Droveway
{
    /// <summary>Flies boids around its object. Every field may change while it runs.</summary>
    [AddComponentMenu("Droveway/Droveway Flock")]
    [DefaultExecutionOrder(-900)]
    public sealed class DrovewayFlock : MonoBehaviour
    {
        /// <summary>How many boids there are.</summary>
        [Tooltip("How many boids there are.")]
        [Min(0)] public int count = 200;

        /// <summary>New ones start within this of the object.</summary>
        [Tooltip("New ones start within this of the object.")]
        [Min(0.001f)] public float spawnRadius = 10;

        /// <summary>The full extents of its bounds, around the object. A sphere's diameter is the X of this.</summary>
        [Tooltip("The full extents of its bounds, around the object. A sphere's diameter is the X of this.")]
        public Vector3 boundsSize = new(60, 30, 60);

        /// <summary>The weights of the rules, and all else about how they fly.</summary>
        [Tooltip("The weights of the rules, and all else about how they fly.")]
        public FlockSettings settings = new() { Bounds = FlockBounds.Cuboid };

        /// <summary>If set, each boid is a copy of this, with +Z ahead, or in the XY plane +X.</summary>
        [Tooltip("If set, each boid is a copy of this, with +Z ahead, or in the XY plane +X.")]
        public GameObject? prefab;

        /// <summary>With no prefab, each is drawn as an instance of this.</summary>
        [Tooltip("With no prefab, each is drawn as an instance of this.")]
        public Mesh? mesh;

        /// <summary>The material of those instances, with GPU instancing turned on.</summary>
        [Tooltip("The material of those instances, with GPU instancing turned on.")]
        public Material? material;

        /// <summary>The scale of those instances.</summary>
        [Tooltip("The scale of those instances.")]
        public Vector3 meshScale = new(1, 1, 1);

        /// <summary>Whether those instances cast and receive shadows.</summary>
        [Tooltip("Whether those instances cast and receive shadows.")]
        public bool shadows = true;

        /// <summary>Box, sphere, capsule and terrain colliders to steer round. Any other counts as the box around it.</summary>
        [Tooltip("Box, sphere, capsule and terrain colliders to steer round. Any other counts as the box around it.")]
        public List<Collider> obstacles = new();

        /// <summary>What they fly toward.</summary>
        [Tooltip("What they fly toward.")]
        public List<Transform> targets = new();

        /// <summary>How strongly.</summary>
        [Tooltip("How strongly.")]
        public float targetStrength = 3;

        /// <summary>What they flee from.</summary>
        [Tooltip("What they flee from.")]
        public List<Transform> predators = new();

        /// <summary>How strongly, right beside one.</summary>
        [Tooltip("How strongly, right beside one.")]
        public float predatorStrength = 40;

        /// <summary>How far from one that has faded to nothing.</summary>
        [Tooltip("How far from one that has faded to nothing.")]
        public float predatorRange = 8;

        private readonly Dictionary<Collider, Landscape?> terrains = new();
        private FlockDriver? driver;
        private BoidViews? views;
        // It outlasts a reload of the scripts, after which `OnEnable` comes again and `Start` does not.
        private bool hasStarted;

        /// <summary>The boids, for queries and edits. It is null before <c>Start</c> and while this is disabled.</summary>
        public Flock? flock => driver?.Flock;

        /// <summary>The copies of the prefab, in the order of <c>Flock.ReadIds</c>.</summary>
        public IReadOnlyList<Transform> boids => Views.Copies;

        private BoidViews Views => views ??= new BoidViews(this);

        private static bool IsThere(Component? it) => it != null && it.gameObject.activeInHierarchy;

        private void Describe(FlockDriver it)
        {
            var centre = transform.position.ToPlain();
            (settings.BoundsCentre, settings.BoundsSize, settings.BoundsRadius) = (centre, boundsSize.ToPlain(), boundsSize.x / 2);
            settings.PlaneOffset = settings.Plane switch { FlockPlane.Xy => centre.Z, FlockPlane.Xz => centre.Y, _ => centre.X };
            (it.Settings, it.Wanted, it.SpawnVolume) = (settings, count, Volume.Sphere(centre, spawnRadius));
            foreach (Collider collider in obstacles)
            {
                if (IsThere(collider) && collider.enabled)
                {
                    Describe(collider, it.Surroundings);
                }
            }
            Describe(targets, new Beacon { Strength = targetStrength, Range = float.PositiveInfinity }, it.Surroundings);
            Describe(predators, new Beacon { IsPredator = true, Strength = predatorStrength, Range = predatorRange }, it.Surroundings);
        }

        private void Describe(Collider collider, Surroundings surroundings)
        {
            if (collider is not TerrainCollider ground)
            {
                var unmoved = new Placement(default, System.Numerics.Quaternion.Identity, System.Numerics.Vector3.One);
                surroundings.Add(collider,
                    Scenery.SolidOf(collider) ?? Solid.Cuboid(
                        unmoved, collider.bounds.center.ToPlain(), collider.bounds.size.ToPlain()));
                return;
            }
            if (!terrains.TryGetValue(ground, out Landscape? terrain))
            {
                terrains[ground] = terrain = Scenery.LandscapeOf(ground.terrainData, ground.transform);
            }
            if (terrain != null)
            {
                surroundings.Add(terrain);
            }
        }

        private static void Describe(List<Transform> places, Beacon beacon, Surroundings surroundings)
        {
            foreach (Transform place in places)
            {
                if (IsThere(place))
                {
                    beacon.Position = place.position.ToPlain();
                    surroundings.Add(beacon);
                }
            }
        }

        // Not in the first `OnEnable`, since a script that adds this component sets its fields after that.
        private void Start()
        {
            hasStarted = true;
            OnEnable();
        }

        private void OnEnable()
        {
            if (hasStarted)
            {
                Runner.Add(driver ??= new FlockDriver(new Owner(this), Describe));
            }
        }

        private void Update()
        {
            if (driver != null)
            {
                Views.Show(driver);
            }
        }

        private void OnDisable()
        {
            if (driver != null)
            {
                Runner.Stage.Remove(driver);
            }
            Views.Clear();
            terrains.Clear();
        }

        private void OnDrawGizmosSelected()
        {
            if (flock is Flock it)
            {
                Sketch.Draw(Frame.Mesh, drawing =>
                {
                    it.Draw(drawing, withBoids: false);
                    foreach (BoidId watched in it.ReadIds().Slice(0, Math.Min(driver!.Count, 1)))
                    {
                        it.DrawPerception(watched, drawing);
                    }
                });
                return;
            }
            Gizmos.color = Sketch.Line;
            Gizmos.DrawWireSphere(transform.position, spawnRadius);
            if (settings.Bounds == FlockBounds.Sphere)
            {
                Gizmos.DrawWireSphere(transform.position, boundsSize.x / 2);
            }
            else if (settings.Bounds != FlockBounds.None)
            {
                Gizmos.DrawWireCube(transform.position, boundsSize);
            }
        }
    }
}
