using UnityEngine;
using UnityEngine.Events;

namespace Garrison.Ai
{
    /// <summary>An object that stands for a character. Its origin is at the feet, and it faces its +Z.</summary>
    public abstract class GarrisonActor : MonoBehaviour, IActor
    {
        [Tooltip("A director sets this in the enemies that it spawns.")]
        public GarrisonDirector director;

        public UnityEvent onEnter = new UnityEvent();
        [Tooltip("Each event that is about this character.")]
        public UnityEvent<GameEvent> onEvent = new UnityEvent<GameEvent>();
        public UnityEvent onDied = new UnityEvent();

        /// <summary>Null unless it is alive.</summary>
        public Body Body { get; private set; }
        public abstract bool MovesItself { get; }
        public virtual bool TimesItself => false;

        Stance IActor.Stance
        {
            get => new Stance(UnitySpace.Wide(transform.position), transform.eulerAngles.y);
            set
            {
                transform.SetPositionAndRotation(UnitySpace.Narrow(value.Position), UnitySpace.Turn(value.Yaw));
                // Or a CharacterController's next move would start from where it was.
                if (MovesItself)
                    Physics.SyncTransforms();
            }
        }

        public virtual void Enter(Body body)
        {
            Body = body;
            onEnter.Invoke();
        }

        public virtual void Hear(GameEvent happened) => onEvent.Invoke(happened);

        public virtual void Leave(bool hasDied)
        {
            Body = null;
            if (hasDied)
                onDied.Invoke();
        }

        protected virtual void OnDestroy()
        {
            if (director != null)
                director.Director?.Detach(this);
        }
    }
}
