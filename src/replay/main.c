// drawscope-replay: the process in which captures meet the driver.
#include "replay/server.h"

int main(int argument_count, char **arguments)
{
    static const struct replay_backend *const backends[] = {&gl_replay_backend, NULL};
    return server_run(argument_count, arguments, backends);
}
