// Written by Garrison. Each export replaces it.
using System;

namespace Garrison
{
    /// <summary>Fields from layout.json. Lengths are in metres, and a number that is not set is -1.</summary>
    [Serializable]
    public class Record
    {
        /// <summary>Fills the `_object` field beside each field that names an entity.</summary>
        public virtual void Link(Converter<string, GarrisonEntity> find) { }
    }

    [Serializable]
    public class Named : Record
    {
        public string name;
    }

    // Unity cannot save a list of lists, so each inner list is one of these three.

    [Serializable]
    public class NumberList
    {
        public float[] items;
    }

    [Serializable]
    public class TextList
    {
        public string[] items;
    }

    [Serializable]
    public class NameList : Record
    {
        public string[] items;
        public GarrisonEntity[] objects;

        public override void Link(Converter<string, GarrisonEntity> find)
        {
            objects = Array.ConvertAll(items, find);
        }
    }
}
