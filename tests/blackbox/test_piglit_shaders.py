"""The interpreter against the driver, on a few of piglit's shader tests. `make shaders` takes 2,000
of them in the same way."""

import json
import pathlib
import re
import sys

import pytest

from workspace import DRAWSCOPE

ROOT = pathlib.Path(__file__).resolve().parents[2]

# Each with the stages that it has.
CHOSEN = {
    "glsl-1.10@execution@copy-propagation@glsl-copy-propagation-loop-1": "vf",
    "glsl-1.20@execution@uniform-initializer@fs-mat4-array": "vf",
    "glsl-es-3.00@execution@built-in-functions@const-packsnorm2x16": "vf",
    "glsl-1.50@uniform_buffer@gs-array-copy": "vgf",
    "arb_tessellation_shader@execution@variable-indexing@tcs-input-array-dvec4-index-rd": "vttf",
    "arb_gpu_shader_int64@execution@built-in-functions@vs-op-div-i64vec4-int64_t": "vf",
    "arb_texture_gather@execution@miplevels": "vf",
    "arb_gpu_shader5@execution@sampler_array_indexing@fs-simple": "vf",
    "ext_texture_array@glsl-fs-shadow1darray-09": "vf",
    "arb_shading_language_include@execution@relative_path_test_double_quotes2": "f",
    "ext_shader_framebuffer_fetch@execution@gl@layered-1darray": "vgf",
    "ext_shader_framebuffer_fetch@execution@gles3@integer-ms2": "vf",
    "glsl-1.50@execution@compatibility@vs-gs-ff-frag": "vg",
    "glsl-1.30@execution@fs-texture-sampler2dshadow-11": "vf",
    "arb_fragment_layer_viewport@layer-vs-write-simple": "vf",
    "arb_shader_group_vote@cs-any": "c",
    "arb_shader_storage_buffer_object@execution@implicitly-sized-array-length-3": "vf",
    "mesa_shader_integer_functions@execution@built-in-functions@const-findmsb": "vf",
    "arb_enhanced_layouts@execution@component-layout@vs-to-fs-array-interleave": "vf",
    "glsl-1.20@execution@clipping@fixed-clip-enables": "f",
    "glsl-4.50@execution@glsl-mul-const": "c",
    "arb_gl_spirv@execution@va64-simple": "vf",
    "glsl-1.50@execution@geometry@generate-zero-primitives": "vg",
    "arb_gpu_shader_int64@execution@inout@vs-out-fs-in-s1-s2@2@2-float-int64_t": "vf",
    "arb_shader_image_load_store@execution@load-from-cleared-image": "vf",
}
MISFIT = "arb_separate_shader_objects@execution@vs-gs-linking"


@pytest.mark.parametrize("name", CHOSEN)
def test_each_stage_agrees_with_the_driver(trials, name):
    assert {verdict for verdict, *_ in trials[name]} == {"agrees"}, trials[name]
    stages = {stage for _, stage, *_ in trials[name]}
    assert sorted(stage[0] for stage in stages) == sorted(CHOSEN[name])


def test_programs_that_do_not_fit_together_are_named(trials):
    assert any("reads color0" in reason for *_, reason in trials[MISFIT])
    assert "differs" not in {verdict for verdict, *_ in trials[MISFIT]}


@pytest.fixture(scope="module")
def trials(module_workspace):
    build = module_workspace.new_folder()
    pattern = f"^spec@({'|'.join(map(re.escape, [*CHOSEN, MISFIT]))})$"
    command = [sys.executable, "-B", "-m", "bench.conformance.shaders", "--part", "piglit"]
    variables = {"PYTHONPATH": str(ROOT), "BUILD": str(build), "DRAWSCOPE": str(DRAWSCOPE)}
    result = module_workspace.run([*command, "--filter", pattern], environment=variables)
    assert "Target" in result.stdout, result.stderr
    journal = (build / "results/shaders-piglit/journal-1.jsonl").read_text().splitlines()
    return {name.removeprefix("spec@"): found for name, _, found in map(json.loads, journal)}
