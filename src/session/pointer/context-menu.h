/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/session.h"

/* The commands that suit what is under the pointer, as the session's hover says. Each is a const
 * TactusCommand of the session's registry, and NULL comes between two sections. Whoever shows them
 * leaves out those that are not enabled. */
GPtrArray *tactus_context_menu_list (TactusSession *session);
