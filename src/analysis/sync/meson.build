# SPDX-License-Identifier: GPL-3.0-or-later
analysis_sources += files(
  'accent.c',
  'align.c',
  'attack.c',
  'beats.c',
  'cues.c',
  'curve-fit.c',
  'follow.c',
  'onsets.c',
  'pattern.c',
  'peaks.c',
  'period.c',
  'regrid.c',
  'spectrum.c',
  'steady.c',
  'tempo.c',
  'track.c',
)
