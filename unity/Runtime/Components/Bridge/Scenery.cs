#nullable enable
using System;
using System.Collections.Generic;
using Droveway.Hosting;
using UnityEngine;
using Object = UnityEngine.Object;

namespace Droveway
{
    /// <summary>Reads the scene's colliders, meshes and terrains.</summary>
    internal static class Scenery
    {
        /// <summary>The active components of a kind that stand still: in the whole scene, or under one object.</summary>
        public static IEnumerable<T> Find<T>(Transform? under, LayerMask layers) where T : Component
        {
            T[] all = under != null ? under.GetComponentsInChildren<T>() : Object.FindObjectsByType<T>(FindObjectsSortMode.InstanceID);
            foreach (T it in all)
            {
                DrovewayModifier? modifier = ModifierOf(it);
                if ((layers.value & (1 << it.gameObject.layer)) != 0
                    && it.GetComponentInParent<DrovewayAgent>() == null
                    && it.GetComponentInParent<DrovewayObstacle>() == null
                    && (modifier == null || !modifier.ignoreFromBuild))
                {
                    yield return it;
                }
            }
        }

        public static DrovewayModifier? ModifierOf(Component it) =>
            Array.Find(it.GetComponentsInParent<DrovewayModifier>(), modifier => modifier.enabled);

        public static bool Blocks(Collider collider) => collider.enabled && !collider.isTrigger;

        public static Solid? SolidOf(Collider collider)
        {
            Placement at = Owner.PlacementOf(collider.transform);
            return collider switch
            {
                BoxCollider box => Solid.Cuboid(at, box.center.ToPlain(), box.size.ToPlain()),
                SphereCollider ball => Solid.Sphere(at, ball.center.ToPlain(), ball.radius),
                CapsuleCollider capsule => Solid.Capsule(
                    at, capsule.center.ToPlain(), capsule.radius, capsule.height, capsule.direction),
                _ => null,
            };
        }

        public static Triangles? TrianglesOf(Collider collider) =>
            collider is MeshCollider model ? TrianglesOf(model.sharedMesh, model.transform) : SolidOf(collider)?.ToMesh();

        public static Triangles? TrianglesOf(Mesh? mesh, Transform at)
        {
            if (mesh == null)
            {
                return null;
            }
            // The editor can read any mesh, but a running game cannot.
            if (!mesh.isReadable && Application.isPlaying)
            {
                throw new DrovewayException(
                    Status.Unreadable,
                    $"the mesh \"{mesh.name}\" of \"{at.name}\" cannot be read: turn on Read/Write in its import settings");
            }
            return Triangles.OfModel(Array.ConvertAll(mesh.vertices, it => it.ToPlain()), mesh.triangles,
                at.localToWorldMatrix.ToPlain());
        }

        public static Landscape? LandscapeOf(TerrainData? data, Transform at)
        {
            if (data == null)
            {
                return null;
            }
            (int samples, int cells) = (data.heightmapResolution, data.holesResolution);
            return new Landscape(at.position.ToPlain(), data.size.ToPlain(), data.GetHeights(0, 0, samples, samples),
                data.GetHoles(0, 0, cells, cells));
        }
    }
}
