# SPDX-License-Identifier: GPL-3.0-or-later
model_sources += files()
