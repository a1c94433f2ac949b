/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <stddef.h>

/* The linker sends the static library's allocations through here. GLib's are not counted. */
typedef struct
{
  size_t count;
  size_t failing; /* The count at which one fails, or 0. */
} Allocations;

extern Allocations allocations;
