# SPDX-License-Identifier: GPL-3.0-or-later
model_sources += files(
  'notation.c',
  'outcome.c',
  'place.c',
  'reshape.c',
  'retime.c',
  'transform.c',
)
