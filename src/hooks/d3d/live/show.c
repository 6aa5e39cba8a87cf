#include "hooks/d3d/live/show.h"

#include <stdlib.h>

#include "base/vector.h"
#include "d3d/adapter.h"
#include "hooks/d3d/live/screen.h"
#include "hooks/d3d/references.h"
#include "hooks/live/hud/gauges.h"
#include "hooks/stream.h"

// X11's numbers, which the tool names the key by.
enum {
    KEYSYM_PRINT = 0xff61,
    KEYSYM_F1 = 0xffbe,
};

// Bits of a key's message.
#define KEY_WAS_DOWN (UINT32_C(1) << 30)
#define KEY_IS_RELEASED (UINT32_C(1) << 31)

static const GUID screen_key = {
    0x5d1c8f52, 0x6b0e, 0x4c39, {0x9a, 0x41, 0x7e, 0x2f, 0xd3, 0x88, 0x15, 0xb6}};

bool show_is_on;
_Atomic uint32_t show_actions[ACTION_COUNT];

static _Atomic uint32_t capture_key;

// With no references. Under their lock, nothing is done that may take another of the runtime's.
static VECTOR(struct screen *) screens;
static CRITICAL_SECTION screens_lock;

// What `show_before_present` leaves for `show_end_frame`.
static __thread struct {
    struct screen *screen;
    uint32_t width, height;
} pending;

__attribute__((constructor)) static void make_lock(void)
{
    InitializeCriticalSection(&screens_lock);
}

void show_device(IUnknown *device, const char *api)
{
    if (!live_wishes().is_on)
        return;
    ID3D11Device *twin = NULL;
    struct adapter_names names = {0};
    if (SUCCEEDED(IUnknown_QueryInterface(device, &IID_ID3D11Device, (void **)&twin)))
        names = adapter_names_of(twin);
    SCREEN_RELEASE(twin);
    live_describe(api, names.renderer, "dxgi");
    show_is_on = true;
}

static ULONG STDMETHODCALLTYPE hold_screen(IUnknown *unknown)
{
    return ++((struct screen *)unknown)->references;
}

static void empty_screen(struct screen *screen)
{
    if (screen->key_hook)
        UnhookWindowsHookEx(screen->key_hook);
    screen->key_hook = NULL;
    gauges_close(screen->gauges);
    screen->gauges = NULL;
    overlay_release(screen);
}

static ULONG STDMETHODCALLTYPE release_screen(IUnknown *unknown)
{
    struct screen *screen = (struct screen *)unknown;
    EnterCriticalSection(&screens_lock);
    ULONG left = --screen->references;
    for (size_t i = left ? 0 : screens.count; i--;)
        if (screens.items[i] == screen)
            VECTOR_SWAP_REMOVE(&screens, &screens.items[i]);
    LeaveCriticalSection(&screens_lock);
    if (!left) {
        empty_screen(screen);
        free(screen);
    }
    return left;
}

// With a reference, and taken from the list. NULL if there is none.
static struct screen *take_forsaken(void)
{
    struct screen *found = NULL;
    EnterCriticalSection(&screens_lock);
    for (size_t i = 0; !found && i < screens.count; i++) {
        if (!references_are_all_ours(screens.items[i]->device))
            continue;
        found = screens.items[i];
        found->references++;
        VECTOR_SWAP_REMOVE(&screens, &screens.items[i]);
    }
    LeaveCriticalSection(&screens_lock);
    return found;
}

void show_let_go(void)
{
    for (struct screen *screen; (screen = take_forsaken());) {
        empty_screen(screen);
        release_screen(&screen->unknown);
    }
}

static HRESULT STDMETHODCALLTYPE query_screen(IUnknown *unknown, REFIID kind, void **found)
{
    *found = IsEqualIID(kind, &IID_IUnknown) ? unknown : NULL;
    if (*found)
        hold_screen(unknown);
    return *found ? S_OK : E_NOINTERFACE;
}

