/* SPDX-License-Identifier: MIT */

/* libtactus: the timing and judging of a rhythm game, with no sound, graphics or files.
 *
 * - Times are integer microseconds within TACTUS_MAX_TIME_US of zero. They are song times unless
 *   called real; the two differ when the song plays at a rate other than 1.
 * - Every public struct begins with `size`. Zero the struct, then set `size` to its sizeof; later
 *   versions only add members at the end, for which zero means "as before". In an array, the first
 *   element's `size` is the stride.
 * - Whatever is passed in is copied. Whatever a callback receives is valid until it returns.
 * - A call that is refused has changed nothing, and an advance that runs out of memory can be tried
 *   again. No argument makes the library abort, and a getter given NULL returns zero.
 * - There is no global state. Objects that do not refer to each other may live on different
 *   threads. Free a bot before its game and a virtual touch before its tracker, and free nothing
 *   from inside a callback. */

#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TACTUS_BUILDING_SHARED)
#define TACTUS_API __declspec (dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define TACTUS_API __attribute__ ((visibility ("default")))
#else
#define TACTUS_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of this header. The loader and the C# and JavaScript packages share it. */
#define TACTUS_RUNTIME_VERSION "1.1.0"
/* The version of the library that is running, which may be newer than the header. */
TACTUS_API const char *tactus_get_version (void);

#define TACTUS_MAX_TIME_US (INT64_C (1) << 53)
#define TACTUS_MAX_WINDOW_US INT64_C (60000000)
#define TACTUS_MAX_GAME_LANES 32
#define TACTUS_MAX_GRADES 16
/* The highest number of a scroll group. */
#define TACTUS_MAX_GAME_GROUP 65535
#define TACTUS_MAX_TAIL_SCALE 100
/* Keys and fingers down at once. */
#define TACTUS_MAX_TOUCHES 128
#define TACTUS_MIN_GAME_RATE 0.01
#define TACTUS_MAX_GAME_RATE 100.0

typedef enum
{
  TACTUS_STATUS_OK = 0,
  TACTUS_STATUS_BAD_ARGUMENT,
  TACTUS_STATUS_NO_MEMORY,
  TACTUS_STATUS_UNKNOWN_ID,
  TACTUS_STATUS_DUPLICATE_ID,
  TACTUS_STATUS_TOO_MANY_TOUCHES,
  /* The call would change an object from inside one of its own callbacks. */
  TACTUS_STATUS_BUSY,
  TACTUS_STATUS_UNKNOWN_NAME, /* of a preset, or in the loader of a difficulty */
  TACTUS_STATUS_BAD_FILE,     /* only from the loader */
} TactusStatus;

/* A fixed word for logs, such as "bad-argument". Never NULL. */
TACTUS_API const char *tactus_status_name (TactusStatus status);

typedef enum
{
  TACTUS_DIRECTION_NONE = 0,
  TACTUS_DIRECTION_ANY,
  TACTUS_DIRECTION_UP,
  TACTUS_DIRECTION_DOWN,
  TACTUS_DIRECTION_LEFT,
  TACTUS_DIRECTION_RIGHT,
} TactusDirection;

typedef enum
{
  TACTUS_EASE_NONE = 0,
  TACTUS_EASE_IN,  /* t * t */
  TACTUS_EASE_OUT, /* 1 - (1 - t) * (1 - t) */
} TactusEase;

/* How far across a slide's stretch has come after `fraction` (0 to 1) of its time. */
TACTUS_API double tactus_ease_apply (TactusEase ease, double fraction);

/* ---- Clock: a smooth song time from an audio device's coarse positions ----
 *
 * `now_us` is the caller's own monotonic real time, from any origin. */

typedef struct TactusClock TactusClock;

/* The clock stands at 0, with a rate of 1. */
TACTUS_API TactusStatus tactus_clock_new (TactusClock **clock);
TACTUS_API void tactus_clock_free (TactusClock *clock);

/* Stands the clock at `song_us` until a different position is reported, and from then on runs it
 * at `rate` song seconds a real second. Call it to start, jump, pause or change the rate. */
TACTUS_API TactusStatus tactus_clock_seek (TactusClock *clock, int64_t song_us, double rate);

