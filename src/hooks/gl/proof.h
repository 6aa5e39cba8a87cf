// Keeps what each dispatch wrote, for a capture that may have no presented image to prove it by.
#pragma once

#include "hooks/gl/context.h"

// After a dispatch has been recorded. Needs `platform_lock`.
void proof_after_dispatch(struct context *context);
