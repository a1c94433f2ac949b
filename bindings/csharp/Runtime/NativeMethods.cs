// SPDX-License-Identifier: MIT
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Tactus
{
    // The functions of tactus-loader.h. They take only numbers and pointers, and none of them calls
    // back into managed code. So an ahead-of-time compiler such as IL2CPP has nothing to generate.
    internal static unsafe class NativeMethods
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "tactus-native";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        internal const long NoAudio = long.MinValue;
        internal const int ErrorSize = 512;

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern byte* tactus_get_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_load(byte* text, UIntPtr length,
            byte* difficulty, NativeOptions* options, IntPtr* level, byte* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern void tactus_level_free(IntPtr level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_reload(LevelHandle level, byte* text,
            UIntPtr length, byte* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NativeInfo* tactus_level_get_info(LevelHandle level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern NativeFrame* tactus_level_update(LevelHandle level, long now,
            long audio);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_press(LevelHandle level, int lane, long moment);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_release(LevelHandle level, int lane,
            long moment);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_touch(LevelHandle level, int type, int finger,
            double x, double y, long moment);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_release_all(LevelHandle level, long moment);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_pause(LevelHandle level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_seek(LevelHandle level, long time);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_restart(LevelHandle level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_set_latency(LevelHandle level, long latency);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern Status tactus_level_set_travel_time(LevelHandle level, long travel);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern double tactus_level_get_distance(LevelHandle level, long time);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern double tactus_level_get_group_distance(
            LevelHandle level, byte[] scrollGroup, long time);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern long tactus_level_get_beat_time(LevelHandle level, double beat);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern byte* tactus_level_get_replay(LevelHandle level);

        internal static string ReadText(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
                length++;
            return length > 0 ? Encoding.UTF8.GetString(text, length) : string.Empty;
        }

        // UTF-8 that ends in a zero byte, or null for null.
        internal static byte[] Encode(string text)
        {
            return text != null ? Encoding.UTF8.GetBytes(text + "\0") : null;
        }

        internal static double ToSeconds(long microseconds)
        {
            return microseconds / 1e6;
        }

        internal static long ToMicroseconds(double seconds)
        {
            const double MaxSeconds = 9e9;
            if (!(seconds >= -MaxSeconds && seconds <= MaxSeconds))
                throw new ArgumentOutOfRangeException(nameof(seconds), "This is not a time.");
            return (long)(seconds * 1e6 + (seconds < 0 ? -0.5 : 0.5));
        }
    }

    // Frees the native level even if its owner is never disposed.
    internal sealed class LevelHandle : SafeHandle
    {
        internal LevelHandle(IntPtr level) : base(IntPtr.Zero, true)
        {
            SetHandle(level);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            NativeMethods.tactus_level_free(handle);
            return true;
        }
    }
}
