/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "runtime/allocations.h"

#include <stdbool.h>

void *__real_malloc (size_t size);
void *__real_calloc (size_t count, size_t size);
void *__real_realloc (void *block, size_t size);
void *__wrap_malloc (size_t size);
void *__wrap_calloc (size_t count, size_t size);
void *__wrap_realloc (void *block, size_t size);

Allocations allocations;

static bool
succeeds (void)
{
  return ++allocations.count != allocations.failing;
}

void *
__wrap_malloc (size_t size)
{
  return succeeds () ? __real_malloc (size) : NULL;
}

void *
__wrap_calloc (size_t count, size_t size)
{
  return succeeds () ? __real_calloc (count, size) : NULL;
}

void *
__wrap_realloc (void *block, size_t size)
{
  return succeeds () ? __real_realloc (block, size) : NULL;
}
