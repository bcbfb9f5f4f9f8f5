#nullable enable
using Droveway.Hosting;
using UnityEngine;

namespace Droveway
{
    /// <summary>A grid or a surface, with the crowd of the agents that walk on it.</summary>
    public abstract class DrovewayMap : MonoBehaviour
    {
        [SerializeField] private CrowdSettings crowdSettings = new();
        private World? world;

        private protected DrovewayMap() { }

        /// <summary>The crowd, or null while there is no map. A new build may replace it.</summary>
        public Crowd? crowd => world?.Crowd;

        private protected Map? Current
        {
            get
            {
                Runner.Stage.Settle();
                return world?.Map;
            }
        }

        private protected void Open(Map map, Frame frame)
        {
            if (world?.IsLike(map, frame) == true)
            {
                Runner.Stage.Refill(world, map);
                return;
            }
            var next = new World(this, map, frame, crowdSettings);
            Close();
            Runner.Wake();
            Runner.Stage.Open(world = next);
        }

        private protected void Close()
        {
            if (world != null)
            {
                Runner.Stage.Close(world);
                world = null;
            }
        }

        private protected bool DrawLive(int body)
        {
            if (world is not World it)
            {
                return false;
            }
            Sketch.Draw(it.Frame, drawing =>
            {
                it.Map.Draw(drawing, body);
                it.Crowd.Draw(drawing);
            });
            return true;
        }
    }
}
