/* Values that a user can set: workload parameters, tunables and backend options. */
#ifndef GPUBENCH_OPTION_H
#define GPUBENCH_OPTION_H

#include <gpubench/base.h>

typedef uint32_t gb_option_type;
enum {
  GB_OPTION_INTEGER = 0,
  GB_OPTION_REAL = 1,
  GB_OPTION_CHOICE = 2, /* one of `choices` */
  GB_OPTION_TEXT = 3,
  GB_OPTION_FILE = 4, /* an absolute path, or "" for none; results record the content's hash */
};

/* A declaration. The host checks users' values against it before any case runs. */
typedef struct gb_option {
  uint32_t struct_size;
  gb_option_type type;
  const char* name;
  const char* description;
  const char* default_value; /* as a user would type it */
  double minimum;            /* inclusive bounds of a number; both 0 for none */
  double maximum;
  const char* const* choices;
  uint64_t choice_count;
} gb_option;

/* An integer that changes how fast a workload runs, never what it computes. */
typedef struct gb_tunable {
  uint32_t struct_size;
  const char* name;
  const char* description;
  const char* variant; /* the one variant that has it; NULL for all */
  const int64_t* candidates;
  uint64_t candidate_count;
} gb_tunable;

/* The value of one option or tunable. */
typedef struct gb_setting {
  uint32_t struct_size;
  const char* name;
  const char* text; /* for every type */
  int64_t integer;  /* for integers and tunables */
  double real;      /* for every number */
} gb_setting;

#endif
