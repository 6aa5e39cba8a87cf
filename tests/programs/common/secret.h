/*
 * Secrets that a scene plants in memory which it never hands to the API. Each is one byte over and
 * over, and tells where it lay. bench/endurance/privacy.py searches captures for them: change both
 * together.
 */
#pragma once

#include "require.h"

#include <string.h>

enum secret {
    SECRET_BESIDE = 0xc1, /* before and after what is handed over */
    SECRET_BETWEEN_ROWS,
    SECRET_BETWEEN_ELEMENTS,
    SECRET_AFTER_TEXT,
    SECRET_UNUSED, /* padding, and members and pointers that the API ignores */
    SECRET_IN_OUTPUT,
    SECRET_FREED,
    SECRET_ON_STACK,
    SECRET_NONE, /* this one is handed over, and shows that the search works */
};

#define PLANT(object, secret) memset(&(object), secret, sizeof(object))

/* Whoever next uses the stack or the heap without clearing it finds secrets there. */
__attribute__((noinline, unused)) static void secret_litter(void)
{
    char stack[64 << 10];
    PLANT(stack, SECRET_ON_STACK);
    __asm__ volatile("" : : "r"(stack) : "memory");

    void *blocks[48];
    for (int i = 0; i < COUNT(blocks); i++) {
        size_t size = (size_t)16 << i % 12;
        REQUIRE(blocks[i] = malloc(size));
        __asm__ volatile("" : : "r"(memset(blocks[i], SECRET_FREED, size)) : "memory");
    }
    for (int i = 0; i < COUNT(blocks); i++)
        free(blocks[i]);
}

/* Fills `count` pieces, one every `stride` bytes, with what may be handed over. */
static inline void secret_fill_pieces(void *first, size_t count, size_t size, size_t stride)
{
    for (size_t i = 0; i < count; i++)
        memset((char *)first + i * stride, SECRET_NONE, size);
}
