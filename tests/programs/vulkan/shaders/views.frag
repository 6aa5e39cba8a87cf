#version 450
#extension GL_EXT_multiview : require
// Each view sees other colours.

layout(location = 0) in vec4 shade;
layout(location = 0) out vec4 color;

void main()
{
    color = vec4(gl_ViewIndex == 0 ? shade.rgb : 1.0 - shade.gbr, 1.0);
}
