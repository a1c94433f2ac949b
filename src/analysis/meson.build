# SPDX-License-Identifier: GPL-3.0-or-later
analysis_sources = files('quantile.c')
foreach folder : ['checks', 'diff', 'drafts', 'sync']
  subdir(folder)
endforeach

analysis_deps = [audio_dep, gst_fft_dep]
# Below level 3, GCC 12 does not vectorise a loop whose length it does not know.
analysis_lib = static_library('tactus-analysis', analysis_sources, dependencies: analysis_deps,
  c_args: cc.get_supported_arguments('-fno-math-errno'),
  override_options: get_option('optimization') == '2' ? ['optimization=3'] : [])
analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: analysis_deps)
