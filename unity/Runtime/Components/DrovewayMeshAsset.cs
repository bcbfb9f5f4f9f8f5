#nullable enable
using System;
using UnityEngine;

namespace Droveway
{
    /// <summary>A baked mesh, as the bytes of a <c>.droveway</c> file.</summary>
    [PreferBinarySerialization]
    public sealed class DrovewayMeshAsset : ScriptableObject
    {
        [SerializeField, HideInInspector] private byte[] content = Array.Empty<byte>();

        /// <summary>What <c>NavMesh.ToBytes</c> gave. A server can read the same bytes.</summary>
        public byte[] bytes { get => content; set => content = value; }
    }
}
