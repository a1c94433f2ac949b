# SPDX-License-Identifier: GPL-3.0-or-later
test('play', executable('test-play', 'test-play.c', dependencies: formats_dep),
  kwargs: gtest, suite: 'model')
benchmark('stage', executable('bench-stage', 'bench-stage.c', dependencies: model_dep))