// The reference is the caller's. NULL for a chain that is not Direct3D 10's or 11's.
static struct screen *find_screen(IDXGISwapChain *chain)
{
    static IUnknownVtbl methods = {query_screen, hold_screen, release_screen};
    struct screen *screen = NULL;
    if (SUCCEEDED(
            IDXGISwapChain_GetPrivateData(chain, &screen_key, &(UINT){sizeof(void *)}, &screen)))
        return screen;
    screen = memory_allocate(sizeof(*screen));
    *screen = (struct screen){{&methods}, .references = 1};
    if (FAILED(IDXGISwapChain_GetDevice(chain, &IID_ID3D11Device, (void **)&screen->device)) ||
        FAILED(IDXGISwapChain_SetPrivateDataInterface(chain, &screen_key, &screen->unknown))) {
        SCREEN_RELEASE(screen->device);
        free(screen);
        return NULL;
    }
    ID3D11Device_GetImmediateContext(screen->device, &screen->context);
    ID3D11DeviceContext_Release(screen->context);
    ID3D11Device_Release(screen->device);
    EnterCriticalSection(&screens_lock);
    VECTOR_PUSH(&screens, screen);
    LeaveCriticalSection(&screens_lock);
    return screen;
}

// Windows tells of Print Screen only as it is released. The program gets the key too.
static LRESULT CALLBACK see_key(int code, WPARAM key, LPARAM state)
{
    uint32_t wanted = capture_key;
    bool is_pressed = wanted == KEYSYM_PRINT
                          ? key == VK_SNAPSHOT && state & KEY_IS_RELEASED
                          : wanted && key == VK_F1 + wanted - KEYSYM_F1 && !(state & KEY_WAS_DOWN);
    if (code == HC_ACTION && is_pressed)
        live_note_key();
    return CallNextHookEx(NULL, code, key, state);
}

static void watch_key(struct screen *screen, IDXGISwapChain *chain)
{
    DXGI_SWAP_CHAIN_DESC description;
    screen->has_tried_key = true;
    DWORD thread = SUCCEEDED(IDXGISwapChain_GetDesc(chain, &description))
                       ? GetWindowThreadProcessId(description.OutputWindow, NULL)
                       : 0;
    screen->key_hook = thread ? SetWindowsHookExW(WH_KEYBOARD, see_key, NULL, thread) : NULL;
    if (!screen->key_hook)
        live_log("The capture key cannot be seen, since the window is not this process's.");
}

static void end_counting(struct screen *screen)
{
    // What a capture reads back is not the program's work.
    if (stream_is_open())
        gauges_spoil_frame(screen->gauges);
    gauges_end_sample(screen->gauges, NULL);
    gauges_end_frame(screen->gauges, NULL);
}

static void begin_counting(struct screen *screen)
{
    uint32_t serial = live_wishes().counters_serial;
    if (serial && !screen->has_tried_gauges) {
        screen->has_tried_gauges = true;
        screen->gauges = gauges_open_d3d11(screen->device);
    }
    if (gauges_follow_choice(screen->gauges, serial)) {
        gauges_begin_frame(screen->gauges, NULL);
        gauges_begin_sample(screen->gauges, NULL);
    }
}

void show_before_present(IDXGISwapChain *swap_chain)
{
    struct live_wishes wishes = live_wishes();
    SCREEN_RELEASE(pending.screen);
    struct screen *screen = pending.screen = show_is_on ? find_screen(swap_chain) : NULL;
    if (!screen)
        return;
    end_counting(screen);
    capture_key = wishes.capture_key;
    if (wishes.capture_key && !screen->has_tried_key)
        watch_key(screen, swap_chain);

    ID3D11Texture2D *buffer;
    if (FAILED(IDXGISwapChain_GetBuffer(swap_chain, 0, &IID_ID3D11Texture2D, (void **)&buffer)))
        return;
    D3D11_TEXTURE2D_DESC description;
    ID3D11Texture2D_GetDesc(buffer, &description);
    pending.width = description.Width;
    pending.height = description.Height;
    if (wishes.wants_preview)
        preview_send(screen, buffer);
    if (wishes.shows_hud)
        overlay_draw(screen, swap_chain, buffer);
    ID3D11Texture2D_Release(buffer);
}

void show_after_present(IDXGISwapChain *swap_chain)
{
    if (pending.screen)
        overlay_remove(pending.screen, swap_chain);
}

void show_end_frame(void)
{
    if (!show_is_on)
        return;
    struct screen *screen = pending.screen;
    pending.screen = NULL;
    struct live_frame frame = {.has_actions = true};
    for (size_t action = 0; action < ACTION_COUNT; action++)
        frame.actions[action] = atomic_exchange(&show_actions[action], 0);
    frame.actions[ACTION_PRESENT] = screen != NULL;
    frame.width = screen ? pending.width : 0;
    frame.height = screen ? pending.height : 0;
    gauges_read(screen ? screen->gauges : NULL, frame.counters);
    live_end_frame(&frame);
    if (screen)
        begin_counting(screen);
    SCREEN_RELEASE(screen);
}
