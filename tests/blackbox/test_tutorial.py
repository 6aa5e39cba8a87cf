"""The commands of the installed docs/tutorial.md print what it says that they do."""

import re
import shlex

from workspace import DRAWSCOPE, read_colors

PREFIX = DRAWSCOPE.parents[1]
TUTORIAL = PREFIX / "share/doc/drawscope/docs/tutorial.md"


def steady(text):
    """Without what changes from run to run: times, sizes and the spaces that align them."""
    text = re.sub(r"[\d.]+ (ms|KiB).*", r"\1", text)
    return " ".join(text.split())


def test_the_tutorial_is_true(workspace):
    text = TUTORIAL.read_text("utf-8")
    for picture in re.findall(r"\((\S+\.png)\)", text):
        assert (TUTORIAL.parent / picture).exists()
    workspace.environment.update(PATH=f"{DRAWSCOPE.parent}:/usr/bin:/bin", COLUMNS=None)
    sessions = "".join(re.findall(r"```console\n(.*?)```", text, re.S))
    steps = re.split(r"^\$ ", sessions, flags=re.M)[1:]
    assert len(steps) >= 10
    for step in steps:
        command, _, shown = step.partition("\n")
        result = workspace.run(["sh", "-c", command.replace("/usr/", shlex.quote(f"{PREFIX}/"))])
        result.require_status(1 if "race at line" in shown else 0)
        printed = steady(result.stderr + result.stdout)
        for piece in shown.split("…"):
            _, found, printed = printed.partition(steady(piece) or " ")
            assert found or not piece.strip(), f"{command}\n{result.stderr}{result.stdout}"

    # The moon's colour, at the reflection's brightness, over water that is darker than 0.25.
    assert read_colors(workspace.folder / "mended.png")[300, 480, 0] >= 0.6 * 255


def test_a_suggested_command_can_be_pasted(workspace):
    name = "Zoé's lake.dscap"
    example = DRAWSCOPE.parent / "drawscope-example"
    workspace.run([DRAWSCOPE, "capture", "--frame", 2, "-o", name, "--", example]).require_status(0)
    for words in ["why", "--event", 26], ["check", "--event", 31]:
        suggested = re.search(r"drawscope .*", workspace.drawscope(*words, name).stdout)[0]
        assert shlex.split(suggested)[2] == name
