#include "core/io/gltf/gltf.hpp"
#include "tests/fuzz/fuzzer.hpp"

void rl::fuzz(std::string_view input) {
    // Only data URIs, so that no input reads this machine's files.
    for (size_t at = input.find("uri\""); at != std::string_view::npos; at = input.find("uri\"", at + 1)) {
        if (!input.substr(at).starts_with(R"(uri":"data:)")) return;
    }
    LoadRecord record;
    auto model = gltf::read(std::string(input), {}, record);
    if (!model) return;
    if (!model->clips.empty()) model->graph.channels = model->clips[0].channels;
    model->graph.finish();
    contentHash(model->graph.at(0.5));
}
