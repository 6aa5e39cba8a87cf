"""The events that use a resource. The scenes' inspection.c makes one use of each kind."""

import pytest

from checks import MID_RUN, error_of
from debugging import batch, kept_open
from workspace import scene_in

ELEMENTS, INDIRECT, ARRAYS = GL_DRAWS = ["glDrawElements", "glDrawArraysIndirect", "glDrawArrays"]
VULKAN_DRAWS = ["vkCmdDraw", "vkCmdDrawIndexed", "vkCmdDrawIndirect"]


def each(calls, use):
    return [f"{call} {use}" for call in calls]


GL_USES = {
    "vertices": ["glCopyBufferSubData write copy destination",
                 *each(GL_DRAWS, "read vertex buffer")],
    "indices": [f"{ELEMENTS} read index buffer"],
    "arguments": [f"{INDIRECT} read indirect arguments"],
    "staging": ["glBufferSubData write upload", "glCopyBufferSubData read copy source",
                "glTexSubImage2D read copy source"],
    "block": ["glUnmapBuffer write host write", *each(GL_DRAWS, "read uniform block fragment")],
    "idle block": [],
    "storage": ["glDispatchCompute read-write storage block compute"],
    "fed": [f"{ARRAYS} write feedback"],
    "stamp": ["glDispatchCompute write storage image compute",
              "glCopyImageSubData read copy source"],
    "heights": ["glCopyImageSubData write copy destination",
                *each(GL_DRAWS, "read texture vertex")],
    "paint": ["glTexSubImage2D write upload", "glGenerateMipmap read-write mipmap generation",
              *each(GL_DRAWS, "read texture fragment")],
    "samples": ["glClearBufferfv write clear", *each(GL_DRAWS, "write color target"),
                "glBlitFramebuffer read resolve source"],
    "depth": ["glClear write clear", f"{ELEMENTS} read-write depth target",
              f"{INDIRECT} read depth target"],
    "canvas": ["glBlitFramebuffer write resolve destination", "glBlitFramebuffer read copy source"],
    "drawer": each(GL_DRAWS, "read program"),
    "computer": ["glDispatchCompute read program"],
    "arrays": each(GL_DRAWS, "read vertex array"),
}

CANVAS = ["vkCmdBeginRenderPass write discard", "vkCmdEndRenderPass write resolve destination",
          "vkCmdDraw read texture fragment"]
VULKAN_USES = {
    "vertices": each(VULKAN_DRAWS, "read vertex buffer"),
    "indices": ["vkCmdDrawIndexed read index buffer"],
    "arguments": ["vkCmdDrawIndirect read indirect arguments"],
    "block": ["vkCmdFillBuffer write clear", "vkCmdCopyBuffer write copy destination",
              "vkCmdDispatch read-write storage block compute",
              "vkCmdDraw read uniform block fragment"],
    "samples": ["vkCmdBeginRenderPass write clear", *each(VULKAN_DRAWS, "write color target"),
                "vkCmdEndRenderPass read resolve source"],
    "sample depths": ["vkCmdBeginRenderPass write clear",
                      *each(VULKAN_DRAWS, "read-write depth target")],
    "canvas": CANVAS,
    "canvas view": CANVAS,
    "drawer": each(VULKAN_DRAWS, "read pipeline"),
}

