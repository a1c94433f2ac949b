// SPDX-License-Identifier: MIT
using System;
using System.IO;
using static Tactus.NativeMethods;

namespace Tactus
{
    /// <summary>
    /// One difficulty of a .tactus.json file, ready to play and judged as the editor judges it.
    /// All times are in seconds. A <c>now</c> or a <c>moment</c> is read from the game's own steady
    /// clock; other times are times in the song. Use a level from one thread at a time.
    /// </summary>
    public sealed unsafe class Level : IDisposable
    {
        private const int Down = 2, Move = 3, Up = 4;
        private const string BadInput =
            "The lane or the place is out of range, or too many keys and fingers are down.";

        private readonly LevelHandle handle;
        private readonly Frame frame = new Frame();
        private double latency, travelTime;
        private uint revision;
        private DateTime fileTime;

        private Level(IntPtr level, LevelOptions options)
        {
            handle = new LevelHandle(level);
            latency = options.Latency;
            travelTime = options.TravelTime;
            ReadInfo();
        }

        /// <summary>Raised by <see cref="Update"/> for each of the frame's judgements.</summary>
        public event Action<Judgement> Judged;
        /// <summary>Raised by <see cref="Update"/> for each of the frame's events.</summary>
        public event Action<EventNotice> EventReached;

        /// <summary>The native library's version.</summary>
        public static string Version => ReadText(tactus_get_version());

        /// <summary>A reload that finds a change replaces this object.</summary>
        public LevelInfo Info { get; private set; }

        /// <summary>How much later than its reported position the player hears the audio.</summary>
        public double Latency
        {
            get { return latency; }
            set
            {
                Check(tactus_level_set_latency(handle, ToMicroseconds(value)),
                    "The latency must be within a minute of zero.");
                latency = value;
            }
        }

        /// <summary>How long a note takes to cross the screen.</summary>
        public double TravelTime
        {
            get { return travelTime; }
            set
            {
                Check(tactus_level_set_travel_time(handle, ToMicroseconds(value)),
                    "The travel time must be from a millisecond to an hour.");
                travelTime = value;
            }
        }

        /// <summary>Makes a level of a file's text.</summary>
        /// <param name="json">The text of a .tactus.json file.</param>
        /// <param name="difficulty">A name, a position such as "#0", or null for the first.</param>
        /// <param name="options">Null for the defaults.</param>
        /// <exception cref="TactusException">The text, a name or an option is wrong.</exception>
        public static Level Load(string json, string difficulty = null, LevelOptions options = null)
        {
            byte[] text = EncodeFile(json);
            byte* error = stackalloc byte[ErrorSize];
            IntPtr level;

            if (options == null)
                options = new LevelOptions();
            fixed (byte* start = text, name = Encode(difficulty), rules = Encode(options.Rules),
                replay = Encode(options.Replay))
            {
                var native = new NativeOptions
                {
                    Size = (uint)sizeof(NativeOptions),
                    Mirror = (byte)(options.Mirror ? 1 : 0),
                    Autoplay = (byte)(options.Autoplay ? 1 : 0),
                    Rate = options.Rate,
                    Seed = unchecked((ulong)options.Seed),
                    Latency = ToMicroseconds(options.Latency),
                    Travel = ToMicroseconds(options.TravelTime),
                    Rules = rules,
                    Replay = replay,
                };
                Check(tactus_level_load(start, (UIntPtr)(text.Length - 1), name, &native, &level,
                    error), error);
            }
            return new Level(level, options);
        }

        /// <summary>The same as <see cref="Load"/>, from a file.</summary>
        public static Level Open(string path, string difficulty = null,
            LevelOptions options = null) => Load(File.ReadAllText(path), difficulty, options);

        /// <summary>
        /// Takes the changes of a newly saved file, and keeps the time and the score. Returns
        /// whether the text had changed.
        /// </summary>
        /// <exception cref="TactusException">The text is wrong; nothing has changed.</exception>
        public bool Reload(string json)
        {
            byte[] text = EncodeFile(json);
            byte* error = stackalloc byte[ErrorSize];

            fixed (byte* start = text)
                Check(tactus_level_reload(handle, start, (UIntPtr)(text.Length - 1), error), error);
            if (tactus_level_get_info(handle)->Revision == revision)
                return false;
            ReadInfo();
            return true;
        }

        /// <summary>
        /// The same as <see cref="Reload"/>, from a file. The file is read only if it has been
        /// written since the last call, so this is cheap enough to call a few times a second.
        /// </summary>
        public bool ReloadFile(string path)
        {
            DateTime written = File.GetLastWriteTimeUtc(path);
            if (written == fileTime)
                return false;

            string json = File.ReadAllText(path);
            fileTime = written;
            return Reload(json);
        }

