"""GLSL as programs ship it, and a value across a draw's pixels."""

import json
import os
import shutil

import numpy
import PIL.Image
import pytest

from stepping import COMPUTE_HEAD, PLAIN_VERTEX, capture_compute, capture_fragment, capture_shaders
from stepping import line_of
from workspace import DRAWSCOPE

TINT = [0.25, 0.5, 0.75, 1]
# Each has `x` as 0.5 at the line that is marked, and gives the tint.
DIALECTS = {
    "1.10 with names that were later reserved": (
        "opengl",
        "uniform vec4 tint;\nfloat noise1(float sample) { return sample; }\nvoid main() {\n"
        "  float buffer = tint.y, x = noise1(buffer) + noise2(1.0).x;\n"
        "  gl_FragColor = tint * x * 2.0; // here\n}\n",
    ),
    "ES 1.00": (
        "gles",
        "#extension GL_OES_standard_derivatives : enable\nprecision highp float;\n"
        "uniform vec4 tint;\nvoid main() {\n  float x = dFdx(gl_FragCoord.x) / 2.0;\n"
        "  gl_FragColor = tint * x * 2.0; // here\n}\n",
    ),
    "strings, #line and continuations": (
        "opengl",
        "#version 130\r\n\f#line 1000\r\nuniform vec4 ti\\\r\nnt; /* a\r\nb */\r\n\f"
        "#line 1 7\nvoid main() {\n  float x = float(__LINE__ + __FILE__) / 18.0;\n"
        "  gl_FragColor = tint * x * 2.0; // here\n}",
    ),
    "the driver's extensions, and braces in conditionals": (
        "opengl",
        "#version 120\nuniform vec4 tint;\nvoid main() {\n#ifdef GL_NV_mesh_shader\n"
        "  if (tint.x > 1.0) {\n#else\n  if (tint.x > 0.0) {\n#endif\n    float x = tint.y;\n"
        "    gl_FragColor = tint * x * 2.0; // here\n  }\n}\n",
    ),
    "an extension that glslang knows only as a later version": (
        "opengl",
        "#version 130\n#extension GL_MESA_shader_integer_functions : require\n"
        "uniform vec4 tint;\nvoid main() {\n  float x = float(bitCount(int(tint.w))) / 2.0;\n"
        "  gl_FragColor = tint * x * 2.0; // here\n}\n",
    ),
    "framebuffer fetch": (
        "gles",
        "#extension GL_EXT_shader_framebuffer_fetch : require\nprecision highp float;\n"
        "uniform vec4 tint;\nvoid main() {\n  float x = gl_LastFragData[0].x + 0.5;\n"
        "  gl_FragColor = tint * x * 2.0; // here\n}\n",
    ),
    "subroutines": (
        "opengl",
        "#version 400 compatibility\nuniform vec4 tint;\nsubroutine vec4 Paint(float, vec4 c);\n"
        "subroutine uniform Paint paint;\n"
        "subroutine(Paint) vec4 other(float y, vec4 c) { return vec4(y); }\n"
        "subroutine(Paint) vec4 chosen(float x, vec4 c) {\n  return c * x * 2.0; // here\n}\n"
        "void main() { gl_FragColor = paint(0.5, tint); }\n",
    ),
}
STRIPES = """\
#version 130
void main() {
    if (gl_FragCoord.x < 4.0)
        discard;
    float across = gl_FragCoord.x / 16.0;
    gl_FragColor = vec4(across, 0, 0, 1);
}
"""


@pytest.fixture(scope="module")
def stripes(module_workspace):
    return capture_fragment(module_workspace, STRIPES)


