#include "replay/gl/views.h"

#include "replay/gl/names.h"

static struct view share_of(const struct object *image)
{
    return image->view.owner ? image->view : (struct view){image->id, 0, INT32_MAX, 0, INT32_MAX};
}

void views_note(struct context *context, const struct call *call)
{
#define GIVEN(name) (uint32_t) command_number(call, name, 0)
    struct object *texture = names_find_real(context, OBJECT_TEXTURE, GIVEN("texture"));
    const struct object *viewed = names_find_real(context, OBJECT_TEXTURE, GIVEN("origtexture"));
    if (!texture || !viewed)
        return;
    struct view whole = share_of(viewed);
    uint32_t level = GIVEN("minlevel"), layer = GIVEN("minlayer");
    texture->view = (struct view){
        whole.owner,
        whole.level + level,
        MINIMUM(GIVEN("numlevels"), whole.levels - level),
        whole.layer + layer,
        // The slices of a volume are not layers, and a view has them all.
        GIVEN("target") == GL_TEXTURE_3D ? INT32_MAX
                                         : MINIMUM(GIVEN("numlayers"), whole.layers - layer),
    };
    map_set(&context->group->views, texture->id, texture);
#undef GIVEN
}

bool views_translate(const struct object *image, struct picture_place *place)
{
    if (image->id == place->resource)
        return true;
    const struct object *asked = map_get(&image->context->group->views, place->resource);
    struct view from = asked ? asked->view : (struct view){.owner = place->resource};
    struct view to = share_of(image);
    *place = (struct picture_place){image->id, place->level + from.level - to.level,
                                    place->layer + from.layer - to.layer};
    return from.owner == to.owner && place->level < to.levels && place->layer < to.layers;
}
