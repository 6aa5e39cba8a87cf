#include "shader/source/compile.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "shader/source/request.h"

enum {
    WATCH_MILLISECONDS = 50,
    // The process limits its own processor time. This is for one that does not run at all.
    WAIT_SECONDS = 6 * SOURCE_SECONDS_LIMIT,
};

struct source_compiler {
    struct bytes program;
    const atomic_bool *cancel;
    pid_t process; // 0 if none is running
    int socket;
    uint64_t deadline;
};

struct source_compiler *source_compiler_create(const char *beside, const atomic_bool *cancel)
{
    struct source_compiler *compiler = memory_allocate(sizeof(*compiler));
    const char *slash = strrchr(beside, '/');
    bytes_print(&compiler->program, "%.*s" COMPILER_PROGRAM, slash ? (int)(slash + 1 - beside) : 0,
                beside);
    compiler->cancel = cancel;
    return compiler;
}

// Returns the wait status. A process that has ended already keeps its own.
static int stop(struct source_compiler *compiler)
{
    int status = 0;
    kill(compiler->process, SIGKILL);
    (void)TEMP_FAILURE_RETRY(waitpid(compiler->process, &status, 0));
    close(compiler->socket);
    compiler->process = 0;
    return status;
}

void source_compiler_destroy(struct source_compiler *compiler)
{
    if (!compiler)
        return;
    if (compiler->process)
        stop(compiler);
    bytes_release(&compiler->program);
    free(compiler);
}

// Returns an errno value, or 0.
static int spawn(struct source_compiler *compiler)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets))
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, sockets[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    char *arguments[] = {(char *)compiler->program.data, NULL};
    pid_t process;
    int failure = posix_spawn(&process, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(sockets[1]);
    if (failure)
        close(sockets[0]);
    compiler->process = failure ? 0 : process;
    compiler->socket = sockets[0];
    return failure;
}

static bool start(struct source_compiler *compiler, struct error *error)
{
    // One that is idle has nothing to say, unless it has ended.
    if (compiler->process && poll(&(struct pollfd){compiler->socket, POLLIN, 0}, 1, 0) > 0)
        stop(compiler);
    int failure = compiler->process ? 0 : spawn(compiler);
    return !failure || FAIL(error, ERROR_IO, "Cannot start the shader compiler, %s: %s.%s",
                            compiler->program.data, strerror(failure),
                            failure == ENOENT ? " Install Drawscope again." : "");
}

static bool is_cancelled(const struct source_compiler *compiler)
{
    return compiler->cancel && *compiler->cancel;
}

static bool wait_for_reply(void *context)
{
    const struct source_compiler *compiler = context;
    while (!is_cancelled(compiler) && clock_now() < compiler->deadline)
        if (poll(&(struct pollfd){compiler->socket, POLLIN, 0}, 1, WATCH_MILLISECONDS) > 0)
            return true;
    return false;
}

static bool is_of_bytecode(const struct source_request *request)
{
    return request->direct3d.bytecode && !request->direct3d.hlsl.file_count;
}

static bool explain_silence(struct source_compiler *compiler, const struct source_request *request,
                            struct error *error)
{
    const char *name = is_of_bytecode(request) ? "libvkd3d-shader" : "glslang";
    int status = stop(compiler), signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (is_cancelled(compiler))
        return FAIL(error, ERROR_INTERRUPTED, "Interrupted.");
    if (signal == SIGPROF || clock_now() >= compiler->deadline)
        return FAIL(error, ERROR_LIMIT,
                    "The shader compiler, %s, did not finish this shader in %d seconds, and "
                    "was stopped.",
                    name, signal == SIGPROF ? SOURCE_SECONDS_LIMIT : WAIT_SECONDS);
    if (WIFEXITED(status) && WEXITSTATUS(status) == COMPILER_OUT_OF_MEMORY)
        return FAIL(
            error, ERROR_LIMIT,
            "The shader compiler, %s, ran out of memory on this shader. It may take %d GiB, or "
            "less under `ulimit -v`.",
            name, SOURCE_GIBIBYTES_LIMIT);
    return FAIL(error, ERROR_BAD_SHADER,
                "The shader compiler, %s, crashed on this shader (%s), so it cannot be "
                "interpreted. Others still can.",
                name, signal ? strsignal(signal) : "it ended early");
}

static bool check(const struct source_request *request, struct error *error)
{
    const struct translation_hlsl *hlsl = &request->direct3d.hlsl;
    if (!(request->shader_count || request->direct3d.bytecode) ||
        request->stage > SpvExecutionModelGLCompute)
        return FAIL(error, ERROR_UNSUPPORTED, "The stage has no GLSL source.");
    size_t size = request->direct3d.size;
    for (size_t i = 0; i < hlsl->file_count; i++)
        size += strlen(hlsl->files[i].text);
    for (size_t i = 0; i < request->shader_count; i++)
        size += strlen(request->shaders[i]);
    return (size <= SOURCE_SIZE_LIMIT && request->shader_count <= SOURCE_SHADER_LIMIT) ||
           FAIL(error, ERROR_LIMIT,
                "The stage has %zu bytes of source in %zu shaders. The most that can be "
                "interpreted is %d bytes in %d.",
                size, request->shader_count ?: 1, SOURCE_SIZE_LIMIT, SOURCE_SHADER_LIMIT);
}

static bool take_reply(const struct source_request *request, const struct bytes *reply,
                       struct bytes *spirv, struct error *error)
{
    const uint8_t *body = reply->data + sizeof(uint32_t);
    size_t size = reply->size - sizeof(uint32_t);
    if (reply->data[0] && request->direct3d.bytecode)
        return FAIL(error, ERROR_UNSUPPORTED, "%.*s", (int)size, body);
    if (reply->data[0])
        return FAIL(error, ERROR_UNSUPPORTED,
                    "The driver took this shader, but the debugger's compiler, glslang, does not: "
                    "%.*s",
                    (int)size, body);
    bytes_append(spirv, body, size - size % sizeof(uint32_t));
    return true;
}

bool source_compile(struct source_compiler *compiler, const struct source_request *request,
                    struct bytes *spirv, struct error *error)
{
    if (!check(request, error) || !start(compiler, error))
        return false;
    struct bytes question = {0}, reply = {0};
    request_encode(request, &question);
    compiler->deadline = clock_now() + WAIT_SECONDS * UINT64_C(1000000000);
    bool worked = message_send(compiler->socket, &question) &&
                          message_receive(compiler->socket, wait_for_reply, compiler, &reply)
                      ? take_reply(request, &reply, spirv, error)
                      : explain_silence(compiler, request, error);
    bytes_release(&question);
    bytes_release(&reply);
    return worked;
}
