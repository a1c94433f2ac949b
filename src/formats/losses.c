/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "formats/format.h"

#include <glib/gi18n.h>

static void
free_loss (gpointer data)
{
  TactusLoss *loss = data;

  g_free (loss->message);
  g_clear_pointer (&loss->notes, g_array_unref);
  g_free (loss);
}

GPtrArray *
tactus_losses_new (void)
{
  return g_ptr_array_new_with_free_func (free_loss);
}

G_GNUC_PRINTF (4, 0)
static void
add_loss (GPtrArray *losses, guint chart_id, GArray *notes, const char *format, va_list arguments)
{
  if (losses == NULL)
    return;

  TactusLoss *loss = g_new0 (TactusLoss, 1);

  loss->message = g_strdup_vprintf (format, arguments);
  loss->chart_id = chart_id;
  loss->notes = notes != NULL ? g_array_ref (notes) : NULL;
  g_ptr_array_add (losses, loss);
}

void
tactus_losses_add (GPtrArray *losses, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_loss (losses, 0, NULL, format, arguments);
  va_end (arguments);
}

void
tactus_losses_add_remark (GPtrArray *losses, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_loss (losses, 0, NULL, format, arguments);
  va_end (arguments);
  if (losses != NULL)
    ((TactusLoss *)g_ptr_array_index (losses, losses->len - 1))->is_remark = TRUE;
}

void
tactus_losses_add_notes (GPtrArray *losses, guint chart_id, GArray *notes, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  add_loss (losses, chart_id, notes, format, arguments);
  va_end (arguments);
}

gboolean
tactus_losses_are_only_remarks (GPtrArray *losses)
{
  for (guint i = 0; i < losses->len; i++)
    if (!((TactusLoss *)g_ptr_array_index (losses, i))->is_remark)
      return FALSE;
  return TRUE;
}

void
tactus_losses_add_scroll_groups (GPtrArray *losses, guint n_groups, guint chart_id, GArray *notes)
{
  if (n_groups > 0)
    tactus_losses_add_notes (
        losses, chart_id, notes,
        /* Translators: %u is a number of scroll groups. */
        ngettext ("%u scroll group is left out, so its notes scroll like all others",
                  "%u scroll groups are left out, so their notes scroll like all others", n_groups),
        n_groups);
}
