# SPDX-License-Identifier: GPL-3.0-or-later
schemas = files(app_id + '.gschema.xml')
foreach part : ['editing', 'files', 'playback', 'playtest', 'review', 'sync']
  schemas += files('@0@.@1@.gschema.xml'.format(app_id, part))
endforeach
install_data(schemas, install_dir: datadir / 'glib-2.0' / 'schemas')
# For running from the build folder.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schemas)

gnome.post_install(glib_compile_schemas: true)
