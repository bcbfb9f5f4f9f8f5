#nullable enable
using System;
using System.Collections.Generic;
using Droveway.Hosting;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Droveway
{
    /// <summary>Shows a flock's boids, as copies of a prefab or as instances of a mesh.</summary>
    internal sealed class BoidViews
    {
        // What one call can draw with a shader that has both of an instance's matrices.
        private const int Batch = 511;

        private static readonly InvalidOperationException NoInstancing =
            new("the flock cannot draw instances: turn on Enable GPU Instancing in its material, or give it a prefab");

        private readonly DrovewayFlock flock;
        private readonly Matrix4x4[] matrices = new Matrix4x4[Batch];
        private GameObject? prefab;

        public BoidViews(DrovewayFlock flock) => this.flock = flock;

        public List<Transform> Copies { get; } = new();

        public void Show(FlockDriver driver)
        {
            if (prefab != flock.prefab)
            {
                Clear();
                prefab = flock.prefab;
            }
            if (prefab != null)
            {
                MoveCopies(driver, prefab);
            }
            else if (flock.mesh != null && flock.material != null)
            {
                DrawInstances(driver, flock.mesh, flock.material);
            }
        }

        public void Clear() => Trim(0);

        private void Trim(int count)
        {
            for (int index = Copies.Count - 1; index >= count; index--)
            {
                if (Copies[index] != null)
                {
                    Object.Destroy(Copies[index].gameObject);
                }
                Copies.RemoveAt(index);
            }
        }

        private void MoveCopies(FlockDriver driver, GameObject original)
        {
            Trim(driver.Count);
            for (int index = 0; index < driver.Count; index++)
            {
                (var position, var rotation) = driver.Pose(index);
                if (index == Copies.Count)
                {
                    Copies.Add(Object.Instantiate(original, position.ToUnity(), rotation.ToUnity(), flock.transform).transform);
                }
                else if (Copies[index] != null)
                {
                    Copies[index].SetPositionAndRotation(position.ToUnity(), rotation.ToUnity());
                }
            }
        }

        private void DrawInstances(FlockDriver driver, Mesh mesh, Material material)
        {
            if (!material.enableInstancing || !SystemInfo.supportsInstancing)
            {
                driver.Fail(NoInstancing);
                return;
            }
            var how = new RenderParams(material)
            {
                layer = flock.gameObject.layer,
                shadowCastingMode = flock.shadows ? ShadowCastingMode.On : ShadowCastingMode.Off,
                receiveShadows = flock.shadows,
            };
            for (int first = 0; first < driver.Count; first += Batch)
            {
                int count = Math.Min(Batch, driver.Count - first);
                for (int index = 0; index < count; index++)
                {
                    (var position, var rotation) = driver.Pose(first + index);
                    matrices[index] = Matrix4x4.TRS(position.ToUnity(), rotation.ToUnity(), flock.meshScale);
                }
                for (int part = 0; part < mesh.subMeshCount; part++)
                {
                    Graphics.RenderMeshInstanced(how, mesh, part, matrices, count);
                }
            }
        }
    }
}