@pytest.mark.parametrize("name", DIALECTS)
def test_lines_are_those_that_the_program_gave(workspace, name):
    api, text = DIALECTS[name]
    answer = capture_fragment(workspace, text, api).debug(breaks=[line_of(text, "// here")])
    (stop,) = answer["stops"]
    assert (stop["line"], stop["locals"]["x"]) == (line_of(text, "// here"), 0.5)
    assert stop["stack"] == (["chosen", "main"] if name == "subroutines" else ["main"])
    assert answer["outputs"] == {"gl_FragColor": TINT} and answer["matches_driver"] is True


def test_each_shader_of_a_stage_has_its_own_lines(workspace):
    shaders = {
        "helper.vert": "\n\nvec4 place() {\n  vec4 moved = ftransform();\n  return moved;\n}\n",
        "main.vert": "vec4 place();\nvoid main() {\n  gl_Position = place();\n}\n",
        "a.frag": "void main() { gl_FragColor = vec4(1); }\n",
    }
    shaded = capture_shaders(workspace, "opengl", shaders).at("--vertex", 1)
    answer = shaded.debug(breaks=[3, "shader1.vert:5"], watches=["moved.xy"])
    assert [(stop["file"], stop["line"], stop["watches"]) for stop in answer["stops"]] == [
        ("shader2.vert", 3, {"moved.xy": None}),
        ("shader1.vert", 5, {"moved.xy": [1, -1]}),
    ]
    assert answer["outputs"]["gl_Position"] == [1, -1, 0, 1] and answer["matches_driver"] is True


def test_a_vulkan_shader_keeps_its_includes_and_its_true_lines(workspace):
    main = COMPUTE_HEAD + (
        '#extension GL_GOOGLE_include_directive : require\n#include "twice.glsl"\n#line 500\n'
        "void main() {\n  float x = results[3];\n"
        "  results[gl_GlobalInvocationID.x + 8] = twice(x);\n}"
    )
    shaders = {"main.comp": main, "twice.glsl": "float twice(float y) {\n  return 2.0 * y;\n}\n"}
    answer = capture_shaders(workspace, "vulkan", shaders).debug(breaks=[8, "twice.glsl:2"])
    assert [(stop["line"], stop["locals"]) for stop in answer["stops"]] == [
        (8, {"x": 3}),
        (2, {"y": 3}),
    ]


def test_a_geometry_shader_gives_what_it_emits(workspace):
    geometry = (
        "#version 150\nlayout(triangles) in; layout(triangle_strip, max_vertices = 3) out;\n"
        "void main() {\n  for (int i = 0; i < 3; i++) {\n"
        "    gl_Position = gl_in[i].gl_Position * vec4(0.5, 0.5, 1, 1); EmitVertex();\n  }\n"
        "  EndPrimitive();\n}\n"
    )
    shaders = {"a.vert": PLAIN_VERTEX, "a.geom": geometry, "a.frag": STRIPES}
    answer = capture_shaders(workspace, "opengl", shaders).at("--stage", "geometry").debug()
    assert [vertex and vertex["gl_Position"][:2] for vertex in answer["emitted"]] == [
        *[[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], None]
    ]


def test_what_glslang_lacks_is_named(workspace):
    text = (
        "#version 400 compatibility\nvoid main() {\n  float sized[findMSB(4)];\n"
        "  gl_FragColor = vec4(sized.length());\n}\n"
    )
    error = capture_fragment(workspace, text).error()
    assert error["code"] == "unsupported" and "line 3: '' : array size" in error["message"]


def test_a_crash_of_the_compiler_is_an_error_and_the_next_query_works(stripes, workspace):
    # A copy of the installed tree, whose compiler crashes the first time.
    tree = workspace.folder / "tree"
    shutil.copytree(DRAWSCOPE.parents[1], tree, copy_function=os.symlink)
    tool, compiler = tree / "bin/drawscope", tree / "lib/drawscope/drawscope-compile"
    real = compiler.resolve()
    tool.unlink()
    compiler.unlink()
    shutil.copy(DRAWSCOPE, tool)
    script = ["#!/bin/sh", f'[ -e once ] && exec "{real}"', ":>once", "ulimit -c 0", "kill -11 $$"]
    compiler.write_text("\n".join(script))
    compiler.chmod(0o755)
    question = f"debug --event {stripes.events[0]} --pixel 8,12\n"
    answers = workspace.run([tool, "batch", stripes.capture.path], text_in=2 * question).stdout
    first, second = map(json.loads, answers.splitlines())
    assert "glslang, crashed" in first["error"]["message"] and second["matches_driver"] is True


