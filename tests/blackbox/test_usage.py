"""Wrong usage is exit status 2, and the message points at the mistake."""

import pathlib

import pytest

from checks import error_of

START = ["-o", "out.dsc", "--", "touch", "started"]

# Each has a word that the message must hold.
MISTAKES = [
    ("frobnicate", ["frobnicate"]),
    ("file", ["info"]),
    ("--frobnicate", ["info", "a.dsc", "--frobnicate"]),
    ("--grep", ["trace", "a.dsc", "--grep"]),
    (".png", ["image", "a.dsc", "-o", "out.gif"]),
    ("--event", ["image", "a.dsc", "-o", "out.png", "--event", "seven"]),
    ("-o", ["capture", "--", "touch", "started"]),
    ("program", ["capture", "-o", "out.dsc"]),
    ("--frame", ["capture", "--frame", "0", *START]),
    ("--frame", ["capture", "--frame", "-3", *START]),
    ("--frame", ["capture", "--frame", "2x", *START]),
    ("--frames", ["capture", "--frames", "0", *START]),
    ("--after", ["capture", "--after", "soon", *START]),
]


@pytest.mark.parametrize("word, arguments", MISTAKES, ids=[" ".join(row[1]) for row in MISTAKES])
def test_a_mistake_is_named_and_nothing_is_run(workspace, word, arguments):
    command, *rest = arguments
    error = error_of(workspace.drawscope(command, "--json", *rest), status=2)
    assert error["code"] == "usage"
    assert word in error["message"].lower()

    for_people = workspace.drawscope(*arguments).require_status(2)
    assert for_people.stdout == "" and word in for_people.stderr.lower()
    assert workspace.files_left() == []


def test_help_lists_the_commands(workspace):
    text = workspace.drawscope("--help").require_status(0).stdout
    commands = "capture info trace events resources image verify profile doctor".split()
    commands += "texels usage state mesh history why diff messages stack batch".split()
    assert [command for command in commands if command not in text] == []


def test_an_output_is_written_through_a_link_and_keeps_its_permissions(workspace):
    capture = pathlib.Path(__file__).parent / "captures/version-1.dscap"
    target = workspace.new_folder() / "target.png"
    (workspace.folder / "link.png").symlink_to(pathlib.Path("..", target.parent.name, target.name))
    workspace.drawscope("image", capture, "--stored", "-o", "link.png").require_status(0)
    picture = target.read_bytes()
    target.write_bytes(b"")
    target.chmod(0o600)
    workspace.drawscope("image", capture, "--stored", "-o", "link.png").require_status(0)
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (picture, 0o600)
