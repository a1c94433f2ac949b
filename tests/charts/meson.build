# SPDX-License-Identifier: GPL-3.0-or-later
test('samples', python, args: files('test_samples.py'), kwargs: gtest, suite: 'charts', depends: cli)
