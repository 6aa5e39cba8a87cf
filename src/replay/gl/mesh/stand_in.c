#include "replay/gl/mesh/stand_in.h"

#include <stdio.h>
#include <string.h>

#include "replay/feedback/interface.h"
#include "replay/gl/mesh/lighting.h"

enum {
    UNIT_LIMIT = 8,
    GENERIC_LIMIT = 16,
    TEXT_SIZE = 256,
};

struct writer {
    struct bytes *source, body;
    struct recipe *recipe;
};

static struct writer start(const struct features *features, struct bytes *source,
                           struct recipe *recipe)
{
    int version = features->version >= 33   ? features->version * 10
                  : features->version == 32 ? 150
                                            : 130;
    if (features->es)
        bytes_print(source, "#version 300 es\n");
    else
        bytes_print(source,
                    "#version %d%s\n"
                    "#extension GL_ARB_enhanced_layouts : enable\n"
                    "#extension GL_ARB_gpu_shader_int64 : enable\n"
                    "#extension GL_ARB_vertex_attrib_64bit : enable\n",
                    version,
                    version >= 150 && features->has[FEATURE_LEGACY] ? " compatibility" : "");
    return (struct writer){source, .recipe = recipe};
}

static void finish(struct writer *writer, const char *position)
{
    bytes_print(&writer->body, "gl_Position = %s;\n", position);
    bytes_print(writer->source, "void main() {\n%s}\n", (const char *)writer->body.data);
    bytes_release(&writer->body);
    VECTOR_PUSH(&writer->recipe->shaders,
                (struct linked_shader){GL_VERTEX_SHADER, .source = (char *)writer->source->data});
}

static void name_type(const struct uniform_type *type, GLint elements, char name[TEXT_SIZE])
{
    static const char *const words[][2] = {
        [VALUE_I32] = {"int", "i"},  [VALUE_I64] = {"int64_t", "i64"},
        [VALUE_U32] = {"uint", "u"}, [VALUE_U64] = {"uint64_t", "u64"},
        [VALUE_F32] = {"float", ""}, [VALUE_F64] = {"double", "d"},
        [VALUE_BOOL] = {"bool", "b"}};
    const char *const *word = words[type->type];
    int used = type->columns > 1
                   ? snprintf(name, TEXT_SIZE, "%smat%ux%u", word[1], type->columns, type->rows)
               : type->rows > 1 ? snprintf(name, TEXT_SIZE, "%svec%u", word[1], type->rows)
                                : snprintf(name, TEXT_SIZE, "%s", word[0]);
    if (elements > 1)
        (void)snprintf(name + used, TEXT_SIZE - (size_t)used, "[%d]", elements);
}

static void add_output(struct writer *writer, const char *name, GLenum glsl_type, GLint elements,
                       const char *value)
{
    const struct uniform_type *type = uniform_type_find(glsl_type);
    struct varying varying = {
        .field = {.type = type->type,
                  .components = (uint32_t)type->rows * type->columns * (uint32_t)elements}};
    char type_name[TEXT_SIZE];
    name_type(type, elements, type_name);
    (void)snprintf(varying.glsl, sizeof(varying.glsl), "o%zu", writer->recipe->varyings.count);
    (void)snprintf(varying.field.name, sizeof(varying.field.name), "%s", name);
    bytes_print(writer->source, "flat out %s %s;\n", type_name, varying.glsl);
    bytes_print(&writer->body, "%s = %s;\n", varying.glsl, value);
    VECTOR_PUSH(&writer->recipe->varyings, varying);
}

static void add_position(struct writer *writer)
{
    VECTOR_PUSH(&writer->recipe->varyings,
                (struct varying){"gl_Position",
                                 {"gl_Position", MESH_POSITION, VALUE_F32, .components = 4}});
}

void stand_in_for_nothing(const struct features *features, struct bytes *source,
                          struct recipe *recipe)
{
    struct writer writer = start(features, source, recipe);
    add_position(&writer);
    finish(&writer, features->has[FEATURE_LEGACY] ? "gl_Vertex" : "vec4(0.0)");
}

struct attribute {
    char name[TEXT_SIZE];
    GLint location, elements; // the location is -1 for a built-in one
    GLenum type;
    bool is_nameless;
    GLint component; // at which it begins in its location
};

