"""What a Direct3D program can notice of the hooks, and how its calls are recorded."""

import functools
import re

import pytest

from checks import assert_exact, assert_undisturbed
from debugging import kept_open
from wine import THREADED
from workspace import scene_in

CONTEXT = "ID3D11DeviceContext::"


class Recording:
    """The second of three frames, so that the scene runs before, during and after a capture."""

    def __init__(self, workspace, api, name):
        self.program = scene_in(api, name, "--frames", "3", "--quick-exit")
        file, variables = f"{name}-{api}.dsc", THREADED if name == "crowd" else {}
        self.capture = workspace.capture(
            self.program, "--frame", 2, name=file, environment=variables
        )
        self.calls = self.capture.calls()

    def named(self, name):
        return [call for call in self.calls if call["name"].endswith(name)]

    def arguments(self, name):
        return [call["args"] for call in self.named(name)]


@pytest.fixture(scope="module")
def record(module_workspace):
    return functools.cache(functools.partial(Recording, module_workspace))


@pytest.mark.parametrize("api", ["d3d11", "d3d10"])
class TestObjects:
    def test_identities_counts_and_lifetimes_are_the_runtimes(self, record, module_workspace, api):
        objects = record(api, "objects")
        alone = module_workspace.run_program(objects.program).require_status(0)
        assert "device: " in alone.stdout
        assert_undisturbed(objects.capture.run, alone)

    def test_a_texture_that_only_a_binding_keeps_is_drawn_and_named(self, record, api):
        with kept_open(record(api, "objects").capture) as capture:
            assert_exact(capture)
            assert {"orphan 1", "orphan 2"} <= capture.resources().keys()

    def test_an_id_is_for_one_identity_and_never_reused(self, record, api):
        objects = record(api, "objects")
        buffers = [each["ppBuffer"] for each in objects.arguments("::CreateBuffer")]
        assert len(set(buffers)) == len(buffers) == 40
        first, second = objects.arguments("::CreateSamplerState")
        assert first["ppSamplerState"] == second["ppSamplerState"]
        asked = [each for each in objects.arguments("::QueryInterface") if each["ppvObject"]]
        assert {each["riid"] for each in asked} >= {"IID_IUnknown", "IID_IDXGIDevice"}
        assert all(each["ppvObject"] == each["This"] for each in asked)

    def test_calls_keep_the_words_of_their_own_api(self, record, api):
        objects = record(api, "objects")
        prefix = api.upper()
        assert objects.capture.query("info")["api"] == api
        [clear] = objects.named("::ClearDepthStencilView")
        assert clear["name"].startswith("I" + prefix)
        assert clear["args"]["ClearFlags"] == f"{prefix}_CLEAR_STENCIL | {prefix}_CLEAR_DEPTH"

    def test_an_adapters_name_is_text(self, record, api):
        objects = record(api, "objects")
        [asked] = objects.arguments("IDXGIAdapter::GetDesc")
        assert f"adapter: {asked['pDesc']['Description']}\n" in objects.capture.run.stdout

    def test_an_interface_that_is_lacking_is_an_answer_and_no_error(self, record, api):
        [refused] = [call for call in record(api, "objects").named("::QueryInterface")
                     if not call["args"]["ppvObject"]]
        assert refused["args"]["riid"] == "{12345678-9abc-def0-0102-030405060708}"
        assert refused["result"] == "E_NOINTERFACE"
        assert "error" not in refused


class TestArguments:
    """The scene puts memory that cannot be read wherever the runtime does not look."""

    @pytest.fixture
    def scene(self, record):
        return record("d3d11", "arguments")

    def test_texels_are_kept_without_the_gaps_between_rows(self, scene):
        text = scene.capture.text("trace")
        assert re.findall(r"pInitialData = <(\d+) bytes>", text) == [str(8 * 8 * 4), str(2 * 2 * 8)]
        assert re.findall(r"pSrcData = (<\d+|NULL)", text) == [
            f"<{3 * 5 * 4}", "NULL", "NULL", f"<{2 * 8}"]
        assert_exact(scene.capture)

    def test_what_the_runtime_ignores_is_null(self, scene):
        [kept] = scene.arguments("::OMSetRenderTargetsAndUnorderedAccessViews")
        assert kept["ppRenderTargetViews"] is kept["ppUnorderedAccessViews"] is None
        too_many = scene.arguments("::PSSetShaderResources")[-1]
        assert (too_many["NumViews"], too_many["ppShaderResourceViews"]) == (1000, None)

    def test_a_union_shows_only_the_member_in_use(self, scene):
        [made] = scene.arguments("::CreateRenderTargetView")
        assert made["pDesc"] == {
            "Format": "DXGI_FORMAT_R8G8B8A8_UNORM",
            "ViewDimension": "D3D11_RTV_DIMENSION_TEXTURE2DARRAY",
            "Texture2DArray": {"MipSlice": 0, "FirstArraySlice": 2, "ArraySize": 1},
        }

    def test_a_failure_is_an_error_with_no_outputs(self, scene):
        [failed] = scene.named("::CreateBuffer")
        assert failed["error"] == failed["result"] == "E_INVALIDARG"
        assert failed["args"]["pDesc"]["BindFlags"] == "D3D11_BIND_VERTEX_BUFFER"
        assert failed["args"]["ppBuffer"] is None

    def test_a_present_that_only_tests_is_no_action(self, scene):
        flags = [each["Flags"] for each in scene.arguments("::Present")]
        assert flags == ["DXGI_PRESENT_TEST", "0"]
        assert scene.capture.query("info")["actions"] == {
            "draw": 2, "clear": 2, "dispatch": 0, "copy": 1, "present": 1}

    def test_wide_names_and_markers_from_before_the_capture_are_kept(self, scene):
        assert {event["marker"] for event in scene.capture.events("draw")} == {"Level/Grüße"}
        assert "Schichten ä三" in scene.capture.resources()


class TestThreads:
    @pytest.fixture
    def crowd(self, record):
        return record("d3d11", "crowd")

    def test_lists_replay_exactly_while_other_threads_make_and_destroy(self, crowd):
        assert "finished" in crowd.capture.run.stdout
        assert_exact(crowd.capture)

    def test_a_lists_calls_come_just_before_it_is_executed(self, crowd):
        order = [call["args"].get("StartInstanceLocation", "execute") for call in crowd.calls
                 if call["name"] in (CONTEXT + "DrawInstanced", CONTEXT + "ExecuteCommandList")]
        assert order == [2, "execute", 1, "execute", 0, "execute", 3, "execute", 4, "execute"]
        markers = [event["marker"] for event in crowd.capture.events("draw")]
        assert markers == ["", "", "", "Lasting", "Lasting"]

    def test_each_call_has_the_thread_that_made_it(self, crowd):
        [main] = {call["thread"] for call in crowd.named("::ExecuteCommandList")}
        *painters, inner, outer = [call["thread"] for call in crowd.named("::DrawInstanced")]
        loaders = {call["thread"] for call in crowd.named("::CreateSamplerState")}
        assert inner == outer == main
        assert len({main, *painters, *loaders}) == 1 + 3 + 2


def test_what_cannot_be_recorded_is_named(record):
    verdict = record("d3d11", "unrecordable").capture.query("verify", status=1)
    assert verdict["grade"] == "incomplete"
    assert "IDXGISurface1::GetDC" in str(verdict)
    assert "{3e1ff30b-c951-48c3-b010-0fb49f3dca71}" in str(verdict)
