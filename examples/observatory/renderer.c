#include "renderer.h"

#include <stdio.h>

enum {
    SHADOW_SIZE = 1024
};

/* The uniform block of common.glsl, in std140 layout. */
typedef struct {
    Matrix world_to_clip, world_to_shadow;
    Vector eye;
    float seconds;
    _Alignas(16) Vector toward_sun;
    _Alignas(16) Vector orb;
} View;

static Target create_target(const char *name, int width, int height, GLenum depth, int samples)
{
    return target_create((TargetDescription){name, width, height, GL_RGBA16F, depth, samples});
}

static void create_targets(Renderer *renderer, int width, int height)
{
    const GLenum depth = GL_DEPTH_COMPONENT24;
    renderer->window = (Target){.width = width, .height = height};
    renderer->reflection = create_target("Reflection", width, height, depth, 0);
    renderer->multisampled = create_target("Multisampled scene", width, height, depth, 4);
    renderer->resolved = create_target("Scene", width, height, 0, 0);
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        char name[32];
        snprintf(name, sizeof name, "Bloom %d", level + 1);
        renderer->bloom[level] = create_target(name, width / 2 >> level, height / 2 >> level, 0, 0);
    }
    renderer->shadow = target_create((TargetDescription){
        .name = "Shadow map", .width = SHADOW_SIZE, .height = SHADOW_SIZE, .depth_format = depth});
    glBindTexture(GL_TEXTURE_2D, renderer->shadow.depth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
}

void renderer_create(Renderer *renderer, int width, int height)
{
    for (ProgramKind kind = 0; kind < PROGRAM_COUNT; kind++)
        renderer->programs[kind] = program_create(kind);
    for (Shape shape = 0; shape < SHAPE_COUNT; shape++)
        renderer->meshes[shape] = mesh_create(shape);
    create_targets(renderer, width, height);

    glGenVertexArrays(1, &renderer->no_vertices);
    glGenBuffers(1, &renderer->view_buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, renderer->view_buffer);
    glObjectLabel(GL_BUFFER, renderer->view_buffer, -1, "View");
    glDepthFunc(GL_LEQUAL);
}

static void begin(const char *group)
{
    glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, -1, group);
}

static void end(void)
{
    glPopDebugGroup();
}

static void set_view(const View *view)
{
    glBufferData(GL_UNIFORM_BUFFER, sizeof *view, view, GL_STREAM_DRAW);
}

static void bind_texture(TextureUnit unit, GLuint texture)
{
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture);
}

