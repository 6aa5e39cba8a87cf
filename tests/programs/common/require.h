#pragma once

#include <stdio.h>
#include <stdlib.h>

/* No status that Drawscope uses, so a test can tell whose failure it saw. */
#define REQUIRE_FAILED_STATUS 70

/* A program's check on itself. It holds alone, and must hold under Drawscope too. */
#define REQUIRE(condition)                                                          \
    do {                                                                            \
        if (!(condition)) {                                                         \
            fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition); \
            exit(REQUIRE_FAILED_STATUS);                                            \
        }                                                                           \
    } while (0)

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
