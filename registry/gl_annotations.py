"""What the GL registries leave out.

A pattern is a regular expression that must match a whole command name, less its `gl`. It is tried
on the command's base: the core command that an extension's is an alias of, or else itself. In a
table of patterns the first match wins. src/gl/commands.h explains the names that appear here.
"""

# An extension is recordable if all its commands are getters, core commands or their aliases. These
# have commands of their own, which the tables below and the hooks account for.
RECORDABLE_EXTENSIONS = """
    AMD_gpu_shader_int64 ANGLE_framebuffer_blit ANGLE_framebuffer_multisample
    ARB_ES3_2_compatibility ARB_compute_variable_group_size ARB_fragment_program
    ARB_geometry_shader4 ARB_gpu_shader_int64 ARB_parallel_shader_compile ARB_shader_objects
    ARB_shading_language_include ARB_vertex_program ARB_viewport_array ATI_fragment_shader
    ATI_separate_stencil
    EXT_EGL_image_storage EXT_compiled_vertex_array EXT_debug_label EXT_debug_marker
    EXT_depth_bounds_test EXT_direct_state_access EXT_discard_framebuffer EXT_disjoint_timer_query
    EXT_framebuffer_object EXT_geometry_shader4 EXT_gpu_program_parameters
    EXT_multisampled_render_to_texture EXT_occlusion_query_boolean EXT_separate_shader_objects
    EXT_shader_framebuffer_fetch_non_coherent EXT_stencil_two_side EXT_texture_integer
    EXT_texture_object EXT_transform_feedback EXT_vertex_array EXT_window_rectangles
    GREMEDY_frame_terminator GREMEDY_string_marker IBM_multimode_draw_arrays
    KHR_parallel_shader_compile MESA_framebuffer_flip_y MESA_window_pos NV_copy_image
    NV_draw_buffers NV_half_float NV_primitive_restart NV_read_buffer NV_texture_barrier
    OES_EGL_image OES_texture_3D OES_viewport_array
"""

# Not recordable, though they add no command: the GPU reads memory or state that we cannot see.
UNRECORDABLE_EXTENSIONS = """
    AMD_pinned_memory APPLE_client_storage ARB_sparse_texture2 ARB_sparse_texture_clamp
    EXT_protected_textures EXT_sparse_texture2
"""

# Drivers offer these, and the registry lacks them. None adds a command.
UNREGISTERED_EXTENSIONS = """
    APPLE_packed_pixels ATI_blend_equation_separate ATI_texture_compression_3dc
    EXT_compressed_ETC1_RGB8_sub_texture EXT_demote_to_helper_invocation EXT_frag_depth
    EXT_texture_edge_clamp EXT_texture_rectangle INTEL_shader_atomic_float_minmax
    MESA_texture_signed_rgba NV_ES1_1_compatibility NV_pack_subimage OES_EGL_sync
    OES_depth_texture_cube_map SUN_multi_draw_arrays
"""

# Besides the registry's aliases, a recordable command's base is the core command of the same name
# and parameter count, less one of these endings.
SUFFIXES = "ARB|EXT|OES|KHR|NV|MESA|ANGLE"
NOT_ALIASES = ("glGetProgramivARB", "glIsProgramARB")