def test_a_pixel_that_the_draw_misses_names_the_draw_that_covers_it(stripes):
    error = stripes.at("--pixel", "13,2").error()
    assert error["code"] == "not_covered" and str(stripes.events[1]) in error["message"]


def test_a_discarded_fragment_has_no_outputs(stripes):
    answer = stripes.debug(breaks=[4, 5])
    assert [stop["line"] for stop in answer["stops"]] == [4]
    assert answer["discarded"] and answer["outputs"] == {}


def test_a_value_is_drawn_with_a_mask_of_the_pixels_that_reached_it(stripes):
    path = stripes.capture.workspace.new_folder() / "values.png"
    flags = ["--event", stripes.events[0], "--all", "-w", "across", "-o", path]
    answer = stripes.capture.query("values", *flags, "-b", "6 if gl_FragCoord.y < 8.0")
    pixels = numpy.array(PIL.Image.open(path))
    y, x = numpy.mgrid[:16, :16]
    # The centres on the diagonal go to one of the two triangles, by the fill rule.
    reached, inside = (x >= 4) & (y >= 8), x < y
    assert (pixels[..., 3][x > y] == 0).all() and (pixels[..., 3][inside & ~reached] == 64).all()
    assert (pixels[..., 3][inside & reached] == 255).all()
    assert (abs(pixels[..., 1] - (x + 0.5) / 16 * 255)[inside & reached] <= 0.51).all()
    assert answer["reached"] == (pixels[..., 3] == 255).sum() and answer["minimum"] == [4.5 / 16]
    error = stripes.capture.query("values", *flags, "-b", 3, status=3)["error"]
    assert "across is not in scope" in error["message"]
    unset = ["--event", stripes.events[0], "-b", 6, "-w", "gl_FragColor", "-o", path]
    assert "uninitialised" in stripes.capture.query("values", *unset, status=3)["error"]["message"]


def test_what_the_target_held_has_its_own_name(workspace):
    api, text = DIALECTS["framebuffer fetch"]
    fetching = capture_fragment(workspace, text, api)
    answer = fetching.debug(breaks=[6], watches=["gl_LastFragData[0]"])
    assert answer["stops"][0]["watches"] == {"gl_LastFragData[0]": [0, 0, 0, 0]}


def test_a_name_in_a_shader_stays_text(workspace):
    text = COMPUTE_HEAD + "void main() { results[0] = 0.0; } // \x1b[2J\u202e\n"
    shaded = capture_compute(workspace, "opengl", text).at("--thread", "0,0,0")
    report = shaded.capture.text("debug", *shaded.options(), "-b", 3)
    assert "results[0] = 0.0;" in report and "\x1b" not in report and "\u202e" not in report


def test_macros_and_constants_that_stand_for_too_much_are_refused(workspace):
    macros = "".join(f"#define M{n + 1} (M{n} + M{n})\n" for n in range(60))
    constants = "".join(f"const float c{n + 1} = c{n} + c{n};\n" for n in range(60))
    text = f"{COMPUTE_HEAD}#define M0 1\nconst float c0 = 1;\n{macros}{constants}void main() {{}}\n"
    shaded = capture_compute(workspace, "opengl", text)
    (stop,) = shaded.debug(breaks=["main"], watches=["M5", "c5", "c60"])["stops"]
    assert stop["watches"] == {"M5": 32, "c5": 32, "c60": None}
    assert "expand to too much" in shaded.error(watches=["M60"], status=2)["message"]
