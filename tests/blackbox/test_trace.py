"""What `trace` says about each call."""

import pytest

from checks import MID_RUN
from workspace import scene


@pytest.fixture(scope="module")
def stripes(module_workspace):
    return module_workspace.capture(scene("stripes", "--api", "core"), "--frame", MID_RUN)


def arguments(capture, name):
    return [call["args"] for call in capture.calls(name)]


def test_the_trace_is_the_programs_calls_and_no_others(stripes):
    stripe = ["glUniform4fv", "glUniform1i", "glViewport", "glDrawArrays"]
    push, pop = "glPushDebugGroup", "glPopDebugGroup"
    expected = [
        *["glBeginQuery", "glClearColor", "glClear"],
        *[push, push, *stripe * 4, pop, push, *stripe, pop, pop],
        *[push, "glEnable", "glScissor", "glClearColor", "glClear", "glDisable", *stripe * 2, pop],
        *["glEndQuery", "glGetQueryObjectuiv", "glReadPixels", "glGetError", "glXSwapBuffers"],
    ]
    calls = stripes.calls()
    assert [call["name"] for call in calls] == expected
    assert [call["id"] for call in calls] == list(range(1, len(expected) + 1))
    assert stripes.query("info")["calls"] == len(expected)


def test_numbers_enums_and_strings_are_decoded(stripes):
    assert arguments(stripes, "glDrawArrays")[0] == {"mode": "GL_TRIANGLES", "first": 0, "count": 3}
    assert arguments(stripes, "glViewport")[2] == {"x": 32, "y": 0, "width": 16, "height": 96}
    assert arguments(stripes, "glEnable") == [{"cap": "GL_SCISSOR_TEST"}]
    assert arguments(stripes, "glClearColor")[0] == pytest.approx(
        {"red": 0.2, "green": 0.4, "blue": 0.6, "alpha": 1}
    )
    messages = [call["message"] for call in arguments(stripes, "glPushDebugGroup")]
    assert messages == ["Scene", "Opaque", "Slow", "Overlay"]


def test_bitmasks_are_decoded(stripes):
    both, one = [call["mask"] for call in arguments(stripes, "glClear")]
    assert sorted(map(str.strip, both.split("|"))) == ["GL_COLOR_BUFFER_BIT", "GL_DEPTH_BUFFER_BIT"]
    assert one == "GL_COLOR_BUFFER_BIT"


def test_arrays_are_decoded(stripes):
    tint = arguments(stripes, "glUniform4fv")[2]["value"]
    assert tint == pytest.approx([96 / 255, MID_RUN * 16 / 255, 1, 1], abs=1e-5)


def test_zero_is_named_by_where_it_stands(workspace):
    attachments = workspace.capture(scene("attachments"), name="attachments.dsc")
    buffers = arguments(attachments, "glDrawBuffers")[0]["bufs"]
    assert buffers == ["GL_COLOR_ATTACHMENT0", "GL_NONE", "GL_COLOR_ATTACHMENT2"]
    stipple = workspace.capture(scene("stipple"), name="stipple.dsc")
    assert {"mode": "GL_POINTS"} in arguments(stipple, "glBegin")


def test_grep_keeps_the_matching_calls_and_their_ids(stripes):
    by_name = stripes.query("trace", "--grep", "glDrawArrays")["calls"]
    assert by_name == stripes.calls("glDrawArrays")
    by_argument = stripes.query("trace", "--grep", "GL_SCISSOR_TEST")["calls"]
    assert [call["name"] for call in by_argument] == ["glEnable", "glDisable"]
    assert stripes.query("trace", "--grep", "glNoSuchCall")["calls"] == []


def test_the_trace_for_people_has_a_line_for_each_call(stripes):
    lines = [line for line in stripes.text("trace").splitlines() if "glDrawArrays" in line]
    assert len(lines) == 7
    assert all("GL_TRIANGLES" in line for line in lines)


def test_each_call_has_its_cpu_time(stripes):
    times = [call["cpu_ns"] for call in stripes.calls()]
    assert all(isinstance(time, int) and time >= 0 for time in times)
    assert len(set(times)) > 1


def test_each_call_has_its_thread(workspace):
    capture = workspace.capture(scene("threads_with_fences"), "--frame", MID_RUN)
    main = capture.calls()[-1]["thread"]
    threads = [call["thread"] for call in capture.calls("glDrawArrays")]
    assert (len(threads), threads.count(main), len(set(threads))) == (4, 2, 3)