/* Like a seek, but the clock runs from `now_us` on without waiting for the audio. Use it for a
 * lead-in, with a negative `song_us`. If the audio reports a position that does not move, such as
 * 0, the clock runs up to that position and waits there. It follows the audio once that moves. */
TACTUS_API TactusStatus tactus_clock_start (TactusClock *clock, int64_t song_us, double rate,
                                            int64_t now_us);

/* Says that the player hears the audio `latency_us` of real time later than its reported position.
 * The clock's times are earlier by that much. It may be negative, lasts across seeks, and is 0 at
 * first. */
TACTUS_API TactusStatus tactus_clock_set_latency (TactusClock *clock, int64_t latency_us);

/* Says that `position_us` was being heard at `now_us`; call it once a frame or so. Small errors are
 * smoothed away over a quarter of a second, and one over 30 ms is followed at once. A position that
 * has stopped changing stops the clock. */
TACTUS_API TactusStatus tactus_clock_report (TactusClock *clock, int64_t position_us,
                                             int64_t now_us);

/* The song time to draw. Between seeks it never decreases. */
TACTUS_API int64_t tactus_clock_read (TactusClock *clock, int64_t now_us);

/* The song time of a moment in the recent past, such as an input event's timestamp. */
TACTUS_API int64_t tactus_clock_convert (const TactusClock *clock, int64_t moment_us);

/* ---- Touch tracker: keys and fingers to areas ---- */

typedef enum
{
  TACTUS_INPUT_PRESS = 0, /* a key: uses `lane` */
  TACTUS_INPUT_RELEASE,
  TACTUS_INPUT_DOWN, /* a finger: uses `finger`, `x` and `y` */
  TACTUS_INPUT_MOVE,
  TACTUS_INPUT_UP, /* uses `finger` alone: it lifts where it was last reported */
} TactusInputType;

/* One event of a player or a replay. For a game, `x` is in lanes from the left edge (1.5 is the
 * middle of lane 1) and `y` in lane widths. `y` grows upward. */
typedef struct
{
  uint32_t size;
  TactusInputType type;
  int64_t time_us;
  int32_t lane;   /* a key's lane, or its area in a tracker */
  int32_t finger; /* any number that tells fingers apart */
  double x, y;
} TactusInput;

/* Holds left <= x < right and bottom <= y < top, so a boundary belongs to the area on its right.
 * Edges may be infinite. Where areas overlap, the first wins. */
typedef struct
{
  uint32_t size;
  double left, right, bottom, top;
} TactusTouchArea;

#define TACTUS_NO_AREA (-1)

typedef enum
{
  TACTUS_TOUCH_ENTER = 0, /* it went down */
  TACTUS_TOUCH_STAY,      /* it is still down, perhaps in another area */
  TACTUS_TOUCH_EXIT,      /* it lifted */
} TactusTouchState;

typedef struct
{
  uint32_t size;
  TactusTouchState state;
  int64_t time_us;
  int32_t area;              /* or TACTUS_NO_AREA */
  TactusDirection direction; /* the axis it moved most along in this step; NONE is neutral */
  bool is_key;               /* a key has no finger number or place */
  int32_t finger;
  double x, y;
} TactusTouch;

typedef struct TactusTracker TactusTracker;
typedef void (*TactusTouchFunc) (const TactusTouch *touch, void *user_data);

/* `on_touch` is called for every report. The tracker starts with no areas. */
TACTUS_API TactusStatus tactus_tracker_new (TactusTouchFunc on_touch, void *user_data,
                                            TactusTracker **tracker);
TACTUS_API void tactus_tracker_free (TactusTracker *tracker);
/* Replaces the areas. An area is reported by its index, and a key's `lane` must be one. */
TACTUS_API TactusStatus tactus_tracker_set_areas (TactusTracker *tracker,
                                                  const TactusTouchArea *areas, size_t n_areas);

/* Reports the event at once. A press of a key that is down (key repeat), and a release, move or up
 * of something that is not, are ignored. A finger that goes down twice is lifted in between. */
TACTUS_API TactusStatus tactus_tracker_input (TactusTracker *tracker, const TactusInput *input);

/* Ends a step: whatever is down and has not been reported in it is reported as staying. */
TACTUS_API TactusStatus tactus_tracker_step (TactusTracker *tracker, int64_t time_us);

