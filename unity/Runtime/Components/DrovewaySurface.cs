#nullable enable
using System;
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

        /// <summary>Box, sphere, capsule, mesh and terrain colliders that are no triggers.</summary>
        PhysicsColliders,
    }

    /// <summary>A navigation mesh. It is read from its asset, or with none is baked in the background when play starts.</summary>
    [AddComponentMenu("Droveway/Droveway Surface")]
    [DefaultExecutionOrder(-100)]
    public sealed class DrovewaySurface : DrovewayMap
    {
        /// <summary>The objects that are baked.</summary>
        public SurfaceObjects collectObjects;

        /// <summary>The middle of the volume, from the object's position. The box lies along the world's axes.</summary>
        public Vector3 center = new(0, 2, 0);

        /// <summary>The full extents of the volume.</summary>
        public Vector3 size = new(10, 10, 10);

        /// <summary>The layers whose objects are baked.</summary>
        public LayerMask layerMask = ~0;

        /// <summary>What of those is baked.</summary>
        public SurfaceGeometry useGeometry;

        /// <summary>The bodies, and how finely the bake works.</summary>
        public BakeSettings settings = new();

        /// <summary>What the inspector's Bake button made. It is read whenever the surface is enabled.</summary>
        public DrovewayMeshAsset? navMeshData;

        /// <summary>The index of the body whose floors the gizmo shows.</summary>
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
            if (collectObjects == SurfaceObjects.Volume)
            {
                Vector3 middle = transform.position + center;
                all.Volume = new Box((middle - (size / 2)).ToPlain(), (middle + (size / 2)).ToPlain());
            }
            var level = new Level();
            try
            {
                Collect(level, collectObjects == SurfaceObjects.Children ? transform : null);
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

        private void Collect(Level level, Transform? under)
        {
            if (useGeometry == SurfaceGeometry.PhysicsColliders)
            {
                foreach (Collider it in Scenery.Find<Collider>(under, layerMask))
                {
                    if (Scenery.Blocks(it))
                    {
                        Add(level, it, it is TerrainCollider ground
                            ? Scenery.LandscapeOf(ground.terrainData, it.transform)?.ToObject() : Scenery.TrianglesOf(it)?.ToObject());
                    }
                }
                return;
            }
            foreach (MeshRenderer it in Scenery.Find<MeshRenderer>(under, layerMask))
            {
                if (it.enabled && it.isPartOfStaticBatch)
                {
                    throw new DrovewayException(
                        Status.Unreadable, $"the mesh of \"{it.name}\" is in a static batch: bake in the editor, or from colliders");
                }
                if (it.enabled && it.TryGetComponent(out MeshFilter filter))
                {
                    Add(level, it, Scenery.TrianglesOf(filter.sharedMesh, it.transform)?.ToObject());
                }
            }
            foreach (Terrain it in Scenery.Find<Terrain>(under, layerMask))
            {
                Add(level, it, it.enabled ? Scenery.LandscapeOf(it.terrainData, it.transform)?.ToObject() : null);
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