static void add_attribute(struct writer *writer, const struct attribute *attribute)
{
    char type[TEXT_SIZE], name[32];
    name_type(uniform_type_find(attribute->type), attribute->elements, type);
    (void)snprintf(name, sizeof(name), "a%zu", writer->recipe->locations.count);
    if (attribute->location >= 0) {
        if (attribute->component > 0)
            bytes_print(writer->source, "layout(location = %d, component = %d) ",
                        attribute->location, attribute->component);
        bytes_print(writer->source, "in %s %s;\n", type, name);
        VECTOR_PUSH(&writer->recipe->locations, attribute->location);
    }
    add_output(writer, attribute->name, attribute->type, attribute->elements,
               attribute->location >= 0 ? name : attribute->name);
    if (attribute->is_nameless)
        writer->recipe->varyings.items[writer->recipe->varyings.count - 1].field.place =
            mesh_place(attribute->location, 0);
}

// Each with its array, and what an ARB program and immediate mode call it.
static const struct conventional {
    const char *glsl, *assembly, *call;
    GLenum type, array;
} conventionals[] = {
    {"gl_Vertex", "vertex.position", "", GL_FLOAT_VEC4, GL_VERTEX_ARRAY},
    {"gl_Normal", "vertex.normal", "glNormal", GL_FLOAT_VEC3, GL_NORMAL_ARRAY},
    {"gl_Color", "vertex.color", "", GL_FLOAT_VEC4, GL_COLOR_ARRAY},
    {"gl_SecondaryColor", "vertex.color.secondary", "glSecondaryColor", GL_FLOAT_VEC4,
     GL_SECONDARY_COLOR_ARRAY},
    {"gl_FogCoord", "vertex.fogcoord", "glFogCoord", GL_FLOAT, GL_FOG_COORD_ARRAY},
};

// By location, after the built-in ones in their usual order.
static int place_of(const struct attribute *attribute)
{
    ARRAY_EACH(each, conventionals)
        if (!strcmp(each->glsl, attribute->name))
            return (int)(each - conventionals) - (int)ARRAY_COUNT(conventionals) - 1;
    return attribute->location;
}

static int by_place(const void *first, const void *second)
{
    const struct attribute *a = first, *b = second;
    return place_of(a) - place_of(b) ?: a->component - b->component ?: strcmp(a->name, b->name);
}

// In Mesa's account of SPIR-V, a wide vector of doubles pushes each later input up by a location.
static GLint declared_location(const struct object *program, GLint reported)
{
    struct interface inputs = {0};
    VECTOR_EACH(shader, &program->linkage->shaders)
        if (shader->stage == GL_VERTEX_SHADER && !shader->source)
            interface_read((struct interface_source){(const uint32_t *)shader->module.data,
                                                     shader->module.size, EDIT_STAGE_VERTEX,
                                                     shader->entry},
                           SpvStorageClassInput, &inputs);
    GLint location = reported, pushes = 0;
    VECTOR_EACH(port, &inputs.ports) {
        if ((GLint)port->location + pushes == reported)
            location = (GLint)port->location;
        const struct mesh_field *field = &inputs.fields.items[port->first_field];
        if (value_size(field->type) * port->vector > 16)
            pushes += (GLint)(field->components / port->vector);
    }
    interface_release(&inputs);
    return location;
}

static void add_active(const struct features *features, struct writer *writer,
                       const struct object *linked)
{
    GLuint program = linked->real;
    VECTOR(struct attribute) all = {0};
    for (GLint i = 0, count = gl_of_program(program, GL_ACTIVE_ATTRIBUTES); i < count; i++) {
        struct attribute attribute = {.elements = 1};
        driver.glGetActiveAttrib(program, (GLuint)i, TEXT_SIZE, NULL, &attribute.elements,
                                 &attribute.type, attribute.name);
        attribute.name[strcspn(attribute.name, "[")] = 0;
        attribute.location = *attribute.name
                                 ? driver.glGetAttribLocation(program, attribute.name)
                                 : gl_of_resource(program, GL_PROGRAM_INPUT, i, GL_LOCATION);
        if (strstr((const char *)driver.glGetString(GL_VERSION), "Mesa"))
            attribute.location = declared_location(linked, attribute.location);
        // SPIR-V need not name it.
        if ((attribute.is_nameless = !*attribute.name))
            (void)snprintf(attribute.name, TEXT_SIZE, "location%d", attribute.location);
        if (attribute.location >= 0 && !features->es && features->has[FEATURE_PROGRAM_INTERFACES])
            attribute.component =
                gl_of_resource(program, GL_PROGRAM_INPUT, i, GL_LOCATION_COMPONENT);
        // The built-in ones that are integers, such as gl_VertexID, come from no array.
        if (attribute.location >= 0 || (!strncmp(attribute.name, "gl_", 3) &&
                                        uniform_type_find(attribute.type)->type == VALUE_F32))
            VECTOR_PUSH(&all, attribute);
    }
    if (all.count)
        qsort(all.items, all.count, sizeof(*all.items), by_place);
    VECTOR_EACH(attribute, &all)
        add_attribute(writer, attribute);
    VECTOR_RELEASE(&all);
}

