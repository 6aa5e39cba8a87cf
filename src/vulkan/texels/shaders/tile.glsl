// A tile of a multisampled image in the staging: a picture for each sample, and a word for each
// channel of each texel.

// As `struct pipeline_constants`.
layout(push_constant) uniform Constants {
    uint first_word;
    uint width, height, samples, channels;
    uint pass;
};

uint word_index(uvec2 texel, uint sample_index)
{
    return first_word + ((sample_index * height + texel.y) * width + texel.x) * channels;
}
