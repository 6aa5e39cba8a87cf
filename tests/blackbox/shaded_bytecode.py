"""The twins of the shaders of test_shading.py and test_sampling.py, for Direct3D."""

VERTEX = """vs_4_0
dcl_constantbuffer cb0[1], immediateIndexed : Shift { float4 shift; }
dcl_input v0.xyzw : POSITION
dcl_input v1.xyzw : EXTRA
dcl_input_sgv v2.x, vertex_id
dcl_input_sgv v3.x, instance_id
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw : SMOOTHED
dcl_output o2.xy : NUMBERS int
dcl_output o3.xyzw : INSIDE
dcl_temps 1
utof r0.x, v3.x
mad o0.xyzw, cb0[0].xyzw, r0.xxxx, v0.xyzw
mov o1.xyzw, v1.xyzw
mov o2.x, v2.x
mov o2.y, v3.x
mov o3.xyzw, v1.xyzw
ret"""
# The slope is in r0.x from the first instruction on.
FRAGMENT = """ps_4_0
dcl_constantbuffer cb1[1], immediateIndexed : Paint { float4 tint; }
.input v0.xyzw : SV_Position
dcl_input_ps linear v1.xyzw : SMOOTHED
dcl_input_ps constant v2.xy : NUMBERS int
dcl_input_ps linear centroid v3.xyzw : INSIDE
dcl_input_ps_sgv constant v4.x, is_front_face
dcl_output o0.xyzw
dcl_temps 2
deriv_rtx r0.x, v1.x
lt r0.y, v1.w, l(0.0)
discard_nz r0.y
mov r1.xy, v3.zwzz
mov r1.z, r0.x
movc r1.w, v4.x, v2.y, l(9)
itof r1.w, r1.w
mul r1.xyzw, r1.xyzw, cb1[0].wwww
mad o0.xyzw, v1.xyzw, cb1[0].xyzw, r1.xyzw
ret"""
SAMPLING = """ps_4_0
dcl_sampler s2, mode_default
dcl_resource_texture2d (float,float,float,float) t2
.input v0.xyzw : SV_Position
dcl_input_ps linear v1.xyzw : SMOOTHED
dcl_output o0.xyzw
dcl_temps 2
"""
TEXTURED = SAMPLING + """
mad r0.xyzw, v1.xyxx, l(3.9, 3.9, 0, 0), l(0, 0, 0, 2.0)
ftoi r0.xyzw, r0.xyzw
ld r0.xyzw, r0.xyzw, t2.xyzw
mul r1.xy, v1.xyxx, l(24.0, 24.0, 0, 0)
sample r1.xyzw, r1.xyxx, t2.xyzw, s2
add o0.xyzw, r0.xyzw, r1.xyzw
ret"""
STRETCHED = SAMPLING + """
mul r0.xy, v1.xyxx, l(40.0, 9.0, 0, 0)
sample o0.xyzw, r0.xyxx, t2.xyzw, s2
ret"""

PASSING = """vs_4_0
dcl_input v0.xyzw : POSITION
dcl_input v1.xyzw : EXTRA
dcl_input_sgv v2.x, vertex_id
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw : GIVEN
dcl_temps 1
mov o0.xyzw, v0.xyzw
utof r0.x, v2.x
add o1.xyzw, v1.xyzw, r0.xxxx
ret"""
SHOWING = """ps_4_0
.input v0.xyzw : SV_Position
dcl_input_ps linear v1.xyzw : SHOWN
dcl_output o0.xyzw
mov o0.xyzw, v1.xyzw
ret"""


def geometry(kind):
    name, count = {
        "triangles": ("triangle", 3),
        "lines_adjacency": ("lineadj", 4),
        "triangles_adjacency": ("triangleadj", 6),
    }[kind]
    head = f"""gs_5_0
        dcl_input_siv v[{count}][0].xyzw, position
        dcl_input v[{count}][1].xyzw : GIVEN
        dcl_input vPrim
        dcl_input vGSInstanceID
        dcl_inputprimitive {name}
        dcl_gsinstances 2
        dcl_stream m0
        dcl_outputtopology trianglestrip
        dcl_output_siv o0.xyzw, position
        dcl_output o1.xyzw : SHOWN
        dcl_maxout 6"""
    emits = [
        f"""
        mov o0.xyzw, l({i // 2 - 1.0}, {i % 2 * 2 - 1.0}, 0.5, 1.0)
        mov o1.x, v[{i}][1].x
        utof o1.y, vGSInstanceID.x
        utof o1.z, vPrim
        mov o1.w, l(1.0)
        emit_stream m0"""
        for i in range(count)
    ]
    return "".join([head, *emits, "\nret"])


