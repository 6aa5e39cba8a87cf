"""Starts display servers, looks at a screen as a user would, and presses keys there."""

import contextlib
import os
import subprocess

import numpy
import PIL.ImageGrab

from workspace import TIMEOUT, read_line


@contextlib.contextmanager
def server(command, **options):
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
    )
    try:
        yield process
    finally:
        process.terminate()
        process.wait(TIMEOUT)


@contextlib.contextmanager
def own_display():
    """A server with no other test's windows on it."""
    reader, writer = os.pipe()
    # Without -noreset the server refuses clients for a moment each time its last one leaves.
    command = ["Xvfb", "-displayfd", str(writer), "-noreset", "-nolisten", "tcp"]
    with server([*command, "-screen", "0", "640x480x24"], pass_fds=[writer]):
        os.close(writer)
        number = read_line(reader).strip()
        os.close(reader)
        yield f":{number}"


def screenshot(display, size):
    """The top left corner, where the test programs' windows are."""
    return numpy.array(PIL.ImageGrab.grab((0, 0, size, size), xdisplay=display).convert("RGB"))


def xdotool(display, *words):
    variables = {**os.environ, "DISPLAY": display}
    command = ["xdotool", *map(str, words)]
    return subprocess.check_output(command, env=variables, text=True, timeout=TIMEOUT)
