// SPDX-License-Identifier: GPL-3.0-or-later
// Plays a level by the commands that drivers.py describes, through the C# library.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;
using Tactus;

internal static class Driver
{
    private static readonly TextWriter Output =
        new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
    private static Level level;
    private static Frame frame;
    private static long nowUs;
    private static string[] words;
    private static double sum;

    private static long Integer(int index) => long.Parse(words[index]);
    private static double Number(int index) => Integer(index) / 1e6;
    private static string Text(int index) => words[index] != "-" ? words[index] : null;

    // A double is printed in millionths, and a bool or an enum as its number.
    private static object Format(object value) =>
        value is double ? (long)Math.Floor((double)value * 1e6 + 0.5)
        : value is bool || value is Enum ? Convert.ToInt32(value) : value;

    private static void Print(params object[] values) =>
        Output.WriteLine(string.Join("\t", values.Select(Format)));

    private static void Print(Fields fields, params object[] values) =>
        Print(values.Concat(fields.Select(field => field.Key + "=" + Format(
            field.Value is bool ? Convert.ToDouble(field.Value) : field.Value))).ToArray());

    private static void PrintInfo(LevelInfo info)
    {
        Print(info.SongFields, "info", info.Title, info.Artist, info.Audio, info.Jacket,
            info.Difficulty, info.Author, info.Level, info.Lanes, info.StartTime, info.EndTime,
            info.Rules);
        Print(info.ChartFields, "chart");
        foreach (string stem in info.Stems)
            Print("stem", stem);
        foreach (string name in info.Difficulties)
            Print("difficulty", name);
        foreach (Grade grade in info.Grades)
            Print("grade", grade.Name, grade.Early, grade.Late, grade.Weight);
        foreach (Note note in info.Notes)
            Print(note.Fields, "note", note.Id, note.Type, note.Time, note.EndTime, note.Beat,
                note.Lane, note.Width, note.Direction, note.IsPlayed, note.Tag, note.OwnType);
        foreach (ChartEvent item in info.Events)
            Print(item.Fields, "event", item.Id, item.Kind, item.Time, item.EndTime, item.Beat,
                item.IsLong);
    }

    private static void PrintJudgement(Judgement judgement) =>
        Print("judged", judgement.Note.Id, judgement.Part, judgement.Name, judgement.Grade,
            judgement.Time, judgement.Lane, judgement.Width, (object)judgement.Error ?? "");

    private static void PrintEvent(EventNotice notice) =>
        Print("reached", notice.Event.Kind, notice.IsEnd, notice.IsPast);

    private static void PrintFrame()
    {
        Print("frame", frame.Time, frame.AudioTime, frame.Beat, frame.Bpm, frame.Bar,
            frame.BeatInBar, frame.BeatsInBar,
            Enumerable.Range(0, 32).Where(frame.IsDown).Sum(lane => 1L << lane), frame.IsOver);
        foreach (VisibleNote note in frame.Notes)
        {
            Print("visible", note.Note.Id, note.Distance, note.EndDistance, note.Lane, note.Width,
                note.Direction, note.State);
            foreach (VisiblePoint point in note.Points)
                Print("point", point.Distance, point.Lane, point.Width, point.Ease, point.IsJudged,
                    point.IsAttached);
        }
    }

    private static void PrintScore(Score score) =>
        Print(new object[] { "score", score.Total, score.Misses, score.Mines, score.Combo,
                score.MaxCombo, score.Accuracy }
            .Concat(level.Info.Grades.Select((grade, i) => (object)score.GetCount(i))).ToArray());

    private static void Benchmark(long frameCount, long stepUs)
    {
        Action<Judgement> count = judgement => sum += judgement.Grade;
        level.Judged -= PrintJudgement;
        level.EventReached -= PrintEvent;
        level.Judged += count;
        level.EventReached += notice => { };
        sum = 0;

        TimeSpan began = Process.GetCurrentProcess().TotalProcessorTime;
        long allocated = GC.GetAllocatedBytesForCurrentThread();
        for (long i = 0; i < frameCount; i++)
        {
            double now = (nowUs += stepUs) / 1e6, notes = 0;
            if (i % 2 == 0)
                level.Press((int)(i / 2 % 4), now);
            else
                level.Release((int)(i / 2 % 4), now);
            frame = level.Update(now, now);
            foreach (VisibleNote note in frame.Notes)
                notes += note.Distance + note.Lane + note.Note.Width;
            sum += notes;
        }
        allocated = GC.GetAllocatedBytesForCurrentThread() - allocated;
        Print("benchmark", (Process.GetCurrentProcess().TotalProcessorTime - began).TotalSeconds,
            (long)Math.Round(sum), allocated);
    }

    private static void Load()
    {
        level?.Dispose();
        nowUs = 0;
        level = Level.Open(words[1], Text(2), new LevelOptions
        {
            Replay = Text(3) != null ? File.ReadAllText(words[3]) : null,
            Rules = Text(4),
            Mirror = Integer(5) != 0,
            Seed = Integer(6),
            Rate = Number(7),
            Autoplay = Integer(8) != 0,
            Latency = Number(9),
        });
        level.Judged += PrintJudgement;
        level.EventReached += PrintEvent;
    }

    private static void Obey()
    {
        switch (words[0])
        {
            case "load": Load(); break;
            case "reload": level.ReloadFile(words[1]); break;
            case "press": level.Press((int)Integer(1), Number(2)); break;
            case "release": level.Release((int)Integer(1), Number(2)); break;
            case "down": level.TouchDown((int)Integer(1), Number(2), Number(3), Number(4)); break;
            case "move": level.TouchMove((int)Integer(1), Number(2), Number(3), Number(4)); break;
            case "up": level.TouchUp((int)Integer(1), Number(4)); break;
            case "update":
                nowUs = Integer(1);
                frame = level.Update(nowUs / 1e6, Text(2) != null ? Number(2) : (double?)null);
                break;
            case "finish":
                while (!(frame = level.Update(nowUs / 1e6)).IsOver)
                    nowUs += Integer(1);
                break;
            case "release-all": level.ReleaseAll(Number(1)); break;
            case "seek": level.Seek(Number(1)); break;
            case "pause": level.Pause(); break;
            case "restart": level.Restart(); break;
            case "latency": level.Latency = Number(1); break;
            case "travel": level.TravelTime = Number(1); break;
            case "beat":
                double time = level.GetBeatTime(Number(1));
                Print("beat", time, level.GetDistance(time));
                break;
            case "group":
                string name = level.Info.Notes[int.Parse(words[1])].ScrollGroup;
                Print("group", name, level.GetDistance(Number(2), name));
                break;
            case "info": PrintInfo(level.Info); break;
            case "frame": PrintFrame(); break;
            case "score": PrintScore(frame.Score); break;
            case "replay": Output.Write(level.GetReplay()); break;
            case "version": Print("version", Level.Version); break;
            case "benchmark": Benchmark(Integer(1), Integer(2)); break;
            case "dispose": level.Dispose(); break;
            default:
                Print("end");
                Output.Flush();
                break;
        }
    }

    private static void Main()
    {
        var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
        for (string line; (line = input.ReadLine()) != null;)
        {
            words = line.Split('\t');
            try
            {
                Obey();
            }
            catch (TactusException error)
            {
                Print("error", error.Status, words[0].EndsWith("load") ? error.Message : "");
            }
            catch (ObjectDisposedException)
            {
                Print("disposed");
            }
        }
    }
}
