#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
#extension GL_ARB_gpu_shader_int64 : require
#include "expect.glsl"
layout(local_size_x = 128) in;
layout(constant_id = 0) const bool is_optimized = false;

uint leave_early(uint own)
{
    if (own % 2 == 0)
        return subgroupAdd(1);
    return subgroupAdd(3);
}

void reconverge(uint own, uint size)
{
    uint seen;
    if (own % 4 == 0)
        seen = subgroupAdd(1) * 3;
    else
        seen = subgroupAdd(1);
    EXPECT(seen == size / 4 * 3 && subgroupAdd(1) == size);
    EXPECT(leave_early(own) == size / 2 * (own % 2 * 2 + 1) && subgroupAdd(1) == size);
    // Those that leave in one turn are alone in the block that leaves.
    for (uint turn = 0;; turn++) {
        if (turn == own % 4) {
            seen = subgroupAdd(1);
            break;
        }
        if (own % 2 == 0)
            continue;
    }
    // The optimiser may merge that block into the one after the loop.
    EXPECT((seen == size / 4 || is_optimized) && subgroupAdd(1) == size);
    seen = size / 4;
    for (uint turn = 0; turn < 2; turn++, seen += subgroupAdd(1))
        if (own % 2 == turn)
            continue;
    EXPECT(seen == size / 4 + 2 * size);
}

void main()
{
    uint own = gl_SubgroupInvocationID, size = gl_SubgroupSize;
    EXPECT(gl_SubgroupID * size + own == gl_LocalInvocationIndex && gl_NumSubgroups * size == 128);
    EXPECT(subgroupElect() == (own == 0) && subgroupAny(own == 1) && !subgroupAll(own != 1));
    EXPECT(subgroupAllEqual(vec2(gl_SubgroupID)) && !subgroupAllEqual(uvec2(1, own)));
    EXPECT(subgroupBroadcast(dvec2(own, 1), 3) == dvec2(3, 1));
    EXPECT(subgroupShuffle(own, size - 1 - own) == size - 1 - own);
    EXPECT(subgroupShuffleXor(own, 5) == (own ^ 5));
    uint below = subgroupShuffleUp(own, 2), above = subgroupShuffleDown(own, 2);
    EXPECT((own < 2 || below == own - 2) && (own + 2 >= size || above == own + 2));
    EXPECT(subgroupQuadBroadcast(own, 2) == own / 4 * 4 + 2);
    EXPECT(subgroupQuadSwapHorizontal(own) == (own ^ 1) && subgroupQuadSwapVertical(own) == (own ^ 2));
    EXPECT(subgroupInclusiveAdd(own) == own * (own + 1) / 2 && subgroupExclusiveAdd(1.0) == own);
    EXPECT(subgroupMin(ivec2(-int(own), 3)) == ivec2(1 - int(size), 3));
    EXPECT(subgroupExclusiveMin(5) == (own == 0 ? 0x7fffffff : 5));
    EXPECT(subgroupClusteredMul(2, 4) == 16 && subgroupClusteredMax(own, 2) == (own | 1));
    EXPECT(subgroupOr(own) == size - 1 && subgroupXor(own == 2) && subgroupAnd(own | 8) == 8);
    uvec4 odd = subgroupBallot(own % 2 == 1);
    EXPECT((odd.x & 0xff) == 0xaa && subgroupBallotBitCount(odd) == size / 2);
    EXPECT(subgroupBallotExclusiveBitCount(odd) == own / 2);
    EXPECT(subgroupBallotInclusiveBitCount(odd) == (own + 1) / 2);
    EXPECT(subgroupBallotFindLSB(odd) == 1 && subgroupBallotFindMSB(odd) == size - 1);
    EXPECT(subgroupInverseBallot(odd) == (own % 2 == 1) && subgroupBallotBitExtract(odd, 3));
    EXPECT(subgroupBallotBitCount(gl_SubgroupLtMask) == own);
    EXPECT((gl_SubgroupLeMask ^ gl_SubgroupGtMask) == subgroupBallot(true));
    EXPECT((gl_SubgroupLeMask & gl_SubgroupGeMask) == gl_SubgroupEqMask);
    EXPECT(ballotARB(own < 3) == 7 && readInvocationARB(own, 2) == 2 && anyInvocationARB(own == 2));
    if (own > 2)
        EXPECT(subgroupBroadcastFirst(own) == 3 && subgroupElect() == (own == 3));
    reconverge(own, size);
}