static GLuint unit_count(void)
{
    return (GLuint)MINIMUM(gl_integer(GL_MAX_TEXTURE_COORDS), UNIT_LIMIT);
}

// A bit for each unit that has a texture, or coordinates for one.
static unsigned units_in_use(const struct drawing *drawing)
{
    static const GLenum targets[] = {GL_TEXTURE_1D, GL_TEXTURE_2D, GL_TEXTURE_3D,
                                     GL_TEXTURE_CUBE_MAP, GL_TEXTURE_RECTANGLE};
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    GLenum client = (GLenum)gl_integer(GL_CLIENT_ACTIVE_TEXTURE);
    unsigned units = drawing_calls(drawing, "glTexCoord");
    for (GLuint unit = 0; unit < unit_count(); unit++) {
        driver.glActiveTexture(GL_TEXTURE0 + unit);
        driver.glClientActiveTexture(GL_TEXTURE0 + unit);
        bool is_used = drawing->arrays && driver.glIsEnabled(GL_TEXTURE_COORD_ARRAY);
        ARRAY_EACH(target, targets)
            is_used |= driver.glIsEnabled(*target);
        units |= (unsigned)is_used << unit;
    }
    VECTOR_EACH(inner, &drawing->inner)
        if (inner->stored && !strncmp(channel_signatures[inner->id].name, "glMultiTexCoord", 15))
            units |= 1U << (inner->stored->arguments[0].value.u - GL_TEXTURE0) % UNIT_LIMIT;
    driver.glActiveTexture(active);
    driver.glClientActiveTexture(client);
    return units;
}

static bool names_numbered(const char *assembly, const char *stem, unsigned number)
{
    char name[64];
    (void)snprintf(name, sizeof(name), "vertex.%s[%u]", stem, number);
    return strstr(assembly, name);
}

static bool is_read(const struct conventional *attribute, const struct drawing *drawing,
                    const char *assembly)
{
    if (assembly)
        return strstr(assembly, attribute->assembly) ||
               (attribute->array == GL_VERTEX_ARRAY && strstr(assembly, "position_invariant"));
    return !*attribute->call || drawing_calls(drawing, attribute->call) ||
           (drawing->arrays && driver.glIsEnabled(attribute->array)) ||
           (attribute->array == GL_NORMAL_ARRAY && driver.glIsEnabled(GL_LIGHTING));
}

static void add_conventional(struct writer *writer, const struct drawing *drawing,
                             const char *assembly)
{
    ARRAY_EACH(each, conventionals)
        if (is_read(each, drawing, assembly))
            add_output(writer, assembly ? each->assembly : each->glsl, each->type, 1, each->glsl);
    unsigned units = assembly ? 0 : units_in_use(drawing);
    for (const char *at = assembly; at && (at = strstr(at, "vertex.texcoord"));) {
        at += strlen("vertex.texcoord");
        units |= 1U << (*at == '[' ? strtoul(at + 1, NULL, 10) % UNIT_LIMIT : 0);
    }
    for (unsigned unit = 0; unit < UNIT_LIMIT; unit++) {
        char glsl[32], name[32];
        (void)snprintf(glsl, sizeof(glsl), "gl_MultiTexCoord%u", unit);
        (void)snprintf(name, sizeof(name), "vertex.texcoord[%u]", unit);
        if (units >> unit & 1)
            add_output(writer, assembly ? name : glsl, GL_FLOAT_VEC4, 1, glsl);
    }
    for (unsigned i = 0; assembly && i < GENERIC_LIMIT; i++) {
        struct attribute generic = {.location = (GLint)i, .elements = 1, .type = GL_FLOAT_VEC4};
        (void)snprintf(generic.name, sizeof(generic.name), "vertex.attrib[%u]", i);
        if (names_numbered(assembly, "attrib", i))
            add_attribute(writer, &generic);
    }
}

void stand_in_for_inputs(const struct features *features, const struct drawing *drawing,
                         const struct object *program, const char *assembly, struct bytes *source,
                         struct recipe *recipe)
{
    struct writer writer = start(features, source, recipe);
    if (program)
        add_active(features, &writer, program);
    else
        add_conventional(&writer, drawing, assembly);
    finish(&writer, "vec4(0.0)");
}

