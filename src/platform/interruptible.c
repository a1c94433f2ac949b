/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "platform/interruptible.h"

#include <pthread.h>
#include <setjmp.h>
#include <signal.h>

/* Nothing else in the program uses this signal, and by default it is ignored. */
#define INTERRUPT_SIGNAL SIGURG
#define POLL_US (10 * G_TIME_SPAN_MILLISECOND)
/* How many polls the work has to stop by itself before it gets the signal. */
#define N_POLLS_OF_GRACE 5

struct TactusInterruptible
{
  sigjmp_buf exit;
  volatile sig_atomic_t n_holds;
  int is_stopping; /* Atomic. */

  /* For the thread that watches the work. */
  pthread_t worker;
  gboolean (*must_stop) (gpointer data);
  gpointer data;
  GMutex mutex;
  GCond finished;
  gboolean is_finished;
};

/* A signal handler has no other way to find the work that it interrupted. */
static _Thread_local TactusInterruptible *volatile running;

void
tactus_interruptible_check (TactusInterruptible *self)
{
  if (self->n_holds == 0 && g_atomic_int_get (&self->is_stopping))
    {
      self->n_holds = 1;
      siglongjmp (self->exit, 1);
    }
}

void
tactus_interruptible_request_stop (TactusInterruptible *self)
{
  g_atomic_int_set (&self->is_stopping, TRUE);
}

void
tactus_interruptible_hold (TactusInterruptible *self)
{
  self->n_holds++;
}

void
tactus_interruptible_release (TactusInterruptible *self)
{
  self->n_holds--;
  tactus_interruptible_check (self);
}

static void
on_signal (int number)
{
  if (running != NULL)
    tactus_interruptible_check (running);
}

static gpointer
watch (gpointer data)
{
  TactusInterruptible *self = data;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  int n_polls_ignored = 0;

  while (!self->is_finished)
    {
      if (self->must_stop (self->data))
        tactus_interruptible_request_stop (self);
      if (g_atomic_int_get (&self->is_stopping) && n_polls_ignored++ >= N_POLLS_OF_GRACE)
        pthread_kill (self->worker, INTERRUPT_SIGNAL);
      g_cond_wait_until (&self->finished, &self->mutex, g_get_monotonic_time () + POLL_US);
    }
  return NULL;
}

/* `self` holds before and after this, so only the work itself can be abandoned. */
static gboolean
run_work (TactusInterruptible *self, void (*work) (TactusInterruptible *self, gpointer data))
{
  if (sigsetjmp (self->exit, TRUE) != 0)
    return FALSE;
  tactus_interruptible_release (self);
  work (self, self->data);
  tactus_interruptible_hold (self);
  return TRUE;
}

gboolean
tactus_interruptible_run (void (*work) (TactusInterruptible *self, gpointer data),
                          gboolean (*must_stop) (gpointer data), gpointer data)
{
  TactusInterruptible self = {
    .n_holds = 1, .worker = pthread_self (), .must_stop = must_stop, .data = data
  };
  TactusInterruptible *outer = running;
  struct sigaction action = { .sa_handler = on_signal, .sa_flags = SA_RESTART };
  sigset_t wanted, old_mask;

  sigemptyset (&action.sa_mask);
  sigaction (INTERRUPT_SIGNAL, &action, NULL);
  /* The program that started this one may have left the signal blocked. */
  sigemptyset (&wanted);
  sigaddset (&wanted, INTERRUPT_SIGNAL);
  pthread_sigmask (SIG_UNBLOCK, &wanted, &old_mask);
  g_mutex_init (&self.mutex);
  g_cond_init (&self.finished);
  running = &self;

  GThread *watcher = g_thread_new ("watchdog", watch, &self);
  gboolean is_complete = run_work (&self, work);

  g_mutex_lock (&self.mutex);
  self.is_finished = TRUE;
  g_cond_signal (&self.finished);
  g_mutex_unlock (&self.mutex);
  g_thread_join (watcher);

  running = outer;
  g_mutex_clear (&self.mutex);
  g_cond_clear (&self.finished);
  pthread_sigmask (SIG_SETMASK, &old_mask, NULL);
  return is_complete;
}