/* Lifts everything, as when the window loses the focus. */
TACTUS_API TactusStatus tactus_tracker_release_all (TactusTracker *tracker, int64_t time_us);

/* Whether a key or finger is down in the area. */
TACTUS_API bool tactus_tracker_is_down (const TactusTracker *tracker, int32_t area);

/* ---- Virtual touch: a scripted finger ----
 *
 * The calls below queue steps; each update plays one of them into the tracker. */

typedef struct TactusVirtualTouch TactusVirtualTouch;

typedef enum
{
  TACTUS_MOVE_FOLLOW = 0, /* after everything queued */
  TACTUS_MOVE_REPLACE,    /* instead of the queued moves and what follows them */
} TactusMoveMode;

/* `finger` is the number that the tracker reports for it. */
TACTUS_API TactusStatus tactus_virtual_touch_new (TactusTracker *tracker, int32_t finger,
                                                  TactusVirtualTouch **touch);
/* Lifts the finger if it is down. */
TACTUS_API void tactus_virtual_touch_free (TactusVirtualTouch *touch);
TACTUS_API TactusStatus tactus_virtual_touch_down (TactusVirtualTouch *touch, double x, double y);
/* Moves by (`step_x`, `step_y`) in each of `n_steps` steps. */
TACTUS_API TactusStatus tactus_virtual_touch_move (TactusVirtualTouch *touch, double step_x,
                                                   double step_y, uint32_t n_steps,
                                                   TactusMoveMode mode);
TACTUS_API TactusStatus tactus_virtual_touch_lift (TactusVirtualTouch *touch);
/* Down in one step and up in the next. */
TACTUS_API TactusStatus tactus_virtual_touch_tap (TactusVirtualTouch *touch, double x, double y);

/* Plays the next step; with none queued, a finger that is down stays. A second update with the
 * same `frame` does nothing. */
TACTUS_API TactusStatus tactus_virtual_touch_update (TactusVirtualTouch *touch, uint64_t frame,
                                                     int64_t time_us);

/* ---- Rules ---- */

/* Windows are real time and include their bounds. */
typedef struct
{
  uint32_t size;
  const char *name;
  int64_t early_us, late_us; /* both 0 or more */
  double weight;
} TactusGrade;

/* Which note a press takes, of those in its lane whose window holds it. */
typedef enum
{
  TACTUS_PICK_EARLIEST = 0,
  TACTUS_PICK_NEAREST,
  TACTUS_PICK_UNTIL_NEXT, /* the earliest, but a note is missed once the next in its lane is due */
} TactusPick;

typedef struct
{
  uint32_t size;
  TactusPick pick;
  const TactusGrade *grades; /* best first, without the miss */
  size_t n_grades;
  double tail_scale;     /* how much wider a tail's windows are; 0 if tails are not timed */
  int64_t hold_gap_us;   /* where tails are not timed, how long a long note may be let go */
  int64_t early_miss_us; /* a press too early for any grade, but within this, is a miss */
} TactusRules;

/* Finds "standard", "osu-od8", "etterna-j4" or "quaver". Any other name is refused with
 * TACTUS_STATUS_UNKNOWN_NAME. */
TACTUS_API TactusStatus tactus_rules_find_preset (const char *name, const TactusRules **rules);
/* The same, with NULL for any other name. Beware that a game takes NULL rules as "standard". */
TACTUS_API const TactusRules *tactus_rules_get_preset (const char *name);
/* The presets' names in turn, then NULL. */
TACTUS_API const char *tactus_rules_get_preset_name (size_t index);

/* ---- Game: scheduler, pool, judge and score ---- */

typedef enum
{
  TACTUS_GAME_NOTE_TAP = 0,
  TACTUS_GAME_NOTE_FLICK,
  TACTUS_GAME_NOTE_HOLD,
  TACTUS_GAME_NOTE_SLIDE,
  TACTUS_GAME_NOTE_MINE,
} TactusGameNoteType;

typedef struct
{
  uint32_t size;
  TactusEase ease; /* of the stretch that follows */
  int64_t time_us;
  int32_t lane;
  int32_t width; /* lanes covered, to the right; 0 means 1 */
} TactusGamePoint;

