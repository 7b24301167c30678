using UnityEngine;
using UnityEngine.Events;

namespace Garrison.Ai
{
    /// <summary>On the root of an enemy's prefab. One that has none is given one, and the AI moves it.</summary>
    public sealed class GarrisonEnemyActor : GarrisonActor
    {
        [Tooltip("The game moves it, by WantedVelocity and WantedRotation.")]
        public bool movesItself;
        [Tooltip("Its abilities wait for Land().")]
        public bool timesItself;
        [Tooltip("How long it stays after it dies.")]
        public float corpseSeconds = 3;

        [Tooltip("An ability starts to wind up. Its name suits Animator.SetTrigger.")]
        public UnityEvent<string> onAbility = new UnityEvent<string>();

        public override bool MovesItself => movesItself;
        public override bool TimesItself => timesItself;
        public Vector3 WantedVelocity => UnitySpace.Narrow(Body?.WantedVelocity ?? default);
        public Quaternion WantedRotation => Body == null ? transform.rotation : UnitySpace.Turn(Body.WantedYaw);

        /// <summary>For an animation event at the moment of the hit.</summary>
        public void Land() => Body?.Land();

        public override void Hear(GameEvent happened)
        {
            if (happened.Kind == EventKind.Ability)
                onAbility.Invoke(director.Game.Text(happened.Ability));
            base.Hear(happened);
        }

        public override void Leave(bool hasDied)
        {
            base.Leave(hasDied);
            Destroy(gameObject, hasDied ? corpseSeconds : 0);
        }
    }
}
