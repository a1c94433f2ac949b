/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "ui/widgets/palette.h"

#include <adwaita.h>

#define RGB(hex) \
  { (((hex) >> 16) & 255) / 255.0F, (((hex) >> 8) & 255) / 255.0F, ((hex) & 255) / 255.0F, 1 }

static const TactusPalette dark = {
  .background = RGB (0x141416),
  .lanes = RGB (0x1c1c20),
  .lane_line = RGB (0x3a3a42),
  .text = RGB (0xf2f2f5),
  .dim_text = RGB (0x9a9aa5),
  .bar_line = RGB (0xe8e8ee),
  .waveform = RGB (0x3d74b8),
  .waveform_core = RGB (0x8fbcf2),
  .playhead = RGB (0xf8e45c),
  .selection = RGB (0xffffff),
  .accent = RGB (0x78aeed),
  .error = RGB (0xff6b63),
  .warning = RGB (0xffa348),
  .success = RGB (0x57e389),
  .divisions = { RGB (0xffffff), RGB (0xff5c6c), RGB (0xc061ff), RGB (0x4f9dff), RGB (0xe0a526),
                 RGB (0xf8e45c), RGB (0x9a9aa5) },
  .line_alpha = 0.34,
};

static const TactusPalette light = {
  .background = RGB (0xf3f3f6),
  .lanes = RGB (0xffffff),
  .lane_line = RGB (0xd0d0d8),
  .text = RGB (0x202028),
  .dim_text = RGB (0x666672),
  .bar_line = RGB (0x34343e),
  .waveform = RGB (0x8db8ee),
  .waveform_core = RGB (0x3577cc),
  .playhead = RGB (0xe66100),
  .selection = RGB (0x14141c),
  .accent = RGB (0x1c71d8),
  .error = RGB (0xc01c28),
  .warning = RGB (0xc76a00),
  .success = RGB (0x1b8553),
  .divisions = { RGB (0x4a4a55), RGB (0xe01b24), RGB (0x9141ac), RGB (0x1c71d8), RGB (0xb07a00),
                 RGB (0xd4b500), RGB (0x8a8a95) },
  .line_alpha = 0.40,
  .is_light = TRUE,
};

GdkRGBA
tactus_palette_get_look_color (const TactusPalette *palette, const TactusNoteLook *look)
{
  TactusColor color = tactus_color_from_hex (palette->is_light ? look->on_light : look->on_dark, 1);

  return tactus_color_to_rgba (&color);
}

GdkRGBA
tactus_palette_get_event_color (const TactusPalette *palette, const TactusProfile *profile,
                                const TactusProfileEvent *kind)
{
  TactusNoteLook look = tactus_event_look_find (profile, kind);

  return tactus_palette_get_look_color (palette, &look);
}

static TactusPalette
complete (TactusPalette palette)
{
  TactusNoteLook tap = tactus_note_look_find (NULL, TACTUS_NOTE_TAP, NULL);
  TactusNoteLook flick = tactus_note_look_find (NULL, TACTUS_NOTE_FLICK, NULL);

  palette.tap = tactus_palette_get_look_color (&palette, &tap);
  palette.flick = tactus_palette_get_look_color (&palette, &flick);
  if (adw_style_manager_get_high_contrast (adw_style_manager_get_default ()))
    {
      palette.lane_line = palette.dim_text;
      palette.dim_text = palette.text;
      palette.line_alpha = 0.85;
    }
  return palette;
}

TactusPalette
tactus_palette_get (void)
{
  return complete (adw_style_manager_get_dark (adw_style_manager_get_default ()) ? dark : light);
}

TactusPalette
tactus_palette_get_dark (void)
{
  return complete (dark);
}

const GdkRGBA *
tactus_palette_get_division (const TactusPalette *palette, int division)
{
  static const int coloured[] = { 1, 2, 3, 4, 6, 8 };
  guint index = 0;

  while (index < G_N_ELEMENTS (coloured) && coloured[index] != division)
    index++;
  return &palette->divisions[index];
}
