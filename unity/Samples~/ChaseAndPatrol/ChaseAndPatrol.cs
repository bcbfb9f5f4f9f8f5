#nullable enable
using UnityEngine;

namespace Droveway.Samples
{
    /// <summary>
    /// Put this on an empty object of an empty scene with a camera, and press Play. Click to walk, and keep away from the guard.
    /// </summary>
    public sealed class ChaseAndPatrol : MonoBehaviour
    {
        private DrovewayAgent? player;

        private void Start()
        {
            Camera.main.transform.SetPositionAndRotation(new Vector3(0, 24, -18), Quaternion.Euler(55, 0, 0));
            Make(PrimitiveType.Cube, new Vector3(0, -0.5f, 0)).transform.localScale = new Vector3(30, 1, 30);
            Make(PrimitiveType.Cube, new Vector3(0, 1.5f, 0)).transform.localScale = new Vector3(1, 3, 12);
            DrovewaySurface surface = gameObject.AddComponent<DrovewaySurface>();
            surface.useGeometry = SurfaceGeometry.PhysicsColliders;
            surface.BuildNavMesh();

            player = Make(PrimitiveType.Capsule, new Vector3(-10, 1, -10)).AddComponent<DrovewayAgent>();
            (player.baseOffset, player.speed) = (1, 5);

            GameObject guard = Make(PrimitiveType.Cylinder, new Vector3(10, 1, 10));
            guard.AddComponent<DrovewayAgent>().baseOffset = 1;
            DrovewayPatrol patrol = guard.AddComponent<DrovewayPatrol>();
            foreach (Vector3 place in new[] { new Vector3(10, 0, -10), new Vector3(10, 0, 10), new Vector3(-10, 0, 10) })
            {
                patrol.points.Add(new GameObject("Patrol point") { transform = { position = place } }.transform);
            }
            DrovewayChase chase = guard.AddComponent<DrovewayChase>();
            (chase.target, chase.noticeRange, chase.giveUpRange) = (player.transform, 6, 10);
        }

        private void Update()
        {
            if (player != null && Click() is Vector2 click && Physics.Raycast(Camera.main.ScreenPointToRay(click), out RaycastHit hit))
            {
                player.SetDestination(hit.point);
            }
        }

        private static Vector2? Click()
        {
#if ENABLE_INPUT_SYSTEM
            var pointer = UnityEngine.InputSystem.Pointer.current;
            return pointer != null && pointer.press.wasPressedThisFrame ? pointer.position.ReadValue() : null;
#else
            return Input.GetMouseButtonDown(0) ? (Vector2)Input.mousePosition : null;
#endif
        }

        private static GameObject Make(PrimitiveType type, Vector3 place)
        {
            GameObject made = GameObject.CreatePrimitive(type);
            made.transform.position = place;
            return made;
        }
    }
}
