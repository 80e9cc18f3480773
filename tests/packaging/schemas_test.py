"""The schemas agree with the program's readers and writers, and with the repository's files and docs."""

import functools
import json
import re
import subprocess
import tomllib
import unittest

from jsonschema import Draft7Validator
from workspace import PROGRAM, SOURCE, Workspace

SCENE = """
options = { size = "32x18", probe.resolution = 16, shadows.tile_size = 64 }
camera = { position = [0, 1.5, 4], target = [0, 0, 0] }
shape = [{ type = "plane", size = 6, material = { metallic = 1, roughness = 0 } }, { type = "box" }]
"""
# Between them, the tables of one kind make the reader ask for every key that it knows.
SCENE_TABLES = {
    "model": ['file = "a.obj", keys = [{time = 0}]'],
    "shape": [f'type = "{name}", keys = [{{time = 0}}]' for name in ("box", "cylinder", "torus")],
    "material": ['name = "a"'],
    "object": ['match = "*"'],
    "camera": ["keys = [{time = 0}]"],
    "light": [f'type = "{name}", intensity = 1, keys = [{{time = 0}}]' for name in ("rectangle", "disc", "spot")],
    "probe": ["position = [0, 0, 0]"],
}


@functools.cache
def schema(name):
    return json.loads(subprocess.check_output([PROGRAM, "schema", name]))


def problems(rules, document):
    return [f"{error.json_path}: {error.message}" for error in Draft7Validator(rules).iter_errors(document)]


def format_of(document):
    scene_keys = {"options", *SCENE_TABLES} - {"camera", "probe"}
    for name, keys in ("suite", {"case"}), ("jobs", {"job"}), ("scene", scene_keys):
        if keys & document.keys():
            return name
    return "scene" if list in (type(document.get("camera")), type(document.get("probe"))) else "config"


def closed(rules):
    """The schema with every record refusing the keys that it does not list."""
    if isinstance(rules, list):
        return [closed(item) for item in rules]
    if not isinstance(rules, dict):
        return rules
    extra = {"additionalProperties": False} if "properties" in rules else {}
    return {key: closed(value) for key, value in rules.items()} | extra


class Files(Workspace):
    def test_each_schema_is_valid(self):
        for name in "config", "scene", "suite", "jobs", "report":
            Draft7Validator.check_schema(schema(name))

    def test_every_file_and_example_in_the_repository_passes(self):
        folders = "configs", "docs", "reference_images", "tests"
        texts = [(file, file.read_text()) for folder in folders for file in (SOURCE / folder).rglob("*.toml")]
        for page in [*SOURCE.glob("*.md"), *SOURCE.glob("docs/**/*.md")]:
            texts += [(page, block) for block in re.findall(r"```toml\n(.*?)```", page.read_text(), re.S)]
        seen = set()
        for file, text in texts:
            document = tomllib.loads(text)
            if file.parent.name == "presets":  # A preset is a config, and two keys that are not options.
                document = {key: value for key, value in document.items() if key not in ("meant_for", "engine")}
            seen.add(format_of(document))
            self.assertEqual(problems(schema(format_of(document)), document), [], file)
        self.assertEqual(seen, {"config", "scene", "suite", "jobs"})

    def test_mistakes_are_refused_by_schema_and_program_alike(self):
        self.write("scene.toml", SCENE)
        commands = {"config": "info scene.toml --config", "scene": "info", "suite": "check", "jobs": "batch"}
        for name, text in [
            ("config", "ssr.stepz = 8"),
            ("config", "samples = 0"),
            ("config", "tonemap = 'sepia'"),
            ("config", "size = '640'"),
            ("scene", "shape = { radius = 1 }"),
            ("scene", "shape = { type = 'box', position = [1, 2] }"),
            ("scene", "shape = { type = 'box', material.color = 'red' }"),
            ("suite", "case = { scene = 'scene.toml' }"),
            ("suite", "case = { name = 'a', scene = 'scene.toml', matrix.samples = [1, 0] }"),
            ("jobs", "job = { output = 'a.png', scene = 'scene.toml', preset = 'slowest' }"),
        ]:
            self.write("bad.toml", text)
            self.assertNotEqual(problems(schema(name), tomllib.loads(text)), [], text)
            self.reflectlab(f"{commands[name]} bad.toml", code=2)


