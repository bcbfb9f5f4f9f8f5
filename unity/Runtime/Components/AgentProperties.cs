#nullable enable

namespace Droveway
{
    public sealed partial class DrovewayAgent
    {
        /// <summary>The only map that it may walk on. With none, it takes the first that it stands on.</summary>
        public DrovewayMap? map { get => onlyMap; set => Driver.SetHome(onlyMap = value); }

        /// <summary>All its settings. After you change a field of these, assign them again.</summary>
        public AgentSettings settings
        {
            get => agentSettings;
            set
            {
                Driver.Configure(value.Clone());
                agentSettings = Driver.Settings;
            }
        }

        /// <summary>How far its object's origin is above its feet, before that object's scale.</summary>
        public float baseOffset { get => offset; set => Driver.BaseOffset = offset = value; }

        /// <summary>Whether it moves its object, and follows when a script does.</summary>
        public bool updatePosition { get => movesTransform; set => Driver.UpdatePosition = movesTransform = value; }

        /// <summary>Whether it turns its object: a model so that +Z leads, and a sprite so that +X does.</summary>
        public bool updateRotation { get => turnsTransform; set => Driver.UpdateRotation = turnsTransform = value; }

        /// <summary>In units a second.</summary>
        public float speed { get => agentSettings.Speed; set => Driver.Change(ref agentSettings.Speed, value); }

        /// <summary>In units a second squared.</summary>
        public float acceleration { get => agentSettings.Acceleration; set => Driver.Change(ref agentSettings.Acceleration, value); }

        /// <summary>In degrees a second.</summary>
        public float angularSpeed { get => agentSettings.TurnSpeed; set => Driver.Change(ref agentSettings.TurnSpeed, value); }

        /// <summary>How far from its destination it stops, along the path.</summary>
        public float stoppingDistance
        {
            get => agentSettings.StoppingDistance; set =>
            Driver.Change(ref agentSettings.StoppingDistance, value);
        }

        /// <summary>Whether it slows so as to stop at its destination.</summary>
        public bool autoBraking { get => agentSettings.AutoBraking; set => Driver.Change(ref agentSettings.AutoBraking, value); }

        /// <summary>Whether it crosses links by itself.</summary>
        public bool autoTraverseOffMeshLink
        {
            get => agentSettings.AutoLinks; set =>
            Driver.Change(ref agentSettings.AutoLinks, value);
        }

        /// <summary>How near others may come. 0 is its body's, or on a grid half a cell.</summary>
        public float radius { get => agentSettings.Radius; set => Driver.Change(ref agentSettings.Radius, value); }

        /// <summary>It takes no notice of those whose feet are higher above its own. 0 is its body's.</summary>
        public float height { get => agentSettings.Height; set => Driver.Change(ref agentSettings.Height, value); }

        /// <summary>The lower number has right of way.</summary>
        public int avoidancePriority { get => agentSettings.Priority; set => Driver.Change(ref agentSettings.Priority, value); }

        /// <summary>The areas that it may enter.</summary>
        public int areaMask { get => agentSettings.AreaMask; set => Driver.Change(ref agentSettings.AreaMask, value); }

        /// <summary>The index of its body among those of the surface.</summary>
        public int agentTypeID { get => agentSettings.Body; set => Driver.Change(ref agentSettings.Body, value); }

        /// <summary>What a unit of length costs it in an area.</summary>
        public float GetAreaCost(int areaIndex) => Driver.AreaCost(areaIndex);

        /// <summary>Sets that.</summary>
        public void SetAreaCost(int areaIndex, float areaCost) => Driver.SetAreaCost(areaIndex, areaCost);
    }
}
