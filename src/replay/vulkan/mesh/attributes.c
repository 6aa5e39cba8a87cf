#include "replay/vulkan/mesh/attributes.h"

#include <math.h>
#include <string.h>

#include "base/srgb.h"
#include "replay/vulkan/mesh/command.h"
#include "vulkan/texels/format.h"

struct decoder {
    struct replay *replay;
    const struct merged *state;
    const struct mesh_draw *draw;
    struct mesh_builder *builder;
    uint64_t rows;
};

// With five bits of exponent, as halves and the packed floats have.
static double small_float(uint64_t bits, int fraction_bits)
{
    uint64_t one = (uint64_t)1 << fraction_bits, fraction = bits & (one - 1);
    int exponent = (int)(bits >> fraction_bits & 31);
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                                 : ldexp((double)(fraction + (exponent ? one : 0)),
                                         MAXIMUM(exponent, 1) - 15 - fraction_bits);
    return bits >> (fraction_bits + 5) ? -size : size;
}

static double real_of(struct format_component component, uint64_t bits, int64_t signed_bits)
{
    double most = ldexp(1, component.bits) - 1, fraction = (double)bits / most;
    union value value = {.u = bits};
    switch (component.numeric) {
    case FORMAT_UNORM:
        return fraction;
    case FORMAT_SRGB:
        return srgb_to_linear(fraction);
    case FORMAT_SNORM:
        return fmax((double)signed_bits / ((most - 1) / 2), -1);
    case FORMAT_SSCALED:
    case FORMAT_SINT:
        return (double)signed_bits;
    case FORMAT_UFLOAT:
        return small_float(bits, MAXIMUM(component.bits - 5, 0));
    case FORMAT_SFLOAT:
        return component.bits == 64   ? value.d
               : component.bits == 32 ? value.f
                                      : small_float(bits, 10);
    default:
        return (double)bits;
    }
}

// `element` is NULL if it lies outside its buffer.
static union value decode(const struct format_part *format, const uint8_t *element, uint32_t index,
                          enum value_type type)
{
    struct format_component component = format->components[MINIMUM(index, 3)];
    uint64_t bits = component.bits ? 0 : index == 3;
    int64_t signed_bits = (int64_t)bits;
    if (component.bits && element) {
        unsigned shift = component.offset % 8, spare = 64U - component.bits;
        memcpy(&bits, element + component.offset / 8, MINIMUM((shift + component.bits + 7) / 8, 8));
        bits = bits >> shift << spare;
        signed_bits = (int64_t)bits >> spare;
        bits >>= spare;
    }
    if (type == VALUE_F32)
        return (union value){.f = (float)real_of(component, bits, signed_bits)};
    if (type == VALUE_F64)
        return (union value){.d = real_of(component, bits, signed_bits)};
    return (union value){.u = component.numeric == FORMAT_SINT ? (uint64_t)signed_bits : bits};
}

static uint64_t element_of(const struct decoder *decoder, uint32_t binding, uint64_t row)
{
    const struct merged_input *input = &decoder->state->settings.input;
    if (!input->is_per_instance[binding])
        return mesh_builder_label(decoder->builder, MESH_INDEX, row);
    uint32_t divisor = input->divisors[binding];
    uint32_t part = mesh_builder_label(decoder->builder, MESH_DRAW, row);
    return (uint64_t)decoder->draw->parts.items[part].first_instance +
           (divisor ? mesh_builder_label(decoder->builder, MESH_INSTANCE, row) / divisor : 0);
}

// One location of a port, to `out` in each row of the field.
static bool decode_location(const struct decoder *decoder, const struct port *port,
                            const struct mesh_field *field,
                            const VkVertexInputAttributeDescription *attribute, uint8_t *out)
{
    const struct format *format = format_find(attribute->format);
    uint32_t binding = attribute->binding;
    if (!format || format->is_compressed || binding >= MERGED_VERTEX_LIMIT)
        return FAIL(decoder->replay->error, ERROR_UNSUPPORTED,
                    "The attribute %s has a format or a binding that cannot be read.", field->name);
    const struct merged_buffer *bound = &decoder->state->bindings->vertices[binding];
    uint64_t stride = decoder->state->settings.strides[binding] & INT32_MAX;
    uint64_t first = UINT64_MAX, last = 0, block = format->parts[0].block_size;
    for (uint64_t row = 0; row < decoder->rows; row++) {
        uint64_t element = element_of(decoder, binding, row);
        first = MINIMUM(first, element);
        last = MAXIMUM(last, element);
    }
    uint64_t start = first * stride + attribute->offset;
    uint64_t wanted =
        MINIMUM((last - first) * stride + block, bound->size - MINIMUM(start, bound->size));
    struct bytes data = {0};
    bool worked =
        command_read_buffer(decoder->replay, bound->buffer, bound->offset + start, wanted, &data);
    size_t size = value_size(field->type);
    for (uint64_t row = 0; worked && row < decoder->rows; row++) {
        uint64_t at = (element_of(decoder, binding, row) - first) * stride;
        for (uint32_t i = 0; i < port->vector; i++) {
            union value value =
                decode(format->parts, at + block <= data.size ? data.data + at : NULL,
                       port->component / (uint32_t)(size / 4) + i, field->type);
            memcpy(out + (row * field->components + i) * size, &value, size);
        }
    }
    bytes_release(&data);
    decoder->replay->progress->steps++;
    return worked;
}

static bool add_port(const struct decoder *decoder, const struct port *port,
                     const struct mesh_field *field)
{
    const struct merged_input *input = &decoder->state->settings.input;
    size_t size = value_size(field->type), stride = size * field->components;
    if (!mesh_builder_has_room(decoder->builder, decoder->rows, stride))
        return false;
    uint8_t *values = memory_allocate(decoder->rows * stride);
    uint32_t step = size * port->vector > 16 ? 2 : 1;
    bool worked = true;
    for (uint32_t at = 0; at < field->components / port->vector; at++)
        for (uint32_t i = 0; worked && i < input->attribute_count; i++)
            if (input->attributes[i].location == port->location + at * step)
                worked = decode_location(decoder, port, field, &input->attributes[i],
                                         values + size * port->vector * at);
    struct mesh_selection all = {{&(struct range){0, decoder->rows}, 1, 1}, .first_row = 0};
    worked = worked && mesh_builder_add_field(decoder->builder, MESH_INPUTS, field,
                                              (struct mesh_rows){values, stride}, &all);
    free(values);
    return worked;
}

bool attributes_add(struct replay *replay, const struct merged *state, const struct mesh_draw *draw,
                    const struct interface *inputs, struct mesh_builder *builder)
{
    struct decoder decoder = {replay, state, draw, builder,
                              builder->facts.sides[MESH_INPUTS].vertices};
    VECTOR_EACH(port, &inputs->ports)
        if (!add_port(&decoder, port, &inputs->fields.items[port->first_field]))
            return false;
    return true;
}