/* Of notes at the same time, the lower lane goes first, then the lower id. */
typedef struct
{
  uint32_t size;
  TactusGameNoteType type;
  uint64_t id; /* the caller's choice, unique in a game */
  int64_t time_us;
  int64_t end_us; /* a hold's end; for other types the game fills it in */
  int32_t lane;
  int32_t width;               /* lanes covered, to the right; 0 means 1 */
  TactusDirection direction;   /* a flick's, or the flick that ends a hold or slide */
  TactusEase ease;             /* of a slide's first stretch */
  const TactusGamePoint *path; /* a slide's later points in time order, the last being its end */
  size_t n_path;
} TactusGameNote;

/* From `time_us` on, notes approach `factor` times as fast; 0 is a stop. It starts at 1. */
typedef struct
{
  uint32_t size;
  int64_t time_us;
  double factor;
} TactusScrollChange;

typedef enum
{
  TACTUS_JUDGED_HEAD = 0, /* also a tap or a flick */
  TACTUS_JUDGED_POINT,
  TACTUS_JUDGED_TAIL,
  TACTUS_JUDGED_MINE, /* only when set off; its grade is TACTUS_GRADE_MISS */
} TactusJudgedPart;

#define TACTUS_GRADE_MISS (-1)

typedef struct
{
  uint32_t size;
  TactusJudgedPart part;
  const TactusGameNote *note; /* in the lanes where it was played */
  size_t point;               /* for a POINT, its index in the path */
  int32_t grade;              /* an index into the rules' grades, or TACTUS_GRADE_MISS */
  bool timed;                 /* whether there is an error */
  int64_t error_us;           /* real time; early is negative */
  int64_t due_us;             /* when the part was due */
  int64_t time_us;            /* when it was judged */
  int32_t lane, width;        /* where the part was */
} TactusJudgement;

typedef struct
{
  uint32_t size;
  uint32_t total; /* judgements so far; mines are not among them */
  uint32_t counts[TACTUS_MAX_GRADES];
  uint32_t misses;
  uint32_t mines;
  uint32_t combo;
  uint32_t max_combo;
  double accuracy; /* the mean weight; 1 before the first judgement */
} TactusScore;

typedef enum
{
  TACTUS_GAME_NOTE_WAITING = 0, /* its head is still to be judged */
  TACTUS_GAME_NOTE_HELD,        /* a long note being played */
  TACTUS_GAME_NOTE_LOOSE,       /* a long note under way that can still be picked up */
  TACTUS_GAME_NOTE_DROPPED,     /* a missed long note, shown until it has passed */
} TactusGameNoteState;

typedef struct TactusGame TactusGame;
typedef void (*TactusJudgementFunc) (const TactusJudgement *judgement, void *user_data);
typedef void (*TactusInputFunc) (const TactusInput *input, void *user_data);
typedef void (*TactusGameNoteFunc) (const TactusGameNote *note, TactusGameNoteState state,
                                    void *user_data);

typedef struct
{
  uint32_t size;
  int32_t lanes;
  const TactusRules *rules; /* NULL for "standard" */
  bool mirror;              /* swaps left and right */
  bool random_lanes;        /* moves notes to random lanes, never onto another note */
  uint64_t seed;            /* the same notes and seed give the same lanes */
  TactusJudgementFunc on_judgement;
  /* Each input as it was judged. Given to the same game again, they give the same result. */
  TactusInputFunc on_input;
  void *user_data;
} TactusGameOptions;

/* Real time. It covers input that is several frames late. */
#define TACTUS_LIVE_INPUT_GRACE_US 100000

/* A game with no notes, which starts before any note that it will be given. Its input grace is
 * TACTUS_LIVE_INPUT_GRACE_US, as a person's input needs. */
TACTUS_API TactusStatus tactus_game_new_live (const TactusGameOptions *options, TactusGame **game);
/* The same with no input grace, for a replay or a bot, whose input is never late. */
TACTUS_API TactusStatus tactus_game_new (const TactusGameOptions *options, TactusGame **game);
TACTUS_API void tactus_game_free (TactusGame *game);

/* Notes may come in any order, and come and go during play; judgements already made stand. */
TACTUS_API TactusStatus tactus_game_add_notes (TactusGame *game, const TactusGameNote *notes,
                                               size_t n_notes);
