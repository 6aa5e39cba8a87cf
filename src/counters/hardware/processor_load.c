// GPUBusy on a driver that draws on the CPU, whose cores are then the GPU's units.
#include <sched.h>
#include <unistd.h>

#include "base/clock.h"
#include "counters/hardware/diagnosis.h"
#include "counters/hardware/hardware.h"

struct processor {
    struct source source;
    struct source_counter counter;
    void (*glFinish)(void);
    unsigned core_count;
};

struct interval {
    uint64_t elapsed, used;
};

struct processor_meter {
    struct meter meter;
    VECTOR(struct interval) intervals; // by the stretch's number
};

static struct interval finish(const struct meter *meter)
{
    ((const struct processor *)meter->source)->glFinish();
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (struct interval){clock_now(), used.tv_sec * 1000000000ULL + used.tv_nsec};
}

static enum drawscope_status create(struct source *source, const struct meter_setup *setup,
                                    struct meter **meter)
{
    (void)source, (void)setup;
    *meter = memory_allocate(sizeof(struct processor_meter));
    return DRAWSCOPE_OK;
}

static enum drawscope_status begin(struct meter *base, const struct stretch *stretch)
{
    struct processor_meter *meter = (struct processor_meter *)base;
    while (meter->intervals.count <= stretch->number)
        VECTOR_PUSH(&meter->intervals, (struct interval){0});
    meter->intervals.items[stretch->number] = finish(base);
    return DRAWSCOPE_OK;
}

static enum drawscope_status end(struct meter *base, const struct stretch *stretch)
{
    struct interval now = finish(base);
    struct interval *interval = &((struct processor_meter *)base)->intervals.items[stretch->number];
    *interval = (struct interval){now.elapsed - interval->elapsed, now.used - interval->used};
    return DRAWSCOPE_OK;
}

static enum drawscope_status read_load(struct meter *base, const struct stretch *stretch,
                                       double *values)
{
    struct interval interval = ((struct processor_meter *)base)->intervals.items[stretch->number];
    double room = (double)interval.elapsed * ((struct processor *)base->source)->core_count;
    // The kernel credits a thread on another core only at its next tick, which may come late.
    *values = room > 0 ? MINIMUM(100 * (double)interval.used / room, 100) : 0;
    return DRAWSCOPE_OK;
}

static void destroy(struct meter *meter)
{
    VECTOR_RELEASE(&((struct processor_meter *)meter)->intervals);
    free(meter);
}

struct source *processor_load_open(const struct source_device *device)
{
    static const struct source_functions functions = {
        .create = create, .begin = begin, .end = end, .read = read_load, .destroy = destroy};
    static const struct drawscope_counter measured = {
        .description =
            "This driver draws on the CPU, so it is the part of the cores' time that the "
            "process used, between a finish before the sample and a finish after it. "
            "Work that keeps one of four cores busy gives 25.",
        .formula = "100 * the process's CPU time / elapsed time / cores that it may run on",
        .includes =
            "The program's own threads as well as the driver's, which cannot be told apart.",
        .excludes = "Time that other processes took on those cores.",
        .available = true,
    };
    static const struct drawscope_counter unmeasured = {
        .reason =
            "This driver draws on the CPU, and runs a sample later on a thread of its own, so "
            "no CPU time can be tied to it. Use a GPU's driver.",
    };
    if (diagnosis_family(device) != FAMILY_PROCESSOR)
        return NULL;
    struct processor *processor = memory_allocate(sizeof(*processor));
    cpu_set_t cores;
    processor->core_count = sched_getaffinity(0, sizeof(cores), &cores) == 0
                                ? CPU_COUNT(&cores)
                                : sysconf(_SC_NPROCESSORS_ONLN);
    if (!device->is_vulkan)
        processor->glFinish = device->get_function(device, "glFinish");
    processor->counter = (struct source_counter){
        .id = COUNTER_GPUBusy, .description = processor->glFinish ? measured : unmeasured};
    processor->source = (struct source){.functions = &functions,
                                        .name = "the process's CPU time",
                                        .counters = &processor->counter,
                                        .counter_count = 1,
                                        .overlaps = true,
                                        .waits = true};
    return &processor->source;
}
