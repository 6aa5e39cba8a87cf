// What some of debugged.dxasm would have been compiled from.
#include "debugged.hlsli"

struct Wind { float2 across; };

// Vulkan's rules would put `seconds` and `lift` in registers of their own.
cbuffer Step {
    float drag[2];
    float seconds;
    Wind wind;
    float lift;
    float2x2 growth;
};

RWStructuredBuffer<Body> bodies;

[numthreads(2, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    Body body = bodies[id.x];
    body.position += travel(body, drag[1] * seconds);
    body.position += float3(wind.across, lift);
    body.mass = mul(float2(body.mass, 1), growth).y;
    bodies[id.x] = body;
}

cbuffer Camera { float4 unused; float4x4 projection; };
Texture2D picture, absent;
SamplerState filter;

struct Lit {
    float4 position : SV_Position;
    float2 place : TEXCOORD0;
    float2 swapped : TEXCOORD1;
    noperspective float depth : FLAT;
    nointerpolation uint2 ids : IDS;
    float edge : SV_ClipDistance;
};

Lit lit_vertex(float3 position : POSITION, float2x2 turn : TURN, uint vertex : SV_VertexID,
               uint instance : SV_InstanceID)
{
    Lit lit;
    lit.position = mul(float4(mul(position.xy, turn), position.z, 1), projection);
    lit.place = position.xy * 4;
    lit.swapped = position.yx;
    lit.depth = position.z;
    lit.ids = uint2(vertex, instance);
    lit.edge = position.x + 0.5;
    return lit;
}

float4 lit_pixel(Lit lit, bool is_front : SV_IsFrontFace) : SV_Target
{
    clip(lit.position.y - 30);
    float red = picture.Sample(filter, lit.place).r / 2 + absent.Sample(filter, lit.place).a;
    uint sum = lit.ids.x + lit.ids.y + (is_front ? 4 : 0);
    return float4(red, lit.position.w / 4 + lit.swapped.y, sum / 8.0, lit.depth / 4);
}

struct Corner {
    float4 position : SV_Position;
    float4 color : TEXCOORD0;
    float4 shade : TEXCOORD1;
};

struct Choice {
    float4 position : SV_Position;
    float4 colors[2] : TEXCOORD;
};

float4 indexed_pixel(Choice choice) : SV_Target
{
    return choice.colors[uint(choice.position.x) & 1];
}

[maxvertexcount(3)]
void mirror(triangle Corner corners[3], inout TriangleStream<Corner> stream)
{
    for (int i = 0; i < 3; i++) {
        Corner corner = corners[i];
        corner.position.xy *= -1;
        stream.Append(corner);
    }
}

struct Patch {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float lift : LIFT;
};

Patch divide(InputPatch<Corner, 3> corners)
{
    Patch patch = {{1, 2, 3}, 3, corners[1].color.y};
    return patch;
}

[domain("tri")]
[partitioning("integer")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(3)]
[patchconstantfunc("divide")]
Corner split_hull(InputPatch<Corner, 3> corners, uint id : SV_OutputControlPointID)
{
    return corners[id];
}

[domain("tri")]
void split_domain(Patch patch, float3 at : SV_DomainLocation, const OutputPatch<Corner, 3> corners,
                  out float4 position : SV_Position, out float4 color : COLOR)
{
    position = at.x * corners[0].position + at.y * corners[1].position + at.z * corners[2].position;
    color = float4(at, patch.lift);
}
