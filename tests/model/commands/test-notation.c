/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "model/commands/notation.h"
#include "model/commands/sketch.h"

typedef struct
{
  const char *text;
  double value; /* NAN where the text must be refused. */
} Reading;

static void
check_readings (gboolean (*parse) (const char *, double *), const Reading *readings)
{
  for (const Reading *reading = readings; reading->text != NULL; reading++)
    {
      double value = 0;

      if (parse (reading->text, &value) ? value != reading->value : !isnan (reading->value))
        g_test_fail_printf ("\"%s\" was refused, or read as %g", reading->text, value);
    }
}

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_numbers (void)
{
  static const Reading readings[] = {
    { "125,89", 125.89 },
    { " 125.89 ", 125.89 },
    { "1,000", 1 },
    { ",5", 0.5 },
    { "+3.", 3 },
    { "−2", -2 },
    { "１２０．５", 120.5 },
    { "", NAN },
    { "-", NAN },
    { "1,000.5", NAN },
    { "1 000", NAN },
    { "12x", NAN },
    { "1e3", NAN },
    { "0x10", NAN },
    { "nan", NAN },
    { "\xff", NAN },
    { NULL },
  };

  check_readings (tactus_notation_parse_number, readings);
  assert_text (tactus_notation_format_number (100, 3), "100");
  assert_text (tactus_notation_format_number (100, 0), "100");
  assert_text (tactus_notation_format_number (125.8904, 3), "125.89");
  assert_text (tactus_notation_format_number (-0.0001, 3), "0");
}

static void
test_times (void)
{
  static const Reading readings[] = {
    { "83,5", 83.5 },  { "1:23.5", 83.5 }, { "1:02:03", 3723 }, { "−0:01.5", -1.5 }, { "12 s", 12 },
    { "90:00", 5400 }, { "1:60", NAN },    { "1:60:00", NAN },  { "7:00:00", NAN },  { "1:", NAN },
    { NULL },
  };

  check_readings (tactus_notation_parse_time, readings);
  assert_text (tactus_notation_format_time (16.9412, 3), "0:16.941");
  assert_text (tactus_notation_format_time (59.9996, 3), "1:00.000");
  assert_text (tactus_notation_format_time (-0.25, 2), "−0:00.25");
  assert_text (tactus_notation_format_time (-0.0001, 0), "0:00");
}

/* 4/4, then 6/8 from beat 10, which cuts bar 3 short. */
static TactusTiming *
new_timing (void)
{
  const TactusTimingPoint points[] = { TACTUS_TEMPO_POINT (0, 120),
                                       TACTUS_METER_POINT (BEATS (10), 6, 8) };

  return tactus_timing_new (0, points, G_N_ELEMENTS (points), NULL, NULL);
}

static gboolean
parse_beat (const char *text, double *beat)
{
  g_autoptr (TactusTiming) timing = new_timing ();
  gint64 ticks = 0;
  gboolean is_read = tactus_notation_parse_position (timing, text, &ticks);

  *beat = tactus_ticks_to_beats (ticks);
  return is_read;
}

static void
test_positions (void)
{
  static const Reading readings[] = {
    { "2", 4 },         { "2:4", 7 },
    { "2:4,5", 7.5 },   { "2:1+3/4", 4.75 },
    { "2:1 1/2", 4.5 }, { "0:4", -1 },
    { "4:6", 12.5 },    { "3:3", NAN },
    { "2:0", NAN },     { "2:5", NAN },
    { "2:1+1/0", NAN }, { "2:1+0/0", NAN },
    { "2.5", NAN },     { "999999999999", NAN },
    { NULL },
  };
  g_autoptr (TactusTiming) timing = new_timing ();

  check_readings (parse_beat, readings);
  assert_text (tactus_notation_format_position (timing, BEATS (7.25)), "2:4.25");
  assert_text (tactus_notation_format_position (timing, BEATS (2.0 / 3)), "1:1+2/3");
  for (gint64 ticks = BEATS (-5), read; ticks < BEATS (14); ticks += 1009)
    {
      g_autofree char *text = tactus_notation_format_position (timing, ticks);

      g_assert_true (tactus_notation_parse_position (timing, text, &read));
      g_assert_cmpint (read, ==, ticks);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/notation/numbers", test_numbers);
  g_test_add_func ("/notation/times", test_times);
  g_test_add_func ("/notation/positions", test_positions);
  return g_test_run ();
}
