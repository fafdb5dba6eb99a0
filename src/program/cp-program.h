/* Finds the files that come with the running program. They are looked for from where the program
 * is, so that it works in a build folder and under any prefix with nothing set in the environment.
 */
#pragma once

/* Sets the locale and binds the translations. */
void cp_program_set_language(void);

/* Lets GSettings find our schema. It changes the environment, so call it before threads start. */
void cp_program_offer_schemas(void);

char *cp_program_dup_module_path(const char *name);
