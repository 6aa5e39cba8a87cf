// glslang's C interface can neither name an entry point nor keep semantics, so this is C++.
#define ENABLE_HLSL
#include <algorithm>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <new>

extern "C" {
#include "shader/source/compiler/compiler.h"
}

namespace
{

// After an include, glslang reads a file's name again as a string, with escapes.
std::string without_escapes(std::string name)
{
    std::replace(name.begin(), name.end(), '\\', '/');
    return name;
}

struct Includer : glslang::TShader::Includer {
    const translation_hlsl *hlsl;

    IncludeResult *includeSystem(const char *name, const char *, size_t depth) override
    {
        for (size_t i = 1; depth < TRANSLATION_FILE_LIMIT && i < hlsl->file_count; i++) {
            const translation_file &file = hlsl->files[i];
            if (!strcmp(file.name, name))
                return new IncludeResult(without_escapes(name), file.text, strlen(file.text),
                                         nullptr);
        }
        return nullptr;
    }

    void releaseInclude(IncludeResult *result) override
    {
        delete result;
    }
};

// What an entry point returns gets a name that a watch can spell.
void name_results(std::vector<unsigned> &words)
{
    static const std::string given = "@entryPointOutput";
    for (size_t at = 5; at < words.size(); at += words[at] >> SpvWordCountShift) {
        if ((words[at] & SpvOpCodeMask) != SpvOpName)
            continue;
        std::string name = reinterpret_cast<const char *>(&words[at + 2]);
        if (name.compare(0, given.size(), given))
            continue;
        name.replace(0, given.size(), "result");
        std::vector<unsigned> spelled(name.size() / sizeof(unsigned) + 1);
        memcpy(spelled.data(), name.c_str(), name.size() + 1);
        auto start = words.begin() + static_cast<ptrdiff_t>(at);
        words.insert(words.erase(start + 2, start + (*start >> SpvWordCountShift)), spelled.begin(),
                     spelled.end());
        words[at] = (spelled.size() + 2) << SpvWordCountShift | SpvOpName;
    }
}

bool generate(const glslang::TIntermediate &tree, bytes *out)
{
    std::vector<unsigned> words;
    spv::SpvBuildLogger logger;
    glslang::SpvOptions options;
    options.generateDebugInfo = true;
    glslang::GlslangToSpv(tree, words, &logger, &options);
    name_results(words);
    // It leaves out what it cannot translate, and says so only here.
    std::string missing = logger.getAllMessages();
    if (missing.empty())
        bytes_append(out, words.data(), words.size() * sizeof(unsigned));
    else
        bytes_print(out, "%s", missing.c_str());
    return missing.empty();
}

} // namespace

bool compiler_hlsl(SpvExecutionModel model, const translation_hlsl *hlsl, bytes *out)
{
    static const bool has_started = glslang::InitializeProcess();
    const auto stage = static_cast<EShLanguage>(model); // the two are numbered alike
    const auto rules = static_cast<EShMessages>(
        EShMsgSpvRules | EShMsgVulkanRules | EShMsgReadHlsl | EShMsgHlslOffsets |
        EShMsgHlslLegalization | EShMsgDebugInfo | EShMsgSuppressWarnings);
    std::string preamble = hlsl->is_row_major ? "#pragma pack_matrix(row_major)\n" : "";
    preamble += hlsl->defines ? hlsl->defines : "";
    preamble += "\n";

    std::string name = without_escapes(hlsl->files->name);
    const char *names[] = {name.c_str()};
    glslang::TShader shader(stage);
    shader.setStringsWithLengthsAndNames(&hlsl->files->text, nullptr, names, 1);
    shader.setPreamble(preamble.c_str());
    shader.setEntryPoint(hlsl->entry);
    shader.setEnvInput(glslang::EShSourceHlsl, stage, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    shader.setEnvTargetHlslFunctionality1();
    shader.setHlslIoMapping(true);
    shader.setNoStorageFormat(true);
    shader.setNanMinMaxClamp(true);
    for (int kind = 0; kind < glslang::EResCount; kind++)
        shader.setShiftBinding(static_cast<glslang::TResourceType>(kind), COMPILER_FIRST_SLOT);

    Includer includer;
    includer.hlsl = hlsl;
    if (!has_started || !shader.parse(GetDefaultResources(), 100, false, rules, includer)) {
        bytes_print(out, "%s", shader.getInfoLog());
        return false;
    }
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(rules) || !program.mapIO()) {
        bytes_print(out, "%s", program.getInfoLog());
        return false;
    }
    return generate(*program.getIntermediate(stage), out);
}

void compiler_on_lack_of_memory(void (*handler)())
{
    std::set_new_handler(handler);
}