/* The same, and says which note made it refuse the batch. `*refused_index` is set to that note's
 * index, or to `n_notes` if no note is at fault. */
TACTUS_API TactusStatus tactus_game_add_notes_checked (TactusGame *game,
                                                       const TactusGameNote *notes, size_t n_notes,
                                                       size_t *refused_index);
TACTUS_API TactusStatus tactus_game_remove_notes (TactusGame *game, const uint64_t *ids,
                                                  size_t n_ids);
/* Leaves parts of a tap, flick or slide unjudged: they take no input and count for nothing. Part 0
 * is the head, and part 1 the first point of the path, so the last is the tail. A slide without a
 * judged head starts by itself. A hold with such a part is given as a slide with one point. */
TACTUS_API TactusStatus tactus_game_skip_parts (TactusGame *game, uint64_t id, const size_t *parts,
                                                size_t n_parts);

/* Replaces the stops and scroll speeds, given in time order. They never affect a judgement. */
TACTUS_API TactusStatus tactus_game_set_scroll (TactusGame *game, const TactusScrollChange *changes,
                                                size_t n_changes);
/* A scroll group lets some notes move by speeds of their own. Groups are numbered as the caller
 * likes. Group 0 is the main one: every note starts in it, and the function above sets its speeds.
 * Any other group moves at a factor of 1 until it is given changes, so give each one the stops too.
 * Like the main speeds, groups decide when a note is visited but never affect a judgement. */
TACTUS_API TactusStatus tactus_game_set_group_scroll (TactusGame *game, uint32_t group,
                                                      const TactusScrollChange *changes,
                                                      size_t n_changes);
/* For an editor: replaces only a group's changes from `from_us` up to but not including `to_us`, in
 * which the new ones must lie. That is much quicker than setting them all, partly because the pool
 * of notes is not measured again, so a later frame may allocate. */
TACTUS_API TactusStatus tactus_game_replace_group_scroll (TactusGame *game, uint32_t group,
                                                          int64_t from_us, int64_t to_us,
                                                          const TactusScrollChange *changes,
                                                          size_t n_changes);
/* Puts notes that the game has in a group. It shows from the next advance on. */
TACTUS_API TactusStatus tactus_game_set_note_group (TactusGame *game, const uint64_t *ids,
                                                    size_t n_ids, uint32_t group);
/* The group of the note with that id, or 0 if there is no such note. */
TACTUS_API uint32_t tactus_game_get_note_group (const TactusGame *game, uint64_t id);
/* The song time that a note takes to cross the screen at a factor of 1. One second at first. */
TACTUS_API TactusStatus tactus_game_set_travel_time (TactusGame *game, int64_t travel_us);
/* Song seconds a real second, which scales the windows. 1 at first. */
TACTUS_API TactusStatus tactus_game_set_rate (TactusGame *game, double rate);
/* Input reaches a game after it happened. Windows close this much behind the time advanced to, so
 * that an event up to this old is still judged at its own time. */
TACTUS_API TactusStatus tactus_game_set_input_grace (TactusGame *game, int64_t grace_us);

/* Starts again with the notes from `start_us` on, keeping the score. A long note under way appears
 * and can be picked up; until it is, it counts for nothing. For a run-up, advance from an earlier
 * time afterwards. */
TACTUS_API TactusStatus tactus_game_seek (TactusGame *game, int64_t start_us);
/* The same, leaving out the notes that start at `end_us` or later, and judging no part of a long
 * note that is due after it. */
TACTUS_API TactusStatus tactus_game_seek_range (TactusGame *game, int64_t start_us, int64_t end_us);

/* One frame: activates the notes that come into view and closes the windows that have passed. */
TACTUS_API TactusStatus tactus_game_advance (TactusGame *game, int64_t now_us);
/* Closes every window that is left. Seek to play again. */
TACTUS_API TactusStatus tactus_game_finish (TactusGame *game);
/* Whether no note is active or still to come. */
TACTUS_API bool tactus_game_is_over (const TactusGame *game);

/* Judges an event, through the game's tracker. Give events in time order: one older than what has
 * been judged already is taken to happen at that time. */
TACTUS_API TactusStatus tactus_game_input (TactusGame *game, const TactusInput *input);
/* The same for an event of a replay. A replay that was written by hand may leave out the releases
 * of its taps, so a press of a key that is still down releases the key first, unless it is holding
 * a long note. tactus_game_input() would ignore that press as key repeat. */
