/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/session.h"

extern const TactusCommand *const tactus_patterns_part_commands[];

/* Offers the commands for saved patterns in the session's window. */
void tactus_patterns_part_attach (TactusSession *session);
