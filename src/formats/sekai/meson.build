# SPDX-License-Identifier: GPL-3.0-or-later
formats_sources += files(
  'sekai-description.c',
  'sekai-formats.c',
  'sekai-groups.c',
  'sus-headers.c',
  'sus-marks.c',
  'sus-read-notes.c',
  'sus-read-timing.c',
  'sus-read.c',
  'sus-tags.c',
  'sus-write-notes.c',
  'sus-write-timing.c',
  'sus-write.c',
  'sus.c',
  'usc-read.c',
  'usc-write.c',
  'usc.c',
)
