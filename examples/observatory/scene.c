#include "scene.h"

#include <assert.h>
#include <math.h>

enum {
    FRAMES_A_SECOND = 30,
    FRAMES_A_LOOP = 108000,
    COLUMNS = 12,
    RINGS = 4,
    LANTERNS = 22
};

static const Material marble = {.color = {0.78, 0.72, 0.66}};
static const Material slate = {.color = {0.36, 0.34, 0.36}};
static const Material brass = {.color = {1, 0.62, 0.22}, .metal = 1};
static const Material starlight = {.color = {0.25, 0.75, 1}, .glow = 9};
static const Material paper = {.color = {1, 0.3, 0.05}, .glow = 4};

static Matrix place(float x, float y, float z, float size)
{
    return matrix_place((Vector){x, y, z}, (Vector){size, size, size});
}

static void add(Scene *scene, const char *group, Shape shape, Material material, Matrix placement)
{
    assert(scene->object_count < SCENE_MOST_OBJECTS);
    scene->objects[scene->object_count++] = (Object){group, shape, material, placement};
}

static void add_temple(Scene *scene)
{
    static const char group[] = "Temple";
    for (int column = 0; column < COLUMNS; column++) {
        float angle = 2 * M_PI * (column + 0.5) / COLUMNS;
        add(scene, group, SHAPE_COLUMN, marble,
            place(4.65f * cosf(angle), 0.8f, 4.65f * sinf(angle), 1));
    }
    add(scene, group, SHAPE_CORNICE, marble, place(0, 6, 0, 1));
    add(scene, group, SHAPE_STEPS, slate, place(0, 0, 0, 1));
}

/* Each ring is hinged inside the last, as in a gimbal, and carries a planet. */
static void add_orrery(Scene *scene)
{
    static const char group[] = "Orrery";
    Matrix hinge = place(scene->orb.x, scene->orb.y, scene->orb.z, 1);
    add(scene, group, SHAPE_PEDESTAL, brass, place(0, 0.8f, 0, 1));
    add(scene, group, SHAPE_SPHERE, starlight, matrix_multiply(hinge, place(0, 0, 0, 0.5f)));

    hinge = matrix_multiply(hinge, matrix_rotation(AXIS_Y, 0.3f + 0.15f * scene->seconds));
    hinge = matrix_multiply(hinge, matrix_rotation(AXIS_X, M_PI / 2));
    for (int ring = 0; ring < RINGS; ring++) {
        float radius = 2 - 0.3f * ring;
        float phase = scene->seconds * (0.2f + 0.1f * ring);
        add(scene, group, SHAPE_RING, brass, matrix_multiply(hinge, place(0, 0, 0, radius)));
        Matrix orbit = matrix_multiply(hinge, matrix_rotation(AXIS_Y, 0.8f + 1.9f * ring + phase));
        add(scene, group, SHAPE_SPHERE, brass, matrix_multiply(orbit, place(radius, 0, 0, 0.16f)));
        hinge = matrix_multiply(hinge, matrix_rotation(ring % 2 ? AXIS_Z : AXIS_X, 1 + phase));
    }
}

/* Steps of the golden angle scatter them evenly. Some float on the lake, and the rest in the air.
 */
static void add_lanterns(Scene *scene)
{
    for (int lantern = 0; lantern < LANTERNS; lantern++) {
        float angle = 2.39996f * lantern + 0.01f * scene->seconds;
        float distance = 8.2f + 0.36f * lantern;
        float sway = 0.2f * sinf(0.6f * scene->seconds + lantern);
        float height = sinf(angle) > 0.1f ? 0 : 3 + (lantern * 7 % 11) * 0.8f + sway;
        add(scene, "Lanterns", SHAPE_LANTERN, paper,
            place(distance * cosf(angle), height, distance * sinf(angle), height ? 0.55f : 0.34f));
    }
}

void scene_arrange(Scene *scene, long frame)
{
    float seconds = (float)(frame % FRAMES_A_LOOP) / FRAMES_A_SECOND;
    float bearing = 0.25f * sinf(0.1f * seconds);
    *scene = (Scene){
        .seconds = seconds,
        .eye = {23 * sinf(bearing), 2.1f, 23 * cosf(bearing)},
        .target = {-2.6f, 2.5f, 0},
        .toward_sun = vector_normalize((Vector){-0.165f, 0.115f, -1}),
        .orb = {0, 3.55f, 0},
    };
    add_temple(scene);
    add_orrery(scene);
    add_lanterns(scene);
}
