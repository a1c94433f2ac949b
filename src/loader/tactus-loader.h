/* SPDX-License-Identifier: MIT */

/* libtactus-loader: turns a .tactus.json file into a level, which is one difficulty ready to play.
 * A level joins the chart to libtactus's clock and judge, and is judged as the editor judges it.
 *
 * A game hands a level its key and touch events, and calls tactus_level_update() once a frame. That
 * call returns everything to draw. The library never calls back into the game.
 *
 * - Times are integer microseconds. `now_us` and `moment_us` are read from the game's own monotonic
 *   clock, which may start anywhere. Other times are song times unless they are called real.
 * - Text is UTF-8, and is never NULL: absent text is "".
 * - The structs that the library lends are read-only. Those that it lends in arrays keep their size
 *   in later versions; the others may gain members at the end.
 * - There is no global state, so different levels may be used on different threads. */

#pragma once

#include <tactus.h>

#if defined(_WIN32) && defined(TACTUS_LOADER_BUILDING_SHARED)
#define TACTUS_LOADER_API __declspec (dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TACTUS_LOADER_API __attribute__ ((visibility ("default")))
#else
#define TACTUS_LOADER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- What the chart holds ---- */

typedef enum
{
  TACTUS_LEVEL_FIELD_NUMBER = 0,
  TACTUS_LEVEL_FIELD_BOOLEAN,
  TACTUS_LEVEL_FIELD_TEXT,
  TACTUS_LEVEL_FIELD_JSON, /* a list or an object, left as JSON in `text` */
} TactusLevelFieldType;

/* One of the game's own values, from a `fields` object of the file. */
typedef struct
{
  double number; /* 1 or 0 for a boolean */
  const char *name, *text;
  TactusLevelFieldType type;
} TactusLevelField;

typedef struct
{
  const TactusLevelField *items;
  size_t n_items;
} TactusLevelFields;

/* The value of the field with that name, or `fallback` if there is none or it has another type. A
 * boolean counts as a number. */
TACTUS_LOADER_API double tactus_level_fields_get_number (const TactusLevelFields *fields,
                                                         const char *name, double fallback);
TACTUS_LOADER_API const char *tactus_level_fields_get_text (const TactusLevelFields *fields,
                                                            const char *name, const char *fallback);

/* A note as the file has it, before any mirroring or random lanes. It stays valid and unchanged
 * until its level is freed, even after a reload has removed it. */
typedef struct
{
  int64_t time_us, end_us;
  double beat;
  /* Counts from 0 in the order of the editor's `play --json`. A note that a reload adds or changes
   * gets the next unused number. */
  uint32_t id;
  TactusGameNoteType type;
  int32_t lane, width;
  TactusDirection direction;
  bool is_played;       /* false for a guide or a marker, which is only drawn */
  const char *tag;      /* the game's own kinds of note, as words with spaces between them */
  const char *own_type; /* a `type` that Tactus does not know; such a note plays as a tap */
  TactusLevelFields fields;
  const char *scroll_group; /* the name of the scroll group by whose speeds it moves */
} TactusLevelNote;

/* Something that happens at a time and is not played. It stays valid as a note does. */
typedef struct
{
  int64_t time_us, end_us; /* equal unless it is long */
  double beat;
  uint32_t id;
  bool is_long;
  const char *kind;
  TactusLevelFields fields;
} TactusLevelEvent;

typedef struct
{
  double level;      /* the charter's number for how hard it is */
  int64_t start_us;  /* where play begins; it is negative by the lead-in */
  int64_t end_us;    /* of the last note */
  uint32_t revision; /* counts the reloads that found a changed file */
  int32_t lanes;
  const char *title, *artist;
  const char *audio, *jacket; /* paths relative to the chart file */
  const char *difficulty, *author;
  const char *rules_name; /* a preset's name, or "custom" */
  const TactusRules *rules;
  const char *const *stems; /* more audio, to be mixed with `audio` */
  size_t n_stems;
  const char *const *difficulties; /* the names of all in the file */
  size_t n_difficulties;
  const TactusLevelNote *const *notes; /* in time order */
  size_t n_notes;
  const TactusLevelEvent *const *events; /* the song's and the difficulty's, in time order */
  size_t n_events;
  TactusLevelFields song_fields, chart_fields;
} TactusLevelInfo;

/* ---- Loading ---- */

