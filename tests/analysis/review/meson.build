# SPDX-License-Identifier: GPL-3.0-or-later
review_deps = [analysis_dep, document_dep]
review_fixtures = static_library('review-fixtures', 'fixture.c', 'frets-on-fire.c',
  dependencies: review_deps)

foreach name : ['checks', 'diff', 'drafts', 'recordings']
  test('review-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      link_with: review_fixtures, dependencies: review_deps),
    kwargs: gtest, suite: 'analysis')
endforeach

foreach name : ['listening', 'review']
  benchmark(name,
    executable('bench-' + name, 'bench-@0@.c'.format(name),
      link_with: review_fixtures, dependencies: review_deps),
    env: test_env, timeout: 600)
endforeach
