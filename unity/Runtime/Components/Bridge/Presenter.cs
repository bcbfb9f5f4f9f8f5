#nullable enable
using UnityEngine;

namespace Droveway
{
    /// <summary>Shows the stage. It is apart from the runner because a class has only one execution order.</summary>
    [AddComponentMenu("")]
    [DefaultExecutionOrder(-1000)]
    internal sealed class Presenter : MonoBehaviour
    {
        private void Update() => Runner.Stage.Show((float)((Time.timeAsDouble - Time.fixedTimeAsDouble) / Time.fixedDeltaTime));
    }
}