typedef struct TactusLevel TactusLevel;

/* Zero the struct and set `size` to its sizeof. Zero is every member's default. */
typedef struct
{
  uint32_t size;
  bool mirror;        /* swaps left and right */
  bool autoplay;      /* the bot plays, and the player's input is ignored */
  double rate;        /* the audio's playback speed; 1 by default */
  uint64_t seed;      /* decides the lanes of a chart that has `random_lanes` */
  int64_t latency_us; /* see tactus_level_set_latency() */
  int64_t travel_us;  /* see tactus_level_set_travel_time(); one second by default */
  const char *rules;  /* a preset's name, in place of the chart's rules */
  /* A replay to play in place of the player's input, as JSON text. It brings its own difficulty,
   * rules, rate, seed and mirror; a difficulty or rules that the caller names come first. */
  const char *replay;
  const char *replay_path; /* the same from a file; only tactus_level_open() reads it */
} TactusLevelOptions;

/* An English sentence that names the place and the cause, such as
 * "charts[0].notes[12].lane: 7 is outside the chart's 4 lanes". */
typedef struct
{
  char message[512];
} TactusLoadError;

/* Makes a level of the file's text. `difficulty` is a name, "#0" and so on for a position, or NULL
 * for the first. `options` and `error` may be NULL. On failure `*level` is NULL. */
TACTUS_LOADER_API TactusStatus tactus_level_load (const char *text, size_t length,
                                                  const char *difficulty,
                                                  const TactusLevelOptions *options,
                                                  TactusLevel **level, TactusLoadError *error);
/* The same from a file, whose path is given as fopen() takes it. */
TACTUS_LOADER_API TactusStatus tactus_level_open (const char *path, const char *difficulty,
                                                  const TactusLevelOptions *options,
                                                  TactusLevel **level, TactusLoadError *error);
TACTUS_LOADER_API void tactus_level_free (TactusLevel *level);

/* Takes the changes of a newly saved file during play. The level keeps its time and its score, and
 * judges no note twice. Text that has not changed is not parsed again, and a bad file changes
 * nothing, so it is safe to call this a few times a second. */
TACTUS_LOADER_API TactusStatus tactus_level_reload (TactusLevel *level, const char *text,
                                                    size_t length, TactusLoadError *error);
TACTUS_LOADER_API TactusStatus tactus_level_reload_file (TactusLevel *level, const char *path,
                                                         TactusLoadError *error);

/* The struct lives as long as the level. Its text and lists are valid until the next reload. */
TACTUS_LOADER_API const TactusLevelInfo *tactus_level_get_info (const TactusLevel *level);

/* ---- Playing ---- */

/* A distance says where to draw: 0 is the judgement line, and 1 is the edge where notes appear. It
 * follows the chart's stops, and its scroll speeds or those of the note's scroll group. It may lie
 * outside that range. */

/* The head, a middle point or the tail of a long note on the screen. */
typedef struct
{
  double distance;
  int32_t lane, width;
  TactusEase ease;  /* of the stretch that follows */
  bool is_judged;   /* if not, draw the body but no mark here */
  bool is_attached; /* it lies on the body and does not bend it, so its lane is only approximate */
} TactusFramePoint;

/* A note on the screen, in the lanes and with the direction in which it is played. */
typedef struct
{
  double distance, end_distance;
  int32_t lane, width;
  TactusDirection direction;
  TactusGameNoteState state;
  uint32_t first_point, n_points; /* a long note's points in the frame's list; else none */
  const TactusLevelNote *note;
} TactusFrameNote;

typedef struct
{
  int64_t time_us;  /* when it was judged */
  int64_t error_us; /* in real time; early is negative */
  TactusJudgedPart part;
  int32_t grade; /* an index into the rules' grades, or TACTUS_GRADE_MISS */
  int32_t lane, width;
  bool is_timed; /* whether there is an error */
  const TactusLevelNote *note;
  const char *name; /* the grade's name, "miss", or "mine" for a mine that was set off */
} TactusFrameJudgement;

typedef struct
{
  const TactusLevelEvent *event;
  bool is_end;  /* a long event comes twice: at its start, and at its end */
  bool is_past; /* see tactus_game_set_events() */
} TactusFrameEvent;

