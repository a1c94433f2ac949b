# SPDX-License-Identifier: GPL-3.0-or-later
model_sources += files(
  'bot-run.c',
  'replay.c',
  'rules.c',
  'scroll.c',
  'stage.c',
)
