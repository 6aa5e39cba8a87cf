#include "hooks/tether.h"

#include "calls/channel.h"
#include "hooks/windows/porch.h"

#define FILETIME_OF_1970 UINT64_C(116444736000000000)

enum {
    POLLS_FOR_EACH_TRY = 50 // of the tether, which is far dearer than a look at the channel
};

const char *tether_wanted_api(void)
{
    return porch.api;
}

// Wine opens a pipe for reading too, so a write to it never fails.
bool tether_holds(struct tether tether, unsigned milliseconds)
{
    DWORD last_error = GetLastError();
    HANDLE far_end = porch_open((struct door_file){tether.far_end, tether.inode}, GENERIC_READ);
    if (far_end)
        CloseHandle(far_end);
    if (far_end && milliseconds)
        Sleep(milliseconds);
    SetLastError(last_error);
    return far_end;
}

static bool await_answer(struct tether tether, const struct channel *channel, uint32_t before)
{
    for (unsigned polls = 1; channel->answers == before; polls++) {
        if (polls % POLLS_FOR_EACH_TRY == 0 && !tether_holds(tether, 0))
            return false;
        Sleep(1);
    }
    return true;
}

static bool ask_for_offer(struct door_offer *offer)
{
    HANDLE offers = porch_open(porch.address.offers, GENERIC_READ);
    if (!offers)
        return false;
    DWORD size = 0;
    bool has_offer = porch_knock(&(struct knock){.kind = KNOCK_ENTER}) &&
                     ReadFile(offers, offer, sizeof(*offer), &size, NULL) && size == sizeof(*offer);
    CloseHandle(offers);
    return has_offer;
}

static struct channel *map_channel(struct door_file memory)
{
    HANDLE file = porch_open(memory, GENERIC_READ | GENERIC_WRITE);
    if (!file)
        return NULL;
    HANDLE mapping = CreateFileMappingW(file, NULL, PAGE_READWRITE, 0, 0, NULL);
    CloseHandle(file);
    if (!mapping)
        return NULL;
    struct channel *channel = MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, sizeof(*channel));
    CloseHandle(mapping);
    return channel;
}

static struct channel *take_seat(const struct door_offer *offer, struct tether *tether)
{
    struct channel *channel = map_channel(offer->memory);
    if (!channel)
        return NULL;
    *tether = (struct tether){(intptr_t)porch_open(offer->pipe, GENERIC_WRITE), offer->pipe.inode,
                              offer->pipe.descriptor};
    if (tether->handle &&
        porch_knock(&(struct knock){.kind = KNOCK_SEATED, .seat = offer->memory.inode}) &&
        await_answer(*tether, channel, 0))
        return channel;
    tether_release(*tether, channel);
    return NULL;
}

struct channel *tether_connect(struct tether *tether)
{
    DWORD last_error = GetLastError();
    struct door_offer offer;
    struct channel *channel = ask_for_offer(&offer) ? take_seat(&offer, tether) : NULL;
    SetLastError(last_error);
    return channel;
}

void tether_release(struct tether tether, struct channel *channel)
{
    UnmapViewOfFile(channel);
    if (tether.handle)
        CloseHandle((HANDLE)tether.handle);
}

static bool send_byte(struct tether tether, char byte)
{
    return tether_holds(tether, 0) && WriteFile((HANDLE)tether.handle, &byte, 1, &(DWORD){0}, NULL);
}

bool tether_wake(struct tether tether)
{
    return send_byte(tether, CHANNEL_WAKE);
}

bool tether_report_full(struct tether tether, const struct channel *channel)
{
    uint32_t before = channel->answers;
    return send_byte(tether, CHANNEL_FULL) && await_answer(tether, channel, before);
}

uint64_t tether_time(const struct board *board)
{
    FILETIME now;
    GetSystemTimePreciseAsFileTime(&now);
    uint64_t ticks = (uint64_t)now.dwHighDateTime << 32 | now.dwLowDateTime;
    return (ticks - FILETIME_OF_1970) * 100 - (uint64_t)board->wall_lead;
}
