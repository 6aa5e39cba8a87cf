// What each stage of a draw takes and gives.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "rig.h"

static struct rig *begin(struct rig *rig, const char *name)
{
    rig->options.checks = FINDING_ALL;
    rig_open(rig, name);
    machine_begin(rig->machine, &(struct machine_group){.is_reversible = true});
    return rig;
}

static size_t finding_count(const struct rig *rig)
{
    return machine_findings(rig->machine, &(const struct finding *){0});
}

static bool give_uniform(void *context, const struct module_leaf *leaf, uint32_t *cells,
                         struct error *error)
{
    (void)context, (void)error;
    if (!strcmp(leaf->name, "lights[1].position"))
        memcpy(cells, (float[]){1, 2}, 2 * sizeof(float));
    if (!strcmp(leaf->name, "lights[1].is_on"))
        cells[0] = UINT32_MAX;
    return true;
}

TEST(vertices_read_plain_uniforms_by_name_and_count_atomically)
{
    struct sampling_texture cookie = {.width = 7, .height = 1, .layers = 1, .levels = 1};
    struct rig *rig = rig_fresh();
    rig->options = (struct machine_options){.host.uniform = give_uniform, .threads = 2};
    ARRAY_EACH(image, rig->images)
        image->texture = &cookie;
    begin(rig, "plain.vert");
    rig_write(rig, MACHINE_EVERY_THREAD, "weight", &(float){10});
    rig_write(rig, 1, "gl_VertexID", &(uint32_t){1});
    rig_finish(rig);
    for (uint32_t i = 0; i < 4; i++) {
        assert_true(rig_float(rig, 0, "gl_PerVertex", i) == ((float[]){0, 0, 0, 7})[i]);
        assert_true(rig_float(rig, 1, "gl_PerVertex", i) == ((float[]){30, 60, 1, 7})[i]);
    }
    assert_true(rig_float(rig, 0, "gl_PerVertex", 4) == 32);
    assert_int_equal(rig->buffers[0].words[3], 2);
    assert_int_equal(finding_count(rig), 0);

    struct arena arena = {0};
    struct module_leaf *leaves;
    const struct module_variable *varyings = rig_variable(rig, "varyings");
    assert_int_equal(module_leaves(rig->module, varyings, &arena, &leaves), 4);
    assert_string_equal(leaves[3].name, "Varyings.lasts[1]");
    assert_true(leaves[0].is_flat && !leaves[1].is_flat && leaves[3].is_noperspective);
    assert_true(leaves[1].location == 4 && leaves[3].location == 7);
    assert_true(rig_float(rig, 1, "varyings", leaves[3].cell) == 1);
    assert_false(machine_read(rig->machine, 1, varyings, leaves[2].cell, 1, &(uint32_t){0}));
    module_leaves(rig->module, rig_variable(rig, "gl_PerVertex"), &arena, &leaves);
    assert_string_equal(leaves[0].name, "gl_Position");
    assert_int_equal(leaves[0].built_in, SpvBuiltInPosition);
    arena_release(&arena);
}

TEST(a_patchs_threads_share_their_outputs)
{
    struct rig *rig = begin(rig_fresh(), "patch.tesc");
    machine_write(rig->machine, MACHINE_EVERY_THREAD, rig_variable(rig, "heights"), 0, 3,
                  (const uint32_t *)(float[]){1, 10, 100});
    rig_finish(rig);
    assert_true(rig_float(rig, 0, "sum", 0) == 222 && rig_float(rig, 0, "doubled", 2) == 200);
    assert_true(rig_float(rig, 0, "gl_TessLevelOuter", 2) == 3);
    assert_int_equal(rig_variable(rig, "doubled")->vertex_count, 3);
    assert_int_equal(rig_variable(rig, "gl_TessLevelOuter")->vertex_count, 0);
    assert_int_equal(finding_count(rig), 0);
}

