#nullable enable
using Droveway.Hosting;
using UnityEngine;

namespace Droveway
{
    /// <summary>Steps the stage after the game's <c>FixedUpdate</c>s, and shows it before its <c>Update</c>s.</summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(1000)]
    internal sealed class Runner : MonoBehaviour
    {
        // It is empty whenever no component is enabled, so it needs no reset when play starts without a domain reload.
        public static readonly Stage Stage = new();

        private static Runner? running;

        public static void Add(Member member)
        {
            Wake();
            Stage.Add(member);
        }

        public static void Wake()
        {
            if (running == null)
            {
                var holder = new GameObject("Droveway") { hideFlags = HideFlags.HideInHierarchy };
                DontDestroyOnLoad(holder);
                running = holder.AddComponent<Runner>();
                holder.AddComponent<Presenter>();
            }
        }

        // A reload of the scripts during play keeps the object and forgets the field, so another may have been made since.
        private void OnEnable()
        {
            if (running == null)
            {
                running = this;
            }
            else if (running != this)
            {
                gameObject.SetActive(false);
                Destroy(gameObject);
            }
        }

        private void FixedUpdate() => Stage.Step(Time.fixedDeltaTime);
    }
}
