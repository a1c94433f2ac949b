# SPDX-License-Identifier: CC0-1.0
install_data('first-light.tactus.json', 'first-light.ogg', 'first-light.png',
  install_dir: pkgdatadir / 'charts')
