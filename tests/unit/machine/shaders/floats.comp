#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_AMD_shader_trinary_minmax : require
#include "expect.glsl"
layout(local_size_x = 3) in;

void functions()
{
    float zero = OPAQUE(0.0), half_ = OPAQUE(0.5), two = OPAQUE(2.0), pi = OPAQUE(3.14159265);
    float x = OPAQUE(-2.75), nan = zero / zero, inf = two / zero;
    EXPECT(roundEven(two + half_) == 2 && roundEven(two + 1.5) == 4 && round(x) == -3);
    EXPECT(trunc(x) == -2 && floor(x) == -3 && ceil(x) == -2 && fract(x) == 0.25);
    EXPECT(abs(x) == 2.75 && sign(x) == -1 && sign(zero) == 0 && mod(x, two) == 1.25);
    NEAR(vec2(radians(90 * two), degrees(pi) / 180), vec2(pi, 1));
    NEAR(vec3(sin(pi / 6), cos(pi / 3), tan(pi / 4)), vec3(0.5, 0.5, 1));
    NEAR(vec4(asin(half_), acos(half_), atan(two * half_), atan(-two, -two)),
         pi / vec4(6, 3, 4, -4.0 / 3));
    NEAR(vec3(sinh(log(two)), cosh(log(two)), tanh(log(two))), vec3(0.75, 1.25, 0.6));
    NEAR(vec3(asinh(half_ * 1.5), acosh(half_ * 2.5), atanh(half_ * 1.2)), vec3(0.69314718));
    NEAR(vec4(pow(two, 3), exp(two), exp2(half_), log2(half_)), vec4(8, 7.389056, 1.4142135, -1));
    EXPECT(sqrt(two * 8) == 4 && inversesqrt(two * 8) == 0.25 && fma(two, x, half_) == -5);
    EXPECT(min(x, two) == x && max(x, two) == 2 && clamp(x, -1, 1) == -1);
    EXPECT(mix(two, 6, half_ / 2) == 3 && step(two, 2) == 1 && step(two, x) == 0);
    EXPECT(smoothstep(zero, 4, 1) == 0.15625 && smoothstep(zero, 1, two) == 1);
    EXPECT(isnan(nan) && !isnan(inf) && isinf(-inf) && !isinf(nan) && nan != nan && !(nan <= two));
    EXPECT(min3(two, x, zero) == x && max3(two, x, zero) == 2 && mid3(two, x, zero) == 0);
    EXPECT(isnan(pow(x, 5)) && pow(x, 2) == 7.5625 && int(two * 1e20) == 0x7fffffff);
    vec2 whole;
    ivec2 exponent;
    EXPECT(modf(vec2(x, inf), whole) == vec2(-0.75, 0) && whole == vec2(-2, inf));
    EXPECT(frexp(vec2(x, zero), exponent) == vec2(-0.6875, 0) && exponent == ivec2(2, 0));
    EXPECT(ldexp(x, 2) == -11 && int(x) == -2 && uint(-x) == 2 && float(uint(-int(two))) > 4e9);
}

void packing()
{
    vec4 v = OPAQUE(vec4(-1.5, 0.25, 1, 0));
    EXPECT(packUnorm4x8(v) == 0x00ff4000 && packSnorm4x8(v) == 0x007f2081);
    EXPECT(packUnorm2x16(v.yz) == 0xffff4000u && packSnorm2x16(v.xy) == 0x20008001);
    EXPECT(packHalf2x16(v.xy) == 0x3400be00 && packHalf2x16(v.zz * vec2(1e5, 6e-8)) == 0x00017c00);
    uint word = OPAQUE(0x80003c33u);
    NEAR(unpackUnorm4x8(word), vec4(0.2, 60.0 / 255, 0, 128.0 / 255));
    NEAR(unpackSnorm4x8(word), vec4(51.0 / 127, 60.0 / 127, 0, -1));
    NEAR(unpackUnorm2x16(word), vec2(15411, 32768) / 65535);
    NEAR(unpackSnorm2x16(word), vec2(15411.0 / 32767, -1));
    EXPECT(unpackHalf2x16(word) == vec2(1 + 51.0 / 1024, 0) && floatBitsToUint(v.z) == 0x3f800000);
}

void geometry()
{
    vec3 a = OPAQUE(vec3(2, 3, 6)), up = OPAQUE(vec3(0, 1, 0)), ray = OPAQUE(vec3(0.6, -0.8, 0));
    EXPECT(length(a) == 7 && length(-a.x) == 2 && distance(a, a * 2) == 7 && dot(a, a.zyx) == 33);
    NEAR(normalize(a), vec3(2, 3, 6) / 7);
    EXPECT(cross(a, a.zxy) == vec3(-3, 30, -14) && reflect(ray, up) == vec3(0.6, 0.8, 0));
    EXPECT(faceforward(a, ray, up) == a && faceforward(a, up, up) == -a);
    NEAR(refract(ray, up, 4.0 / 3), vec3(0.8, -0.6, 0));
    EXPECT(refract(ray, up, 2) == vec3(0));
    EXPECT(any(lessThan(a, vec3(3))) && !all(lessThan(a, vec3(6))));
    EXPECT(mix(a, up, greaterThan(a, vec3(2))) == vec3(2, 1, 0));
    int i = OPAQUE(2);
    EXPECT((a * 2)[i] == 12 && a.zyx[i] == 2);
}

void matrices()
{
    mat3x2 wide = OPAQUE(mat3x2(1, 2, 3, 4, 5, 6));
    EXPECT(wide * vec3(1, 10, 100) == vec2(531, 642) && vec2(1, 10) * wide == vec3(21, 43, 65));
    EXPECT(transpose(wide) == mat2x3(1, 3, 5, 2, 4, 6));
    EXPECT(wide * transpose(wide) == mat2(35, 44, 44, 56) && wide * 2 == wide + wide);
    EXPECT(outerProduct(wide[0], vec3(1, 10, 100)) == mat3x2(1, 2, 10, 20, 100, 200));
    EXPECT(determinant(mat2(wide)) == -2 && inverse(mat2(wide)) == mat2(-2, 1, 1.5, -0.5));
    mat3 three = OPAQUE(mat3(1, 2, 3, 0, 1, 4, 5, 6, 0));
    EXPECT(determinant(three) == 1 && inverse(three) == mat3(-24, 18, 5, 20, -15, -4, -5, 4, 1));
    mat4 four = OPAQUE(mat4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0));
    EXPECT(determinant(four) == 30);
    NEAR(inverse(four) * (four * vec4(1, 2, 3, 4)) / 4, vec4(1, 2, 3, 4) / 4);
}

void doubles()
{
    double third = OPAQUE(1.0lf) / 3;
    EXPECT(third != float(third) && third * 3 == 1 && int(third * 6e9lf) == 2000000000);
    EXPECT(unpackDouble2x32(third) == uvec2(0x55555555, 0x3fd55555));
    EXPECT(packDouble2x32(OPAQUE(uvec2(0, 0x40000000))) == 2);
    dvec3 v = dvec3(third, 2, -third);
    EXPECT(mix(v, v.zyx, bvec3(true, false, false)) == dvec3(-third, 2, -third));
    EXPECT(abs(length(v.xz) - 0.47140452079103168lf) < 1e-15lf && floor(v) == dvec3(0, 2, -1));
    EXPECT(inverse(dmat2(v.y, 0, 0, 4)) == dmat2(0.5, 0, 0, 0.25) && (v * 3)[OPAQUE(2)] == -1);
}

void main()
{
    functions();
    packing();
    geometry();
    matrices();
    doubles();
}