static void draw_screen(const Renderer *renderer, ProgramKind kind)
{
    glUseProgram(renderer->programs[kind]);
    glBindVertexArray(renderer->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw_objects(const Renderer *renderer, const Scene *scene, ProgramKind kind)
{
    GLuint program = renderer->programs[kind];
    GLint placement = glGetUniformLocation(program, "placement");
    GLint color = glGetUniformLocation(program, "color");
    GLint metal = glGetUniformLocation(program, "metal");
    GLint glow = glGetUniformLocation(program, "glow");
    glUseProgram(program);

    const char *group = NULL;
    for (int index = 0; index < scene->object_count; index++) {
        const Object *object = &scene->objects[index];
        const Material *material = &object->material;
        if (kind == PROGRAM_DEPTH && material->glow > 0)
            continue;
        if (object->group != group) {
            if (group)
                end();
            group = object->group;
            begin(group);
        }
        glUniformMatrix4fv(placement, 1, GL_FALSE, object->placement.columns[0]);
        if (kind == PROGRAM_OBJECT) {
            glUniform3f(color, material->color.x, material->color.y, material->color.z);
            glUniform1f(metal, material->metal);
            glUniform1f(glow, material->glow);
        }
        mesh_draw(&renderer->meshes[object->shape]);
    }
    if (group)
        end();
}

static void shadow_pass(const Renderer *renderer, const Scene *scene, View view)
{
    begin("Shadow map");
    view.world_to_clip = view.world_to_shadow;
    set_view(&view);
    bind_texture(UNIT_SHADOW_MAP, 0);
    target_bind(&renderer->shadow);
    glClear(GL_DEPTH_BUFFER_BIT);
    draw_objects(renderer, scene, PROGRAM_DEPTH);
    bind_texture(UNIT_SHADOW_MAP, renderer->shadow.depth);
    end();
}

/* The sky comes last, so that it is shaded only where it shows. */
static void draw_world(const Renderer *renderer, const Scene *scene, const View *view,
                       const Target *target)
{
    set_view(view);
    target_bind(target);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_objects(renderer, scene, PROGRAM_OBJECT);
    begin("Sky");
    draw_screen(renderer, PROGRAM_SKY);
    end();
}

static void reflection_pass(const Renderer *renderer, const Scene *scene, View view)
{
    begin("Reflection");
    Matrix mirror = matrix_place((Vector){0, 0, 0}, (Vector){1, -1, 1});
    view.world_to_clip = matrix_multiply(view.world_to_clip, mirror);
    view.eye.y = -view.eye.y;
    draw_world(renderer, scene, &view, &renderer->reflection);
    end();
}

static void scene_pass(const Renderer *renderer, const Scene *scene, View view)
{
    begin("Scene");
    draw_world(renderer, scene, &view, &renderer->multisampled);
    begin("Lake");
    bind_texture(UNIT_SOURCE, renderer->reflection.color);
    draw_screen(renderer, PROGRAM_LAKE);
    end();

    const Target *resolved = &renderer->resolved;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, resolved->framebuffer);
    glBlitFramebuffer(0, 0, resolved->width, resolved->height, 0, 0, resolved->width,
                      resolved->height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    end();
}

static void add_to(const Renderer *renderer, const Target *target, ProgramKind kind)
{
    target_bind(target);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    draw_screen(renderer, kind);
    glDisable(GL_BLEND);
}

static void light_shafts_pass(const Renderer *renderer)
{
    begin("Light shafts");
    add_to(renderer, &renderer->resolved, PROGRAM_LIGHT_SHAFTS);
    end();
}

static void bloom_pass(const Renderer *renderer)
{
    begin("Bloom");
    const Target *bloom = renderer->bloom;
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        bind_texture(UNIT_SOURCE, level ? bloom[level - 1].color : renderer->resolved.color);
        target_bind(&bloom[level]);
        draw_screen(renderer, PROGRAM_BLOOM_DOWN);
    }
    for (int level = BLOOM_LEVELS - 1; level > 0; level--) {
        bind_texture(UNIT_SOURCE, bloom[level].color);
        add_to(renderer, &bloom[level - 1], PROGRAM_BLOOM_UP);
    }
    end();
}

static void tone_map_pass(const Renderer *renderer)
{
    begin("Tone map");
    target_bind(&renderer->window);
    bind_texture(UNIT_SOURCE, renderer->resolved.color);
    bind_texture(UNIT_BLOOM, renderer->bloom[0].color);
    draw_screen(renderer, PROGRAM_TONE_MAP);
    end();
}

static View view_of(const Scene *scene, float aspect)
{
    Vector orb = scene->orb;
    Vector sun = scene->toward_sun;
    Matrix from_sun = matrix_look_at((Vector){orb.x + sun.x, orb.y + sun.y, orb.z + sun.z}, orb);
    Matrix shadow_box = matrix_place((Vector){0, 0, 0}, (Vector){1 / 8.f, 1 / 5.f, -1 / 30.f});
    return (View){
        .world_to_clip = matrix_multiply(matrix_perspective(0.66f, aspect, 1, 200),
                                         matrix_look_at(scene->eye, scene->target)),
        .world_to_shadow = matrix_multiply(shadow_box, from_sun),
        .eye = scene->eye,
        .seconds = scene->seconds,
        .toward_sun = sun,
        .orb = orb,
    };
}

void renderer_draw(const Renderer *renderer, const Scene *scene)
{
    View view = view_of(scene, (float)renderer->window.width / renderer->window.height);

    glEnable(GL_DEPTH_TEST);
    shadow_pass(renderer, scene, view);
    reflection_pass(renderer, scene, view);
    scene_pass(renderer, scene, view);

    glDisable(GL_DEPTH_TEST);
    light_shafts_pass(renderer);
    bloom_pass(renderer);
    tone_map_pass(renderer);
}