# Our own calls. `Type*name[length]` is an array, and `:class` marks an object's name.
PSEUDO_CALLS = {
    # The call's context exists. A fresh one was made during the capture, so it has no prologue.
    "dsContext": "GLuint group, GLboolean es, GLboolean core, GLint version, GLint flags,"
    " GLboolean fresh",
    # A window, pixmap or pbuffer exists, or has changed size.
    "dsSurface": "GLuint surface, GLint width, GLint height, GLint red, GLint green, GLint blue,"
    " GLint alpha, GLint depth, GLint stencil, GLint samples, GLboolean srgb, GLboolean doubled,"
    " GLboolean accumulates",
    "dsSurfaceContents": "GLuint surface, GLenum buffer, GLenum internalformat, GLenum format,"
    " GLenum type, GLsizeiptr size, void*data[size]",
    "dsBindSurfaces": "GLuint draw, GLuint read",
    "dsPresented": "GLuint surface, GLuint width, GLuint height, GLuint storage, void*pixels[]",
    # Starts a part of the prologue.
    "dsSection": "GLuint phase, GLuint kind, GLuint name",
    "dsBufferWrite": "GLuint buffer:buffer, GLintptr offset, GLsizeiptr size, void*data[size]",
    # The words of a mapped range that changed while the call before and another thread both ran.
    "dsDoubt": "GLuint buffer:buffer, GLintptr offset, GLsizeiptr length, GLsizeiptr size,"
    " void*patch[size]",
    # Contents that no upload call can reach: those of a renderbuffer, or one sample of a texture.
    "dsTexels": "GLuint name:by_target, GLenum target, GLint level, GLint layer, GLint sample,"
    " GLenum internalformat, GLsizei width, GLsizei height, GLsizei samples, GLenum format,"
    " GLenum type, GLsizeiptr size, void*data[size]",
    # The bytes from `start` on of a vertex array that the next draw reads from client memory.
    "dsClientArray": "GLenum array, GLuint index, GLint components, GLenum type,"
    " GLboolean normalized, GLenum reading, GLsizei stride, GLintptr start, GLsizeiptr size,"
    " void*data[size]",
    # The client indices of the next multi-draw, end to end.
    "dsClientIndices": "GLsizeiptr size, void*data[size]",
    # The location or index that the program's driver gave to a name.
    "dsProgramName": "GLuint program:program, GLenum interface, GLint number, GLchar*name[]",
    # The display list that was just called left a glBegin open, or closed one.
    "dsPrimitive": "GLboolean open",
    # What the dispatch before wrote: its hash, and its bytes if they are few.
    "dsWritten": "GLuint name:by_target, GLenum target, GLint level, GLintptr offset,"
    " GLsizeiptr length, GLuint64 hash, GLsizeiptr size, void*data[size]",
    "dsQueryResult": "GLuint id:query, GLboolean passed",
    # How many vertices the next glDrawTransformFeedback* drew in each instance.
    "dsFeedbackCount": "GLsizei count",
}

GETTERS = r"Get.*|Is[A-Z].*|Are.*Resident.*|Check.*FramebufferStatus.*"
READ_BACKS = (
    r"Readn?Pixels|Getn?(Compressed)?(Tex|Texture|MultiTex)(Sub)?Image(ARB|EXT)?"
    r"|Get(Named)?BufferSubData"
)
TEXTURE_UPLOADS = (
    r"(Compressed|Copy)?(Tex|Texture|MultiTex)(Sub)?Image\dD(EXT)?|Tex(ture)?Storage\dD(EXT)?"
    r"|Generate\w*Mipmap(EXT)?"
)
BUFFER_UPLOADS = r"(Named)?Buffer(Data|SubData|Storage)"
ATI_DEFINITION = r"(Begin|End)FragmentShaderATI|\w+FragmentOp\dATI|PassTexCoordATI|SampleMapATI"
ARRAY_DRAWS = r"(Multi|MultiMode)?Draw(Range)?(Arrays|Elements)\w*"