class Readers(Workspace):
    def setUp(self):
        super().setUp()
        self.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")

    def refusal(self, command, text):
        self.write("probe.toml", text)
        return self.reflectlab(f"{command} probe.toml", code=2).stderr

    def scene_refusal(self, kind, body):
        geometry = "" if kind == "shape" else "shape = { type = 'box' }\n"
        return self.refusal("info", f"{geometry}{kind} = {{ {body} }}")

    def known_keys(self, message):
        """A reader lists the keys that it knows when it meets another."""
        self.assertIn("A key here is", message)
        return set(re.split(", | or ", re.search(r"A key here is (.*)\.", message)[1]))

    def test_scene_tables_have_the_readers_keys(self):
        rules = schema("scene")
        self.assertEqual(self.known_keys(self.refusal("info", "zzz = 1")), set(rules["properties"]))
        for kind, table in rules["definitions"].items():
            messages = [self.scene_refusal(kind, f"{body}, zzz = 1") for body in SCENE_TABLES[kind]]
            self.assertEqual(set().union(*map(self.known_keys, messages)), set(table["properties"]), kind)

    def test_scene_values_have_the_readers_ranges_and_choices(self):
        checked = 0
        for kind in "material", "camera", "light", "shape":
            bodies = {key: body for body in SCENE_TABLES[kind]
                      for key in self.known_keys(self.scene_refusal(kind, f"{body}, zzz = 1"))}
            for key, rule in schema("scene")["definitions"][kind]["properties"].items():
                if key in ("height", "inner_angle") or not {"maximum", "enum"} & rule.keys():
                    continue  # The limits of those two depend on another key.
                others = re.sub(rf"\b{key} = [^,]*, ", "", bodies[key])
                message = self.scene_refusal(kind, f"{others}, {key} = -1000")
                if "enum" in rule:
                    self.assertEqual(re.split(", | or ", re.search("must be (.*), not", message)[1]), rule["enum"])
                else:
                    limits = map(float, re.search(r"from (\S+) to (\S+),", message).groups())
                    self.assertEqual(list(limits), [rule["minimum"], rule["maximum"]], key)
                checked += 1
        self.assertGreater(checked, 20)

    def test_suite_tables_have_the_readers_keys(self):
        rules = schema("suite")
        case = rules["definitions"]["case"]["properties"]
        for line, table in [
            ("zzz = 1", rules),
            ("case.timing.zzz = 1", case["timing"]),
            ("case.tolerance.zzz = 1", case["tolerance"]["anyOf"][1]),
        ]:
            message = self.refusal("check", f"case.name = 'a'\ncase.scene = 'a.obj'\n{line}")
            self.assertEqual(self.known_keys(message), set(table["properties"]))


class Writers(Workspace):
    def test_every_command_writes_only_keys_of_the_schema(self):
        self.write("scene.toml", SCENE)
        self.write("suite.toml", "case = { name = 'a', scene = 'scene.toml', method = 'none', timing.seconds = 0.01 }")
        self.write("jobs.toml", "defaults = { scene = 'scene.toml', method = 'none' }\njob = [{output = 'a.png'}, {}]")
        scored = "scene.toml -m none --cache off --reference-rays 2"
        for command, code in [
            ("render scene.toml -m none --aov method -o a.png --report report.json", 0),
            (f"compare {scored} --frames 1 -o .", 0),
            (f"compare {scored} --frames 1 --cameras 0,auto --metrics ssim,relmse --label a -m ssr -o .", 0),
            (f"compare {scored} --frames 1 --image a.png --image b=a.png@1ms -o .", 0),
            (f"tune {scored} --frames 1 --trials 2 --budget-ms 100000 -o tuned.toml --report report.json", 0),
            (f"motion {scored} --frames 2 --budget-ms 100000 -o .", 0),
            ("check suite.toml --update --timings -o .", 0),
            ("check suite.toml --timings --set exposure=1 -o .", 1),
            ("batch jobs.toml --report report.json", 2),
        ]:
            self.reflectlab(command, code)
            report = self.folder / "report.json"
            self.assertEqual(problems(closed(schema("report")), json.loads(report.read_text())), [], command)
            report.unlink()
        self.assertEqual(problems(schema("config"), tomllib.loads((self.folder / "tuned.toml").read_text())), [])


if __name__ == "__main__":
    unittest.main()
