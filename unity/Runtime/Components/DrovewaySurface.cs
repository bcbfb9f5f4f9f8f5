#nullable enable
using System;
using System.Linq;
using Droveway.Hosting;
using UnityEngine;

namespace Droveway
{
    /// <summary>The objects that a surface is baked from.</summary>
    public enum SurfaceObjects
    {
        /// <summary>All that are loaded.</summary>
        All,

        /// <summary>Those in its box.</summary>
        Volume,

        /// <summary>Its own object, and all under that.</summary>
        Children,
    }

    /// <summary>What of an object is baked.</summary>
    public enum SurfaceGeometry
    {
        /// <summary>What is drawn: mesh renderers and terrains.</summary>
        RenderMeshes,

        /// <summary>Box, sphere, capsule, mesh and terrain colliders that are no triggers, and on no dynamic body.</summary>
        PhysicsColliders,
    }

    /// <summary>A navigation mesh. It is read from its asset, or with none is baked in the background when play starts.</summary>
    [AddComponentMenu("Droveway/Droveway Surface")]
    [DefaultExecutionOrder(-100)]
    public sealed class DrovewaySurface : DrovewayMap
    {
        /// <summary>The objects that are baked.</summary>
        [Tooltip("The objects that are baked.")]
        public SurfaceObjects collectObjects;

        /// <summary>The middle of the volume, from the object's position. The box lies along the world's axes.</summary>
        [Tooltip("The middle of the volume, from the object's position. The box lies along the world's axes.")]
        public Vector3 center = new(0, 2, 0);

        /// <summary>The full extents of the volume.</summary>
        [Tooltip("The full extents of the volume.")]
        public Vector3 size = new(10, 10, 10);

        /// <summary>The layers whose objects are baked.</summary>
        [Tooltip("The layers whose objects are baked.")]
        public LayerMask layerMask = ~0;

        /// <summary>What of those is baked.</summary>
        [Tooltip("What of those is baked.")]
        public SurfaceGeometry useGeometry;

        /// <summary>The bodies, and how finely the bake works.</summary>
        [Tooltip("The bodies, and how finely the bake works.")]
        public BakeSettings settings = new();

        /// <summary>What the inspector's Bake button made. It is read whenever the surface is enabled.</summary>
        [Tooltip("What the inspector's Bake button made. It is read whenever the surface is enabled.")]
        public DrovewayMeshAsset? navMeshData;

        /// <summary>The index of the body whose floors the gizmo shows.</summary>
        [Tooltip("The index of the body whose floors the gizmo shows.")]
        [Min(0)] public int shownBody;

        private readonly Wireframe preview = new();
        [NonSerialized] private byte[]? previewBytes;
        private int previewBody;
        private Baking? baking;
        // It outlasts a reload of the scripts, after which `OnEnable` comes again and `Start` does not.
        private bool hasStarted;

        /// <summary>The mesh, for queries and edits, or null until there is one.</summary>
        public NavMesh? mesh => (NavMesh?)Current;

        /// <summary>How far a bake in the background has come, from 0 to 1, or null if there is none.</summary>
        public float? bakeProgress => baking?.Fraction;

        /// <summary>Bakes now. Agents keep their orders, and edits that were made to <c>mesh</c> are lost.</summary>
        public void BuildNavMesh()
        {
            BuildNavMeshInBackground();
            Finish();
        }

        /// <summary>The same on other threads. The old mesh stays until the new one is done.</summary>
        public void BuildNavMeshInBackground()
        {
            if (!Application.isPlaying || !enabled || !gameObject.activeInHierarchy)
            {
                throw new InvalidOperationException($"the surface \"{name}\" must be enabled, and the game running");
            }
            Cancel();
            baking = StartBake();
        }