        /// <summary>Plays one frame. The first call starts the lead-in.</summary>
        /// <param name="now">The game's clock.</param>
        /// <param name="audioTime">
        /// The position that the audio reports. Null when there is no audio, or once it has ended.
        /// </param>
        public Frame Update(double now, double? audioTime = null)
        {
            NativeFrame* native = tactus_level_update(handle, ToMicroseconds(now),
                audioTime.HasValue ? ToMicroseconds(audioTime.Value) : NoAudio);
            if (native == null)
                throw new TactusException(Status.NoMemory, "There is not enough memory.");
            frame.Fill(native, Info.Grades);
            GC.KeepAlive(handle);

            // The native call is over, so a handler may throw, seek or dispose of the level.
            if (Judged != null)
                foreach (Judgement judgement in frame.Judgements)
                    Judged?.Invoke(judgement);
            if (EventReached != null)
                foreach (EventNotice notice in frame.Events)
                    EventReached?.Invoke(notice);
            return frame;
        }

        /// <summary>A lane's key went down at that moment. Key repeat is ignored.</summary>
        public void Press(int lane, double moment) =>
            Check(tactus_level_press(handle, lane, ToMicroseconds(moment)), BadInput);
        /// <summary>A lane's key went up at that moment.</summary>
        public void Release(int lane, double moment) =>
            Check(tactus_level_release(handle, lane, ToMicroseconds(moment)), BadInput);
        /// <summary>
        /// A finger went down. x is in lanes from the left edge, and y in lane widths upward.
        /// </summary>
        public void TouchDown(int finger, double x, double y, double moment) =>
            Touch(Down, finger, x, y, moment);
        /// <summary>A finger moved.</summary>
        public void TouchMove(int finger, double x, double y, double moment) =>
            Touch(Move, finger, x, y, moment);
        /// <summary>A finger lifted.</summary>
        public void TouchUp(int finger, double moment) => Touch(Up, finger, 0, 0, moment);
        /// <summary>Lifts every key and finger, as when the game loses the focus.</summary>
        public void ReleaseAll(double moment) =>
            Check(tactus_level_release_all(handle, ToMicroseconds(moment)), BadInput);

        /// <summary>Stops time until the next update.</summary>
        public void Pause() => Check(tactus_level_pause(handle), "The pause failed.");
        /// <summary>Goes on from another time at the next update, and keeps the score.</summary>
        public void Seek(double time) =>
            Check(tactus_level_seek(handle, ToMicroseconds(time)), "The seek failed.");
        /// <summary>Goes back to the lead-in, and clears the score.</summary>
        public void Restart() => Check(tactus_level_restart(handle), "The restart failed.");

        /// <summary>Where to draw a time, as <see cref="VisibleNote.Distance"/>.</summary>
        public double GetDistance(double time) =>
            tactus_level_get_distance(handle, ToMicroseconds(time));
        /// <summary>The same for something that moves with a scroll group, such as
        /// <see cref="Note.ScrollGroup"/>. It allocates a copy of the name.</summary>
        public double GetDistance(double time, string scrollGroup) =>
            tactus_level_get_group_distance(handle, Encode(scrollGroup), ToMicroseconds(time));
        /// <summary>The song time of a beat.</summary>
        public double GetBeatTime(double beat) =>
            ToSeconds(tactus_level_get_beat_time(handle, beat));

        /// <summary>The input since the start or the last seek, as the JSON of a replay.</summary>
        public string GetReplay()
        {
            byte* text = tactus_level_get_replay(handle);
            if (text == null)
                throw new TactusException(Status.NoMemory, "There is not enough memory.");

            string replay = ReadText(text);
            GC.KeepAlive(handle);
            return replay;
        }

        /// <summary>Frees the level. Later calls throw an ObjectDisposedException.</summary>
        public void Dispose() => handle.Dispose();

        private static byte[] EncodeFile(string json)
        {
            if (json == null)
                throw new ArgumentNullException(nameof(json));
            return Encode(json);
        }

        private static void Check(Status status, string message)
        {
            if (status != Status.Ok)
                throw new TactusException(status, message);
        }

        private static void Check(Status status, byte* error)
        {
            if (status != Status.Ok)
                throw new TactusException(status, ReadText(error));
        }

        private void Touch(int type, int finger, double x, double y, double moment) =>
            Check(tactus_level_touch(handle, type, finger, x, y, ToMicroseconds(moment)), BadInput);

        private void ReadInfo()
        {
            NativeInfo* native = tactus_level_get_info(handle);
            revision = native->Revision;
            Info = new LevelInfo(native, frame.NotesById, frame.EventsById);
            frame.Prepare(Info);
        }
    }
}
