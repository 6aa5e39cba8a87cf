#include "hooks/live/keeper.h"

#include <dlfcn.h>
#include <stddef.h>

#include "hooks/live/clock.h"
#include "hooks/wine.h"

static clock_note_presenter *note_presenter;
static clock_follow *follower; // if the clock follows our timeline

enum board_lack keeper_follow(struct board *board, struct tether tether)
{
    // Here it is Wine that reads libc's clocks, for its waits as well as for the program.
    if (wine_is_here())
        return wine_has_hooks() ? BOARD_LACKS_NOTHING : BOARD_LACKS_WINDOWS_HOOKS;
    clock_follow *follow = (clock_follow *)dlsym(RTLD_DEFAULT, CLOCK_FOLLOW);
    follower = follow && follow(&board->timeline, tether) ? follow : NULL;
    note_presenter = (clock_note_presenter *)dlsym(RTLD_DEFAULT, CLOCK_NOTE_PRESENTER);
    return follow ? BOARD_LACKS_NOTHING : BOARD_LACKS_PRELOAD;
}

void keeper_forget(void)
{
    if (follower)
        follower(NULL, (struct tether){0});
    follower = NULL;
    note_presenter = NULL;
}

void keeper_note_presenter(void)
{
    if (note_presenter)
        note_presenter();
}