        internal Baking StartBake()
        {
            BakeSettings all = settings.Clone();
            Bounds? volume = collectObjects == SurfaceObjects.Volume ? new Bounds(transform.position + center, size) : null;
            all.Volume = volume is Bounds box ? new Box(box.min.ToPlain(), box.max.ToPlain()) : null;
            var level = new Level();
            try
            {
                Transform? under = collectObjects == SurfaceObjects.Children ? transform : null;
                if (useGeometry == SurfaceGeometry.PhysicsColliders)
                {
                    AddColliders(level, under, volume);
                }
                else
                {
                    AddRenderers(level, under, volume);
                }
                return new Baking(level, all);
            }
            catch
            {
                level.Dispose();
                throw;
            }
        }

        internal NavMesh Take(Baking bake)
        {
            (NavMesh baked, string[] warnings) = bake.Take();
            Array.ForEach(warnings, warning => Debug.LogWarning(warning, this));
            return baked;
        }

        private static void Add(Level level, Component source, LevelObject? part)
        {
            if (part == null)
            {
                return;
            }
            DrovewayModifier? modifier = Scenery.ModifierOf(source);
            part.Name = source.name;
            (part.Area, part.Unwalkable) = modifier == null ? (0, false) : (modifier.area, modifier.unwalkable);
            level.Add(part);
        }

        private void AddColliders(Level level, Transform? under, Bounds? volume)
        {
            Physics.SyncTransforms();
            foreach (Collider it in Scenery.Find<Collider>(under, layerMask).Where(it => Scenery.Blocks(it, volume)))
            {
                Landscape? terrain = it is TerrainCollider ground ? Scenery.LandscapeOf(ground.terrainData, it.transform) : null;
                Add(level, it, terrain?.ToObject() ?? Scenery.TrianglesOf(it)?.ToObject());
            }
        }

        private void AddRenderers(Level level, Transform? under, Bounds? volume)
        {
            foreach (MeshRenderer it in Scenery.Find<MeshRenderer>(under, layerMask))
            {
                if (!it.enabled || volume?.Intersects(it.bounds) == false || !it.TryGetComponent(out MeshFilter filter))
                {
                    continue;
                }
                if (it.isPartOfStaticBatch)
                {
                    throw new DrovewayException(
                        Status.Unreadable, $"the mesh of \"{it.name}\" is in a static batch: bake in the editor, or from colliders");
                }
                Add(level, it, Scenery.TrianglesOf(filter.sharedMesh, it.transform)?.ToObject());
            }
            foreach (Terrain it in Scenery.Find<Terrain>(under, layerMask).Where(it => it.enabled))
            {
                Add(level, it, Scenery.LandscapeOf(it.terrainData, it.transform)?.ToObject());
            }
        }

        private void OnEnable()
        {
            if (navMeshData != null)
            {
                Open(NavMesh.FromBytes(navMeshData.bytes, Runner.Stage.Threads), Frame.Mesh);
            }
            else if (hasStarted)
            {
                BuildNavMeshInBackground();
            }
        }

        private void Start()
        {
            hasStarted = true;
            if (Current == null && baking == null)
            {
                BuildNavMeshInBackground();
            }
        }

        private void Update()
        {
            if (baking?.IsDone == true)
            {
                Finish();
            }
        }

        private void OnDisable()
        {
            Cancel();
            Close();
        }

        private void Finish()
        {
            using Baking done = baking!;
            baking = null;
            Open(Take(done), Frame.Mesh);
        }

        private void Cancel()
        {
            baking?.Dispose();
            baking = null;
        }

        private void OnDrawGizmosSelected()
        {
            if (collectObjects == SurfaceObjects.Volume)
            {
                Gizmos.color = Sketch.Line;
                Gizmos.DrawWireCube(transform.position + center, size);
            }
            if (DrawLive(Math.Min(shownBody, (mesh?.BodyCount ?? 1) - 1)) || navMeshData == null)
            {
                return;
            }
            if (previewBytes != navMeshData.bytes || previewBody != shownBody)
            {
                (previewBytes, previewBody) = (navMeshData.bytes, shownBody);
                using NavMesh saved = NavMesh.FromBytes(previewBytes);
                preview.Fill(Frame.Mesh, drawing => saved.Draw(drawing, Math.Min(shownBody, saved.BodyCount - 1)));
            }
            Sketch.Draw(preview);
        }
    }
}