INDEXED, INDIRECTLY, FEEDING = D3D_DRAWS = [
    "DrawIndexed", "DrawInstancedIndirect", "DrawInstanced"
]
D3D_USES = {
    "vertices": each(D3D_DRAWS, "read vertex buffer"),
    "indices": [f"{INDEXED} read index buffer"],
    "arguments": [f"{INDIRECTLY} read indirect arguments"],
    "block": ["Unmap write host write", *each(D3D_DRAWS, "read constant buffer fragment")],
    "idle block": [],
    "world": ["Dispatch read-write unordered access compute"],
    "trail": ["Dispatch write unordered access compute"],
    "fed": [f"{FEEDING} write stream output"],
    "paint": ["UpdateSubresource write upload", "GenerateMips read-write mipmap generation",
              *each(D3D_DRAWS[1:], "read shader resource fragment")],
    "paint view": ["GenerateMips read-write mipmap generation",
                   *each(D3D_DRAWS[1:], "read shader resource fragment")],
    "scratch": ["CreateTexture2D write upload", f"{INDEXED} read shader resource fragment"],
    "filter": each(D3D_DRAWS, "read sampler fragment"),
    "samples": [*each(D3D_DRAWS[:2], "read-write color target"),
                "ResolveSubresource read resolve source"],
    "sample depths": ["ClearDepthStencilView write clear", f"{INDEXED} read-write depth target",
                      f"{INDIRECTLY} read depth target"],
    "canvas": ["ResolveSubresource write resolve destination", "Draw write color target",
               "CopySubresourceRegion read copy source"],
    "seen": ["Begin write query", "End write query", f"{INDIRECTLY} read condition"],
    "drawer": each(D3D_DRAWS, "read shader fragment"),
}

LEGACY_USES = {
    "first": ["glCallList read texture fragment"],
    "second": ["glCallList read texture fragment"],
    "immediate": ["glCopyTexSubImage2D write copy destination", "glEnd read texture fragment"],
    "list": ["glCallList read display list"],
}


def uses_of(capture, names):
    answers = batch(capture, [["usage", "--resource", name] for name in names])
    return {
        name: [" ".join([use["call"].split("::")[-1], use["access"], use["as"], *use["stages"]])
               for use in answer["usage"]]
        for name, answer in zip(names, answers)
    }


@pytest.mark.parametrize(
    "api, name, expected",
    [("core", "inspect_uses", GL_USES), ("gles", "inspect_uses", GL_USES),
     ("vulkan", "inspect_uses", VULKAN_USES), ("legacy", "inspect_legacy_uses", LEGACY_USES),
     ("d3d11", "inspect_uses", D3D_USES)],
    ids=["core", "gles", "vulkan", "legacy", "d3d11"],
)
def test_each_use_is_listed_and_no_other(workspace, api, name, expected):
    with kept_open(workspace.capture(scene_in(api, name), "--frame", MID_RUN)) as capture:
        assert uses_of(capture, list(expected)) == expected

        shown = capture.query("image")["resource"]
        last = capture.query("usage", "--resource", shown)["usage"][-1]
        assert (last["event"], last["as"]) == (capture.events("present")[0]["id"], "present")


def test_a_list_that_the_frame_compiles_counts_when_it_is_called(workspace):
    capture = workspace.capture(scene_in("legacy", "inspect_legacy_uses"))
    assert uses_of(capture, ["first", "list"]) == {
        "first": ["glTexImage2D write upload", *LEGACY_USES["first"]],
        "list": ["glNewList write upload", *LEGACY_USES["list"]],
    }


def test_a_write_to_mapped_vulkan_memory_comes_before_its_reader(workspace):
    program = scene_in("vulkan", "inspect_uses")
    capture = workspace.capture(program, "--frame", MID_RUN, "--frames", 2)
    answer = capture.query("usage", "--resource", "staging")
    assert [use["as"] for use in answer["usage"]][-3:] == [
        "copy source", "host write", "copy source"
    ]
    assert answer["reads"] == 2


@pytest.mark.parametrize("api", ["core", "vulkan", "d3d11"])
def test_asking_changes_no_later_answer(workspace, api):
    workspace.validate()
    capture = workspace.capture(scene_in(api, "inspect_uses"), "--frame", MID_RUN)
    first, *_, last = [["texels", "--event", draw["id"]] for draw in capture.events("draw")]
    between = batch(capture, [first, ["usage", "--resource", "block"], last])
    assert between[1]["usage"] and between[2] == capture.query(*last)
    text = capture.text("usage", "--resource", "block")
    assert ("constant buffer" if api == "d3d11" else "uniform block") in text


def test_a_resource_must_be_named(workspace):
    error = error_of(workspace.drawscope("usage", "a.dsc", "--json"), status=2)
    assert "--resource" in error["message"]
