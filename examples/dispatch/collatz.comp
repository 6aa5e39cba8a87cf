#version 450
// Each invocation follows one number down to 1: halve it if even, else triple it and add one.

layout(local_size_x = 8) in;

struct Journey {
    uint start;
    uint steps;
    uint peak;
    float rise;
};

layout(std430, binding = 0) buffer Result {
    Journey journeys[];
};

uint next(uint number)
{
    return number % 2u == 0u ? number / 2u : 3u * number + 1u;
}

void main()
{
    uint index = gl_GlobalInvocationID.x;
    Journey journey = Journey(index + 1u, 0u, index + 1u, 0.0);
    for (uint number = journey.start; number != 1u; number = next(number)) {
        journey.steps++;
        journey.peak = max(journey.peak, number);
    }
    journey.rise = float(journey.peak) / float(journey.start);
    journeys[index] = journey;
}
