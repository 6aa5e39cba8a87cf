"""The assertions that many tests share."""

import json

import numpy

MID_RUN = 4


def assert_same_picture(actual, expected, what="the image"):
    assert actual.shape == expected.shape, f"{what} has the wrong size"
    wrong = numpy.argwhere((actual != expected).any(axis=2))
    if len(wrong):
        y, x = wrong[0]
        raise AssertionError(
            f"{what} differs in {len(wrong)} pixels, first at {x},{y} from the top left: "
            f"{actual[y, x]} instead of {expected[y, x]}"
        )


def assert_exact(capture):
    verdict = capture.query("verify")
    assert (verdict["match"], verdict["grade"], verdict["differing"]) == (True, "exact", 0)
    assert verdict["compared"] >= 1


def assert_undisturbed(run, alone):
    """Standard output holds each frame's pixel hash and GL error, to the program's end."""
    assert run.stdout == alone.stdout
    assert alone.stderr in run.stderr


def assert_faithful(workspace, program, frame, alone=None, **options):
    """The program runs as it does alone, and the capture gives back what it drew."""
    alone = alone or workspace.run_program(program, **options).require_status(0)
    capture = workspace.capture(program, "--frame", frame, **options).open()
    assert_undisturbed(capture.run, alone)
    assert_exact(capture)
    assert_same_picture(capture.image("--stored"), alone.frame(frame), "the stored image")
    assert_same_picture(capture.image(), alone.frame(frame), "the replayed image")
    return capture


def error_of(result, status=3):
    """The error of a failed --json command. A captured program's own lines may come before it."""
    result.require_status(status)
    error = json.JSONDecoder().raw_decode(result.stdout, result.stdout.index("{"))[0]["error"]
    assert error["message"].strip()
    return error
