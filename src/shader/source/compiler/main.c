// drawscope-compile: answers the requests of shader/source/compile.c until its socket closes.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/arena.h"
#include "shader/source/compiler/compiler.h"
#include "shader/source/compiler/direct3d/direct3d.h"
#include "shader/source/compiler/unit.h"
#include "shader/source/request.h"

// The log's first error, such as "ERROR: 0:12: 'x' : undeclared identifier", at the program's line.
static void explain(const struct bytes *log, const struct unit *units, size_t count,
                    struct bytes *out)
{
    static const char mark[] = "ERROR: ";
    const char *text = strstr((const char *)log->data, mark);
    text = text ? text + strlen(mark) : (const char *)log->data;
    if (!strncmp(text, "0:", 2)) {
        char *rest;
        uint32_t line = (uint32_t)strtoul(text + 2, &rest, 10);
        const struct unit *unit = unit_at_line(units, count, line);
        if (unit)
            bytes_print(out, "%s, line %u: ", unit->name, line - unit->base);
        text = rest + strspn(rest, ": ");
    }
    int size = (int)strcspn(text, "\n");
    while (size && text[size - 1] == ' ')
        size--;
    bytes_print(out, "%.*s", size, text);
}

// With no version, each unit is taken as its own.
static bool attempt(struct unit *units, size_t count, const char *version, struct bytes *out)
{
    const char *texts[SOURCE_SHADER_LIMIT];
    uint32_t last_line = 0;
    for (size_t i = 0; i < count; i++) {
        char own[32];
        (void)snprintf(own, sizeof(own), "%d%s", units[i].version, unit_profile(&units[i]));
        last_line = unit_adapt(&units[i], version ?: own, last_line);
        texts[i] = (const char *)units[i].adapted.data;
    }
    struct bytes result = {0};
    bool worked = compiler_link(units->request->stage, texts, count, &result);
    out->size = 0;
    if (worked)
        module_finish(&result, units, count, out);
    else
        explain(&result, units, count, out);
    bytes_release(&result);
    return worked;
}

// Drivers have extensions that glslang knows only as parts of later versions.
static bool compile_units(struct unit *units, size_t count, struct bytes *out)
{
    for (size_t i = 0; i < count; i++) {
        if (!unit_expand(&units[i])) {
            explain(&units[i].expanded, &units[i], 1, out);
            return false;
        }
    }
    return attempt(units, count, NULL, out) ||
           (units->is_es && units->version >= 300 && attempt(units, count, "320 es", out)) ||
           attempt(units, count, "460 compatibility", out);
}

static bool compile(const struct source_request *request, struct bytes *out)
{
    static const char *const endings[] = {"vert", "tesc", "tese", "geom", "frag", "comp"};
    size_t count = request->shader_count;
    struct unit *units = memory_allocate(count * sizeof(*units));
    for (size_t i = 0; i < count; i++) {
        units[i] = (struct unit){.request = request, .text = request->shaders[i]};
        (void)snprintf(units[i].name, sizeof(units[i].name), "shader%.0zu.%s",
                       count > 1 ? i + 1 : 0, endings[request->stage]);
    }
    bool worked = compile_units(units, count, out);
    for (size_t i = 0; i < count; i++) {
        bytes_release(&units[i].expanded);
        bytes_release(&units[i].adapted);
    }
    free(units);
    return worked;
}

static bool serve(void)
{
    struct bytes question = {0}, body = {0}, reply = {0};
    struct arena arena = {0};
    struct source_request request;
    bool goes_on = message_receive(STDIN_FILENO, NULL, NULL, &question) &&
                   request_decode(&question, &arena, &request);
    if (goes_on) {
        setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = SOURCE_SECONDS_LIMIT}, NULL);
        uint32_t has_failed =
            !(request.direct3d.bytecode ? direct3d_translate : compile)(&request, &body);
        bytes_append(&reply, &has_failed, sizeof(has_failed));
        bytes_append(&reply, body.data, body.size);
        goes_on = message_send(STDIN_FILENO, &reply);
    }
    arena_release(&arena);
    bytes_release(&question);
    bytes_release(&body);
    bytes_release(&reply);
    return goes_on;
}

static void give_up(void)
{
    _exit(COMPILER_OUT_OF_MEMORY);
}

int main(void)
{
    // Ctrl-C is the tool's to act on.
    (void)signal(SIGINT, SIG_IGN);
    (void)signal(SIGPROF, SIG_DFL);
    // A tool that serves has blocked the signals that end a process, and we inherit that.
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef __SANITIZE_ADDRESS__
    // A few lines of macros can expand to more than the machine holds.
    rlim_t most = (rlim_t)SOURCE_GIBIBYTES_LIMIT << 30;
    setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
#endif
    compiler_on_lack_of_memory(give_up);
    while (serve())
        continue;
    return 0;
}
