# SPDX-License-Identifier: GPL-3.0-or-later
"""What a level does, tried in C, C# and JavaScript at once."""
import copy
import itertools
import json
import unittest

from drivers import FOLDER, SOURCE, Drivers, command, load, us

FILE_NUMBERS = itertools.count()
BAD_ARGUMENT, UNKNOWN_NAME, BAD_FILE = "1", "7", "8"


def song(*notes, chart=None, timing=None, **members):
    """At 60 BPM and with no lead-in, so that beats, song times and the game's clock are equal."""
    return {"format": "tactus", "version": 1, "lead_in": 0,
            "timing": {"tempos": [{"beat": 0, "bpm": 60}], **(timing or {})},
            "charts": [{"name": "Hard", "lanes": 4, "notes": list(notes), **(chart or {})}],
            **members}


def tap(beat, lane=0, **members):
    return {"beat": beat, "lane": lane, **members}


def hold(beat, end_beat, lane=0, **members):
    return tap(beat, lane, type="hold", end_beat=end_beat, **members)


def event(beat, kind, **members):
    return {"beat": beat, "time": beat, "kind": kind, **members}


def save(content):
    path = FOLDER / f"{next(FILE_NUMBERS)}.json"
    text = content if isinstance(content, str) else json.dumps(content, separators=(",", ":"))
    path.write_bytes(text.encode())
    return path


