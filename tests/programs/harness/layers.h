#pragma once

/*
 * Triangles that pile up over the frames in a framebuffer that is cleared only once. Each is tested
 * against the depth and the stencil, and blended with the colour, that the earlier ones left.
 */

/* Clears the bound framebuffer, and draws the first layers into it. */
void layers_set_up(void);

/* Draws one more. The tests and the blending are off again afterwards. */
void layers_add(int frame);
