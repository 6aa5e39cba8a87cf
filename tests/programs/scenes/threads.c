/* A second thread whose work falls at an awkward moment of the first one's frame. */

#include "draw.h"
#include "object.h"
#include "platform.h"
#include "shader.h"

#include <pthread.h>
#include <semaphore.h>
#include <string.h>
#include <unistd.h>

static struct {
    void (*job)(int frame);
    int frame;
    sem_t start, done;
} worker;

static void *run_worker(void *context)
{
    if (context)
        stage.platform->make_current(context);
    while (sem_wait(&worker.start) == 0) {
        worker.job(worker.frame);
        sem_post(&worker.done);
    }
    return NULL;
}

/* `context` may be NULL. */
static void create_worker(struct context *context)
{
    pthread_t thread;
    sem_init(&worker.start, 0, 0);
    sem_init(&worker.done, 0, 0);
    REQUIRE(pthread_create(&thread, NULL, run_worker, context) == 0);
}

static void start_job(void (*job)(int frame), int frame)
{
    worker.job = job;
    worker.frame = frame;
    sem_post(&worker.start);
}

static void run_job(void (*job)(int frame), int frame)
{
    start_job(job, frame);
    sem_wait(&worker.done);
}

enum {
    MAPPED_BYTES = 1024,
    WRITTEN_INDEX = 64,
    SLOW_ITERATIONS = 20000
};

static GLfloat *mapped;

static void set_up_mapped_writer(void)
{
    const GLbitfield access = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferStorage(GL_SHADER_STORAGE_BUFFER, MAPPED_BYTES, NULL, access);
    mapped = glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, MAPPED_BYTES, access);
    REQUIRE(mapped);
    memset(mapped, 0, MAPPED_BYTES);
    shader_cover_program("layout(std430, binding = 0) readonly buffer Mapped { float values[]; };\n"
                         "layout(location = 0) uniform int index;\n"
                         "layout(location = 1) uniform int iterations;\n"
                         "float work() {\n"
                         "    float x = uv.x;\n"
                         "    for (int i = 0; i < iterations; i++) x = sin(x) + 1.0;\n"
                         "    return x;\n"
                         "}\n",
                         "vec4(values[index], work() * 0.1, 0.0, 1.0)");
    create_worker(NULL);
}

/* The pause aims the write at the time that the slow draw takes. The picture is the same if not. */
static void write_mapped(int frame)
{
    usleep(3000);
    mapped[WRITTEN_INDEX] = frame % 8 / 8.0f;
}

static void draw_value(int tile, int index, int iterations)
{
    glUniform1i(0, index);
    glUniform1i(1, iterations);
    draw_tile(tile, 4);
}

/* The value that the second draw reads is written while the first, which does not read it, runs. */
static void draw_mapped_writer(int frame)
{
    draw_background(frame);
    start_job(write_mapped, frame);
    draw_value(0, 0, SLOW_ITERATIONS);
    sem_wait(&worker.done);
    draw_value(1, WRITTEN_INDEX, 1);
    glFinish();
}

static GLuint shared_texture;

static void target_shared_texture(int frame)
{
    (void)frame;
    object_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, shared_texture, 0);
}

static void paint(int frame)
{
    glColor3f(frame % 8 / 8.0f, 1, 0);
    draw_immediate_square();
}

static void finish(int frame)
{
    (void)frame;
    glFinish();
}

static void set_up_unflushed(void)
{
    shared_texture = object_noise_texture(4, 1);
    glEnable(GL_TEXTURE_2D);
    glFinish();
    create_worker(stage.platform->create_context(stage.context));
    run_job(target_shared_texture, 0);
    run_job(paint, 1);
}

/* The worker's draw for each frame waits, unflushed, across the swap before it. */
static void draw_unflushed(int frame)
{
    draw_background(frame);
    run_job(finish, frame);
    glBindTexture(GL_TEXTURE_2D, shared_texture);
    draw_immediate_square();
    glFinish();
    run_job(paint, frame + 1);
}

static void set_up_color_first(void)
{
    create_worker(stage.platform->create_context(stage.context));
}

/* The context's first call in each frame is one that could as well stand inside a glBegin. */
static void set_color(int frame)
{
    glColor3f(frame % 8 / 8.0f, 1, 0);
    glFlush();
}

static void draw_color_first(int frame)
{
    run_job(set_color, frame);
    draw_background(frame);
}

const struct scene threads_scenes[] = {
    {"thread_writes_mapping", API_CORE, set_up_mapped_writer, .draw = draw_mapped_writer},
    {"thread_leaves_draw_unflushed", API_COMPATIBILITY, set_up_unflushed, .draw = draw_unflushed},
    {"thread_starts_with_color", API_COMPATIBILITY, set_up_color_first, .draw = draw_color_first},
    {0},
};
