#pragma once

#include "pass.h"
#include "platform.h"

#define MOST_WINDOW_IMAGES 8

/* A swapchain and what is made for each of its images. Offscreen, the images are plain ones. */
struct chain {
    VkSwapchainKHR swapchain;
    uint32_t count;
    struct image images[MOST_WINDOW_IMAGES];
    VkFramebuffer framebuffers[MOST_WINDOW_IMAGES];
    VkSemaphore rendered[MOST_WINDOW_IMAGES];
    bool holds_image; /* one is acquired and not yet presented */
};

extern struct window {
    VkFormat format;
    VkRenderPass pass; /* colour alone, cleared to the background */
    struct chain chain;
    uint32_t index; /* of this frame's image */
} window;

void window_open(const struct platform *platform);

/* Returns the old chain, to be destroyed once no frame in flight uses it. */
struct chain window_replace_chain(void);
void window_destroy_chain(const struct chain *chain);

/* Returns whether `acquired` will be signalled. */
bool window_acquire(VkSemaphore acquired);

/* The semaphore that the present will wait on, or null if there will be no present. */
VkSemaphore window_rendered(void);
void window_present(void);

static inline const struct image *window_image(void)
{
    return &window.chain.images[window.index];
}

static inline struct pass window_pass(void)
{
    return (struct pass){window.pass, window.chain.framebuffers[window.index]};
}