FLAGS = {
    "GETTER": GETTERS + r"|Readn?Pixels",
    "READS_BACK": READ_BACKS,
    "NOT_REPLAYED": r"(Map|Unmap|FlushMapped)\w*Buffer\w*|FenceSync|\w+Sync|ObjectPtrLabel"
    r"|DebugMessage(Callback|Control)|GenLists|GenFragmentShadersATI|ProgramBinary"
    r"|EGLImageTarget\w+|Flush|Finish"
    r"|(Unl|L)ockArraysEXT|MaxShaderCompilerThreads\w+|ReleaseShaderCompiler"
    r"|(Push|Pop)(DebugGroup|GroupMarkerEXT)|DebugMessageInsert|\w+Marker(EXT|GREMEDY)"
    r"|FrameTerminatorGREMEDY|Validate\w+",
    "NOT_LISTED": rf"{GETTERS}|{BUFFER_UPLOADS}|{ATI_DEFINITION}"
    r"|(Gen|Delete|Create|Invalidate|Validate)\w+"
    r"|NewList|EndList|FeedbackBuffer|SelectBuffer|RenderMode|Readn?Pixels|PixelStore.|Flush|Finish"
    r"|\w+Pointer(EXT)?|\w*Client\w+|InterleavedArrays|(En|Dis)ableVertex\w+|VertexArray\w+"
    r"|Bind(Buffer|VertexBuffer|VertexArray|Attrib|FragData|Renderbuffer)\w*|BindFramebuffer"
    r"|(Map|Unmap|FlushMapped|Copy|NamedCopy|Clear)(Named)?Buffer(Range|SubData|Data)?(EXT)?"
    r"|(Named)?(Frame|Render)buffer\w+|\w*Sync|(Attach|Detach|Compile|Specialize)Shader\w*"
    r"|Shader(Source|Binary)|LinkProgram|ProgramBinary|ProgramParameteri|TransformFeedback\w+"
    r"|(Multi)?Tex(ture)?(Storage|Buffer|View)\w*|TexImage\dDMultisample|Generate\w+|Debug\w+"
    r"|Object\w*Label|LabelObjectEXT|(Push|Pop)DebugGroup|(Unl|L)ockArraysEXT|NamedStringARB"
    r"|VertexAttrib\w*(Format|Binding)|VertexBindingDivisor|PrimitiveRestartIndex",
    "IN_PRIMITIVE": r"(Vertex|Color|SecondaryColor|Normal|(Multi)?TexCoord|EvalCoord|EvalPoint)"
    r"P?\d\w*|VertexAttribs?[ILP]?\d\w+|FogCoord[fdh]\w*|Index(ub|[sifd])v?|EdgeFlagv?|Material\w+"
    r"|ArrayElement|End|PrimitiveRestartNV",
    "SURVIVES_ERROR": r"CallLists?|Begin|End|Bind(Buffers\w+|Textures|Samplers|ImageTextures"
    r"|VertexBuffers)|VertexArrayVertexBuffers|MultiModeDraw\w+|EndList|PopAttrib"
    rf"|{ATI_DEFINITION}",
    "READS_BUFFERS": READ_BACKS + "|" + TEXTURE_UPLOADS + r"|Begin|CallLists?|Bitmap|FenceSync"
    r"|(Named)?BufferSubData|Flush|Finish|MemoryBarrier|PixelMap\w+|PolygonStipple"
    r"|GetQuery(Buffer)?Object\w+",
    "DRAWS_ARRAYS": ARRAY_DRAWS + r"|DrawTransformFeedback\w*",
    "UPLOADS_TEXTURE": TEXTURE_UPLOADS,
    "WAITS": READ_BACKS + r"|Finish|ClientWaitSync|Map(Named)?Buffer(Range)?|glXWaitGL"
    r"|eglWait(Client|GL)|eglClientWaitSync\w*",
    "CREATES": r"Gen(?!erate)[A-Z]\w+|Create\w+",
    "DELETES": r"Delete(?!NamedString|FragmentShader)\w+",
    "BINDS": r"Bind(?!Attrib|FragData|ImageTexture)\w+|UseProgram\w*|UseShaderProgramEXT"
    r"|Active(Shader)?Program(EXT)?|CallLists?|VertexArray\w*(Buffers?|OffsetEXT)"
    r"|BeginConditionalRender",
    "SETS_STATE": r"(Texture|Sampler)Parameter\w+|ProgramUniform\w+|\w+BlockBinding"
    r"|PrioritizeTextures|NamedProgramLocal\w+|dsProgramName|dsQueryResult",
    # Idle, these still pass through the hooks, for what a capture could not read back later.
    "TRACKED": rf"{TEXTURE_UPLOADS}|{BUFFER_UPLOADS}|{ATI_DEFINITION}|\w+FragmentShader\w*ATI"
    r"|Gen(?!erate)[A-Z]\w+|Create\w+|Delete\w+"
    r"|Bind(Texture|Buffer|BufferBase|BufferRange|BufferOffsetEXT|Framebuffer|Renderbuffer"
    r"|ProgramARB|MultiTextureEXT|AttribLocation|FragDataLocation\w*|VertexBuffers)"
    r"|(Named)?Framebuffer(Texture|Renderbuffer)\w*|(Multi)?Tex(ture)?Buffer\w*|TextureView"
    r"|VertexArray(ElementBuffer|VertexBuffers?)|Shader(Source|Binary)|CompileShader\w*"
    r"|SpecializeShader|LinkProgram|Program(Binary|Parameteri)|TransformFeedbackVaryings"
    r"|CopyImageSubData|NewList|EndList|NamedStringARB|"
    r"(Push|Pop)(DebugGroup|GroupMarkerEXT)|Push(Client)?Attrib\w*"
    r"|PopClientAttrib|(Begin|End)ConditionalRender|BeginQuery\w*|QueryCounter|EGLImageTarget\w+"
    r"|Get(Error|Stringi?|Integerv|Integer64v|Floatv|Doublev|Booleanv)",
}

