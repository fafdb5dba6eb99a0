#pragma once

/* Defines wrap_NAME(), which the linker's --wrap=NAME puts in place of the program's calls to
 * NAME(), and declares real_NAME(). */
#define WRAP(type, name, ...)                                                                      \
  type real_##name(__VA_ARGS__) __asm__("__real_" #name);                                          \
  type wrap_##name(__VA_ARGS__) __asm__("__wrap_" #name);                                          \
  type wrap_##name(__VA_ARGS__)
