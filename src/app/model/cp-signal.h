#pragma once

#include <glib-object.h>

/* A signal without arguments. */
static inline guint
cp_signal_new(const char *name, gpointer klass)
{
  return g_signal_new(name, G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                      G_TYPE_NONE, 0);
}

static inline guint
cp_signal_new_with_pointer(const char *name, gpointer klass)
{
  return g_signal_new(name, G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                      G_TYPE_NONE, 1, G_TYPE_POINTER);
}

/* Calls handler(receiver, …) for as long as both objects live. */
#define cp_signal_follow(source, name, handler, receiver)                                          \
  g_signal_connect_object(source, name, G_CALLBACK(handler), receiver, G_CONNECT_SWAPPED)
