#include "app/http/page.h"

#include <string.h>

bool page_answer(struct request *request)
{
    for (const struct page_file *file = page_files; file->name; file++) {
        if (strcmp(*request->path ? request->path : "index.html", file->name))
            continue;
        request_answer(request, file->type,
                       MHD_create_response_from_buffer(file->size, (void *)file->data,
                                                       MHD_RESPMEM_PERSISTENT));
        return true;
    }
    return false;
}
