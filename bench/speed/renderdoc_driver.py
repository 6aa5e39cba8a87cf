"""Drives RenderDoc through its Python module, in a process of its own since it may crash.

Usage: renderdoc_driver.py capture FRAME FILE PROGRAM...
       renderdoc_driver.py image FILE PNG    (prints the seconds that it took)
       renderdoc_driver.py durations FILE    (prints the sum of its GPU durations, in seconds)
       renderdoc_driver.py sweep FILE STOPS forward|backward    (prints each stop's seconds)
       renderdoc_driver.py memory FILE STOPS    (prints its peak bytes when open, and after a sweep)
       renderdoc_driver.py history FILE X,Y...    (prints each history's seconds)
       renderdoc_driver.py debug FILE X,Y...    (prints the seconds to debug each pixel to its end)
"""

import os
import re
import shlex
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def capture(frame: int, file: Path, program: list[str]) -> None:
    import renderdoc

    renderdoc.InitialiseReplay(renderdoc.GlobalEnvironment(), [])
    launch = renderdoc.ExecuteAndInject(
        shutil.which(program[0]) or program[0],
        str(Path.cwd()),
        shlex.join(program[1:]),
        [],
        str(file.with_suffix("")),
        renderdoc.GetDefaultCaptureOptions(),
        False,
    )
    if not launch.result.OK():
        sys.exit(launch.result.Message())
    target = renderdoc.CreateTargetControl("", launch.ident, "benchmark", True)
    if target is None:
        sys.exit("RenderDoc lost the program that it started")

    # RenderDoc counts frames from 0.
    target.QueueCapture(frame - 1, 1)
    written = None
    while target.Connected():
        message = target.ReceiveMessage(None)
        if message.type == renderdoc.TargetControlMessageType.NewCapture:
            written = Path(message.newCapture.path)
    target.Shutdown()
    renderdoc.ShutdownReplay()
    if written is None:
        sys.exit("RenderDoc made no capture")
    written.rename(file)


@contextmanager
def replaying(file: Path) -> Iterator[Any]:
    import renderdoc

    renderdoc.InitialiseReplay(renderdoc.GlobalEnvironment(), [])
    opened = renderdoc.OpenCaptureFile()
    result = opened.OpenFile(str(file), "", None)
    if result.OK():
        result, replay = opened.OpenCapture(renderdoc.ReplayOptions(), None)
    if not result.OK():
        sys.exit(result.Message())
    yield replay
    replay.Shutdown()
    opened.Shutdown()
    renderdoc.ShutdownReplay()


def image(file: Path, png: Path) -> None:
    start = time.monotonic()
    import renderdoc

    # Opening replays the frame and stops at its end, so no seek is needed.
    with replaying(file) as replay:
        save = renderdoc.TextureSave()
        save.resourceId = replay.GetRootActions()[-1].copyDestination
        save.destType = renderdoc.FileType.PNG
        save.alpha = renderdoc.AlphaMapping.Discard
        save.mip = 0
        result = replay.SaveTexture(save, str(png))
        if not result.OK():
            sys.exit(result.Message())
        print(time.monotonic() - start)


def durations(file: Path) -> None:
    import renderdoc

    counter = renderdoc.GPUCounter.EventGPUDuration
    with replaying(file) as replay:
        if counter not in replay.EnumerateCounters():
            sys.exit("RenderDoc offers no GPU duration")
        print(sum(result.value.d for result in replay.FetchCounters([counter])))


def spread(draws: list[Any], count: int, direction: str) -> list[Any]:
    """At most `count` of the draws, evenly apart, with the first and the last."""
    places = sorted({round(index * (len(draws) - 1) / (count - 1)) for index in range(count)})
    return [draws[place] for place in (places if direction == "forward" else reversed(places))]


def draws_under(actions: Any) -> Iterator[Any]:
    import renderdoc

    for action in actions:
        if action.flags & renderdoc.ActionFlags.Drawcall:
            yield action
        yield from draws_under(action.children)


def stop_seconds(replay: Any, stops: int, direction: str) -> list[float]:
    import renderdoc

    times = []
    for draw in spread(list(draws_under(replay.GetRootActions())), stops, direction):
        has_color = draw.outputs[0] != renderdoc.ResourceId.Null()
        target = draw.outputs[0] if has_color else draw.depthOut
        start = time.monotonic()
        replay.SetFrameEvent(draw.eventId, False)
        if not replay.GetTextureData(target, renderdoc.Subresource()):
            sys.exit(f"RenderDoc gave no image at its event {draw.eventId}")
        times.append(time.monotonic() - start)
    return times


def sweep(file: Path, stops: int, direction: str) -> None:
    with replaying(file) as replay:
        print(*stop_seconds(replay, stops, direction))


def peak_bytes(process: int) -> int:
    """The most that a process has had resident, plus the same for each of its descendants."""
    folder = Path(f"/proc/{process}")
    own = re.findall(r"VmHWM:\s*(\d+) kB", (folder / "status").read_text())
    children = " ".join(each.read_text() for each in folder.glob("task/*/children")).split()
    return 1024 * sum(map(int, own)) + sum(peak_bytes(int(child)) for child in children)


def memory(file: Path, stops: int) -> None:
    with replaying(file) as replay:
        opened = peak_bytes(os.getpid())
        stop_seconds(replay, stops, "forward")
        print(opened, peak_bytes(os.getpid()))


def history(file: Path, pixels: list[str]) -> None:
    import renderdoc

    times = []
    with replaying(file) as replay:
        draw = list(draws_under(replay.GetRootActions()))[-1]
        replay.SetFrameEvent(draw.eventId, False)
        for x, y in (map(int, pixel.split(",")) for pixel in pixels):
            start = time.monotonic()
            if not replay.PixelHistory(
                draw.outputs[0], x, y, renderdoc.Subresource(), renderdoc.CompType.Typeless
            ):
                sys.exit("RenderDoc's history is empty")
            times.append(time.monotonic() - start)
        print(*times)


def debug(file: Path, pixels: list[str]) -> None:
    times = []
    any_one = 0xFFFFFFFF
    with replaying(file) as replay:
        replay.SetFrameEvent(list(draws_under(replay.GetRootActions()))[-1].eventId, False)
        for x, y in (map(int, pixel.split(",")) for pixel in pixels):
            start = time.monotonic()
            trace = replay.DebugPixel(x, y, any_one, any_one)
            if not trace.debugger:
                sys.exit("RenderDoc could not debug the pixel")
            while replay.ContinueDebug(trace.debugger):
                pass
            times.append(time.monotonic() - start)
            replay.FreeTrace(trace)
        print(*times)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["capture", frame_text, file_name, *command]:
            capture(int(frame_text), Path(file_name), command)
        case ["image", file_name, png_name]:
            image(Path(file_name), Path(png_name))
        case ["durations", file_name]:
            durations(Path(file_name))
        case ["sweep", file_name, stops_text, way]:
            sweep(Path(file_name), int(stops_text), way)
        case ["memory", file_name, stops_text]:
            memory(Path(file_name), int(stops_text))
        case ["history", file_name, *places]:
            history(Path(file_name), places)
        case ["debug", file_name, *places]:
            debug(Path(file_name), places)
        case _:
            sys.exit(__doc__)
