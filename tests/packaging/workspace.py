"""A test case with an empty folder, in which to run the program as a user would."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(os.environ["REFLECTLAB_PROGRAM"])
SOURCE = Path(__file__).resolve().parents[2]


class Workspace(unittest.TestCase):
    program = PROGRAM

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *words, code=0):
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, code, f"{words}: {done.stdout}{done.stderr}")
        return done

    def reflectlab(self, arguments, code=0):
        return self.call(self.program, *arguments.split(), code=code)

    def write(self, name, text):
        (self.folder / name).write_text(text)
