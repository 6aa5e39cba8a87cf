#include "hooks/d3d/snapshot/chain.h"

#include "base/hash.h"
#include "hooks/d3d/contents/contents.h"
#include "hooks/d3d/snapshot/device.h"
#include "hooks/d3d/snapshot/shadow.h"
#include "hooks/stream.h"

// A present that has begun, or whose effects have yet to be sent. Its objects are held.
struct present {
    struct object *chain, *buffer;
    struct image image; // until the present has returned
};

static VECTOR(struct present) presents;

void chain_after_get_buffer(struct object *chain, UINT index, struct object *buffer)
{
    if (!buffer || shadow_peek(buffer)->chain)
        return;
    shadow_of(buffer)->chain = object_hold(chain);
    shadow_of(buffer)->index = index;
}

bool chain_describe_buffer(struct object *buffer)
{
    const struct shadow *shadow = shadow_peek(buffer);
    ID3D11Texture2D *real = shadow->chain ? OBJECT_REAL(buffer, ID3D11Texture2D) : NULL;
    if (!real)
        return false;
    D3D11_TEXTURE2D_DESC description;
    ID3D11Texture2D_GetDesc(real, &description);
    shadow_of(buffer)->shown = 0;
    EMIT(CALL_PROLOGUE, dsD3DSwapChainBuffer, LINKED(buffer->device), LINKED(shadow->chain),
         shadow->index, &description, LINKED(buffer));
    return true;
}

// Held. The caller drops them, and releases the vector.
typedef VECTOR(struct object *) buffer_list;

static buffer_list buffers_of(const struct object *chain)
{
    buffer_list buffers = {0};
    MAP_EACH(entry, object_all())
        if (shadow_peek(entry->value)->chain == chain)
            VECTOR_PUSH(&buffers, object_hold(entry->value));
    return buffers;
}

// Wine gives the same textures a new size, where Windows makes others.
void chain_after_resize(struct object *chain)
{
    buffer_list buffers = buffers_of(chain);
    VECTOR_EACH(buffer, &buffers) {
        if (!(*buffer)->has_gone)
            object_renew(*buffer);
        object_drop(*buffer);
    }
    VECTOR_RELEASE(&buffers);
}

// The program need not have asked for it.
static struct object *first_buffer(struct object *chain)
{
    ID3D11Texture2D *real;
    if (FAILED(IDXGISwapChain_GetBuffer(OBJECT_REAL(chain, IDXGISwapChain), 0, &IID_ID3D11Texture2D,
                                        (void **)&real)))
        return NULL;
    struct object *buffer = object_adopt(real, INTERFACE_ID3D11Texture2D, chain->device);
    ID3D11Texture2D_Release(real);
    chain_after_get_buffer(chain, 0, buffer);
    return buffer;
}

// With no pixels if it cannot be read.
static struct image read_image(struct object *buffer)
{
    struct transfer *transfer = contents_open(buffer->device);
    struct image image = {0};
    struct error error;
    if (!transfer_read_presented(transfer, OBJECT_REAL(buffer, ID3D11Texture2D), &image, &error))
        stream_incomplete("the presented image: %s", error.message);
    transfer_destroy(transfer);
    return image;
}

static uint64_t hash_image(const struct image *image)
{
    return image->pixels ? hash_bytes(image->pixels, image_size(image)) : 0;
}

void chain_before_present(struct object *chain)
{
    struct object *buffer = first_buffer(chain);
    if (!buffer) {
        stream_incomplete("the presented image: the swap chain did not give its buffer");
        return;
    }
    capture_describe(buffer);
    device_prepare(chain->device);
    device_sign(chain->device);
    stream_property("window_system", "dxgi");
    VECTOR_PUSH(&presents,
                (struct present){object_hold(chain), object_hold(buffer), read_image(buffer)});
}

void chain_after_present(struct object *chain, bool has_presented)
{
    VECTOR_EACH(present, &presents) {
        struct image *image = &present->image;
        if (present->chain != chain || !image->pixels)
            continue;
        shadow_of(present->buffer)->shown = hash_image(image);
        if (has_presented)
            EMIT(CALL_HIDDEN, dsD3DPresented, LINKED(present->buffer), image->width, image->height,
                 image->storage, image->pixels);
        free(image->pixels);
        image->pixels = NULL;
    }
}

static void send_if_changed(struct object *buffer)
{
    if (!capture_has(buffer) || !OBJECT_REAL(buffer, ID3D11Texture2D))
        return;
    struct image image = read_image(buffer);
    uint64_t hash = hash_image(&image);
    free(image.pixels);
    if (hash == shadow_peek(buffer)->shown)
        return;
    shadow_of(buffer)->shown = hash;
    if (buffer->shape.samples > 1 && device_is_counting(buffer->device)) {
        stream_incomplete("the samples that a present left in a swap chain's buffer: a query was "
                          "open, and would have counted the draws that read them");
        return;
    }
    struct transfer *transfer = contents_open(buffer->device);
    contents_send(transfer, buffer, CALL_HIDDEN);
    transfer_destroy(transfer);
}

static void send_effects(struct object *chain)
{
    DXGI_SWAP_CHAIN_DESC description;
    IDXGISwapChain *real = OBJECT_REAL(chain, IDXGISwapChain);
    if (!real || FAILED(IDXGISwapChain_GetDesc(real, &description)))
        return;
    buffer_list buffers = buffers_of(chain);
    VECTOR_EACH(buffer, &buffers) {
        send_if_changed(*buffer);
        object_drop(*buffer);
    }
    VECTOR_RELEASE(&buffers);
    // On Windows, a flip unbinds the buffer.
    if (description.SwapEffect >= DXGI_SWAP_EFFECT_FLIP_SEQUENTIAL) {
        struct bindings *bindings = bindings_read(object_immediate(chain->device));
        bindings_send_targets(bindings, BINDINGS_FRAME);
        bindings_destroy(bindings);
    }
}

static void release(struct present *present)
{
    free(present->image.pixels);
    object_drop(present->buffer);
    object_drop(present->chain);
}

void chain_catch_up(struct object *device)
{
    for (size_t i = presents.count; i--;) {
        struct present present = presents.items[i];
        if (present.chain->device != device || present.image.pixels)
            continue;
        VECTOR_SWAP_REMOVE(&presents, &presents.items[i]);
        send_effects(present.chain);
        release(&present);
    }
}

void chain_stop(void)
{
    VECTOR_EACH(present, &presents)
        release(present);
    VECTOR_RELEASE(&presents);
}
