# SPDX-License-Identifier: GPL-3.0-or-later
schemas = files(app_id + '.gschema.xml')
foreach part : ['playback', 'playtest', 'sync']
  schemas += files('@0@.@1@.gschema.xml'.format(app_id, part))
endforeach
install_data(schemas, install_dir: datadir / 'glib-2.0' / 'schemas')
# For running from the build folder.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schemas)

profile_resources = gnome.compile_resources('profile-resources', 'profiles/profiles.gresource.xml',
  source_dir: 'profiles', c_name: 'tactus_profiles')

po_dir = meson.project_source_root() / 'po'
desktop_file = i18n.merge_file(type: 'desktop', po_dir: po_dir,
  input: app_id + '.desktop.in', output: app_id + '.desktop',
  install: true, install_dir: datadir / 'applications')
metainfo_file = i18n.merge_file(po_dir: po_dir,
  input: app_id + '.metainfo.xml.in', output: app_id + '.metainfo.xml',
  install: true, install_dir: datadir / 'metainfo')
mime_file = i18n.merge_file(po_dir: po_dir,
  input: app_id + '.mime.xml.in', output: app_id + '.xml',
  install: true, install_dir: datadir / 'mime' / 'packages')

install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg',
  install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_data('scripts/patterns.lua', install_dir: pkgdatadir / 'scripts')
install_man('tactus.1', 'tactus-cli.1')

gnome.post_install(glib_compile_schemas: true, gtk_update_icon_cache: true,
  update_desktop_database: true, update_mime_database: true)