# Every command of this extension that takes an object's name may bring the object into being.
INVENTING_EXTENSION = "GL_EXT_direct_state_access"

ACTIONS = {
    r"DrawBuffers?\w*": "NONE",
    r"(Multi|MultiMode)?Draw\w+|End|Rect[sifd]v?|EvalMesh\d|Bitmap": "DRAW",
    r"Clear|Clear(Buffer|NamedFramebuffer)(fi|[fi]v|uiv)|Clear\w*(Data|Image)(EXT)?": "CLEAR",
    r"DispatchCompute\w*": "DISPATCH",
    r"(Named)?Copy\w+|Blit\w+|Generate\w*Mipmap(EXT)?|Accum": "COPY",
    r"glXSwapBuffers\w*|glXCopySubBufferMESA|eglSwapBuffers\w*|eglPostSubBufferNV": "PRESENT",
}

ROLES = {
    r"PushDebugGroup|PushGroupMarkerEXT": "MARKER_PUSH",
    r"PopDebugGroup|PopGroupMarkerEXT": "MARKER_POP",
}

# Commands that change the contents or shape of whichever object is bound to a target.
CHANGES_BOUND = {
    r"(Compressed|Copy)?(Multi)?Tex((Sub)?Image|Storage|Buffer)\w*"
    r"|Generate(MultiTex)?Mipmap(EXT)?": "TEXTURE",
    r"Buffer(Data|SubData|Storage)|(Clear|Copy)Buffer(Sub)?Data": "BUFFER",
    r"RenderbufferStorage\w*": "RENDERBUFFER",
    r"ProgramStringARB": "ASSEMBLY",
}

# C conditions over the base's parameters, from src/hooks/gl/quick.h. Each runs before every such
# call. While nothing is being recorded, a call for which it holds jumps straight to the driver.
QUICK = {
    r"BindTexture": "quick_known(OBJECT_TEXTURE, texture)",
    r"BindBuffer": "quick_bind_buffer(target, buffer)",
    r"BindBuffer(Base|Range)": "quick_known(OBJECT_BUFFER, buffer)",
    r"BindFramebuffer": "quick_known(OBJECT_FRAMEBUFFER, framebuffer)",
    r"BindRenderbuffer": "quick_known(OBJECT_RENDERBUFFER, renderbuffer)",
    r"BindProgramARB": "quick_known(OBJECT_ASSEMBLY, program)",
    r"BindVertexArray": "quick_bind_vertex_array(array)",
    r"BindVertexBuffer": "quick_attach(bindingindex, buffer)",
    r"VertexAttrib[IL]?Pointer": "quick_point(index)",
    r"VertexPointer(EXT)?": "quick_point(SLOT_VERTEX)",
    r"NormalPointer(EXT)?": "quick_point(SLOT_NORMAL)",
    r"ColorPointer(EXT)?": "quick_point(SLOT_COLOR)",
    r"TexCoordPointer(EXT)?": "quick_point_coordinates()",
    r"ClientActiveTexture": "quick_client_texture(texture)",
    r"(Tex|Texture)SubImage\dD": "quick_alone()",
    TEXTURE_UPLOADS: "quick_alone_on_desktop()",
    BUFFER_UPLOADS: "quick_alone()",
    r"Begin": "quick_primitive(true)",
    r"End": "quick_primitive(false)",
    r"VertexAttribL\ddv?": "quick_double(index)",
    r"CopyImageSubData": "quick_alone_on_desktop()",
    r"GetError": "quick_no_held_error()",
    r"Get(Integerv|Integer64v|Floatv|Doublev|Booleanv)": "quick_unfiltered(pname)",
}