typedef struct
{
  int64_t time_us;
  /* The position at which the audio should be. Start the audio when this reaches 0. */
  int64_t audio_us;
  double beat; /* in quarter notes from beat 0; it stands still during a stop */
  double bpm;
  double beat_in_bar; /* from 0, in the meter's own unit, so up to 6 in 6/8 */
  int32_t bar;        /* bar 1 starts at beat 0 */
  int32_t beats_in_bar;
  uint32_t lanes_down; /* bit N is set while a key or a finger is down in lane N */
  bool is_over;        /* every note has been judged and has left the screen */
  TactusScore score;
  const TactusFrameNote *notes; /* in no particular order */
  size_t n_notes;
  const TactusFramePoint *points;
  size_t n_points;
  const TactusFrameJudgement *judgements; /* those made since the last frame, in order */
  size_t n_judgements;
  const TactusFrameEvent *events; /* those reached since the last frame, in order */
  size_t n_events;
} TactusFrame;

#define TACTUS_NO_AUDIO INT64_MIN

/* Plays one frame. The first call starts the lead-in. `audio_us` is the position that the audio
 * reports, however coarse, and 0 is fine before the audio has started. Pass TACTUS_NO_AUDIO when
 * there is none, or once it has ended, and time runs on by `now_us` alone.
 *
 * The frame is valid until the next update or reload. Returns NULL if a time is out of range or
 * there is no memory. */
TACTUS_LOADER_API const TactusFrame *tactus_level_update (TactusLevel *level, int64_t now_us,
                                                          int64_t audio_us);

/* Input. `moment_us` is when the event happened; it is judged at that moment even if it arrives up
 * to TACTUS_LIVE_INPUT_GRACE_US after an update for a later one. Key repeat is ignored. */
TACTUS_LOADER_API TactusStatus tactus_level_press (TactusLevel *level, int32_t lane,
                                                   int64_t moment_us);
TACTUS_LOADER_API TactusStatus tactus_level_release (TactusLevel *level, int32_t lane,
                                                     int64_t moment_us);
/* `type` is TACTUS_INPUT_DOWN, _MOVE or _UP, and `x` and `y` are as in TactusInput. */
TACTUS_LOADER_API TactusStatus tactus_level_touch (TactusLevel *level, TactusInputType type,
                                                   int32_t finger, double x, double y,
                                                   int64_t moment_us);
/* Lifts every key and finger, as when the window loses the focus. */
TACTUS_LOADER_API TactusStatus tactus_level_release_all (TactusLevel *level, int64_t moment_us);

/* Stops time until the next update. Pause the audio too. */
TACTUS_LOADER_API TactusStatus tactus_level_pause (TactusLevel *level);
/* Goes on from another time at the next update, and keeps the score. Earlier notes do not count as
 * misses. Move the audio to that frame's `audio_us`, and pass TACTUS_NO_AUDIO until it is there. */
TACTUS_LOADER_API TactusStatus tactus_level_seek (TactusLevel *level, int64_t time_us);
/* Seeks to the start of the lead-in, and clears the score. */
TACTUS_LOADER_API TactusStatus tactus_level_restart (TactusLevel *level);

/* How much later than the audio's reported position the player hears it, in real time. Raise it for
 * a player who is always late. */
TACTUS_LOADER_API TactusStatus tactus_level_set_latency (TactusLevel *level, int64_t latency_us);
/* The real time that a note takes to cross the screen at a scroll speed of 1. */
TACTUS_LOADER_API TactusStatus tactus_level_set_travel_time (TactusLevel *level, int64_t travel_us);

/* The distance of any time in the current frame, for bar lines or a game's own objects. */
TACTUS_LOADER_API double tactus_level_get_distance (const TactusLevel *level, int64_t time_us);
/* The same for something that moves with a scroll group, such as a note's `scroll_group`. With "",
 * NULL or a name that the chart lacks, it follows the main speeds as the function above does. */
TACTUS_LOADER_API double tactus_level_get_group_distance (const TactusLevel *level,
                                                          const char *scroll_group,
                                                          int64_t time_us);
/* The song time of a beat. */
TACTUS_LOADER_API int64_t tactus_level_get_beat_time (const TactusLevel *level, double beat);

/* The input since the start or the last seek, as the JSON of a replay that Tactus judges the same.
 * The text is valid until the next call of this function. NULL if there is no memory. */
TACTUS_LOADER_API const char *tactus_level_get_replay (TactusLevel *level);

#ifdef __cplusplus
}
#endif
