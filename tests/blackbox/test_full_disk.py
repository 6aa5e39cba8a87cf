"""A write that cannot finish leaves no part of a file, and spares the one that it would replace."""

import re
import resource

import pytest

from checks import MID_RUN, error_of
from workspace import DRAWSCOPE, scene

# Its image is noise, so no compression brings it under these limits.
NOISY = scene("multisample_textures")
LIMIT = 8192


def limit_file_size():
    resource.setrlimit(resource.RLIMIT_FSIZE, (LIMIT, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


def assert_disk_full(result):
    error = error_of(result)
    assert error["code"] == "disk_full"
    assert re.search("space|full|too large|limit", error["message"], re.IGNORECASE)


@pytest.mark.parametrize("frame", [1, MID_RUN])
def test_a_capture_over_the_file_size_limit(workspace, frame):
    output = workspace.folder / "out.dsc"
    output.write_text("an earlier capture")
    # The limit is for the tool alone: the driver's cache would get the program killed.
    unlimited = ["sh", "-c", 'ulimit -S -f "$(ulimit -H -f)" && exec "$@"', "sh", *NOISY]
    command = [DRAWSCOPE, "capture", "--json", "--frame", frame, "-o", output, "--", *unlimited]
    assert_disk_full(workspace.run(command, preexec_fn=limit_file_size))
    assert workspace.files_left() == ["out.dsc"]
    assert output.read_text() == "an earlier capture"


def test_an_image_over_the_file_size_limit(workspace):
    capture = workspace.capture(NOISY)
    result = workspace.drawscope(
        *["image", capture.path, "--stored", "--json", "-o", "out.png"],
        environment={"MESA_SHADER_CACHE_DISABLE": "true"},
        preexec_fn=limit_file_size,
    )
    assert_disk_full(result)
    assert workspace.files_left() == [capture.path.name]


def test_a_capture_on_a_full_file_system(workspace):
    disk = workspace.new_folder()
    mount = f'mount -t tmpfs -o size={LIMIT} tmpfs "$0"'
    in_namespace = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    if workspace.run([*in_namespace, mount, disk]).status != 0:
        pytest.skip("a tmpfs cannot be mounted in a private namespace here")

    # The mount ends with the namespace, so the script has to list it.
    script = f'{mount} && "$@"; status=$?; ls -A "$0" > listing; exit $status'
    command = [DRAWSCOPE, "capture", "--json", "-o", disk / "out.dsc", "--", *NOISY]
    assert_disk_full(workspace.run([*in_namespace, script, disk, *command]))
    assert (workspace.folder / "listing").read_text() == ""
    assert workspace.files_left() == ["listing"]
