"""The frame of `draw_stripes`, in each program's scenes/actions.c, by arithmetic."""

import numpy


def pictures_after_each_action(frame, has_bar=True):
    """Direct3D has no bar, since its second clear is of depth."""
    def stripe(index):
        return index * 16, 16, 96, ((index + 1) * 32, frame * 16, 255)

    rectangles = [
        (0, 128, 128, (51, 102, 153)),
        *map(stripe, range(5)),
        (0, 128 * has_bar, 8, (255, 204, 0)),
        *map(stripe, range(5, 7)),
    ]
    picture = numpy.zeros((128, 128, 3), numpy.uint8)
    pictures = []
    for left, width, height, color in rectangles:
        picture[-height:, left:left + width] = color
        pictures.append(picture.copy())
    return [*pictures, picture]
