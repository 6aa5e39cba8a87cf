#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "expect.glsl"
layout(local_size_x = 2) in;
layout(constant_id = 0) const int variant = 1;
const int size = (variant + 2) * 2;
const ivec2 pair = ivec2(size, -size).yx;

void words()
{
    int a = OPAQUE(-7), least = OPAQUE(int(0x80000000));
    uint u = OPAQUE(0xf0000006u), carry, high, low;
    EXPECT(a / 2 == -3 && -a % 4 == 3 && u / 3 == 0x50000002 && u % 16 == 6 && least / -1 == least);
    EXPECT(a >> 1 == -4 && u >> 28 == 15 && u << 4 == 0x60 && ~a == 6 && (u ^ u) == 0);
    EXPECT(abs(a) == 7 && sign(a) == -1 && min(a, 1) == a && min(u, 1) == 1 && a < 1 && u > 1);
    EXPECT(clamp(a, -2, 2) == -2 && clamp(u, 2, 9) == 9 && max(a, -9) == a && max(u, 1) == u);
    EXPECT(bitCount(u) == 6 && bitfieldReverse(u) == 0x6000000f && findLSB(u) == 1);
    EXPECT(findMSB(u) == 31 && findMSB(a) == 2 && findMSB(a + 6) == -1 && findLSB(a + 7) == -1);
    EXPECT(bitfieldExtract(uvec2(u, 4), 1, 2) == uvec2(3, 2) && bitfieldExtract(a, 1, 3) == -4);
    EXPECT(bitfieldExtract(u, 0, 32) == u && bitfieldExtract(a, 5, 0) == 0);
    EXPECT(bitfieldInsert(u, 0xabu, 4, 4) == 0xf00000b6u && bitfieldInsert(u, 1u, 0, 32) == 1);
    EXPECT(uaddCarry(u, u, carry) == 0xe000000cu && carry == 1);
    EXPECT(usubBorrow(6u, u, carry) == 0x10000000 && carry == 1);
    umulExtended(u, 32u, high, low);
    EXPECT(high == 30 && low == 192);
    int top, bottom;
    imulExtended(a, 0x40000000, top, bottom);
    EXPECT(top == -2 && bottom == 0x40000000);
}

void other_widths()
{
    int64_t big = OPAQUE(-0x123456789l);
    EXPECT(big * 16 == -0x1234567890l && big >> 32 == -2 && uint64_t(big) >> 60 == 15);
    EXPECT(int(big) == -0x23456789 && int64_t(OPAQUE(-1)) == -1 && double(big) == -4886718345.0lf);
    EXPECT(unpack32(-big) == ivec2(0x23456789, 1) && abs(big) / 0x100000000l == 1);
    int8_t small = int8_t(OPAQUE(100));
    EXPECT(int(small + small) == -56 && uint(uint8_t(small + small)) == 200 && -small < small);
    EXPECT(int(-small >> 2) == -25 && pack32(u8vec4(small, 2, 3, 4)) == 0x04030264);
    uint16_t middle = uint16_t(OPAQUE(300));
    EXPECT(uint(middle * middle) == 24464 && int(int16_t(middle * uint16_t(200))) == -5536);
    float16_t rough = float16_t(OPAQUE(2048.0));
    EXPECT(rough + 1.0hf == rough && float(rough + 3.0hf) == 2052 && isinf(rough * rough));
    EXPECT(uint(float16BitsToUint16(rough)) == 0x6800);
    EXPECT(unpackFloat2x16(OPAQUE(0xc0003c00u)) == f16vec2(1, -2));
}

void main()
{
    words();
    other_widths();
    int sized[size];
    EXPECT(sized.length() == 4 && pair.x == -4 && pair.y == 4);
}
