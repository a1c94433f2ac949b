# SPDX-License-Identifier: GPL-3.0-or-later
analysis_sources += files(
  'attack.c',
  'onsets.c',
  'peaks.c',
  'spectrum.c',
)
