# SPDX-License-Identifier: GPL-3.0-or-later
formats_sources += files(
  'qua-description.c',
  'qua-groups-read.c',
  'qua-groups-write.c',
  'qua-read.c',
  'qua-samples.c',
  'qua-write.c',
  'qua.c',
  'yaml-reader.c',
  'yaml-writer.c',
)
