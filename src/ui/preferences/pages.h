/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* Both take the settings of the schema org.tactus.Tactus. */
AdwPreferencesPage *tactus_general_page_new (GSettings *settings);
AdwPreferencesPage *tactus_keys_page_new (GSettings *settings);
