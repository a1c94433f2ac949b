/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "session/session.h"

/* Shows the saved patterns as pictures in a popover beside the lanes. The one under the pointer or
 * the keyboard focus is previewed on the timeline, and a click or Enter stamps it: along the
 * selected range, or else where the pointer was when this was called, or else at the playhead. The
 * session must be in a window. */
void tactus_pattern_picker_show (TactusSession *session);
