#include "target.h"

#include <stdio.h>

static GLuint attach_renderbuffer(const TargetDescription *description, GLenum attachment,
                                  GLenum format)
{
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, description->samples, format,
                                     description->width, description->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

static GLuint attach_texture(const TargetDescription *description, GLenum attachment, GLenum format)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, description->width, description->height, 0,
                 attachment == GL_DEPTH_ATTACHMENT ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture, 0);
    return texture;
}

static GLuint attach(const TargetDescription *description, GLenum attachment, GLenum format)
{
    if (!format)
        return 0;
    GLuint image = description->samples ? attach_renderbuffer(description, attachment, format)
                                        : attach_texture(description, attachment, format);
    char label[64];
    snprintf(label, sizeof label, "%s %s", description->name,
             attachment == GL_DEPTH_ATTACHMENT ? "depth" : "color");
    glObjectLabel(description->samples ? GL_RENDERBUFFER : GL_TEXTURE, image, -1, label);
    return image;
}

Target target_create(TargetDescription description)
{
    Target target = {.width = description.width, .height = description.height};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glObjectLabel(GL_FRAMEBUFFER, target.framebuffer, -1, description.name);
    target.color = attach(&description, GL_COLOR_ATTACHMENT0, description.color_format);
    target.depth = attach(&description, GL_DEPTH_ATTACHMENT, description.depth_format);
    if (!target.color) {
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    return target;
}

void target_bind(const Target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
}
