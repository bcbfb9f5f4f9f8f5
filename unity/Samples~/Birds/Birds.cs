#nullable enable
using UnityEngine;

namespace Droveway.Samples
{
    /// <summary>
    /// Put this on an empty object of an empty scene with a camera, and press Play. Birds flee from a hawk that circles.
    /// </summary>
    public sealed class Birds : MonoBehaviour
    {
        private Transform? hawk;

        private void Start()
        {
            Camera.main.transform.SetPositionAndRotation(transform.position + new Vector3(0, 0, -55), Quaternion.identity);
            hawk = GameObject.CreatePrimitive(PrimitiveType.Sphere).transform;
            GameObject shape = GameObject.CreatePrimitive(PrimitiveType.Cube);
            shape.SetActive(false);

            DrovewayFlock flock = gameObject.AddComponent<DrovewayFlock>();
            flock.count = 2000;
            flock.mesh = shape.GetComponent<MeshFilter>().sharedMesh;
            flock.meshScale = new Vector3(0.4f, 0.05f, 0.25f);
            flock.material = new Material(shape.GetComponent<MeshRenderer>().sharedMaterial) { enableInstancing = true };
            flock.predators.Add(hawk);
        }

        private void Update()
        {
            if (hawk != null)
            {
                hawk.position = transform.position + (Quaternion.Euler(0, 25 * Time.time, 0) * new Vector3(15, 0, 0));
            }
        }
    }
}
