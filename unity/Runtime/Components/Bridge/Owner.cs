#nullable enable
using System;
using Droveway.Hosting;
using UnityEngine;
using Numerics = System.Numerics;

namespace Droveway
{
    internal sealed class Owner : IOwner
    {
        private readonly Transform transform;

        public Owner(Component component) => (Component, transform) = (component, component.transform);

        public Component Component { get; }
        public Numerics.Vector3 Position { get => transform.position.ToPlain(); set => transform.position = value.ToUnity(); }
        public Numerics.Quaternion Rotation { get => transform.rotation.ToPlain(); set => transform.rotation = value.ToUnity(); }
        public Numerics.Vector3 Scale => transform.lossyScale.ToPlain();

        public static Placement PlacementOf(Transform it) =>
            new(it.position.ToPlain(), it.rotation.ToPlain(), it.lossyScale.ToPlain());

        public void Report(Exception fault) => Debug.LogException(fault, Component);
    }
}
