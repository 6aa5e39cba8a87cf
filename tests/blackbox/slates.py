"""What vulkan_slate shows, and the devices that it runs on."""

import numpy

from checks import assert_same_picture
from workspace import PROGRAMS, VALIDATION

CYAN = (0, 255, 255)
MARK = 4

ODD = {
    "VK_LAYER_PATH": f"/usr/share/vulkan/explicit_layer.d:{PROGRAMS / 'vulkan/odd_device'}",
    "VK_INSTANCE_LAYERS": f"{VALIDATION['VK_INSTANCE_LAYERS']}:VK_LAYER_TEST_odd_device",
}
DISCRETE = {**ODD, "ODD_DISCRETE": "1"}


def slate(width, height, *words):
    return [PROGRAMS / "vulkan/vulkan_slate", width, height, *words]


def assert_bare(picture):
    above_the_marks = picture[:-MARK]
    assert_same_picture(above_the_marks, numpy.full_like(above_the_marks, CYAN))
