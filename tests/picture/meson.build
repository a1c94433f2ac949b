# SPDX-License-Identifier: GPL-3.0-or-later
test('picture', executable('test-picture', 'test-picture.c', dependencies: picture_dep),
  kwargs: gtest, suite: 'picture')
test('picture-note-heights',
  executable('test-note-heights', 'test-note-heights.c', dependencies: [picture_dep, sketch_dep]),
  kwargs: gtest, suite: 'picture')
