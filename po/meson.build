# SPDX-License-Identifier: GPL-3.0-or-later
# build-aux/update-translations writes POTFILES, LINGUAS and the template.
i18n.gettext(meson.project_name(), preset: 'glib')