CLASSES = {
    "buffer": "BUFFER",
    "texture": "TEXTURE",
    "renderbuffer": "RENDERBUFFER",
    "sampler": "SAMPLER",
    "shader": "GLSL",
    "program": "GLSL",
    "framebuffer": "FRAMEBUFFER",
    "vertex array": "VERTEX_ARRAY",
    "query": "QUERY",
    "transform feedback": "FEEDBACK",
    "program pipeline": "PIPELINE",
    "display list": "LIST",
    "by_target": "BY_NEXT",
}

# `Command.parameter`, where the registry's class is missing or misleading.
OBJECTS = {
    r"(\w+Programs?ARB|NamedProgram\w+EXT|GetNamedProgram\w+EXT)\.programs?": "ASSEMBLY",
    r"(Call|New)List\.list": "LIST",
    r"BeginConditionalRender\.id": "QUERY",
    r"DeleteObjectARB\.obj|(CreateShaderProgram\w+|CreateProgram|CreateShader)\.result": "GLSL",
    r"CopyImageSubData\.(src|dst)Name": "BY_NEXT",
    r"ObjectLabel\.name|LabelObjectEXT\.object": "BY_PREVIOUS",
    r"(Program)?Uniform\w+\.location": "LOCATION",
    r"UniformBlockBinding\.uniformBlockIndex": "UNIFORM_BLOCK",
    r"ShaderStorageBlockBinding\.storageBlockIndex": "STORAGE_BLOCK",
    r"Transform\w+\.xfb": "FEEDBACK",
}

# How to size `Command.parameter`: a rule of `enum length_rule`, then the parameter that it reads
# and a factor, if it has them. The registry's `len` serves for the rest where it is a number or a
# product. Any other pointer of a recordable command stops the build.
LENGTHS = {
    r"dsPresented\.pixels": "PRESENTED",
    r"dsProgramName\.name": "TEXT",
    r"Get(Named)?BufferSubData\.data": "COUNT size",
    rf"({READ_BACKS})\.(pixels|data|img)": "READ_PIXELS",
    r"Get(Boolean|Integer|Integer64|Float|Double)v\.data": "PNAME pname",
    r"GetQueryObject\w+\.params": "QUERY_RESULT",
    r"Get(Shader|Program|Query|TexLevelParameter|\w*[bB]ufferParameter"
    r"|\w*AttachmentParameter)(i|f|ui|i64|ui64)v\.params": "FIXED 1",
    r"Get(Shader|Program|ProgramPipeline)InfoLog\.infoLog": "WRITTEN_TEXT bufSize",
    r"GetActive(Attrib|Uniform)\.name": "WRITTEN_TEXT bufSize",
    r"GetStringi?\.result": "TEXT",
    r"Get\w+(Location|Index)(EXT)?\.(name|uniformBlockName)": "TEXT",
    rf"({GETTERS})\.\w+|Map\w+\.result": "ADDRESS",
    r"\w+Pointer(EXT)?\.pointer|InterleavedArrays\.pointer": "ADDRESS",
    r"DebugMessageCallback\.userParam|ObjectPtrLabel\.ptr|ProgramBinary\.binary": "ADDRESS",
    r"EGLImageTarget\w+\.attrib_list": "ADDRESS",
    r"(Feedback|Select)Buffer\.buffer": "RETAINED size",
    r"(ShaderSource|CompileShaderIncludeARB)\.length": "TEXT_LENGTHS",
    r"\w+\.(strings|varyings)|ShaderSource\.string|CompileShaderIncludeARB\.path": "TEXTS count",
    r"\w+GroupMarkerEXT\.marker|InsertEventMarkerEXT\.marker": "TEXT length 1",
    r"LabelObjectEXT\.label": "TEXT length 1",
    r"StringMarkerGREMEDY\.string": "TEXT len 1",
    r"(Named)?ProgramString(ARB|EXT)\.string": "TEXT len",
    r"\w*NamedStringARB\.name": "TEXT namelen",
    r"NamedStringARB\.string": "TEXT stringlen",
    r"\w+\.(label|message)|DebugMessageInsert\.buf": "TEXT length",
    r"Bind\w+\.name|SpecializeShader\.pEntryPoint|CreateShaderProgramEXT\.string": "TEXT",
    r"NamedBufferData(EXT)?\.data": "COUNT size",
    r"Compressed\w+\.(data|bits)": "COMPRESSED imageSize",
    r"\w+\.pixels|Bitmap\.bitmap|PolygonStipple\.mask": "PIXELS",
    r"PixelMap\w+\.values": "PIXEL_MAP mapsize",
    r"Clear\w+\.data": "TEXEL",
    r"Clear\w+\.value": "CLEAR_VALUE buffer",
    r"CallLists\.lists": "LISTS n",
    r"Map\d[fd]\.points": "CONTROL_POINTS",
    r"MultiDrawElements\w*\.indices": "INDEX_LISTS drawcount",
    r"MultiModeDrawElementsIBM\.indices": "INDEX_LISTS primcount",
    r"MultiModeDraw\w+\.mode": "MODES primcount",
    r"Draw\w+\.indices": "INDICES count",
    r"\w+\.indirect": "INDIRECT",
    r"DepthRangeArray\w+\.v": "COUNT count 2",
    r"(Scissor|Viewport)Arrayv\.v|WindowRectanglesEXT\.box": "COUNT count 4",
    r"(\w+Parameter[Iifu]+v|Fog.v|Light\w*v|Material.v|\w*Tex(Env|Gen).v)(EXT)?\.(params?|values)":
    "PNAME pname",
}