class LevelCase(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.drivers = Drivers()
        cls.addClassCleanup(cls.drivers.close)

    def ask(self, *words):
        return self.drivers.ask(command(*words))

    def rows(self, question, kind):
        return [row[1:] for row in self.ask(question) if row[0] == kind]

    def start(self, content, **options):
        self.assertEqual(self.drivers.ask(load(save(content), **options)), [])
        return self.update(0)

    def update(self, now, audio=None):
        """Gives "NOTE GRADE" for each judgement, and "KIND [end] [past]" for each event."""
        return [f"{row[1]} {row[3]}" if row[0] == "judged"
                else row[1] + " end" * int(row[2]) + " past" * int(row[3])
                for row in self.ask("update", us(now), us(audio))]

    def hit(self, lane, moment):
        self.ask("press", lane, us(moment))
        self.ask("release", lane, us(moment))

    def frame(self):
        names = ["time", "audio", "beat", "bpm", "bar", "beat_in_bar", "beats", "down", "is_over"]
        return {name: int(value) if name in ("bar", "beats", "down", "is_over")
                else int(value) / 1e6 for name, value in zip(names, self.rows("frame", "frame")[0])}


class Loading(LevelCase):
    def test_everything_in_the_file_reaches_the_game(self):
        self.start(song(
            tap(2, 1, tag="bomb", fields={"damage": 25, "big": True, "name": "é", "at": [1]}),
            tap(1, 2, type="roll", width=2), hold(3, 4.5, direction="up"),
            chart={"author": "A", "level": 9.5, "fields": {"hp": 8},
                   "events": [event(1, "camera", end_beat=2, fields={"zoom": 1.5})]},
            title="夜 \"🚌\"", artist="B", audio="a.ogg", jacket="j.png", stems=["s.ogg"],
            fields={"unlock": "x"}, events=[event(0.5, "flash"), event(0, "file")], lead_in=2))
        self.assertEqual([" ".join(row) for row in self.ask("info")], [
            'info 夜 "🚌" B a.ogg j.png Hard A 9500000 4 -2000000 4500000 standard unlock=x',
            "chart hp=8000000", "stem s.ogg", "difficulty Hard",
            "grade perfect 40000 40000 1000000", "grade great 80000 80000 700000",
            "grade good 120000 120000 400000",
            "note 0 0 1000000 1000000 1000000 2 2 0 1  roll",
            "note 1 0 2000000 2000000 2000000 1 1 0 1 bomb  "
            "damage=25000000 big=1000000 name=é at=[1]",
            "note 2 2 3000000 4500000 3000000 0 1 2 1  ",
            "event 0 flash 500000 500000 500000 0",
            "event 1 camera 1000000 2000000 1000000 1 zoom=1500000"])

    def test_a_bad_file_names_the_place(self):
        text = json.dumps(song(tap(1)), indent=1)
        for content, message in [
                (song(tap(1), tap(2, 7)),
                 "charts[0].notes[1].lane: 7 is outside the chart's 4 lanes"),
                (song(tap(1, type="slide", path=[tap(2), tap(3, 3, width=2)])),
                 "charts[0].notes[0].path[1].width: 2 is outside the chart's 4 lanes"),
                (song(hold(2, 1)), "charts[0].notes[0].end_beat: The note runs backwards in time"),
                (song({"lane": 0}), "charts[0].notes[0].beat: This value is missing"),
                (song(tap("1")), "charts[0].notes[0].beat: A number is expected"),
                (song(3), "charts[0].notes[0]: An object is expected"),
                (song(tap(1, 0.5)), "charts[0].notes[0].lane: A whole number is expected"),
                (song(tap(30000)),
                 "charts[0].notes[0].beat: This is past the limit of 6 hours from zero"),
                (song(tap(1, type="flick", direction="uup")), 'charts[0].notes[0].direction: '
                 '"uup" is not one of: any, up, down, left, right'),
                (song(chart={"rules": "quavr"}), 'charts[0].rules: There are no rules named '
                 '"quavr"; the presets are standard, osu-od8, etterna-j4, quaver'),
                (song(timing={"tempos": [{"beat": 0, "bpm": 0}]}),
                 "timing.tempos[0].bpm: 0 is less than the limit of 0.001"),
                (song(version=2), "version: Version 2 of the format needs a newer loader"),
                (song(charts=[]), "charts: The song has no difficulty"),
                (song(title="\ud800"), "title: A \\u escape here is not a character"),
                ({"events": []}, "format: This is not a Tactus chart"),
                (text.replace('"tactus",', '"tactus"'), "line 3: This is not valid JSON"),
                (text.replace('"lead_in": 0', '"lead_in": 0x'), "line 4: This is not valid JSON"),
                (text + "\n{}", "line 26: This is not valid JSON"),
                (text[:40], "line 4: The file ends too early"),
                ("", "line 1: The file ends too early"),
                ("[" * 100000, "line 1: The file is past the limit of 64 levels of nesting")]:
            with self.subTest(message):
                self.assertEqual(self.drivers.ask(load(save(content))),
                                 [["error", BAD_FILE, message]])

    def test_a_file_as_people_save_it(self):
        clean = song(tap(1, 2), hold(2, 3))
        self.start(clean)
        expected = self.ask("info")
        messy = copy.deepcopy(clean)
        messy["charts"][0].update(lanes=4.0, rules="", author=None, timing={"tempos": []},
                                  custom_rules={"grades": []}, events="mine", speeds=[1])
        messy["charts"][0]["notes"].reverse()
        self.start("\ufeff" + json.dumps(messy, indent="\t").replace("\n", "\r\n"))
        self.assertEqual(self.ask("info"), expected)

    def test_a_raw_tab_in_a_string_counts_as_an_escaped_one(self):
        text = json.dumps(song(tap(1, fields={"list": ['a"\tb']}), title="c\td"))
        self.start(text)
        expected = self.ask("info")
        self.start(text.replace("\\t", "\t"))
        self.assertEqual(self.ask("info"), expected)

    def test_choosing_a_difficulty(self):
        path = SOURCE / "charts/first-light.tactus.json"
        for name, found in [(None, "Easy"), ("Hard", "Hard"), ("normal", "Normal"), ("#2", "Hard")]:
            self.drivers.ask(load(path, name))
            self.assertEqual(self.rows("info", "info")[0][4], found)
        self.assertEqual(self.drivers.ask(load(path, "Hrad")), [[
            "error", UNKNOWN_NAME,
            'There is no difficulty "Hrad". The song has: #0 "Easy", #1 "Normal", #2 "Hard"']])

    def test_wrong_options_are_refused(self):
        path = save(song(tap(1)))
        self.assertEqual(self.drivers.ask(load(path, rules="osu-0d8"))[0][1], UNKNOWN_NAME)
        self.assertEqual(self.drivers.ask(load(path, rate=1000))[0][1], BAD_ARGUMENT)
        replay = save({"events": [{"time": 1, "type": "press", "lane": 4}]})
        self.assertEqual(self.drivers.ask(load(path, replay=replay))[0][2],
                         "replay: events[0].lane: 4 is outside the chart's 4 lanes")
        self.start(song(tap(1)))
        self.assertEqual(self.ask("press", 4, 0), [["error", BAD_ARGUMENT, ""]])

    def test_the_rules_of_a_profile_apply_to_a_chart_with_none(self):
        for chart, rules in [({}, "quaver"), ({"rules": "osu-od8"}, "osu-od8")]:
            self.start(song(chart=chart, profile_rules={"rules": "quaver"}))
            self.assertEqual(self.rows("info", "info")[0][10], rules)

    def test_a_disposed_level_throws(self):
        self.start(song(tap(1)))
        self.assertEqual(self.drivers.ask_one("C#", "dispose\ndispose\n" + command("update", 1, 1)),
                         [["disposed"]])


class Playing(LevelCase):
    def test_time_runs_through_the_lead_in_and_waits_for_the_audio(self):
        self.drivers.ask(load(save(song(tap(9), lead_in=2))))
        times = []
        for now, audio in [(50, 0), (51, 0), (51.99, 0), (52.03, 0), (52.05, 0.01), (52.55, 0.51)]:
            self.update(now, audio)
            times.append(self.frame()["time"])
        self.assertEqual(times, [-2, -1, -0.01, 0, 0.01, 0.51])

    def test_time_runs_on_after_the_audio_has_ended(self):
        self.start(song(tap(3)))
        for now, audio in [(0.5, 0.5), (1, 1), (1.5, 1), (1.6, None)]:
            self.update(now, audio)
        self.assertEqual(self.update(4), ["0 miss"])
        self.assertTrue(self.frame()["is_over"])

    def test_latency_and_the_audio_shift_move_the_notes(self):
        self.start(song(tap(1), audio_shift=0.02), latency=0.1)
        self.assertEqual(self.frame()["audio"], 0.12)
        self.update(0.5, 0.5)
        self.update(1, 1)
        self.assertEqual(self.frame()["time"], 0.88)
        self.hit(0, 1.12)
        self.assertEqual(self.ask("update", us(1.2), us(1.2))[0][-1], "0")

    def test_a_press_that_arrives_a_frame_late_keeps_its_grade(self):
        self.start(song(tap(1), tap(2)))
        self.update(1.07)
        self.hit(0, 1.035)
        self.assertEqual(self.update(2.15), ["0 perfect"])
        self.hit(0, 2.115)
        self.assertEqual(self.update(2.16), ["1 good"])

    def test_a_pause_stops_time(self):
        self.start(song(tap(2)))
        self.update(1)
        self.ask("pause")
        self.update(100)
        self.hit(0, 101)
        self.assertEqual(self.update(101), ["0 perfect"])

    def test_the_beat_and_the_bar(self):
        self.start(song(tap(30), timing={
            "offset": 1, "tempos": [{"beat": 0, "bpm": 60}, {"beat": 8, "bpm": 120}],
            "stops": [{"beat": 2, "seconds": 1}], "meters": [{"beat": 6, "beats": 6, "unit": 8}]}))
        for now, expected in [(0, (-1, 60, 0, 3, 4)), (1, (0, 60, 1, 0, 4)),
                              (3.5, (2, 60, 1, 2, 4)), (7, (5, 60, 2, 1, 4)),
                              (8, (6, 60, 3, 0, 6)), (11, (10, 120, 4, 2, 6))]:
            self.update(now)
            frame = self.frame()
            self.assertEqual(
                tuple(frame[name] for name in ["beat", "bpm", "bar", "beat_in_bar", "beats"]),
                expected)
        self.assertEqual(self.ask("beat", us(11)), [["beat", "11500000", "500000"]])

    def test_stops_and_speeds_place_the_notes(self):
        timing = {"stops": [{"beat": 1, "seconds": 2}], "speeds": [{"beat": 1.5, "factor": 3}]}
        own_speeds = {"speeds": [{"beat": 0, "time": 0, "factor": 0.5}]}
        for chart, distance in [({}, 0.5), (own_speeds, 0.125), ({"speeds": []}, 0.25)]:
            self.start(song(tap(2), timing=timing, chart=chart))
            self.ask("travel", us(4))
            self.update(2)
            self.assertEqual(self.rows("frame", "visible")[0][1], str(us(distance)))

    def distances(self):
        return {int(row[0]): int(row[1]) / 1e6 for row in self.rows("frame", "visible")}

    def test_scroll_groups_place_their_notes(self):
        slow = {"name": "遅い", "speeds": [{"beat": 0, "factor": 0.25}]}
        fast = {"name": "fast", "speeds": [{"beat": 0, "factor": 4}]}
        notes = [tap(2), tap(2, 1, scroll_group="遅い"), tap(2, 2, scroll_group="fast"),
                 tap(2, 3, scroll_group="missing")]
        timing = {"stops": [{"beat": 1, "seconds": 2}]}
        self.start(song(*notes, timing=timing, chart={"scroll_groups": [slow, fast]}))
        self.assertEqual(self.distances(), {1: 0.5})
        self.assertEqual(self.ask("group", 1, us(6)), [["group", "遅い", "1000000"]])
        self.update(3.5)
        self.assertEqual(self.distances(), {0: 0.5, 1: 0.125, 3: 0.5})

        added = {"name": "missing", "speeds": [{"beat": 0, "factor": 0.5}]}
        self.ask("reload", save(song(*notes, timing=timing,
                                     chart={"scroll_groups": [added, slow]})))
        self.update(3.5)
        self.assertEqual(self.distances(), {0: 0.5, 1: 0.125, 2: 0.5, 3: 0.25})

    def test_scroll_groups_in_another_form_are_the_games_own_data(self):
        slow = {"name": "a", "speeds": [{"beat": 0, "factor": 0.25}]}
        for groups in ["mine", [1], [{"name": "a"}], [slow, slow], [{**slow, "speeds": [1]}]]:
            self.start(song(tap(1, scroll_group="a"), tap(1, 1, scroll_group=3),
                            chart={"scroll_groups": groups}))
            self.assertEqual(self.distances(), {0: 1, 1: 1})

    def test_a_slide_is_shown_as_it_is_played(self):
        self.start(song(tap(0.25, type="slide", ease="in", direction="left", tag="hidden-end",
                            path=[tap(0.5, 1, hidden=True), tap(0.75, 2, attached=True),
                                  tap(1, 2, width=2)])), mirror=1)
        self.ask("down", 7, us(1.5), 0, 0)
        self.update(0)
        self.assertEqual(self.frame()["down"], 2)
        self.assertEqual([" ".join(row) for row in self.ask("frame")[1:]], [
            "visible 0 250000 1000000 3 1 5 0", "point 250000 3 1 1 1 0", "point 500000 2 1 0 0 0",
            "point 750000 1 1 0 1 1", "point 1000000 0 2 0 0 0"])
        self.ask("release-all", 0)
        self.update(0)
        self.assertEqual(self.frame()["down"], 0)

    def test_events_come_at_their_times_and_across_seeks(self):
        self.start(song(tap(20), events=[event(1, "sky"), event(2, "kiai", end_beat=6),
                                         event(3, "flash"), event(8, "sky")]))
        self.assertEqual(self.update(0.99), [])
        self.assertEqual(self.update(1), ["sky"])
        self.ask("seek", us(4))
        self.assertEqual(self.update(1), ["kiai past", "flash past"])
        self.ask("seek", us(1.5))
        self.assertEqual(self.update(1), ["kiai end past", "sky past"])
        self.assertEqual(self.update(9), ["kiai", "flash", "kiai end", "sky"])

    def test_a_seek_keeps_the_score_and_a_restart_clears_it(self):
        self.start(song(tap(1), tap(2), tap(5)))
        self.hit(0, 1)
        self.ask("seek", us(4))
        self.assertEqual(self.update(1) + self.update(3), ["0 perfect", "2 miss"])
        self.assertEqual(self.rows("score", "score")[0][:2], ["2", "1"])
        self.ask("restart")
        self.assertEqual(self.update(10) + self.update(11.5), ["0 miss"])
        self.assertEqual(self.rows("score", "score")[0][:2], ["1", "1"])

    def test_a_saved_replay_repeats_the_run(self):
        content = song(tap(1), tap(2, 1), tap(2.5, 2, type="flick"), tap(3), tap(9),
                       chart={"name": 'A "b"\\\x01', "rules": "quaver"})
        self.start(content, mirror=1, rate=0.5)
        self.ask("seek", us(1.5))
        self.update(0)
        self.hit(2, 1.03)
        self.ask("down", 1, us(1.5), 0, us(1.99))
        self.ask("move", 1, us(1.5), us(0.75), us(2.02))
        played = self.update(5)
        self.assertEqual(played, ["1 perfect", "2 perfect", "3 miss"])
        replay = save("\n".join(row[0] for row in self.ask("replay")))
        self.start(content, replay=replay)
        self.assertEqual(self.update(100), played)
        self.assertTrue(self.frame()["is_over"])


class Reloading(LevelCase):
    def reload(self, content):
        return self.ask("reload", save(content))

    def test_it_keeps_its_place_and_its_judgements(self):
        self.start(song(tap(1), tap(3), tap(4), tap(5)))
        self.hit(0, 1)
        self.update(2)
        self.assertEqual(self.reload(song(tap(0.5), tap(1), tap(3, 1), tap(5), tap(6))), [])
        self.assertEqual([row[0] for row in self.rows("info", "note")], ["4", "0", "5", "3", "6"])
        self.hit(1, 3)
        self.assertEqual(self.update(7), ["5 perfect", "3 miss", "6 miss"])
        self.assertEqual(self.rows("score", "score")[0][:5], ["4", "2", "0", "0", "2"])

    def test_a_hold_stays_held(self):
        self.start(song(hold(1, 3)))
        self.ask("press", 0, us(1))
        self.update(2)
        self.reload(song(hold(1, 3), tap(4), timing={"speeds": [{"beat": 0, "factor": 2}]}))
        self.ask("release", 0, us(3))
        self.assertEqual(self.update(3), ["0 perfect"])

    def test_a_new_offset_judges_no_note_twice(self):
        self.start(song(tap(1), tap(2)))
        self.hit(0, 1)
        self.update(1.01)
        for offset in 0.05, 0.1:
            self.reload(song(tap(1), tap(2), timing={"offset": offset}))
        self.hit(0, 2.1)
        self.assertEqual(self.update(3), ["5 perfect"])
        self.ask("seek", 0)
        self.assertEqual(self.update(3) + self.update(4.5), ["4 miss"])

    def test_new_rules_and_lanes_keep_the_score(self):
        self.start(song(tap(1), tap(2), tap(3), events=[event(0.5, "kiai", end_beat=9)]))
        self.hit(0, 1.05)
        self.update(1.9)
        self.hit(0, 1.97)
        self.reload(song(tap(1), tap(2), tap(3, 5), chart={"lanes": 6, "rules": "quaver"}))
        self.hit(5, 3)
        self.assertEqual(self.update(4), ["1 perfect", "3 marvelous", "kiai end past"])
        self.assertEqual(self.rows("score", "score")[0],
                         ["3", "0", "0", "3", "3", "900000", "1", "1", "1", "0", "0"])

    def test_changed_events_are_caught_up(self):
        events = [event(1, "kiai", end_beat=5)]
        self.start(song(tap(9), events=events))
        self.update(2)
        self.reload(song(tap(8), events=events))
        self.assertEqual(self.update(2.1), [])
        self.reload(song(tap(8), events=[event(1.5, "rain", end_beat=3)]))
        self.assertEqual(self.update(4), ["kiai end past", "rain past", "rain end"])

    def test_it_follows_a_difficulty_that_is_moved_or_renamed(self):
        self.start(song(tap(1)))
        easy = {"name": "Easy", "lanes": 1, "notes": []}
        for name in "Hard", "Expert":
            self.reload(song(charts=[easy, {"name": name, "lanes": 4, "notes": [tap(1)]}]))
            self.assertEqual(self.rows("info", "info")[0][4], name)
        self.assertEqual(self.reload(song(charts=[easy]))[0][1], UNKNOWN_NAME)

    def test_a_bad_file_changes_nothing(self):
        self.start(song(tap(1)))
        before = self.ask("info")
        self.assertEqual(self.reload(song(tap(2), tap(3, 9)))[0][1], BAD_FILE)
        self.assertEqual(self.ask("info"), before)
        self.hit(0, 1)
        self.assertEqual(self.update(1), ["0 perfect"])
