// Written by Garrison. Each export replaces it.
using UnityEngine;

namespace Garrison
{
    /// <summary>An object that the importer made from an entity.</summary>
    public abstract class GarrisonEntity : MonoBehaviour
    {
        [HideInInspector] public GarrisonLayout owner;
        [HideInInspector] public GameObject madeFrom;

        public abstract EntityData Data { get; set; }

        void OnDrawGizmos()
        {
            Gizmos.DrawWireSphere(transform.position, 0.3f);
            Gizmos.DrawRay(transform.position, transform.forward);
        }
    }
}
