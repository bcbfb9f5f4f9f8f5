#nullable enable
using UnityEngine;

namespace Droveway.Samples
{
    /// <summary>Put this on an empty object of an empty scene with a camera, and press Play. Click to walk round the rocks.</summary>
    public sealed class ClickToMove : MonoBehaviour
    {
        private DrovewayAgent? player;

        private void Start()
        {
            Camera.main.orthographic = true;
            Camera.main.orthographicSize = 6;
            Camera.main.transform.SetPositionAndRotation(new Vector3(0, 0, -10), Quaternion.identity);
            foreach (Vector3 place in new[] { new Vector3(-2, 1, 0), new Vector3(3, -2, 0), new Vector3(5, 3, 0) })
            {
                Ball(place, 3).AddComponent<CircleCollider2D>().radius = 0.5f;
            }

            gameObject.AddComponent<DrovewayGrid>().Build();
            player = Ball(new Vector3(-8, -4, 0), 0.5f).AddComponent<DrovewayAgent>();
            player.settings = AgentSettings.ClickToMove();
            player.updateRotation = false;
        }

        private void Update()
        {
            if (player != null && Click() is Vector2 click)
            {
                player.SetDestination(Camera.main.ScreenToWorldPoint(click));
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

        private static GameObject Ball(Vector3 place, float size)
        {
            GameObject ball = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            DestroyImmediate(ball.GetComponent<Collider>());
            ball.transform.position = place;
            ball.transform.localScale = new Vector3(size, size, size);
            return ball;
        }
    }
}
