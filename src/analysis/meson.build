# SPDX-License-Identifier: GPL-3.0-or-later
analysis_sources = []
subdir('sync')
subdir('review')

analysis_deps = [audio_dep, gst_fft_dep]
analysis_lib = static_library('tactus-analysis', analysis_sources, dependencies: analysis_deps,
  c_args: cc.get_supported_arguments('-ftree-vectorize', '-fvect-cost-model=dynamic',
                                     '-fno-math-errno'))
analysis_dep = declare_dependency(link_with: analysis_lib, dependencies: analysis_deps)
