// SPDX-License-Identifier: MIT
using System.Collections.Generic;
using System.Collections.ObjectModel;
using static Tactus.NativeMethods;

namespace Tactus
{
    /// <summary>
    /// The game's own values, from a <c>fields</c> object of the file. Each is a double, a bool or
    /// a string. A list or an object is given as its JSON.
    /// </summary>
    public sealed class Fields : ReadOnlyDictionary<string, object>
    {
        private static readonly Fields Empty = new Fields(new Dictionary<string, object>());

        private Fields(IDictionary<string, object> values) : base(values) { }

        /// <summary>The number of that name, or the fallback if there is none.</summary>
        public double GetNumber(string name, double fallback) => Get(name, fallback);
        /// <summary>The boolean of that name, or the fallback if there is none.</summary>
        public bool GetBoolean(string name, bool fallback) => Get(name, fallback);
        /// <summary>The text of that name, or the fallback if there is none.</summary>
        public string GetText(string name, string fallback) => Get(name, fallback);

        private T Get<T>(string name, T fallback)
        {
            object value;
            return TryGetValue(name, out value) && value is T ? (T)value : fallback;
        }

        internal static unsafe Fields Read(NativeList list)
        {
            const int Number = 0, Boolean = 1;
            if (list.Count == 0)
                return Empty;

            var values = new Dictionary<string, object>();
            for (int i = 0; i < list.Count; i++)
            {
                NativeField* field = (NativeField*)list.Items + i;
                values[ReadText(field->Name)] = field->Type == Number ? field->Number
                    : field->Type == Boolean ? field->Number > 0
                    : (object)ReadText(field->Text);
            }
            return new Fields(values);
        }
    }

    /// <summary>
    /// A note as the file has it. It stays the same object until a reload changes it.
    /// </summary>
    public sealed class Note
    {
        internal unsafe Note(NativeNote* note)
        {
            Id = note->Id;
            Type = note->Type;
            Time = ToSeconds(note->Time);
            EndTime = ToSeconds(note->End);
            Beat = note->Beat;
            Lane = note->Lane;
            Width = note->Width;
            Direction = note->Direction;
            IsPlayed = note->IsPlayed != 0;
            Tag = ReadText(note->Tag);
            OwnType = ReadText(note->OwnType);
            ScrollGroup = ReadText(note->ScrollGroup);
            Fields = Fields.Read(note->Fields);
        }

        /// <summary>Counts from 0. A note that a reload adds or changes gets a new one.</summary>
        public int Id { get; }
        /// <summary>How it is played.</summary>
        public NoteType Type { get; }
        /// <summary>When it starts, in seconds.</summary>
        public double Time { get; }
        /// <summary>When it ends; the same as its start unless it is long.</summary>
        public double EndTime { get; }
        /// <summary>In quarter notes from beat 0.</summary>
        public double Beat { get; }
        /// <summary>From 0, before any mirroring or random lanes.</summary>
        public int Lane { get; }
        /// <summary>How many lanes it covers, to the right.</summary>
        public int Width { get; }
        /// <summary>Of a flick, or of the flick that ends a long note.</summary>
        public Direction Direction { get; }
        /// <summary>False for a guide or a marker, which is only drawn.</summary>
        public bool IsPlayed { get; }
        /// <summary>The game's own kinds of note, as words with spaces between them.</summary>
        public string Tag { get; }
        /// <summary>A <c>type</c> that Tactus does not know, or "".</summary>
        public string OwnType { get; }
        /// <summary>The scroll group by whose speeds it moves, or "" for the main speeds.</summary>
        public string ScrollGroup { get; }
        /// <summary>The game's own values.</summary>
        public Fields Fields { get; }
    }

    /// <summary>Something that happens at a time and is not played.</summary>
    public sealed class ChartEvent
    {
        internal unsafe ChartEvent(NativeEvent* source)
        {
            Id = source->Id;
            Kind = ReadText(source->Kind);
            Time = ToSeconds(source->Time);
            EndTime = ToSeconds(source->End);
            Beat = source->Beat;
            IsLong = source->IsLong != 0;
            Fields = Fields.Read(source->Fields);
        }

        /// <summary>Counts from 0. A reload that changes any event gives all new ones.</summary>
        public int Id { get; }
        /// <summary>The game's word for what happens.</summary>
        public string Kind { get; }
        /// <summary>When it starts, in seconds.</summary>
        public double Time { get; }
        /// <summary>When it ends; the same as its start unless it is long.</summary>
        public double EndTime { get; }
        /// <summary>In quarter notes from beat 0.</summary>
        public double Beat { get; }
        /// <summary>Whether it has an end, which is reported too.</summary>
        public bool IsLong { get; }
        /// <summary>The game's own values.</summary>
        public Fields Fields { get; }
    }

    /// <summary>One grade of the rules.</summary>
    public sealed class Grade
    {
        internal unsafe Grade(NativeGrade* grade)
        {
            Name = ReadText(grade->Name);
            Early = ToSeconds(grade->Early);
            Late = ToSeconds(grade->Late);
            Weight = grade->Weight;
        }

        /// <summary>Such as "perfect".</summary>
        public string Name { get; }
        /// <summary>How many seconds early a press may be.</summary>
        public double Early { get; }
        /// <summary>How many seconds late a press may be.</summary>
        public double Late { get; }
        /// <summary>What it counts for in the accuracy.</summary>
        public double Weight { get; }
    }
}
