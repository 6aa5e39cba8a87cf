"""`messages`, on the mistakes that programs/scenes/messages.c and its Vulkan twin make."""

import json
import re
import signal

import pytest

from workspace import scene, scene_in, vulkan_scene


def by_marker(capture):
    found = {}
    for message in capture.query("messages")["messages"]:
        found.setdefault(message["marker"], []).append(message)
    return found


def ids(capture, name):
    return [call["id"] for call in capture.calls(name)]


@pytest.fixture(scope="module")
def vulkan_mistakes(module_workspace):
    return module_workspace.capture(vulkan_scene("mistakes", "--frames", 2), "--frame", 2)


@pytest.mark.parametrize("api", ["core", "gles"])
def test_each_refused_call_gets_the_drivers_words(workspace, api):
    capture = workspace.capture(scene_in(api, "mistakes", "--frames", 2), "--frame", 2)
    found = by_marker(capture)
    assert set(found) - {"Name"} == {"Enum", "Overflow", "Uniform", "Map", "Compile"}

    [enum] = found["Enum"]
    assert (enum["severity"], enum["source"], enum["count"]) == ("error", "driver", 3)
    assert enum["events"] == ids(capture, "glEnable") and "0x1234" in enum["text"]
    [overflow] = found["Overflow"]
    assert [overflow["event"]] == ids(capture, "glBufferSubData")
    assert "size 32 > buffer size 16" in overflow["text"]
    assert '"tint"' in found["Uniform"][0]["text"]
    [mapping] = found["Map"]
    assert (mapping["source"], mapping["id"]) == ("capture", "GL_INVALID_VALUE")
    compiler = found["Compile"][0]
    assert (compiler["source"], compiler["call"]) == ("compiler", "glCompileShader")
    assert "misspelt" in compiler["text"]


def test_gl_objects_have_the_programs_names(workspace):
    capture = workspace.capture(scene("mistakes", "--frames", 2), "--frame", 2)
    cube = int(re.search(r"cube (\d+)", capture.run.stdout)[1])
    unknown, empty = by_marker(capture)["Name"]
    assert f"texture {cube + 100})" in unknown["text"]
    assert f'={cube} "sky"' in empty["text"]


def test_validation_is_tied_to_the_commands_that_broke_the_rules(vulkan_mistakes):
    capture = vulkan_mistakes
    found = by_marker(capture)
    assert set(found) == {"", "Width", "Usage", "Layout"}
    [sampler], [width], [usage], [layout] = (found[key] for key in ["", "Width", "Usage", "Layout"])
    resources = capture.resources()

    assert sampler["events"] == ids(capture, "vkCreateSampler") and "maxLod" in sampler["id"]
    assert (width["count"], width["events"]) == (12, ids(capture, "vkCmdSetLineWidth"))
    assert (width["severity"], width["source"]) == ("error", "validation")
    assert usage["events"] == ids(capture, "vkCmdBindVertexBuffers")
    assert f'VkBuffer {resources["plain"]["id"]} "plain"' in usage["text"]
    assert layout["events"] == ids(capture, "vkCmdPipelineBarrier")[:1]
    assert f'VkImage {resources["picture"]["id"]} "picture"' in layout["text"]
    assert not re.search("0x[0-9a-f]{6}", capture.text("messages"))


def test_a_crash_keeps_the_messages_before_it(workspace):
    """The program itself dies of its last mistake, a dispatch with no pipeline."""
    capture = workspace.capture(vulkan_scene("fatal_mistake"), status=128 + signal.SIGSEGV)
    answer = capture.query("messages")
    [dispatch] = ids(capture, "vkCmdDispatch")
    assert answer["stopped"]["code"] == "replay_crashed"
    assert f"event {dispatch} " in answer["stopped"]["message"]
    counts = [(message["marker"], message["count"]) for message in answer["messages"]]
    assert counts == [("Width", 12), ("Usage", 1), ("Layout", 1), ("Fatal", 1)]
    assert answer["messages"][-1]["event"] == dispatch


def test_one_events_messages(vulkan_mistakes):
    event = ids(vulkan_mistakes, "vkCmdSetLineWidth")[4]
    [message] = vulkan_mistakes.query("messages", "--event", event)["messages"]
    assert (message["event"], message["count"]) == (event, 1)
    error = vulkan_mistakes.query("messages", "--event", 9999, status=3)["error"]
    assert error["code"] == "no_such_event"


@pytest.mark.parametrize(
    "program",
    [
        scene("layered_pixel", "--api", "legacy"),
        scene("stripes"),
        vulkan_scene("recorded_once"),
        scene_in("d3d11", "accumulating_compute"),
    ],
    ids=["legacy", "core", "vulkan", "d3d11"],
)
def test_a_sound_program_has_no_messages(workspace, program):
    capture = workspace.capture([*program, "--frames", 2], "--frame", 2)
    assert capture.query("messages")["messages"] == []


def test_messages_change_no_later_answer(vulkan_mistakes):
    lines = "texels --pixel 60,60\nmessages\ntexels --pixel 70,70\nmessages\n"
    answers = vulkan_mistakes.text("batch", text_in=lines).splitlines()
    assert json.loads(answers[2]) == vulkan_mistakes.query("texels", "--pixel", "70,70")
    assert json.loads(answers[1]) == json.loads(answers[3]) == vulkan_mistakes.query("messages")


def test_a_missing_layer_is_named(vulkan_mistakes):
    empty = {"VK_LAYER_PATH": str(vulkan_mistakes.workspace.new_folder())}
    error = vulkan_mistakes.query("messages", status=3, environment=empty)["error"]
    assert "vulkan-validationlayers" in error["message"]


def test_the_commands_that_an_edit_adds_have_no_messages(vulkan_mistakes):
    edit = f"state@{vulkan_mistakes.events('draw')[0]['id']}:cull=front"
    assert vulkan_mistakes.query("messages", "--edit", edit) == vulkan_mistakes.query("messages")
