/* SPDX-License-Identifier: MIT */

/* A whole game loop on libtactus, in the part of C that is also C++.
 *
 *   cc game-loop.c $(pkg-config --cflags --libs tactus-runtime) -o game-loop
 *   ./game-loop CHART.tactus.json [REPLAY.json]
 *
 * It plays the file's first chart with the bot, or with the replay's events standing in for a
 * keyboard and a touch screen. The sound device is simulated, so it runs as fast as it can. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <tactus.h>

#define FRAME_US 16667
#define AUDIO_BLOCK_US 10000
#define LEAD_IN_US 3000000

static void
check (TactusStatus status)
{
  if (status == TACTUS_STATUS_OK)
    return;
  fprintf (stderr, "libtactus: %s\n", tactus_status_name (status));
  exit (1);
}

/* ---- Just enough JSON for files that Tactus wrote. A real game has its own parser. ----
 * A value is a pointer to its first character, and NULL is one that is absent. */

static const char *
skip_separators (const char *text)
{
  text += strspn (text, " \t\r\n,:");
  return strchr ("]}", *text) != NULL ? NULL : text;
}

static const char *
first_in (const char *container)
{
  return container != NULL ? skip_separators (container + 1) : NULL;
}

static const char *
after (const char *value)
{
  bool quoted = false;

  for (int depth = 0; *value != '\0'; value++)
    if (quoted && *value == '\\' && value[1] != '\0')
      value++;
    else if (quoted || *value == '"')
      quoted = quoted != (*value == '"');
    else if (depth == 0 && strchr (",:]}", *value) != NULL)
      break;
    else
      depth += (strchr ("[{", *value) != NULL) - (strchr ("]}", *value) != NULL);
  return skip_separators (value);
}

static bool
is_word (const char *value, const char *word)
{
  return value != NULL && *value == '"' && strncmp (value + 1, word, strlen (word)) == 0
         && value[1 + strlen (word)] == '"';
}

static const char *
member (const char *object, const char *name)
{
  for (const char *key = first_in (object); key != NULL && after (key); key = after (after (key)))
    if (is_word (key, name))
      return after (key);
  return NULL;
}

static double
number (const char *object, const char *name)
{
  return member (object, name) != NULL ? strtod (member (object, name), NULL) : 0;
}

static int64_t
microseconds (const char *object, const char *name)
{
  double seconds = number (object, name);

  return (int64_t)(seconds * 1e6 + (seconds < 0 ? -0.5 : 0.5));
}

/* The words are in the order of the library's enum, whose 0 is the default. */
static int
choice (const char *object, const char *name, const char *const *words)
{
  for (int i = 0; words[i] != NULL; i++)
    if (is_word (member (object, name), words[i]))
      return i;
  return 0;
}

static char *
read_file (const char *path)
{
  FILE *file = fopen (path, "rb");
  long size = file != NULL && fseek (file, 0, SEEK_END) == 0 ? ftell (file) : -1;
  char *text = size > 0 ? (char *)calloc ((size_t)size + 1, 1) : NULL;

  if (text == NULL || fseek (file, 0, SEEK_SET) != 0 || fread (text, (size_t)size, 1, file) != 1)
    {
      fprintf (stderr, "%s cannot be read\n", path);
      exit (1);
    }
  fclose (file);
  return text;
}

/* ---- From the chart to the library. Every beat has its time beside it. ---- */

static void
add_note (TactusGame *game, const char *json, uint64_t id)
{
  static const char *const types[] = { "tap", "flick", "hold", "slide", "mine", NULL };
  static const char *const directions[] = { "", "any", "up", "down", "left", "right", NULL };
  static const char *const eases[] = { "", "in", "out", NULL };
  TactusGameNote note;

  memset (&note, 0, sizeof note);
  note.size = sizeof note;
  note.id = id;
  note.type = (TactusGameNoteType)choice (json, "type", types);
  note.time_us = microseconds (json, "time");
  note.end_us = microseconds (json, "end_time");
  note.lane = (int32_t)number (json, "lane");
  note.width = (int32_t)number (json, "width");
  note.direction = (TactusDirection)choice (json, "direction", directions);
  note.ease = (TactusEase)choice (json, "ease", eases);

  for (const char *point = first_in (member (json, "path")); point != NULL; point = after (point))
    note.n_path++;
  TactusGamePoint *path = (TactusGamePoint *)calloc (note.n_path + 1, sizeof *path), *next = path;
  for (const char *point = first_in (member (json, "path")); point && path; point = after (point))
    {
      next->size = sizeof *next;
      next->time_us = microseconds (point, "time");
      next->lane = (int32_t)number (point, "lane");
      next->width = (int32_t)number (point, "width");
      next->ease = (TactusEase)choice (point, "ease", eases);
      next++;
    }
  note.path = path;
  check (tactus_game_add_notes (game, &note, 1));
  free (path);
}

