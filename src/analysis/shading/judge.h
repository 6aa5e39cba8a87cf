// Compares a shader's numbers with the driver's, one by one.
#pragma once

#include "analysis/shading/run.h"

enum {
    JUDGE_PAIR_LIMIT = 1 << 20
};

struct judged_pair {
    double ours, drivers;
    bool is_same;
};

struct judge {
    struct shading_comparison *comparison; // whose tolerance is set
    struct bytes compared;                 // what was, as a list of phrases
    struct bytes remarks;                  // sentences
    bool is_excused;                  // what differs may rightly do so, and the remarks say why
    VECTOR(struct judged_pair) pairs; // the first so many, in the order of their comparing
};

// How far beyond the tolerance two floats lie, in multiples of it; 0 if they match. `magnitude` is
// that of the vector that the driver's is in.
double judge_excess(const struct judge *judge, double ours, double drivers, double magnitude);
// Counts a pair, and keeps it under its name if it differs.
void judge_note(struct judge *judge, bool is_same, double ours, double drivers, const char *format,
                ...) __attribute__((format(printf, 5, 6)));
void judge_name_compared(struct judge *judge, const char *phrase);
void judge_release(struct judge *judge);

// One number of a vertex that the shader has put out, and where the driver's is in a mesh.
struct output_number {
    const struct port *port;
    uint32_t index;
    double value;
    uint64_t bits; // of an integer
};

typedef VECTOR(struct output_number) output_numbers;

// Appends those that a thread has defined, or with `emission` those of an emitted vertex. The run's
// outputs have been connected to the driver's.
void judge_read_vertex(const struct shading_run *run, uint32_t thread, const size_t *emission,
                       output_numbers *numbers);
// The sum of their excesses over a row of the driver's, or as much of it as reaches `limit`.
double judge_distance(const struct judge *judge, const struct output_number *numbers, size_t count,
                      uint64_t row, double limit);
// `prefix` goes before their names.
void judge_vertex(struct judge *judge, const struct output_number *numbers, size_t count,
                  uint64_t row, const char *prefix);
// What follows the name of one of a leaf's numbers: "", ".y" or "[1].z".
struct phrase judge_suffix(const struct module_type *type, uint32_t index);
