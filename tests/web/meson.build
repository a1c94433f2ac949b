# SPDX-License-Identifier: GPL-3.0-or-later
test('web-page', python, args: files('test_web.py'), depends: cli, suite: 'runtime',
  kwargs: unwinding_test + {'timeout': 600})
