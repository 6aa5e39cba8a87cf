// A replay worker with no driver, which misbehaves on request.
#pragma once

// Asking for the image of one of these resources does that, at the event asked for.
enum fake_resource {
    FAKE_WORKS, // one pixel, whose red is the event
    FAKE_FAILS,
    FAKE_CRASHES,
    FAKE_HANGS,
    FAKE_IS_SLOW, // takes a second, but makes progress
    FAKE_TALKS_NONSENSE,
    FAKE_CRASHES_IN_A_BATCH,
};
