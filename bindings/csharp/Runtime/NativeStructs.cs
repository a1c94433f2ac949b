// SPDX-License-Identifier: MIT
using System;

// The structs of tactus-loader.h, member for member. A C bool is a byte. C# lays a struct out in
// order unless told otherwise, and only the native side assigns most of these members.
#pragma warning disable 649

namespace Tactus
{
    internal unsafe struct NativeOptions
    {
        internal uint Size;
        internal byte Mirror, Autoplay;
        internal double Rate;
        internal ulong Seed;
        internal long Latency, Travel;
        internal byte* Rules, Replay, ReplayPath;
    }

    // A pointer to items, and how many there are.
    internal unsafe struct NativeList
    {
        internal void* Items;
        internal void* Size;

        internal int Count => (int)Size;
    }

    internal unsafe struct NativeField
    {
        internal double Number;
        internal byte* Name, Text;
        internal int Type;
    }

    internal unsafe struct NativeNote
    {
        internal long Time, End;
        internal double Beat;
        internal int Id;
        internal NoteType Type;
        internal int Lane, Width;
        internal Direction Direction;
        internal byte IsPlayed;
        internal byte* Tag, OwnType;
        internal NativeList Fields;
        internal byte* ScrollGroup;
    }

    internal unsafe struct NativeEvent
    {
        internal long Time, End;
        internal double Beat;
        internal int Id;
        internal byte IsLong;
        internal byte* Kind;
        internal NativeList Fields;
    }

    internal unsafe struct NativeGrade
    {
        internal uint Size;
        internal byte* Name;
        internal long Early, Late;
        internal double Weight;
    }

    // Only the start of the struct, which is all that is read.
    internal struct NativeRules
    {
        internal uint Size;
        internal int Pick;
        internal NativeList Grades;
    }

    internal unsafe struct NativeInfo
    {
        internal double Level;
        internal long Start, End;
        internal uint Revision;
        internal int Lanes;
        internal byte* Title, Artist, Audio, Jacket, Difficulty, Author, RulesName;
        internal NativeRules* Rules;
        internal NativeList Stems, Difficulties, Notes, Events, SongFields, ChartFields;
    }

    internal struct NativePoint
    {
        internal double Distance;
        internal int Lane, Width;
        internal Ease Ease;
        internal byte IsJudged, IsAttached;
    }

    internal unsafe struct NativeVisibleNote
    {
        internal double Distance, EndDistance;
        internal int Lane, Width;
        internal Direction Direction;
        internal NoteState State;
        internal int FirstPoint, PointCount;
        internal NativeNote* Note;
    }

    internal unsafe struct NativeJudgement
    {
        internal long Time, Error;
        internal NotePart Part;
        internal int Grade, Lane, Width;
        internal byte IsTimed;
        internal NativeNote* Note;
        internal IntPtr Name;
    }

    internal unsafe struct NativeEventNotice
    {
        internal NativeEvent* Event;
        internal byte IsEnd, IsPast;
    }

    internal unsafe struct NativeScore
    {
        internal uint Size;
        internal int Total;
        internal fixed int Counts[16];
        internal int Misses, Mines, Combo, MaxCombo;
        internal double Accuracy;
    }

    internal struct NativeFrame
    {
        internal long Time, Audio;
        internal double Beat, Bpm, BeatInBar;
        internal int Bar, BeatsInBar;
        internal uint LanesDown;
        internal byte IsOver;
        internal NativeScore Score;
        internal NativeList Notes, Points, Judgements, Events;
    }
}