# Each domain's name and output, and its factors in the order of GL's outer and then inner levels.
DOMAINS = {
    "triangles": ("tri", "triangle_cw", [f"Tri{each}eq0Edge" for each in "UVW"], ["TriInside"]),
    "quads": (
        "quad", "triangle_cw",
        [f"Quad{each}Edge" for each in ["Ueq0", "Veq0", "Ueq1", "Veq1"]],
        ["QuadUInside", "QuadVInside"],
    ),
    "isolines": ("isoline", "line", ["LineDensity", "LineDetail"], []),
}


def tessellation(modes):
    """Gives the hull shader, which has the spacing here, and the domain shader."""
    kind, spacing = modes.removesuffix("_spacing").split(", ")
    domain, output, outer, inner = DOMAINS[kind]
    factors = [*outer, *inner]
    levels = [*(2.3 + 1.4 * i for i in range(len(outer))), *[5.6, 3.2][:len(inner)]]
    number = len(factors)
    hull = [
        f"""hs_5_0
        hs_decls
        dcl_input_control_point_count 3
        dcl_output_control_point_count 3
        dcl_tessellator_domain domain_{domain}
        dcl_tessellator_partitioning partitioning_{spacing.replace("equal", "integer")}
        dcl_tessellator_output_primitive output_{output}
        hs_control_point_phase
        .input v0.xyzw : SV_Position
        dcl_input vOutputControlPointID
        dcl_input v[3][1].xyzw : GIVEN
        dcl_output o0.xyzw : KEPT
        dcl_temps 1
        iadd r0.x, vOutputControlPointID, l(1)
        udiv null, r0.x, r0.x, l(3)
        mov o0.xyzw, v[r0.x + 0][1].xyzw
        ret
        hs_fork_phase
        dcl_input vPrim""",
        *(f"dcl_output_siv o{i}.x, final{name}TessFactor" for i, name in enumerate(factors)),
        f"dcl_output o{number}.xy : NUMBERS\ndcl_temps 1\nieq r0.x, vPrim, l(2)",
        *(f"movc o{i}.x, r0.x, l(0.0), l({level})" for i, level in enumerate(levels)),
        f"utof o{number}.x, vPrim\nmov o{number}.y, l({levels[1]})\nret",
    ]
    patch = [f"SV_TessFactor{i}" for i in range(len(outer))]
    patch += [f"SV_InsideTessFactor{i}" for i in range(len(inner))]
    evaluation = [
        f"ds_5_0\ndcl_input_control_point_count 3\ndcl_tessellator_domain domain_{domain}",
        *(f".patch vpc{i}.x : {name}" for i, name in enumerate(patch)),
        f"""dcl_input vpc{number}.xy : NUMBERS
        dcl_input vDomain.{"xyz" if kind == "triangles" else "xy"}
        dcl_input vicp[3][0].xyzw : KEPT
        dcl_output_siv o0.xyzw, position
        dcl_output o1.xyzw : SHOWN
        dcl_temps 1
        mad o0.xyzw, vDomain.xyxx, l(1.8, 1.8, 0, 0), l(-0.9, -0.9, 0.5, 1.0)
        mul r0.xyzw, vpc{number}.xxyx, l(0, 1.0, 1.0, 0)
        {"mad r0.xyzw, vicp[2][0].xyzw, vDomain.zzzz, r0.xyzw" if kind == "triangles" else ""}
        mad o1.xyzw, vicp[0][0].xyzw, vDomain.xxxx, r0.xyzw
        ret""",
    ]
    return "\n".join(hull), "\n".join(evaluation)


# At BODY, r0.x is the thread's number, r0.y the address of its value, and r0.z that value.
COMPUTE = """cs_5_0
dcl_constantbuffer cb1[1], immediateIndexed : Paint { float4 tint; }
dcl_uav_raw u1
dcl_uav_typed_texture2d (float,float,float,float) u3
dcl_input vThreadIDInGroupFlattened
dcl_input vThreadGroupID.xy
dcl_input vThreadID.xy
dcl_temps 1
dcl_indexableTemp x0[47], 4
dcl_thread_group 4, 2, 1
imad r0.x, vThreadGroupID.y, l(3), vThreadGroupID.x
imad r0.x, r0.x, l(8), vThreadIDInGroupFlattened.x
imad r0.y, r0.x, l(4), l(260)
ld_raw r0.z, r0.y, u1.xxxx
BODY
ret"""
BODIES = {
    "plain": """mad r0.z, r0.z, cb1[0].x, l(1.0)
        store_raw u1.x, r0.y, r0.z
        store_uav_typed u3.xyzw, vThreadID.xyyy, r0.zzzz""",
    "again": "add r0.z, r0.z, l(0.5)\nstore_raw u1.x, r0.y, r0.z",
    "summing": "atomic_iadd u1, l(0), r0.x",
    "stray": """iadd r0.z, l(47), -r0.x
        utof r0.z, r0.z
        div r0.z, l(1.0), r0.z
        store_raw u1.x, r0.y, r0.z
        mov x0[r0.x + 0].x, r0.x""",
}