TACTUS_API TactusStatus tactus_game_replay_input (TactusGame *game, const TactusInput *input);
/* The game's own tracker, whose areas are the lanes; it cannot be freed or given other areas. */
TACTUS_API TactusTracker *tactus_game_get_tracker (TactusGame *game);

/* Calls `visit` for each active note, in no particular order, in the lanes where it is played. */
TACTUS_API TactusStatus tactus_game_visit_notes (TactusGame *game, TactusGameNoteFunc visit,
                                                 void *user_data);
/* Where to draw a time: 0 is the judgement line, and 1 the edge where notes appear. */
TACTUS_API double tactus_game_get_distance (const TactusGame *game, int64_t time_us);
/* The same for a time in a scroll group. To draw a note, pass its tactus_game_get_note_group(). */
TACTUS_API double tactus_game_get_group_distance (const TactusGame *game, uint32_t group,
                                                  int64_t time_us);

/* The game's own copy, which lives as long as the game. */
TACTUS_API const TactusRules *tactus_game_get_rules (const TactusGame *game);
/* Set `score->size` first. */
TACTUS_API TactusStatus tactus_game_get_score (const TactusGame *game, TactusScore *score);
/* Clears the counts and the combo. Notes that have been judged stay judged. */
TACTUS_API TactusStatus tactus_game_reset_score (TactusGame *game);
/* Replaces the score, as when a run goes on in a new game. `accuracy` is not read. */
TACTUS_API TactusStatus tactus_game_set_score (TactusGame *game, const TactusScore *score);

/* ---- Events: things that happen at a time and are not played ---- */

typedef struct
{
  uint32_t size;
  bool is_long; /* it is reported at its start, and again at `end_us` */
  uint64_t id;  /* the caller's choice */
  int64_t time_us, end_us;
} TactusGameEvent;

typedef struct
{
  uint32_t size;
  bool is_end;
  bool is_past; /* play did not pass through this moment, but jumped over it */
  uint64_t id;
  int64_t time_us; /* of the start or the end that is reported */
} TactusGameEventNotice;

typedef void (*TactusGameEventFunc) (const TactusGameEventNotice *notice, void *user_data);

/* Replaces the game's events, which may come in any order. Each advance reports the starts and ends
 * that it has reached, in time order. At one time, earlier events end before others start.
 *
 * A seek loses no event, so a game that applies every notice always shows the right state:
 * - After a seek forward, the next advance reports all that was jumped over, with `is_past`.
 * - After a seek backward, it first ends the long events that are under way. Then it reports
 *   everything from the first event up to the new time again. All of these have `is_past`.
 * Replacing the events is like a seek backward, except that this call ends the old events itself.
 * A game should apply a past notice without its animation or sound. */
TACTUS_API TactusStatus tactus_game_set_events (TactusGame *game, const TactusGameEvent *events,
                                                size_t n_events, TactusGameEventFunc on_event,
                                                void *user_data);

/* ---- Bot: plays a game through virtual touches ---- */

typedef struct TactusBot TactusBot;
typedef void (*TactusBotSkipFunc) (const TactusGameNote *note, void *user_data);

typedef struct
{
  uint32_t size;
  /* 0 for as many as it needs. A finger takes one note of a chord and stays on a long note; it is
   * free again at the moment that note ends. */
  uint32_t max_fingers;
  TactusBotSkipFunc on_skip; /* a note for which no finger was free */
  void *user_data;
} TactusBotOptions;

/* `options` may be NULL. The bot follows the game's seeks and changes of notes by itself. Its
 * fingers have negative numbers. */
TACTUS_API TactusStatus tactus_bot_new (TactusGame *game, const TactusBotOptions *options,
                                        TactusBot **bot);
TACTUS_API void tactus_bot_free (TactusBot *bot);

/* Plays everything due up to `now_us`, each event at its exact time. Call it before advancing the
 * game to the same time. With TACTUS_MAX_TIME_US it plays the whole chart. */
TACTUS_API TactusStatus tactus_bot_advance (TactusBot *bot, int64_t now_us);

#ifdef __cplusplus
}
#endif
