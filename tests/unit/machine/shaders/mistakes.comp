#version 460
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
// Each variant makes one mistake, or comes near to one. They are named in test_findings.c.
layout(local_size_x = 64) in;
layout(constant_id = 0) const int variant = 0;
layout(binding = 0) buffer Data {
    uint counter;
    float values[];
};
layout(binding = 1) coherent buffer Handover {
    uint tickets;
    float parts[];
};
layout(binding = 2) readonly buffer Source {
    float sources[];
};
layout(binding = 3) buffer Sum {
    uint sum;
};
layout(binding = 4) writeonly uniform image2D picture;
shared float tile[64];
shared uint total;

void fill(out vec4 color)
{
    color.rgb = vec3(1);
}

void races(uint id, uint global)
{
    switch (variant) {
    case 0:
        tile[id] = id; // tile write
        values[global] = tile[id ^ 1]; // tile read
        break;
    case 1:
        tile[id] = id;
        barrier();
        values[global] = tile[63 - id]; // early read
        tile[id] = -1; // late write
        break;
    case 2:
        if (id == 0)
            total = 0; // reset
        atomicAdd(total, 1); // add
        break;
    case 3:
        if (id == 0)
            counter = gl_WorkGroupID.x + 1; // each group
        break;
    case 4:
        if (global == 0)
            counter = 0; // first group
        barrier();
        atomicAdd(counter, 1); // all groups
        break;
    case 5:
        tile[id] = id; // before subgroup barrier
        subgroupBarrier();
        values[global] = tile[id ^ 32]; // other subgroup
        break;
    case 6:
        counter++; // increment
        break;
    }
}

void others(uint id, uint global)
{
    float zero = sources[0], unset, small[4] = {1, 2, 3, 4};
    vec4 color;
    switch (variant) {
    case 7:
        zero = sqrt(5.0 - id); // root
        values[global] = zero * 2 + 1;
        break;
    case 8:
        zero = 1 / zero; // division
        values[global] = min(zero, 1);
        break;
    case 9:
        values[global] = 0.0 / 0.0; // folded
        break;
    case 10:
        values[global] = small[id]; // local array
        break;
    case 11:
        values[global + 4000] = 1; // past the end
        break;
    case 12:
        tile[int(id) - 1] = 1; // negative
        break;
    case 13:
        if (id != 9)
            unset = 1;
        zero = unset * 2; // maybe unset
        if (zero > 1) // decision
            values[global] = 1;
        break;
    case 14:
        if (id < 63)
            tile[id] = 1;
        barrier();
        zero = tile[63 - id]; // shared gap
        values[global] = zero; // gap stored
        break;
    case 15:
        fill(color); // partial
        values[global] = color.a; // alpha stored
        break;
    case 16:
        if (id < 40)
            barrier(); // in a branch
        values[global] = 1; // after the branch
        break;
    }
}

void harmless(uint id, uint global)
{
    float unset, other;
    vec4 color;
    fill(color);
    values[global] = (color * 2).g + (id < 99 ? 1 : unset) + mix(unset, 1, 1.0) + unset * 0;
    if (subgroupElect())
        other = 2;
    values[global] += subgroupBroadcastFirst(other) + sources[id];
    values[global] = min(values[global], uintBitsToFloat(0x7f800000) + 1);
    values[global] += exp2(2 * log2(float(id / 64)));

    total = 7;
    values[global] += total;
    counter = 1;
    tile[id] = id;
    subgroupBarrier();
    values[global] += tile[id ^ 1];
    barrier();

    for (uint old = sum, seen; (seen = atomicCompSwap(sum, old, old + 1)) != old;)
        old = seen;

    if (id == 0) {
        parts[gl_WorkGroupID.x] = 1;
        memoryBarrierBuffer();
        if (atomicAdd(tickets, 1) == gl_NumWorkGroups.x - 1)
            values[global] = parts[0];
    }
}

void main()
{
    uint id = gl_LocalInvocationIndex, global = gl_GlobalInvocationID.x;
    races(id, global);
    others(id, global);
    if (variant == 17) {
        if (id >= 60)
            return; // early return
        barrier(); // after a return
    }
    if (variant == 18)
        harmless(id, global);
    if (variant == 19)
        imageStore(picture, ivec2(global, 0), vec4(1));
    if (variant == 20 && global == 0)
        counter = floatBitsToUint(log(sources[0] - 1));
}