static void
send_event (TactusGame *game, const char *json)
{
  static const char *const types[] = { "press", "release", "down", "move", "up", NULL };
  TactusInput input;

  memset (&input, 0, sizeof input);
  input.size = sizeof input;
  input.type = (TactusInputType)choice (json, "type", types);
  /* With real input, this is tactus_clock_convert() of the event's own timestamp. */
  input.time_us = microseconds (json, "time");
  input.lane = (int32_t)number (json, "lane");
  input.finger = (int32_t)number (json, "finger");
  input.x = number (json, "x");
  input.y = number (json, "y");
  check (tactus_game_input (game, &input));
}

/* ---- The game. ---- */

typedef struct
{
  TactusGame *game;
  int n_drawn;
} Screen;

static void
show_judgement (const TactusJudgement *judgement, void *user_data)
{
  const TactusRules *rules = tactus_game_get_rules (((Screen *)user_data)->game);

  printf ("note %d: %s\n", (int)judgement->note->id,
          judgement->part == TACTUS_JUDGED_MINE   ? "mine"
          : judgement->grade == TACTUS_GRADE_MISS ? "miss"
                                                  : rules->grades[judgement->grade].name);
}

static void
draw_note (const TactusGameNote *note, TactusGameNoteState state, void *user_data)
{
  Screen *screen = (Screen *)user_data;
  double height = tactus_game_get_distance (screen->game, note->time_us);

  /* Draw it in note->lane, from 0 at the judgement line to 1 at the top of the screen. */
  screen->n_drawn += state == TACTUS_GAME_NOTE_HELD || (height >= 0 && height <= 1);
}

static void
run_frames (Screen *screen, TactusBot *bot, const char *event)
{
  TactusClock *clock;

  check (tactus_clock_new (&clock));
  check (tactus_clock_seek (clock, -LEAD_IN_US, 1));
  for (int64_t now_us = 0; !tactus_game_is_over (screen->game); now_us += FRAME_US)
    {
      int64_t audio_position_us = now_us / AUDIO_BLOCK_US * AUDIO_BLOCK_US - LEAD_IN_US;
      check (tactus_clock_report (clock, audio_position_us, now_us));

      int64_t song_us = tactus_clock_read (clock, now_us);
      for (; event != NULL && microseconds (event, "time") <= song_us; event = after (event))
        send_event (screen->game, event);
      if (bot != NULL)
        check (tactus_bot_advance (bot, song_us));
      check (tactus_game_advance (screen->game, song_us));

      screen->n_drawn = 0;
      check (tactus_game_visit_notes (screen->game, draw_note, screen));
    }
  tactus_clock_free (clock);
}

int
main (int argc, char **argv)
{
  if (argc < 2)
    {
      fprintf (stderr, "usage: %s CHART.tactus.json [REPLAY.json]\n", argv[0]);
      return 2;
    }

  char *song = read_file (argv[1]), *replay = argc > 2 ? read_file (argv[2]) : NULL;
  const char *chart = first_in (member (song, "charts"));
  Screen screen = { NULL, 0 };
  TactusGameOptions options;
  TactusBot *bot = NULL;
  TactusScore score;
  uint64_t id = 0;

  memset (&options, 0, sizeof options);
  options.size = sizeof options;
  options.lanes = (int32_t)number (chart, "lanes");
  options.on_judgement = show_judgement;
  options.user_data = &screen;
  check (tactus_game_new (&options, &screen.game));
  check (tactus_game_set_input_grace (screen.game, 50000));
  for (const char *note = first_in (member (chart, "notes")); note != NULL; note = after (note))
    add_note (screen.game, note, id++);
  if (replay == NULL)
    check (tactus_bot_new (screen.game, NULL, &bot));

  run_frames (&screen, bot, first_in (member (replay, "events")));

  score.size = sizeof score;
  check (tactus_game_get_score (screen.game, &score));
  printf ("accuracy %.6f, max combo %u of %u\n", score.accuracy, score.max_combo, score.total);
  tactus_bot_free (bot);
  tactus_game_free (screen.game);
  free (replay);
  free (song);
  return 0;
}
