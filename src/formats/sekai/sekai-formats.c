/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/games.h"
#include "formats/json/json-reader.h"
#include "formats/sekai/sekai-description.h"
#include "formats/sekai/sus.h"
#include "formats/sekai/usc.h"
#include "formats/text/span.h"
#include "model/note-parts.h"

#include <glib/gi18n.h>
#include <string.h>

/* Looks for a data line, such as `#00012:`, or for a header that no other format has. */
static gboolean
recognize_sus (GBytes *content)
{
  TactusSpan rest = tactus_span_of_head (content), line;

  while (tactus_span_next_line (&rest, &line))
    {
      if (!tactus_span_skip_prefix (&line, "#"))
        continue;
      if (tactus_span_skip_prefix (&line, "WAVEOFFSET ")
          || tactus_span_skip_prefix (&line, "REQUEST \""))
        return TRUE;

      TactusSpan name = tactus_span_cut (&line, ':');
      gsize length = tactus_span_get_length (name);

      if (line.start != name.end && (length == 5 || length == 6)
          && strspn (name.start, "0123456789") >= 4)
        return TRUE;
    }
  return FALSE;
}

const TactusFormat tactus_format_sus = {
  .name = "sus",
  .title = N_ ("Sliding Universal Score"),
  .extension = ".sus",
  .expected = N_ ("A SUS chart has data lines such as “#00012:13”"),
  .description = &tactus_sekai_description,
  .game_files = &(const TactusGameFiles){ 0 },
  .event_kinds = (const char *const[]){ TACTUS_SUS_VOLUME, TACTUS_SUS_UNUSED_PAIR, NULL },
  .other_properties = (const char *const[]){ TACTUS_POINT_HIDDEN, TACTUS_POINT_ATTACHED, NULL },
  .holds_one_chart = TRUE,
  .holds_scroll_groups = TRUE,
  .recognize = recognize_sus,
  .read = tactus_sus_read,
  .write = tactus_sus_write,
};

static gboolean
recognize_usc (GBytes *content)
{
  const char *objects = tactus_json_peek_member (content, "objects");

  return tactus_json_peek_member (content, "usc") != NULL || (objects != NULL && *objects == '[');
}

const TactusFormat tactus_format_usc = {
  .name = "usc",
  .title = N_ ("Sonolus USC"),
  .extension = ".usc",
  .expected = N_ ("A USC chart is JSON with the members “version” and “usc”"),
  .description = &tactus_sekai_description,
  .game_files = &(const TactusGameFiles){ 0 },
  .event_kinds = (const char *const[]){ TACTUS_USC_OTHER_OBJECT, NULL },
  .other_properties = (const char *const[]){ TACTUS_POINT_HIDDEN, TACTUS_POINT_ATTACHED, NULL },
  .holds_one_chart = TRUE,
  .holds_scroll_groups = TRUE,
  .recognize = recognize_usc,
  .read = tactus_usc_read,
  .write = tactus_usc_write,
};
