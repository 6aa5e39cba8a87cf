/* Several contexts, shared or not, on one thread or on several. */

#include "draw.h"
#include "object.h"
#include "platform.h"
#include "shader.h"

#include <pthread.h>
#include <semaphore.h>

enum {
    WORKERS = 2,
    IMAGE_SIZE = 32
};

static void use_texture_viewer(void)
{
    shader_cover_program("uniform sampler2D image;", "texture(image, uv)");
}

static void enter_new_context(struct context *context)
{
    stage.platform->make_current(context);
    object_vertex_array();
}

static struct context *other;
static GLuint common_name;

/* Both contexts make the same objects in the same order, so their names are the same. */
static void set_up_unshared(void)
{
    use_texture_viewer();
    common_name = object_noise_texture(8, 1);
    other = stage.platform->create_context(NULL);
    enter_new_context(other);
    shader_cover_program("uniform sampler2D image;", "texture(image, uv.yx).bgra");
    REQUIRE(object_noise_texture(4, 2) == common_name);
    stage.platform->make_current(stage.context);
}

/* What the other context draws is proved by the read-back, which the capture holds. */
static void draw_unshared(int frame)
{
    stage.platform->make_current(other);
    draw_background(frame + 1);
    glBindTexture(GL_TEXTURE_2D, common_name);
    draw_tile(0, 1);
    stage_read_back("other", frame);
    REQUIRE(glGetError() == GL_NO_ERROR);

    stage.platform->make_current(stage.context);
    draw_background(frame);
    glBindTexture(GL_TEXTURE_2D, common_name);
    draw_tile(0, 1);
}

static GLuint loaded_texture;

static void load_in_passing_context(unsigned seed)
{
    struct context *loader = stage.platform->create_context(stage.context);
    stage.platform->make_current(loader);
    loaded_texture = object_noise_texture(8, seed);
    glFinish();
    stage.platform->make_current(stage.context);
    stage.platform->destroy_context(loader);
}

static void set_up_passing_contexts(void)
{
    use_texture_viewer();
    load_in_passing_context(0);
}

/* Each texture outlives the context that made it. */
static void draw_passing_contexts(int frame)
{
    draw_background(frame);
    glBindTexture(GL_TEXTURE_2D, loaded_texture);
    draw_tile(0, 2);
    load_in_passing_context(frame);
    glBindTexture(GL_TEXTURE_2D, loaded_texture);
    draw_tile(3, 2);
}

/* A worker's context is current on its thread from first to last, so nobody can borrow it. */
static struct worker {
    struct context *context;
    GLuint texture;
    int frame;
    GLsync may_draw, has_drawn;
    sem_t start, done;
} workers[WORKERS];

static GLsync flushed_fence(void)
{
    GLsync fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
    return fence;
}

static void consume_fence(GLsync fence)
{
    glWaitSync(fence, 0, GL_TIMEOUT_IGNORED);
    REQUIRE(glClientWaitSync(fence, 0, 20000000000) != GL_TIMEOUT_EXPIRED);
    glDeleteSync(fence);
}

static void *run_worker(void *argument)
{
    struct worker *worker = argument;
    enter_new_context(worker->context);
    worker->texture = object_noise_texture(IMAGE_SIZE, worker - workers);
    object_framebuffer();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, worker->texture, 0);
    shader_colored_program();
    object_triangle_buffer(worker - workers);
    draw_point_attributes(NULL);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE_MINUS_DST_COLOR, GL_ZERO);
    glFinish();

    while (sem_post(&worker->done) == 0 && sem_wait(&worker->start) == 0) {
        consume_fence(worker->may_draw);
        glViewport(worker->frame * 3 % 16, worker->frame * 5 % 16, 16, 16);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        REQUIRE(glGetError() == GL_NO_ERROR);
        worker->has_drawn = flushed_fence();
    }
    return NULL;
}

static void set_up_threads(void)
{
    use_texture_viewer();
    for (struct worker *worker = workers; worker < workers + WORKERS; worker++) {
        pthread_t thread;
        worker->context = stage.platform->create_context(stage.context);
        sem_init(&worker->start, 0, 0);
        sem_init(&worker->done, 0, 0);
        REQUIRE(pthread_create(&thread, NULL, run_worker, worker) == 0);
        sem_wait(&worker->done);
        worker->may_draw = flushed_fence();
    }
}

/* The workers run side by side. The fences that they wait for were made in the frame before. */
static void draw_threads(int frame)
{
    for (int i = 0; i < WORKERS; i++) {
        workers[i].frame = frame;
        sem_post(&workers[i].start);
    }
    draw_background(frame);
    for (int i = 0; i < WORKERS; i++) {
        sem_wait(&workers[i].done);
        consume_fence(workers[i].has_drawn);
        glBindTexture(GL_TEXTURE_2D, workers[i].texture);
        draw_tile(i * 3, 2);
        workers[i].may_draw = flushed_fence();
    }
}

static void set_up_wandering(void)
{
    use_texture_viewer();
    object_noise_texture(8, 1);
}

static void *draw_as_guest(void *unused)
{
    stage.platform->make_current(stage.context);
    draw_tile(3, 2);
    stage.platform->make_current(NULL);
    return unused;
}

/* The window's context visits a new thread in the middle of every frame. */
static void draw_wandering(int frame)
{
    pthread_t thread;
    draw_background(frame);
    stage.platform->make_current(NULL);
    REQUIRE(pthread_create(&thread, NULL, draw_as_guest, NULL) == 0);
    pthread_join(thread, NULL);
    stage.platform->make_current(stage.context);
    draw_tile(0, 2);
}

const struct scene contexts_scenes[] = {
    {"unshared_contexts", API_MODERN, set_up_unshared, .draw = draw_unshared},
    {"passing_contexts", API_MODERN, set_up_passing_contexts, .draw = draw_passing_contexts},
    {"threads_with_fences", API_MODERN, set_up_threads, .draw = draw_threads},
    {"wandering_context", API_MODERN, set_up_wandering, .draw = draw_wandering},
    {0},
};
