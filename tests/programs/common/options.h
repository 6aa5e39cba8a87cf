#pragma once

#include <stdbool.h>

/* The command line that every test program shares. A frame number of 0 means never. */
struct options {
    const char *subject;  /* the scene, or the way to load GL */
    const char *output;   /* the folder for read-backs; NULL writes none */
    const char *api;      /* NULL: the first that the scene supports */
    const char *platform; /* NULL: GLX for desktop GL, EGL on X11 for GLES */
    int frames;
    int sleep_milliseconds;
    int exit_status;
    int crash_in_frame;
    int wait_in_frame; /* says "waiting", then blocks until a line or the end of standard input */
    bool list;
    bool no_read_back;
    bool no_swap;
    bool fork_first;
    bool fork_each_frame;
    bool exec_after_set_up;
    bool change_directory;
    bool quick_exit;
};

extern struct options options;

/* Fills `options`, or ends the program with a message. */
void options_parse(int argc, char **argv);