TEST(a_geometry_shader_emits_up_to_its_limit)
{
    struct rig *rig = rig_fresh();
    rig->options.threads = 2;
    begin(rig, "strips.geom");
    rig_write(rig, 0, "counts", &(int32_t){1});
    rig_write(rig, 1, "counts", &(int32_t){4});
    const struct machine_emission *emissions;
    for (int pass = 0; pass < 2; pass++) {
        rig_finish(rig);
        assert_int_equal(machine_emissions(rig->machine, &emissions), 6);
        for (size_t i = 0; i < 6; i++) {
            float index = 0;
            assert_int_equal(machine_read_emitted(rig->machine, i, rig_variable(rig, "index"), 0, 1,
                                                  (uint32_t *)&index),
                             i < 4);
            assert_true(index == ((float[]){10, 40, 41, 42, 0, 0})[i]);
            assert_true(emissions[i].stream == 1 && emissions[i].is_end == (i >= 4));
            assert_int_equal(emissions[i].thread, i != 0 && i != 4);
        }
        machine_seek(rig->machine, 0, &rig->error);
        assert_int_equal(machine_emissions(rig->machine, &emissions), 0);
    }
    assert_int_equal(finding_count(rig), 1);
}

static bool interpolate(void *context, const struct machine_interpolation *request, uint32_t *cells,
                        struct error *error)
{
    (void)context, (void)error;
    *(float *)cells += request->offset[0];
    return true;
}

// The last thread is a helper.
static struct rig *run_quad(uint32_t variant)
{
    struct rig *rig = rig_fresh();
    rig->variant = variant;
    rig->options.host.interpolate = interpolate;
    begin(rig, "quad.frag");
    for (uint32_t i = 0; i < 4; i++)
        rig_write(rig, i, "height", &((float[]){1, 3, 7, 20})[i]);
    machine_set_helper(rig->machine, 3);
    rig_finish(rig);
    assert_int_equal(finding_count(rig), 0);
    return rig;
}

TEST(derivatives_come_from_the_quad_and_helpers_write_nothing)
{
    struct rig *rig = run_quad(0);
    for (uint32_t i = 0; i < 4; i++)
        assert_true(rig_float(rig, 2, "color", i) == ((float[]){13, 6, 2, 19})[i]);
    assert_int_equal(rig->buffers[0].words[0], 3);
    assert_true(rig_float(run_quad(5), 1, "color", 0) == 3.25);
}

TEST(coarse_derivatives_can_come_from_the_second_row)
{
    struct rig *rig = rig_fresh();
    rig->options = (struct machine_options){.has_coarse_derivatives = true, .coarse_row = 1};
    begin(rig, "quad.frag");
    for (uint32_t i = 0; i < 4; i++)
        rig_write(rig, i, "height", &((float[]){1, 3, 7, 20})[i]);
    rig_finish(rig);
    for (uint32_t i = 0; i < 4; i++)
        assert_true(rig_float(rig, 1, "color", i) == ((float[]){2, 17, 13, 13 + 6})[i]);
}

TEST(derivatives_are_right_after_a_neighbour_is_discarded_or_demoted)
{
    for (uint32_t variant = 1; variant <= 2; variant++) {
        struct rig *rig = run_quad(variant);
        assert_true(rig_float(rig, 0, "color", 0) == 6);
        assert_true(rig_float(rig, 1, "color", 1) == (variant == 2));
        assert_true(machine_is_discarded(rig->machine, 1) &&
                    !machine_is_discarded(rig->machine, 0));
        assert_int_equal(rig->buffers[0].words[0], 1);
    }
}

TEST(derivatives_in_a_branch_or_a_loop_leave_the_neighbours_as_they_were)
{
    struct rig *rig = run_quad(3);
    assert_true(rig_float(rig, 0, "color", 0) == 6 && rig_float(rig, 1, "color", 1) == 3);
    rig = run_quad(4);
    assert_true(rig_float(rig, 1, "color", 0) == 6);
    assert_true(rig_float(rig, 0, "color", 1) == 3 && rig_float(rig, 1, "color", 1) == 11);
}