// One of the active unit's, as GL 2.1 has it in section 2.11.4.
static void print_coordinate(struct bytes *out, GLuint unit, GLenum index)
{
    GLint mode = 0;
    char letter = "STRQ"[index], component = "xyzw"[index];
    if (driver.glIsEnabled(GL_TEXTURE_GEN_S + index))
        driver.glGetTexGeniv(GL_S + index, GL_TEXTURE_GEN_MODE, &mode);
    if (mode == GL_OBJECT_LINEAR)
        bytes_print(out, "dot(gl_Vertex, gl_ObjectPlane%c[%u])", letter, unit);
    else if (mode == GL_EYE_LINEAR)
        bytes_print(out, "dot(eye, gl_EyePlane%c[%u])", letter, unit);
    else if (mode == GL_SPHERE_MAP)
        bytes_print(out, "mirrored.%c / (2.0 * length(mirrored + vec3(0, 0, 1))) + 0.5", component);
    else if (mode)
        bytes_print(out, "%s.%c", mode == GL_NORMAL_MAP ? "normal" : "mirrored", component);
    else
        bytes_print(out, "gl_MultiTexCoord%u.%c", unit, component);
}

static void add_coordinates(struct writer *writer, unsigned units)
{
    GLenum active = (GLenum)gl_integer(GL_ACTIVE_TEXTURE);
    for (GLuint unit = 0; unit < unit_count(); unit++) {
        if (!(units >> unit & 1))
            continue;
        char name[32];
        struct bytes value = {0};
        driver.glActiveTexture(GL_TEXTURE0 + unit);
        (void)snprintf(name, sizeof(name), "gl_TexCoord[%u]", unit);
        bytes_print(&value, "gl_TextureMatrix[%u] * vec4(", unit);
        for (GLenum i = 0; i < 4; i++) {
            print_coordinate(&value, unit, i);
            bytes_print(&value, "%s", i < 3 ? ", " : ")");
        }
        add_output(writer, name, GL_FLOAT_VEC4, 1, (const char *)value.data);
        bytes_release(&value);
    }
    driver.glActiveTexture(active);
}

static void add_eye(struct writer *writer)
{
    bytes_print(&writer->body,
                "vec4 eye = gl_ModelViewMatrix * gl_Vertex;\n"
                "vec3 normal = %s(gl_NormalMatrix * gl_Normal);\n"
                "vec3 mirrored = reflect(normalize(eye.xyz), normal);\n",
                driver.glIsEnabled(GL_NORMALIZE)        ? "normalize"
                : driver.glIsEnabled(GL_RESCALE_NORMAL) ? "gl_NormalScale * "
                                                        : "");
}

static void add_color(struct writer *writer, const char *name, const char *value)
{
    char clamped[64];
    (void)snprintf(clamped, sizeof(clamped), "clamp(%s, 0.0, 1.0)", value);
    add_output(writer, name, GL_FLOAT_VEC4, 1, gl_integer(GL_CLAMP_VERTEX_COLOR) ? clamped : value);
}

static void add_colors(struct writer *writer, const struct drawing *drawing)
{
    if (!driver.glIsEnabled(GL_LIGHTING)) {
        add_color(writer, "gl_FrontColor", "gl_Color");
        if (driver.glIsEnabled(GL_COLOR_SUM))
            add_color(writer, "gl_FrontSecondaryColor", "gl_SecondaryColor");
        return;
    }
    // A shader sees one material for the whole of a primitive.
    if (drawing_calls(drawing, "glMaterial"))
        return;
    bytes_print(&writer->body, "vec4 primary, secondary;\n");
    for (int is_back = 0; is_back <= !!gl_integer(GL_LIGHT_MODEL_TWO_SIDE); is_back++) {
        lighting_print(is_back ? GL_BACK : GL_FRONT, &writer->body);
        add_color(writer, is_back ? "gl_BackColor" : "gl_FrontColor", "primary");
        if (gl_integer(GL_LIGHT_MODEL_COLOR_CONTROL) != GL_SINGLE_COLOR)
            add_color(writer, is_back ? "gl_BackSecondaryColor" : "gl_FrontSecondaryColor",
                      "secondary");
    }
}

void stand_in_for_fixed(const struct features *features, const struct drawing *drawing,
                        bool only_positions, struct bytes *source, struct recipe *recipe)
{
    struct writer writer = start(features, source, recipe);
    add_position(&writer);
    if (!only_positions) {
        add_eye(&writer);
        add_colors(&writer, drawing);
        add_coordinates(&writer, units_in_use(drawing));
        // Only a fragment shader reads it as it is.
        if (gl_current_program())
            add_output(&writer, "gl_FogFragCoord", GL_FLOAT, 1,
                       gl_integer(GL_FOG_COORD_SRC) == GL_FOG_COORD ? "gl_FogCoord" : "abs(eye.z)");
    }
    finish(&writer, "ftransform()");
}
