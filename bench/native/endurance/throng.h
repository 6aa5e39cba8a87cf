/*
 * A program whose threads all use a graphics API at once, for ThreadSanitizer. They wait for each
 * other only where the API demands it, since any order between them would hide a race.
 */
#pragma once

enum {
    THRONG_WORKERS = 3
};

/* Each API has these. The first two run on the main thread. */
void throng_open(int count, char **arguments);
void throng_draw_frame(long frame);
/* One round of a worker's. */
void throng_work(int worker, long round);
/* On the worker's own thread, after its last round. */
void throng_leave(int worker);
