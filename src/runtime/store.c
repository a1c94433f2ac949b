/* SPDX-License-Identifier: MIT */
#include "store-private.h"

#include <stdlib.h>

/* Consecutive ids, which are the usual kind, get neighbouring buckets and so share cache lines. */
static TactusRecord **
bucket_of (const TactusStore *store, uint64_t id)
{
  return &store->buckets[(tactus_scramble (id >> 8) + id) & (store->n_buckets - 1)];
}

static void
add_to_bucket (TactusStore *store, TactusRecord *record)
{
  TactusRecord **bucket = bucket_of (store, record->note.id);

  record->same_bucket = *bucket;
  *bucket = record;
}

void
tactus_store_clear (TactusStore *store)
{
  while (store->first != NULL)
    {
      TactusRecord *record = store->first;
      store->first = record->next;
      free (record);
    }
  free (store->buckets);
  *store = (TactusStore){ 0 };
}

bool
tactus_store_reserve (TactusStore *store, size_t n_more)
{
  if (n_more > SIZE_MAX / 64 - store->n_records)
    return false;
  if (store->n_records + n_more <= store->n_buckets)
    return true;

  size_t n_buckets = 16;
  while (n_buckets < (store->n_records + n_more) * 5 / 4)
    n_buckets *= 2;
  TactusRecord **buckets = calloc (n_buckets, sizeof *buckets);
  if (buckets == NULL)
    return false;

  free (store->buckets);
  store->buckets = buckets;
  store->n_buckets = n_buckets;
  for (TactusRecord *record = store->first; record != NULL; record = record->next)
    add_to_bucket (store, record);
  return true;
}

static TactusRecord *
refresh_end (TactusRecord *node)
{
  node->subtree_end_us = node->note.end_us;
  if (node->left != NULL)
    node->subtree_end_us = tactus_later (node->subtree_end_us, node->left->subtree_end_us);
  if (node->right != NULL)
    node->subtree_end_us = tactus_later (node->subtree_end_us, node->right->subtree_end_us);
  return node;
}

static void
split (TactusRecord *node, const TactusRecord *at, TactusRecord **before, TactusRecord **after)
{
  if (node == NULL)
    {
      *before = *after = NULL;
      return;
    }
  if (tactus_record_precedes (node, at))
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

static TactusRecord *
join (TactusRecord *before, TactusRecord *after)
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

static TactusRecord *
without (TactusRecord *node, const TactusRecord *record)
{
  if (node == record)
    return join (node->left, node->right);
  if (tactus_record_precedes (node, record))
    node->right = without (node->right, record);
  else
    node->left = without (node->left, record);
  return refresh_end (node);
}

/* The link of the list that points at the record, or would if it were there. */
static TactusRecord **
find_link (TactusStore *store, const TactusRecord *record)
{
  TactusRecord **link = &store->first;

  for (TactusRecord *node = store->root; node != NULL;)
    if (tactus_record_precedes (node, record))
      {
        link = &node->next;
        node = node->right;
      }
    else
      node = node->left;
  return link;
}

void
tactus_store_insert (TactusStore *store, TactusRecord *record)
{
  TactusRecord **link = find_link (store, record);

  record->next = *link;
  *link = record;
  record->priority = (uint32_t)tactus_scramble (store->n_inserted++);

  TactusRecord **branch = &store->root;
  while (*branch != NULL && (*branch)->priority > record->priority)
    {
      TactusRecord *node = *branch;
      node->subtree_end_us = tactus_later (node->subtree_end_us, record->note.end_us);
      branch = tactus_record_precedes (node, record) ? &node->right : &node->left;
    }
  split (*branch, record, &record->left, &record->right);
  *branch = refresh_end (record);

  add_to_bucket (store, record);
  store->n_records++;
}

void
tactus_store_remove (TactusStore *store, TactusRecord *record)
{
  TactusRecord **link = bucket_of (store, record->note.id);

  while (*link != record)
    link = &(*link)->same_bucket;
  *link = record->same_bucket;

  *find_link (store, record) = record->next;
  store->root = without (store->root, record);
  store->n_records--;
  free (record);
}

TactusRecord *
tactus_store_lookup (const TactusStore *store, uint64_t id)
{
  TactusRecord *record = store->n_buckets > 0 ? *bucket_of (store, id) : NULL;

  while (record != NULL && record->note.id != id)
    record = record->same_bucket;
  return record;
}

TactusRecord *
tactus_store_find_from (const TactusStore *store, int64_t time_us)
{
  TactusRecord *found = NULL;

  for (TactusRecord *node = store->root; node != NULL;)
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
visit_subtree (TactusRecord *node, int64_t time_us, TactusRecordFunc visit, void *user_data)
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
tactus_store_visit_under_way (const TactusStore *store, int64_t time_us, TactusRecordFunc visit,
                              void *user_data)
{
  return visit_subtree (store->root, time_us, visit, user_data);
}