TEST(jitter_is_as_large_as_a_drivers_errors_and_spares_what_is_exact)
{
    double worst = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        struct rig *rig = rig_fresh();
        rig->variant = 6;
        rig->options.jitter = seed;
        begin(rig, "quad.frag");
        rig_write(rig, MACHINE_EVERY_THREAD, "height", &(float){1});
        rig_finish(rig);
        worst = fmax(worst, fabs(rig_float(rig, 0, "color", 0) - sin(1)));
        assert_true(fabs(rig_float(rig, 0, "color", 1) - 1 / 0.3) < 1e-5);
        assert_true(rig_float(rig, 0, "color", 2) == 0.5);
        assert_true(rig_float(rig, 0, "color", 0) == rig_float(rig, 1, "color", 3));
    }
    assert_true(worst > 0x1p-13 && worst < 0x1p-11);
}

TEST(textures_and_images_get_each_threads_operands)
{
    float ramp[16][4] = {0};
    uint32_t words[16][4] = {0};
    for (int i = 0; i < 16; i++)
        ramp[i][0] = i;
    struct image pictures[] = {{4, 4, IMAGE_FLOATS, 1, "", ramp},
                               {4, 4, IMAGE_UNSIGNED, 1, "", words}};
    struct sampling_texture texture = rig_texture(&pictures[0]);
    struct sampling_texture counts = rig_texture(&pictures[1]);
    struct sampling_sampler sampler = {.min_lod = -1000, .max_lod = 1000, .has_levels = true};
    struct rig *rig = rig_fresh();
    rig->images[1].texture = rig->images[4].texture = &texture;
    rig->images[2].sampler = &sampler;
    rig->images[3].texture = &counts;
    begin(rig, "images.frag");
    for (uint32_t i = 0; i < 4; i++) {
        rig_write(rig, i, "place", (float[]){1.25f + (i & 1), 0.25f + (i >> 1), 4});
        machine_set_pixel(rig->machine, i, 2 + (i & 1), 2 + (i >> 1), 0);
    }
    rig_finish(rig);
    assert_true(rig_float(rig, 3, "color", 0) == 6 && rig_float(rig, 3, "color", 1) == 7);
    assert_true(rig_float(rig, 3, "color", 2) == 15);
    assert_true(fabsf(rig_float(rig, 3, "color", 3) - 2) < 0.01);
    assert_true(rig_float(rig, 3, "more", 0) == 15 && rig_float(rig, 3, "more", 3) == 1);
    assert_true(words[9][0] == 20 && words[2][0] == 4 && words[10][0] == 4);

    const struct finding *found;
    assert_int_equal(machine_findings(rig->machine, &found), 1);
    assert_string_equal(found->message, "A thread writes texel 4,0 of 'counts', which is 4x4.");
    machine_seek(rig->machine, 0, &rig->error);
    assert_true(words[9][0] == 0 && words[2][0] == 0);
    sampling_texture_release(&texture);
    sampling_texture_release(&counts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertices_read_plain_uniforms_by_name_and_count_atomically),
        cmocka_unit_test(a_patchs_threads_share_their_outputs),
        cmocka_unit_test(a_geometry_shader_emits_up_to_its_limit),
        cmocka_unit_test(derivatives_come_from_the_quad_and_helpers_write_nothing),
        cmocka_unit_test(coarse_derivatives_can_come_from_the_second_row),
        cmocka_unit_test(derivatives_are_right_after_a_neighbour_is_discarded_or_demoted),
        cmocka_unit_test(derivatives_in_a_branch_or_a_loop_leave_the_neighbours_as_they_were),
        cmocka_unit_test(jitter_is_as_large_as_a_drivers_errors_and_spares_what_is_exact),
        cmocka_unit_test(textures_and_images_get_each_threads_operands),
    };
    return cmocka_run_group_tests(tests, NULL, rig_close);
}
