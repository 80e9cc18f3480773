"""The renderer's identity follows its source, and nothing else."""

import unittest

from workspace import SOURCE, Workspace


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


if __name__ == "__main__":
    unittest.main()
