# SPDX-License-Identifier: GPL-3.0-or-later
# build-aux/update-translations writes POTFILES, LINGUAS and the template.
i18n.gettext(meson.project_name(), preset: 'glib')
# The preferences start a new translation from this copy.
install_data('tactus.pot', install_dir: get_option('datadir') / 'tactus')
