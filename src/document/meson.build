# SPDX-License-Identifier: GPL-3.0-or-later
document_sources = files(
  'backups.c',
  'decoding.c',
  'document.c',
  'file-io.c',
  'file-monitor.c',
  'folder-tree.c',
  'game-folder.c',
  'job.c',
  'journal-file.c',
  'journal-read.c',
  'journal-write.c',
  'journal.c',
  'locations.c',
  'origin.c',
  'paths.c',
  'profile-loading.c',
  'profile-paths.c',
  'profile-watch.c',
  'recent.c',
  'recovery.c',
  'sample-loading.c',
  'save-plan.c',
  'save.c',
  'set-changes.c',
  'song-audio.c',
  'song-file.c',
  'stem-mix.c',
  'storage.c',
  'stored-set.c',
  'unpacked.c',
  'watch.c',
)
subdir('export')
subdir('web')

document_deps = [formats_dep, audio_dep, picture_dep, gio_dep]
document_lib = static_library('tactus-document', document_sources, dependencies: document_deps)
document_dep = declare_dependency(link_with: document_lib, dependencies: document_deps)