# Window-system calls are shown and never replayed, so their other pointers stay addresses.
WINDOW_SYSTEM_LENGTHS = {
    r"glXChooseVisual\.\w+": "ADDRESS",
    r"\w+\.attrib_?[lL]ist": "ATTRIBUTES",
    r"\w+GetProcAddress\w*\.proc[nN]ame": "TEXT",
    r".*": "ADDRESS",
}

# The parameters whose plain numbers are really enumerants, for some `pname`.
ENUM_BY_PNAME = r"\w+\.params?"
ENUM_PNAMES = (
    r"GL_(TEXTURE_(MIN_FILTER|MAG_FILTER|WRAP_.|COMPARE_\w+|SWIZZLE_\w+|ENV_MODE|GEN_MODE"
    r"|SRGB_DECODE_EXT|INTERNAL_FORMAT)|DEPTH_(STENCIL_)?TEXTURE_MODE|COMBINE_(RGB|ALPHA)"
    r"|(SRC|SOURCE|OPERAND)\d_(RGB|ALPHA)|FOG_(MODE|COORD_SRC)|LIGHT_MODEL_COLOR_CONTROL"
    r"|POINT_SPRITE_COORD_ORIGIN|SHADER_TYPE)"
)

# Each C type of the registries, as the type that we declare it with and its `enum value_type`.
TYPES = {
    "int8_t I8": "GLbyte",
    "int16_t I16": "GLshort",
    "int32_t I32": "GLint GLsizei GLfixed GLclampx EGLint int int32_t Bool Status"
    " EGLNativeFileDescriptorKHR",
    "int64_t I64": "GLint64 GLint64EXT int64_t EGLnsecsANDROID",
    "intptr_t I64": "GLintptr GLsizeiptr GLintptrARB GLsizeiptrARB GLvdpauSurfaceNV EGLAttrib"
    " EGLAttribKHR",
    "uint8_t U8": "GLubyte",
    "uint16_t U16": "GLushort GLhalfNV",
    "uint32_t U32": "GLuint GLhandleARB EGLBoolean GLXVideoDeviceNV unsigned_int",
    "uint64_t U64": "GLuint64 GLuint64EXT EGLTime EGLTimeKHR EGLTimeNV EGLuint64KHR EGLuint64NV",
    "float F32": "GLfloat GLclampf float",
    "double F64": "GLdouble GLclampd",
    "uint8_t BOOL": "GLboolean",
    "uint32_t ENUM": "GLenum EGLenum",
    "uint32_t BITS": "GLbitfield",
    "char TEXT": "GLchar GLcharARB char",
    "void BYTES": "void GLvoid",
    "uintptr_t HANDLE": "unsigned_long long Window Pixmap Font Colormap GLXDrawable GLXPixmap"
    " GLXWindow GLXPbuffer GLXPbufferSGIX GLXContextID GLXVideoCaptureDeviceNV GLXVideoSourceSGIX",
}
