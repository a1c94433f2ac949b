# SPDX-License-Identifier: GPL-3.0-or-later
formats_dep = declare_dependency(include_directories: src_include,
  dependencies: [model_dep, json_dep, archive_dep, yaml_dep, gst_tag_dep])
