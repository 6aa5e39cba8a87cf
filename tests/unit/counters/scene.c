#include "scene.h"

drawscope_session scene_begin(struct drawscope_session_setup setup)
{
    drawscope_session session;
    expect_ok(drawscope_session_begin(scene.context, &setup, &session));
    expect_ok(drawscope_pass_begin(session, NULL));
    return session;
}

void scene_sample(drawscope_session session, uint32_t id, int quads, int side)
{
    expect_ok(drawscope_sample_begin(session, id, NULL));
    scene_draw(quads, side);
    expect_ok(drawscope_sample_end(session, NULL));
}

void scene_end(drawscope_session session)
{
    expect_ok(drawscope_pass_end(session, NULL));
    expect_ok(drawscope_session_end(session));
}
