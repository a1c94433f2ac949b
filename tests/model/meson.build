# SPDX-License-Identifier: GPL-3.0-or-later
subdir('commands')
subdir('play')
