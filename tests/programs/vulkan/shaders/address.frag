#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_buffer_reference : require
// Shows the palette of the last node in a list.
#include "fragment.glsl"

layout(buffer_reference) buffer Node;
layout(buffer_reference, std430) readonly buffer Node {
    vec4 colors[4];
    Node next;
    bool has_next;
};
layout(push_constant) uniform Push { Node first; };

void main()
{
    Node node = first;
    while (node.has_next)
        node = node.next;
    color = vec4(node.colors[cell(2)].rgb, 1.0);
}
