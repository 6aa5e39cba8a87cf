// What we must remember of texture uploads on ES. These need the lock.
#pragma once

#include "hooks/gl/context.h"

// Around each COMMAND_UPLOADS_TEXTURE call.
void upload_before(struct context *context, const struct call *call);
void upload_after(struct context *context, const struct call *call);

// After glCopyImageSubData, which leaves a log out of date.
void upload_note_copy(struct context *context, const struct call *call);

// As `picture_of_texture`, for any context.
bool upload_picture(const struct context *context, GLenum target, GLuint name, GLint level,
                    struct picture *picture);
// The calls that filled a compressed level. NULL if they are not all that did.
const struct bytes *upload_log(const struct context *context, const struct picture *picture);
