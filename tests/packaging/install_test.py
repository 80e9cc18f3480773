"""What `cmake --install` leaves works away from the checkout, and agrees with --help."""

import gzip
import re
import shlex
import unittest

from workspace import PROGRAM, Workspace


class Installed(Workspace):
    def setUp(self):
        super().setUp()
        self.call("cmake", "--install", PROGRAM.parent, "--prefix", self.folder / "prefix")
        self.program = self.folder / "prefix/bin/reflectlab"
        self.share = self.folder / "prefix/share"

    def bash_offers(self, *words):
        """For the last of the words, as bash splits them."""
        script = f"""source {shlex.quote(str(self.share))}/bash-completion/completions/reflectlab
            COMP_WORDS=(reflectlab "$@") COMP_CWORD=$#
            _reflectlab reflectlab "${{COMP_WORDS[-1]}}" "${{COMP_WORDS[-2]}}"
            printf '%s\\n' "${{COMPREPLY[@]}}" """
        return set(self.call("bash", "-c", script, "bash", *words).stdout.splitlines()) - {""}

    def zsh_specifications(self, command):
        script = '_arguments() { print -rl -- "$@" }; words=(reflectlab $2 ""); CURRENT=3; source $1'
        return self.call("zsh", "-fc", script, "zsh", self.share / "zsh/site-functions/_reflectlab", command).stdout

    def test_the_starter_suite_passes_its_own_references(self):
        self.reflectlab("init lab")
        small = "--size 32x18 --set method=none --set shadows.tile_size=64"
        self.reflectlab(f"check lab/suite.toml {small} --update")
        self.assertIn("3 passed", self.reflectlab(f"check lab/suite.toml {small}").stdout)

    def test_only_the_other_formats_need_the_module(self):
        self.reflectlab("init lab")
        diff = "diff lab/scenes/models/marble.jpg lab/scenes/models/marble.jpg -o"
        self.reflectlab(f"{diff} a.exr")
        (module,) = self.folder.glob("prefix/**/reflectlab-oiio.so")
        module.unlink()
        self.reflectlab(f"{diff} a.png")
        self.assertIn("reflectlab-oiio.so", self.reflectlab(f"{diff} b.exr", code=2).stderr)

    def test_the_manual_and_completions_have_every_flag_of_the_help(self):
        manual = gzip.decompress((self.share / "man/man1/reflectlab.1.gz").read_bytes()).decode().replace("\\-", "-")
        commands = re.findall(r"^  (\w+) ", self.reflectlab("--help").stdout, re.M)
        self.assertIn("compare", commands)
        self.assertEqual(self.bash_offers(""), {*commands, "--help", "--version"})
        for command in commands:
            flags = set(re.findall(r"^  (?:-\w,)?(--[\w-]+)", self.reflectlab(f"{command} --help").stdout, re.M))
            section = re.search(rf"^\.SS reflectlab {command}\b(.*?)^\.S[SH]", manual, re.M | re.S)[1]
            self.assertEqual(set(re.findall(r"^\\fB(?:-\w, )?(--[\w-]+)", section, re.M)), flags)
            self.assertEqual(self.bash_offers(command, "--"), flags)
            self.assertEqual(set(re.findall(r"^\*?(--[\w-]+)", self.zsh_specifications(command), re.M)), flags)

    def test_bash_offers_values(self):
        self.write("my room.glb", "")
        self.assertEqual(self.bash_offers("render", "my"), {"my room.glb"})
        self.assertEqual(self.bash_offers("render", "-m", "baked"), {"baked-probe"})
        self.assertEqual(self.bash_offers("render", "--preset", "=", "bes"), {"best"})
        self.assertEqual(self.bash_offers("render", "--set", "ssr.backf"), {"ssr.backfaces="})
        self.assertEqual(self.bash_offers("compare", "-o", ""), {"prefix"})
        self.assertEqual(self.bash_offers("render", "--samples", ""), set())


class Init(Workspace):
    def test_it_replaces_nothing(self):
        self.write("suite.toml", "mine")
        self.assertIn("suite.toml exists", self.reflectlab("init .", code=2).stderr)
        self.assertEqual([file.read_text() for file in self.folder.iterdir()], ["mine"])

    def test_it_writes_nothing_through_a_broken_link(self):
        (self.folder / "suite.toml").symlink_to("elsewhere")
        self.reflectlab("init .", code=2)
        self.assertFalse((self.folder / "elsewhere").exists())

    def test_it_restores_a_deleted_file(self):
        self.reflectlab("init .")
        (self.folder / "suite.toml").unlink()
        self.reflectlab("init .")
        self.assertIn("[[case]]", (self.folder / "suite.toml").read_text())


if __name__ == "__main__":
    unittest.main()
