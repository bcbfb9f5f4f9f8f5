#nullable enable
using System;
using System.IO;
using System.Threading;
using Droveway.Hosting;
using UnityEditor;
using UnityEngine;

namespace Droveway.Editor
{
    /// <summary>Adds the button that bakes a surface into an asset.</summary>
    [CustomEditor(typeof(DrovewaySurface))]
    internal sealed class SurfaceInspector : UnityEditor.Editor
    {
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var surface = (DrovewaySurface)target;
            if (GUILayout.Button("Bake"))
            {
                if (Application.isPlaying)
                {
                    surface.BuildNavMeshInBackground();
                }
                else if (Bake(surface) is byte[] bytes)
                {
                    Save(surface, bytes);
                }
                GUIUtility.ExitGUI();
            }
        }

        private static byte[]? Bake(DrovewaySurface surface)
        {
            try
            {
                using Baking baking = surface.StartBake();
                while (!baking.IsDone)
                {
                    if (EditorUtility.DisplayCancelableProgressBar("Droveway", $"Baking {surface.name}", baking.Fraction))
                    {
                        return null;
                    }
                    Thread.Sleep(20);
                }
                using NavMesh mesh = surface.Take(baking);
                return mesh.ToBytes();
            }
            catch (DrovewayException fault)
            {
                Debug.LogError(fault.Message, surface);
                return null;
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }
        }

        private static void Save(DrovewaySurface surface, byte[] bytes)
        {
            DrovewayMeshAsset? asset = surface.navMeshData;
            string scene = surface.gameObject.scene.path ?? "";
            string start = scene.StartsWith("Assets/", StringComparison.Ordinal) ? Path.ChangeExtension(scene, null) : "Assets/Scene";
            string stem = $"{start} - {string.Join("_", surface.name.Split(Path.GetInvalidFileNameChars()))} - Mesh";
            // A copy of a surface or of a scene starts with the original's asset, which must stay as it is.
            if (asset == null || !AssetDatabase.GetAssetPath(asset).StartsWith(stem, StringComparison.Ordinal))
            {
                asset = CreateInstance<DrovewayMeshAsset>();
                AssetDatabase.CreateAsset(asset, AssetDatabase.GenerateUniqueAssetPath($"{stem}.asset"));
                Undo.RecordObject(surface, "Bake");
                surface.navMeshData = asset;
                PrefabUtility.RecordPrefabInstancePropertyModifications(surface);
            }
            asset.bytes = bytes;
            EditorUtility.SetDirty(asset);
            AssetDatabase.SaveAssetIfDirty(asset);
            SceneView.RepaintAll();
        }
    }
}
