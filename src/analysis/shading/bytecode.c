#include "analysis/shading/bytecode.h"

#include <stdio.h>
#include <string.h>

#include "shader/source/compile.h"

// Those that the capture has. `files` has room for as many as there may be.
static struct translation_hlsl find_hlsl(const struct description *description,
                                         struct translation_file *files)
{
    struct translation_hlsl hlsl = {.files = files};
    VECTOR_EACH(binding, &description->bindings) {
        const char *name = description_name(description, binding);
        const char *text = description_data(description, binding);
        if (binding->kind == SHADING_SOURCE && hlsl.file_count < TRANSLATION_FILE_LIMIT) {
            files[hlsl.file_count++] = (struct translation_file){name, text};
        } else if (binding->kind == SHADING_DEFINES) {
            hlsl.entry = name;
            hlsl.defines = text;
            hlsl.is_row_major = binding->number;
        }
    }
    return hlsl;
}

static struct source_request request_of(const struct shading_run *run)
{
    const struct description *description = &run->description;
    const struct shading_binding *code = description_numbered(description, SHADING_CODE, 0, 0, 0);
    const struct shading_binding *text =
        description_numbered(description, SHADING_DISASSEMBLY, 0, 0, 0);
    return (struct source_request){
        (SpvExecutionModel)run->stage,
        .direct3d = {code ? description_data(description, code) : "", code ? code->size : 0,
                     .disassembly = text ? description_data(description, text) : NULL}};
}

static const struct module_type *type_of(const struct translation_port *given, struct arena *arena)
{
    struct module_type scalar = {(enum module_kind)given->number, .name = "", .cells = 1,
                                 .number = (enum module_kind)given->number, .bits = 32};
    struct module_type vector = scalar;
    vector.kind = MODULE_VECTOR;
    vector.cells = vector.count = given->count;
    vector.element = arena_copy(arena, &scalar, sizeof(scalar));
    return given->count == 1 ? vector.element : arena_copy(arena, &vector, sizeof(vector));
}

static void add_port(struct shading_run *run, const struct translation_port *given)
{
    const struct module_variable *variable = module_variable_of(run->module, given->variable);
    bool is_input = variable && variable->storage == SpvStorageClassInput;
    if (!variable || !(is_input ? variable->is_used : variable->is_written) ||
        given->count - 1 > 3 || given->number - MODULE_SIGNED > MODULE_FLOAT - MODULE_SIGNED)
        return;
    const char *name = arena_copy(&run->arena, given->name, sizeof(given->name));
    struct module_leaf leaf = {.variable = variable,
                               .type = type_of(given, &run->arena),
                               .name = name,
                               .cell = given->cell,
                               .element = given->element,
                               .built_in = given->built_in,
                               .location = (int32_t)(given->location & 0xffff),
                               .component = given->component % 4,
                               .is_flat = given->is_flat,
                               .is_noperspective = given->is_noperspective,
                               .is_centroid = given->is_centroid,
                               .is_sample = given->is_sample,
                               .is_patch = given->is_patch};
    VECTOR_PUSH(is_input ? &run->inputs : &run->outputs,
                (struct port){leaf, name, .is_in_register = true});
}

// Of the module's own ports, it keeps the built-ins that the signatures do not speak for.
static void keep_built_ins(port_list *ports, const struct translation_port *given, size_t count)
{
    size_t kept = 0;
    VECTOR_EACH(port, ports) {
        bool stays = port->leaf.built_in != MODULE_NONE;
        for (size_t i = 0; i < count; i++)
            stays &= given[i].variable != port->leaf.variable->id;
        if (stays)
            ports->items[kept++] = *port;
    }
    ports->count = kept;
}

static bool decode(struct shading_run *run, const struct bytes *translation, struct error *error)
{
    struct reader reader = {translation->data, translation->size, false};
    const uint32_t *count = reader_take(&reader, sizeof(*count));
    const struct translation_port *ports =
        count ? reader_take(&reader, (uint64_t)*count * sizeof(*ports)) : NULL;
    if (!ports)
        return FAIL(error, ERROR_BAD_SHADER, "The shader compiler's answer is cut short.");
    struct module_specialization samples = {TRANSLATION_SAMPLES_ID,
                                            run->description.facts.raster.samples};
    struct module_options options = {(const uint32_t *)reader.next, reader.left / sizeof(uint32_t),
                                     (SpvExecutionModel)run->stage, .specializations = &samples,
                                     .specialization_count = !run->provenance.is_recompiled};
    if (!(run->module = module_create(&options, error)))
        return false;
    ports_list(run->module, SpvStorageClassInput, &run->arena, &run->inputs);
    ports_list(run->module, SpvStorageClassOutput, &run->arena, &run->outputs);
    keep_built_ins(&run->inputs, ports, *count);
    keep_built_ins(&run->outputs, ports, *count);
    for (uint32_t i = 0; i < *count; i++)
        add_port(run, &ports[i]);
    bytes_append(&run->translation, translation->data, translation->size);
    return true;
}

static bool load(struct shading_run *run, const struct source_request *request, struct error *error)
{
    const struct bytes *translation = cache_compile(run->shading, request, error);
    run->provenance.is_recompiled = request->direct3d.hlsl.file_count;
    return translation && decode(run, translation, error);
}

bool bytecode_load(struct shading_run *run, const struct shading_run *like, struct error *error)
{
    if (like) {
        run->provenance = like->provenance;
        return decode(run, &like->translation, error);
    }
    struct translation_file files[TRANSLATION_FILE_LIMIT];
    struct translation_hlsl seen = find_hlsl(&run->description, files);
    struct source_request bytecode = request_of(run), source = bytecode;
    const struct translation_hlsl *given = run->settings.hlsl;
    run->provenance =
        (struct shading_provenance){.is_bytecode = true, .has_source = seen.file_count || given};
    source.direct3d.hlsl = seen;
    if (given) {
        source.direct3d.hlsl.files = given->files;
        source.direct3d.hlsl.file_count = given->file_count;
        source.direct3d.hlsl.entry = given->entry ?: seen.entry;
        return load(run, &source, error);
    }
    if (!seen.file_count || !run->settings.prefers_source)
        return load(run, &bytecode, error);
    if (load(run, &source, error))
        return true;
    if (error->code == ERROR_INTERRUPTED)
        return false;
    (void)snprintf(run->provenance.setback, sizeof(run->provenance.setback), "%.399s",
                   error->message);
    error->code = ERROR_NONE;
    return load(run, &bytecode, error);
}
