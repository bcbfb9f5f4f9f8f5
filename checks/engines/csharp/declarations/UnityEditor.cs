// As UnityEngine.cs, for the editor's assembly.
#pragma warning disable CS0626, CS0824
using UnityEngine;

namespace UnityEditor
{
    public class Editor : ScriptableObject
    {
        public extern Object target { get; }
        public extern bool DrawDefaultInspector();
        public virtual extern void OnInspectorGUI();
    }

    public class CustomEditor : System.Attribute { public extern CustomEditor(System.Type inspectedType); }
    public class SceneView { public static extern void RepaintAll(); }
    public class Undo { public static extern void RecordObject(Object objectToUndo, string name); }
    public sealed class PrefabUtility { public static extern void RecordPrefabInstancePropertyModifications(Object targetObject); }

    public sealed class AssetDatabase
    {
        public static extern void CreateAsset(Object asset, string path);
        public static extern string GenerateUniqueAssetPath(string path);
        public static extern string GetAssetPath(Object assetObject);
        public static extern void SaveAssetIfDirty(Object obj);
    }

    public class EditorUtility
    {
        public static extern bool DisplayCancelableProgressBar(string title, string info, float progress);
        public static extern void ClearProgressBar();
        public static extern void SetDirty(Object target);
    }
}
