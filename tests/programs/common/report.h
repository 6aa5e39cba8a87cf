#pragma once

/* Prints one line and flushes it, so that `_exit`, `fork` and crashes neither lose nor repeat it.
 */
void report_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

/*
 * Prints the hash of RGBA8 pixels as glReadPixels gave them. With --output, also writes their
 * colours to NAME-NUMBER.ppm, top row first.
 */
void report_pixels(const char *name, int number, int width, int height,
                   const unsigned char *pixels);
