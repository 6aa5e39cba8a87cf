// Where the other parts of this copy of Drawscope are. The paths live as long as the process, and
// the files may be missing.
#pragma once

const char *installation_folder(void);
const char *installation_layer(void);
const char *installation_hooks(void);
const char *installation_worker(void);
