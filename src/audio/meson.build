# SPDX-License-Identifier: GPL-3.0-or-later
audio_dep = declare_dependency(include_directories: src_include,
  dependencies: [model_dep, gio_dep, gst_dep, gst_app_dep, gst_audio_dep, sndfile_dep, mpg123_dep, rubberband_dep])
