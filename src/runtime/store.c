/* SPDX-License-Identifier: MIT */
#include "store-private.h"

#include <stdlib.h>

/* Consecutive ids, which are the usual kind, get neighbouring buckets and so share cache lines. */
static TactusStoredNote **
bucket_of (const TactusStore *store, uint64_t id)
{
  return &store->buckets[(tactus_mix_bits (id >> 8) + id) & (store->n_buckets - 1)];
}

static void
add_to_bucket (TactusStore *store, TactusStoredNote *stored)
{
  TactusStoredNote **bucket = bucket_of (store, stored->note.id);

  stored->same_bucket = *bucket;
  *bucket = stored;
}

void
tactus_store_clear (TactusStore *store)
{
  while (store->first != NULL)
    {
      TactusStoredNote *stored = store->first;
      store->first = stored->next;
      free (stored);
    }
  free (store->buckets);
  *store = (TactusStore){ 0 };
}

bool
tactus_store_reserve (TactusStore *store, size_t n_more)
{
  if (n_more > SIZE_MAX / 64 - store->n_notes)
    return false;
  if (store->n_notes + n_more <= store->n_buckets)
    return true;

  size_t n_buckets = 16;
  while (n_buckets < (store->n_notes + n_more) * 5 / 4)
    n_buckets *= 2;
  TactusStoredNote **buckets = calloc (n_buckets, sizeof *buckets);
  if (buckets == NULL)
    return false;

  free (store->buckets);
  store->buckets = buckets;
  store->n_buckets = n_buckets;
  for (TactusStoredNote *stored = store->first; stored != NULL; stored = stored->next)
    add_to_bucket (store, stored);
  return true;
}

static TactusStoredNote *
refresh_end (TactusStoredNote *node)
{
  node->subtree_end_us = node->note.end_us;
  if (node->left != NULL)
    node->subtree_end_us = tactus_later (node->subtree_end_us, node->left->subtree_end_us);
  if (node->right != NULL)
    node->subtree_end_us = tactus_later (node->subtree_end_us, node->right->subtree_end_us);
  return node;
}

static void
split (TactusStoredNote *node, const TactusStoredNote *at, TactusStoredNote **before,
       TactusStoredNote **after)
{
  if (node == NULL)
    {
      *before = *after = NULL;
      return;
    }
  if (tactus_stored_note_precedes (node, at))
    {
      *before = node;
      split (node->right, at, &node->right, after);
    }
  else
    {
      *after = node;
      split (node->left, at, before, &node->left);
    }
  refresh_end (node);
}

static TactusStoredNote *
join (TactusStoredNote *before, TactusStoredNote *after)
{
  if (before == NULL || after == NULL)
    return before != NULL ? before : after;
  if (before->priority > after->priority)
    {
      before->right = join (before->right, after);
      return refresh_end (before);
    }
  after->left = join (before, after->left);
  return refresh_end (after);
}

static TactusStoredNote *
remove_from_tree (TactusStoredNote *node, const TactusStoredNote *stored)
{
  if (node == stored)
    return join (node->left, node->right);
  if (tactus_stored_note_precedes (node, stored))
    node->right = remove_from_tree (node->right, stored);
  else
    node->left = remove_from_tree (node->left, stored);
  return refresh_end (node);
}

/* The link of the list that points at the note, or would if it were there. */
static TactusStoredNote **
find_link (TactusStore *store, const TactusStoredNote *stored)
{
  TactusStoredNote **link = &store->first;

  for (TactusStoredNote *node = store->root; node != NULL;)
    if (tactus_stored_note_precedes (node, stored))
      {
        link = &node->next;
        node = node->right;
      }
    else
      node = node->left;
  return link;
}

void
tactus_store_insert (TactusStore *store, TactusStoredNote *stored)
{
  TactusStoredNote **link = find_link (store, stored);

  stored->next = *link;
  *link = stored;
  stored->priority = (uint32_t)tactus_mix_bits (store->n_inserted++);

  TactusStoredNote **branch = &store->root;
  while (*branch != NULL && (*branch)->priority > stored->priority)
    {
      TactusStoredNote *node = *branch;
      node->subtree_end_us = tactus_later (node->subtree_end_us, stored->note.end_us);
      branch = tactus_stored_note_precedes (node, stored) ? &node->right : &node->left;
    }
  split (*branch, stored, &stored->left, &stored->right);
  *branch = refresh_end (stored);

  add_to_bucket (store, stored);
  store->n_notes++;
}

void
tactus_store_unlink (TactusStore *store, TactusStoredNote *stored)
{
  TactusStoredNote **link = bucket_of (store, stored->note.id);

  while (*link != stored)
    link = &(*link)->same_bucket;
  *link = stored->same_bucket;

  *find_link (store, stored) = stored->next;
  store->root = remove_from_tree (store->root, stored);
  store->n_notes--;
}

void
tactus_store_remove (TactusStore *store, TactusStoredNote *stored)
{
  tactus_store_unlink (store, stored);
  free (stored);
}

TactusStoredNote *
tactus_store_lookup (const TactusStore *store, uint64_t id)
{
  TactusStoredNote *stored = store->n_buckets > 0 ? *bucket_of (store, id) : NULL;

  while (stored != NULL && stored->note.id != id)
    stored = stored->same_bucket;
  return stored;
}

TactusStoredNote *
tactus_store_find_from (const TactusStore *store, int64_t time_us)
{
  TactusStoredNote *found = NULL;

  for (TactusStoredNote *node = store->root; node != NULL;)
    if (node->note.time_us >= time_us)
      {
        found = node;
        node = node->left;
      }
    else
      node = node->right;
  return found;
}

static bool
visit_subtree (TactusStoredNote *node, int64_t time_us, TactusStoredNoteFunc visit, void *user_data)
{
  for (; node != NULL && node->subtree_end_us >= time_us; node = node->right)
    {
      if (!visit_subtree (node->left, time_us, visit, user_data))
        return false;
      if (node->note.time_us >= time_us)
        break;
      if (node->note.end_us >= time_us && !visit (node, user_data))
        return false;
    }
  return true;
}

bool
tactus_store_visit_under_way (const TactusStore *store, int64_t time_us, TactusStoredNoteFunc visit,
                              void *user_data)
{
  return visit_subtree (store->root, time_us, visit, user_data);
}
