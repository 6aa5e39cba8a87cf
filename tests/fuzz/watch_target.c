// A text as a watch and as a breakpoint, at a stop in watched.comp: in its source, and in its
// listing.
#include <string.h>

#include "app/debug/shown.h"
#include "shader/debugger/debugger.h"
#include "stand.h"
#include "target.h"

static struct stand *stand;
static struct debugger *debuggers[2];

static void stop_in_function(void)
{
    static const uint32_t group[3];
    struct error error;
    stand = stand_create_watched();
    const struct spirv *code = &stand->module->spirv;
    for (size_t i = 0; i < ARRAY_COUNT(debuggers); i++) {
        struct source_map *map = source_map_create(code->words, code->count, i, &error);
        debuggers[i] = debugger_create(stand->module, map, stand->machine, 1);
        debuggers[i]->group = group;
    }
    REQUIRE(breakpoint_add(debuggers[0], "energy if steps.x == 1", 1, &error));
    debugger_start(debuggers[0], MOTION_CONTINUE);
    REQUIRE(debuggers[0]->reason == REASON_BREAKPOINT);
    breakpoint_remove_all(debuggers[0]);
}

// The path that a front gives with a part must lead to that part.
static void check_path(const struct datum *whole, uint32_t index, const char *text,
                       const struct vantage *vantage)
{
    struct bytes path = {0}, expected = {0}, found = {0};
    struct datum part = datum_part(whole, index), again;
    struct error error;
    shown_part_path(whole, index, text, &path);
    // A comment takes the rest of the path with it, and a path can be too long.
    struct watch *watch = strchr(text, '#') || strstr(text, "//") || strstr(text, "/*")
                              ? NULL
                              : watch_create((const char *)path.data, vantage->map, &error);
    if (watch && watch_evaluate(watch, vantage, &again, &error)) {
        datum_print(&part, 100, &expected);
        datum_print(&again, 100, &found);
        REQUIRE(!strcmp((const char *)expected.data, (const char *)found.data));
    }
    watch_destroy(watch);
    bytes_release(&path);
    bytes_release(&expected);
    bytes_release(&found);
}

static bool show(struct watch *watch, const struct vantage *vantage)
{
    struct datum datum;
    struct error error = {0};
    if (!watch_evaluate(watch, vantage, &datum, &error)) {
        target_check_error(&error);
        return false;
    }
    struct shown_list shown = {0};
    shown_add(&shown, "value", &datum);
    REQUIRE(shown.items.items->value && *shown.items.items->text);
    shown_release(&shown);
    json_decref(shown_node(watch_text(watch), &datum));
    for (uint32_t i = 0; i < MINIMUM(datum.count, 2); i++)
        check_path(&datum, i ? datum.count - 1 : 0, watch_text(watch), vantage);
    return true;
}

static bool use_text(struct debugger *debugger, const char *text)
{
    struct debugger_stack stack;
    struct error error = {0};
    debugger_stack(debugger, debugger->thread, &stack);
    struct watch *watch = watch_create(text, debugger->map, &error);
    if (watch) {
        bool has_value = show(watch, &stack.frames[1]) || show(watch, &stack.frames[0]);
        watch_destroy(watch);
        return has_value;
    }
    target_check_error(&error);
    bool is_place = breakpoint_add(debugger, text, 1, &error);
    breakpoint_find_hit(debugger, stack.frames, &error);
    breakpoint_remove_all(debugger);
    return is_place;
}

static bool watch_run(const uint8_t *data, size_t size)
{
    if (!stand)
        stop_in_function();
    char *text = memory_copy(data, size);
    uint64_t time = machine_time(stand->machine);
    bool was_taken =
        use_text(debuggers[0], text) || (strchr(text, '%') && use_text(debuggers[1], text));
    REQUIRE(machine_time(stand->machine) == time);
    free(text);
    return was_taken;
}

static void watch_add_seeds(input_list *seeds)
{
    static const char *const texts[] = {
        "body.speed[1].yx * body.mass + 1e-3",
        "steps%ivec3(3)",
        "-steps << 2u | ~steps >> 1 & 0x7f ^ 017",
        "unset > 0.5lf || !true ^^ false",
        "count != 0 && odd.x ? wide : dmat2(flip)",
        "bodies[1 : 4][0] == still",
        "bodies.length() / TWICE",
        "many[8].turn * vec3(1) - many[1].turn[2]",
        "inverse(mat3(2)) * transpose(mat3(flip))",
        "long_ / -1l + i64vec2(i)",
        "clamp(half_, 0, 1).bgr",
        "refract(normalize(vec3(1, 2, 3)), cross(half_, vec3(1)), 0.5)",
        "floatBitsToUint(asfloat(bitCount(tile[1])))",
        "node.next.next[0].value",
        "Body[2](still, Body(1, vec2[](vec2(0), {1, 2})))",
        "{primes, {tile, picture}}",
        "gl_GlobalInvocationID.x + gl_WorkGroupSize",
        "%count + %total",
        "energy if body.mass > 0",
        "watched.comp:37 if (steps.y == 7)",
    };
    ARRAY_EACH(text, texts)
        target_add_input(seeds, *text, strlen(*text));
}

// Makes the input an operand of something more. Each @ stands for it or for a plain value.
static bool watch_mutate(struct bytes *input)
{
    static const char *const values[] = {
        "0",       "-1",      "2u", "0x80000000", "1e30",   "1.5lf",
        "-1l",     "true",    "i",  "half_",      "tile",   "bodies",
        "mat3(2)", "many[3]", "%7", "wide",       "primes", "ivec2(-1, 64)",
    };
    static const char *const forms[] = {
        "(@ + @)",  "(@ * @)",    "(@ / @)",      "(@ % @)",     "(@ << @)",       "(@ >= @)",
        "(@ == @)", "(@ && @)",   "(@ ? @ : @)",  "(~@)",        "(@)[@]",         "(@)[@ : @]",
        "(@).yx",   "(@).turn",   "(@).length()", "vec3(@, @)",  "mat2(@)",        "int(@)",
        "{@, @}",   "Body(@, @)", "inverse(@)",   "cross(@, @)", "clamp(@, @, @)", "bitCount(@)",
    };
    struct bytes grown = {0};
    for (const char *at = ANY_OF(forms); *at; at++) {
        if (*at != '@')
            bytes_append(&grown, at, 1);
        else if (mutate_random(2))
            bytes_append(&grown, input->data, input->size);
        else
            bytes_print(&grown, "%s", ANY_OF(values));
    }
    bytes_release(input);
    *input = grown;
    return true;
}

const struct target watch_target = {
    "watch",
    watch_add_seeds,
    watch_run,
    watch_mutate,
    .words =
        "body steps unset count wide long_ half_ node odd i still primes flip tile bodies many "
        "picture total "
        "TWICE LOOP Body .mass .speed .next .turn .length() .xyzw [0] [1:3] vec4( mat4( mat2x3( "
        "uint8_t( "
        "u64vec2( float3( bvec3( f16mat2( dot( mix( smoothstep( determinant( any( all( pow( mod( "
        "lessThan( reflect( faceforward( asint( intBitsToFloat( ( ) { } , ? : + - * / % << >> == "
        "!= <= && "
        "|| ~ ! 0 -1 1e38 0x80000000 0xffffffffffffffffl 0./0. true %12 if",
    .size_limit = 1100,
    .short_runs = 3000,
};
