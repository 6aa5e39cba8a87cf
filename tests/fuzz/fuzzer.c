// libFuzzer's front. FUZZ_TARGET names the target. With FUZZ_SEEDS set, it only writes the seeds
// into that folder, and its dictionary to standard output.
#include <string.h>

#include "target.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static const struct target *target;

static void write_seeds(const char *folder)
{
    input_list seeds = {0};
    target->add_seeds(&seeds);
    for (size_t i = 0; i < seeds.count; i++) {
        struct bytes path = {0};
        bytes_print(&path, "%s/seed-%zu", folder, i);
        FILE *file = fopen((const char *)path.data, "wbe");
        REQUIRE(file && fwrite(seeds.items[i].data, seeds.items[i].size, 1, file) && !fclose(file));
        bytes_release(&path);
    }
    target_release_inputs(&seeds);
    printf("# -max_len=%zu\n\"", target->size_limit);
    for (const char *at = target->words; *at; at++)
        printf(*at == ' ' ? "\"\n\"" : "\\x%02x", (uint8_t)*at);
    puts("\"");
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    (void)count, (void)arguments;
    for (const struct target *const *each = target_table; *each; each++)
        target = strcmp((*each)->name, getenv("FUZZ_TARGET") ?: "") ? target : *each;
    REQUIRE(target);
    const char *folder = getenv("FUZZ_SEEDS");
    if (!folder)
        return 0;
    write_seeds(folder);
    exit(0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target->run(data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    struct bytes input = {memory_copy(data, size), size, size};
    mutate_seed(seed);
    if (target->mutate && mutate_random(3) && target->mutate(&input) && input.size &&
        input.size <= room)
        memcpy(data, input.data, size = input.size);
    else
        size = LLVMFuzzerMutate(data, size, room);
    bytes_release(&input);
    return size;
}
