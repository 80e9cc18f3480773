"""The renderer's identity follows its source, and every cache follows the identity."""

import json
import shutil
import unittest

from workspace import PROGRAM, SOURCE, Workspace


class Identity(Workspace):
    def identity(self, checkout, sources):
        (self.folder / checkout).mkdir()
        for name, text in sources.items():
            self.write(f"{checkout}/{name}", text)
        self.write("list", ";".join(sources))
        script = SOURCE / "cmake/WriteIdentity.cmake"
        self.call("cmake", f"-Droot={self.folder / checkout}", "-Dlist=list", "-Doutput=out.cpp", "-P", script)
        return (self.folder / "out.cpp").read_text()

    def test_it_changes_with_any_source_and_not_with_the_checkout(self):
        sources = {"a.cpp": "int a;", "b.frag": "float b;"}
        first = self.identity("first", sources)
        self.assertEqual(self.identity("second", sources), first)
        self.assertNotEqual(self.identity("code", sources | {"a.cpp": "int c;"}), first)
        self.assertNotEqual(self.identity("shader", sources | {"b.frag": "float c;"}), first)
        self.assertNotEqual(self.identity("fewer", {"a.cpp": "int a;"}), first)

    def test_another_renderer_reuses_no_bake_reference_or_stamp(self):
        self.write("scene.toml", """options = {size = "32x18", probe.resolution = 16, bake.cache = "bakes"}
            shape = {type = "box", material = {metallic = 1, roughness = 0}}""")
        self.write("jobs.toml", 'job = {scene = "scene.toml", method = "baked-probe", output = "a.png"}')

        def run():
            self.reflectlab("batch jobs.toml --resume --report batch.json")
            self.reflectlab("compare scene.toml -m none --frames 1 --reference-rays 2 --cache traced -o out")
            report = json.loads((self.folder / "batch.json").read_text())
            counts = [len(list((self.folder / name).iterdir())) for name in ("bakes", "traced")]
            return report["shard"]["renderer"], report["results"][0]["status"], counts

        identity, _, counts = run()
        self.assertEqual(run(), (identity, "skipped", counts))
        # A copy of the program with another hash in it stands for a build from changed source.
        for module in PROGRAM.parent.glob("reflectlab-*.so"):
            shutil.copy(module, self.folder)
        self.program = self.folder / "reflectlab"
        self.program.write_bytes(PROGRAM.read_bytes().replace(identity.encode(), b"0" * len(identity)))
        self.program.chmod(0o755)
        self.assertEqual(run(), ("0" * len(identity), "rendered", [2 * count for count in counts]))


if __name__ == "__main__":
    unittest.main()
