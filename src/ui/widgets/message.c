/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

/* The build keeps all other code to the oldest supported API. */
#undef ADW_VERSION_MAX_ALLOWED

#include "ui/widgets/message.h"

#include <glib/gi18n.h>

#include "ui/widgets/compat.h"

/* AdwAlertDialog replaces AdwMessageDialog, and has the same properties, signal and functions. */
#if ADW_CHECK_VERSION(1, 5, 0)
#define DIALOG_TYPE ADW_TYPE_ALERT_DIALOG
#define add_response adw_alert_dialog_add_response
#define set_response_appearance adw_alert_dialog_set_response_appearance
#else
#define DIALOG_TYPE ADW_TYPE_MESSAGE_DIALOG
#define add_response adw_message_dialog_add_response
#define set_response_appearance adw_message_dialog_set_response_appearance
#endif

typedef struct
{
  TactusAnswered answered;
  gpointer user_data;
  GDestroyNotify destroy;
} Question;

static void
free_question (gpointer data, GClosure *closure)
{
  Question *question = data;

  if (question->destroy != NULL)
    question->destroy (question->user_data);
  g_free (question);
}

static void
on_response (GtkWidget *dialog, const char *id, Question *question)
{
  if (question->answered != NULL)
    question->answered (id, question->user_data);
}

/* AdwAlertDialog has a large heading that cannot wrap, and shows a small one where that does not
 * fit. It still measures the large one, and GTK warns if that cannot shrink (libadwaita 1.7) or can
 * become narrower than it is high (1.9). */
static void
let_heading_shrink (GtkWidget *dialog)
{
  GObject *label = gtk_widget_get_template_child (dialog, DIALOG_TYPE, "heading_label");

  if (GTK_IS_LABEL (label) && !gtk_label_get_wrap (GTK_LABEL (label)))
    g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 6, NULL);
}

GtkWindow *
tactus_message_ask (GtkWindow *parent, const char *heading, const char *body, GtkWidget *extra,
                    const TactusAnswer *answers, TactusAnswered answered, gpointer user_data,
                    GDestroyNotify destroy)
{
  g_autofree char *valid_heading = g_utf8_make_valid (heading, -1);
  g_autofree char *valid_body = g_utf8_make_valid (body != NULL ? body : "", -1);
  gpointer dialog = g_object_new (DIALOG_TYPE, "heading", valid_heading, "body", valid_body,
                                  "extra-child", extra, "close-response", answers->id, NULL);
  Question *question = g_new (Question, 1);

  for (const TactusAnswer *answer = answers; answer->id != NULL; answer++)
    {
      add_response (dialog, answer->id, answer->label);
      set_response_appearance (dialog, answer->id, answer->appearance);
      if (answer == answers || answer->appearance == ADW_RESPONSE_SUGGESTED)
        g_object_set (dialog, "default-response", answer->id, NULL);
    }
  let_heading_shrink (dialog);
  *question = (Question){ answered, user_data, destroy };
  g_signal_connect_data (dialog, "response", G_CALLBACK (on_response), question, free_question, 0);
  return tactus_present_dialog (dialog, parent);
}

void
tactus_message_show (GtkWindow *parent, const char *heading, const char *body)
{
  const TactusAnswer answers[] = { { "close", _ ("_Close") }, { NULL } };

  tactus_message_ask (parent, heading, body, NULL, answers, NULL, NULL, NULL);
}
