#include "app/http/render.h"

#include <string.h>

#include "base/text.h"

enum {
    // An answer is built whole, in a few hundred bytes for each.
    ITEM_LIMIT = 1000000,
};

static bool add_list(json_t *object, const struct query_list *list, void *result,
                     struct query_page page, struct error *error)
{
    if (!list->key)
        return true;
    size_t total = list->count(result);
    struct query_page kept = query_page_within(page, total);
    if (kept.count > ITEM_LIMIT)
        return FAIL(error, ERROR_LIMIT,
                    "There are %s %s, and an answer holds at most %s. Ask with from and count.",
                    text_count(kept.count).text, list->key, text_count(ITEM_LIMIT).text);
    json_t *items = json_array();
    for (size_t i = 0; i < kept.count; i++)
        json_array_append_new(items, list->item(result, kept.from + i));
    json_object_set_new(object, list->key, items);
    json_object_set_new(json_object_get(object, "lengths"), list->key, json_from_unsigned(total));
    return true;
}

static bool render_json(const struct question *question, const struct question_form *form,
                        struct request *request, struct error *error)
{
    const struct query *query = question->query;
    json_t *object = query->json ? query->json(question->result) : json_object();
    if (form->is_paged) {
        json_object_set_new(object, "from", json_from_unsigned(form->page.from));
        json_object_set_new(object, "lengths", json_object());
    }
    bool worked = add_list(object, &query->list, question->result, form->page, error);
    ARRAY_EACH(list, query->more_lists)
        worked = worked && add_list(object, list, question->result, form->page, error);
    if (worked)
        request_answer_json(request, object);
    else
        json_decref(object);
    return worked;
}

// Takes every so many pixels, so that each value is one that the image has.
static json_t *append_pixels(const struct image *image, uint32_t fit, struct bytes *data)
{
    static const char *const types[] = {[IMAGE_BYTES] = "uint8",
                                        [IMAGE_FLOATS] = "float32",
                                        [IMAGE_SIGNED] = "int32",
                                        [IMAGE_UNSIGNED] = "uint32"};
    size_t side = MAXIMUM(image->width, image->height);
    size_t stride = fit && side > fit ? (side + fit - 1) / fit : 1;
    size_t width = (image->width + stride - 1) / stride,
           height = (image->height + stride - 1) / stride;
    bool is_narrow = image->storage != IMAGE_BYTES && image->channels == 1;
    size_t kept = image->storage == IMAGE_BYTES || is_narrow ? 4 : 16;
    const uint8_t *pixels = image->pixels;
    if (stride == 1)
        bytes_append(data, pixels, image_packed_size(image));
    else
        for (size_t y = 0; y < height; y++) {
            uint8_t *row = bytes_extend(data, width * kept);
            for (size_t x = 0; x < width; x++)
                memcpy(row + x * kept, pixels + (y * image->width + x) * stride * kept, kept);
        }
    return JSON_OBJECT_OF({"width", json_from_unsigned(width)},
                          {"height", json_from_unsigned(height)},
                          {"channels", json_integer(image->channels)},
                          {"components", json_integer(is_narrow ? 1 : 4)},
                          {"type", json_string(types[image->storage])});
}

bool render_answer(const struct question *question, const struct question_form *form,
                   struct request *request, struct error *error)
{
    const struct query *query = question->query;
    struct bytes data = {0};
    if (form->file) {
        bool worked = form->file->encode(question->result, &data, error);
        if (worked) {
            request_answer_bytes(request, "application/octet-stream", &data);
            request_name_download(request, form->file_name);
        }
        bytes_release(&data);
        return worked;
    }
    if (!form->is_binary)
        return render_json(question, form, request, error);
    json_t *about = query->picture ? query->json(question->result)
                                   : query->binary(question->result, form->page, &data);
    if (query->picture)
        json_object_set_new(about, "pixels",
                            append_pixels(query->picture(question->result), form->fit, &data));
    request_answer_binary(request, about, &data);
    return true;
}
