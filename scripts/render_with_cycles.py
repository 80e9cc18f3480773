"""Render a small scene file with Cycles, as a truth that shares no code with reflectlab. scripts/update-truth runs it.

It reads only the keys that tests/regression/truth/room.toml uses, and takes the environment to be white.
"""
import math
import sys
import tomllib

import bpy
from mathutils import Euler, Matrix, Vector

SAMPLES = 2048
Y_UP_TO_Z_UP = Matrix.Rotation(math.pi / 2, 4, "X")


def rgb(value):
    return tuple(value) if isinstance(value, list) else (value,) * 3


def placement(table):
    """A camera or a light faces its own -Z, as in Blender."""
    position = Vector(table["position"])
    if "target" in table or "direction" in table:
        back = (position - Vector(table["target"]) if "target" in table else -Vector(table["direction"])).normalized()
        right = Vector((0, 1, 0)).cross(back).normalized()
        turn = Matrix((right, back.cross(right), back)).transposed()
    else:
        turn = Euler([math.radians(angle) for angle in table.get("rotation", (0, 0, 0))]).to_matrix()
    return Y_UP_TO_Z_UP @ Matrix.Translation(position) @ turn.to_4x4()


def new_material():
    material = bpy.data.materials.new("material")
    material.use_nodes = True
    bpy.context.object.data.materials.append(material)
    return material.node_tree


def add_shape(shape, named_materials):
    if shape["type"] == "sphere":
        bpy.ops.mesh.primitive_uv_sphere_add(segments=96, ring_count=48, radius=shape["radius"])
        bpy.ops.object.shade_smooth()
    else:
        bpy.ops.mesh.primitive_cube_add(size=1)
        bpy.context.object.data.transform(Matrix.Diagonal((*shape["size"], 1)))
    bpy.context.object.matrix_world = placement(shape)
    keys = named_materials[shape["material"]] if isinstance(shape["material"], str) else shape["material"]
    surface = new_material().nodes["Principled BSDF"]
    surface.distribution = "GGX"  # Single scattering, as in glTF.
    surface.inputs["Base Color"].default_value = (*rgb(keys["color"]), 1)
    surface.inputs["Roughness"].default_value = keys["roughness"]
    surface.inputs["Metallic"].default_value = keys.get("metallic", 0)
    surface.inputs["Specular IOR Level"].default_value = 0.5 * keys.get("specular", 1)


def add_rectangle_light(light):
    """It shines from its front, and is invisible from behind."""
    width, height = light["size"]
    bpy.ops.mesh.primitive_plane_add(size=1, rotation=(0, 0, 0))
    bpy.context.object.data.transform(Matrix.Diagonal((width, -height, -1, 1)))
    bpy.context.object.matrix_world = placement(light)
    tree = new_material()
    glow, clear, geometry, mix = (tree.nodes.new(f"ShaderNode{kind}")
                                  for kind in ("Emission", "BsdfTransparent", "NewGeometry", "MixShader"))
    glow.inputs["Color"].default_value = (*rgb(light["color"]), 1)
    glow.inputs["Strength"].default_value = light["intensity"] / (width * height)
    for source, socket in zip((geometry.outputs["Backfacing"], glow.outputs[0], clear.outputs[0]), mix.inputs):
        tree.links.new(source, socket)
    tree.links.new(mix.outputs[0], tree.nodes["Material Output"].inputs["Surface"])


def add_point_light(light):
    bpy.ops.object.light_add(type="POINT")
    lamp = bpy.context.object
    lamp.matrix_world = placement(light)
    lamp.data.color, lamp.data.shadow_soft_size = rgb(light["color"]), 0
    lamp.data.energy = 4 * math.pi * light["intensity"]  # Watts, over the whole sphere.


def add_camera(camera):
    bpy.ops.object.camera_add()
    bpy.context.scene.camera = bpy.context.object
    bpy.context.object.matrix_world = placement(camera)
    bpy.context.object.data.sensor_fit = "VERTICAL"
    bpy.context.object.data.angle_y = math.radians(camera["fov"])


def render(file, output):
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    sky = scene.world.node_tree.nodes["Background"]
    sky.inputs["Color"].default_value = (*rgb(file["environment"]["intensity"]), 1)
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = map(int, file["options"]["size"].split("x"))
    scene.render.dither_intensity, scene.render.filepath = 0, output
    scene.render.image_settings.color_mode = "RGB"
    for setting in dir(scene.render):  # No date, path or host name goes into the file.
        if setting.startswith("use_stamp"):
            setattr(scene.render, setting, False)
    scene.view_settings.view_transform = "Standard"
    cycles = scene.cycles
    cycles.samples, cycles.pixel_filter_type = SAMPLES, "BOX"
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = 64
    cycles.blur_glossy = cycles.sample_clamp_indirect = 0
    bpy.ops.render.render(write_still=True)


def main():
    source, output = sys.argv[sys.argv.index("--") + 1:]
    with open(source, "rb") as text:
        file = tomllib.load(text)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for shape in file["shape"]:
        add_shape(shape, {material["name"]: material for material in file["material"]})
    for light in file["light"]:
        {"rectangle": add_rectangle_light, "point": add_point_light}[light["type"]](light)
    add_camera(file["camera"][0])
    render(file, output)


main()
