#include "fixture.h"

#include <sys/mman.h>
#include <unistd.h>

#define SIGNATURE(name, role, ...)                                                           \
    {                                                                                        \
        name, (const struct parameter[]){__VA_ARGS__},                                       \
            sizeof((const struct parameter[]){__VA_ARGS__}) / sizeof(struct parameter), role \
    }

const struct signature fixture_draw = SIGNATURE("draw", ROLE_NONE, {"count", "", VALUE_I32, 0});
const struct signature fixture_upload =
    SIGNATURE("upload", ROLE_NONE, {"data", "", VALUE_BYTES, PARAMETER_ARRAY});
const struct signature fixture_source =
    SIGNATURE("source", ROLE_NONE, {"strings", "", VALUE_TEXTS, PARAMETER_ARRAY});
const struct signature fixture_push =
    SIGNATURE("push", ROLE_MARKER_PUSH, {"name", "", VALUE_TEXT, PARAMETER_ARRAY});
const struct signature fixture_pop = {"pop", .role = ROLE_MARKER_POP};
const struct signature fixture_swap = {"swap", .role = ROLE_NONE};
const struct signature fixture_presented =
    SIGNATURE("presented", ROLE_PRESENTED, {"surface", "", VALUE_U32, 0},
              {"width", "", VALUE_U32, 0}, {"height", "", VALUE_U32, 0},
              {"storage", "", VALUE_U32, 0}, {"pixels", "", VALUE_BYTES, PARAMETER_ARRAY});

struct fixture fixture_begin(void)
{
    int descriptor = memfd_create("fixture", MFD_CLOEXEC);
    assert_true(descriptor >= 0);
    return (struct fixture){descriptor, writer_create(descriptor, "fixture")};
}

void fixture_add(struct fixture *fixture, struct call call)
{
    struct error error;
    if (!writer_add_call(fixture->writer, &call, &error))
        fail_msg("%s", error.message);
}

int fixture_finish(struct fixture *fixture)
{
    struct error error;
    if (!writer_finish(fixture->writer, &error))
        fail_msg("%s", error.message);
    writer_destroy(fixture->writer);
    return fixture->descriptor;
}

struct capture *fixture_open(struct fixture *fixture)
{
    struct error error;
    struct capture *capture = capture_open(fixture_finish(fixture), "fixture", &error);
    close(fixture->descriptor);
    if (!capture)
        fail_msg("%s", error.message);
    return capture;
}

uint64_t fixture_random(void)
{
    static unsigned short state[3] = {1, 2, 3};
    uint64_t high = (uint32_t)jrand48(state);
    return high << 32 | (uint32_t)jrand48(state);
}

void fixture_fill(void *data, size_t size)
{
    for (size_t i = 0; i < size; i++)
        ((uint8_t *)data)[i] = (uint8_t)(fixture_random() >> 24);
}

static char folder[] = "/tmp/drawscope-unit-XXXXXX";

int fixture_enter_folder(void **state)
{
    (void)state;
    return !mkdtemp(folder) || chdir(folder);
}

int fixture_leave_folder(void **state)
{
    (void)state;
    return rmdir(folder);
}
