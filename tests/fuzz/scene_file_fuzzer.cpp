#include "core/io/scene_file/scene_file.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/scratch_folder.hpp"

void rl::fuzz(std::string_view input) {
    static const ScratchFolder folder;
    static const auto model = folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    if (input.find_first_of("/\\~") != std::string_view::npos) return;  // Paths must stay in the folder.
    LoadRecord record;
    SceneGraph graph = readSceneFile(TomlValue::parse(input, folder / "scene.toml"), {}, record);
    graph.finish();
    contentHash(graph.at(0.5));
}
