// For shaders that check themselves. Operands are variables, which glslang does not fold.
layout(binding = 0) coherent buffer Verdict {
    uint passed, failed, lines[];
};

void record(bool holds, uint line)
{
    if (holds)
        atomicAdd(passed, 1);
    else
        lines[atomicAdd(failed, 1)] = line;
}

// Not a constant, and so not folded by the optimiser either.
#define OPAQUE(value) (failed < 0xffffff ? value : value + value)
#define EXPECT(condition) record(condition, __LINE__)
#define NEAR(a, b) EXPECT(length((a) - (b)) < 1e-5)
