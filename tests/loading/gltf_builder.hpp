#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace rl {

/// A glTF document that starts as one triangle on one node.
struct GltfBuilder {
    nlohmann::json json = nlohmann::json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    std::string buffer;

    GltfBuilder() { add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }

    /// Applies a JSON merge patch.
    GltfBuilder& patch(std::string_view text) {
        json.merge_patch(nlohmann::json::parse(text));
        return *this;
    }

    /// Returns the index of the new accessor, which is also that of its view.
    template <class T>
    size_t add(const std::string& type, const std::vector<T>& values, bool normalized = false) {
        const size_t width = type == "SCALAR" ? 1 : (type == "MAT4" ? 16 : static_cast<size_t>(type.back() - '0'));
        const size_t integerType = 5120 + (sizeof(T) / 2) * 2 + (std::is_signed_v<T> ? 0 : 1);
        const size_t index = json["accessors"].size();
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", values.size() * sizeof(T)}});
        json["accessors"].push_back({{"bufferView", index},
                                     {"componentType", std::is_integral_v<T> ? integerType : 5126},
                                     {"normalized", normalized},
                                     {"count", values.size() / width},
                                     {"type", type}});
        buffer.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
        buffer.resize((buffer.size() + 3) / 4 * 4);
        return index;
    }

    /// Adds a clip whose keys are at 0 and 1 seconds.
    void animate(size_t node, const std::string& path, size_t values, const std::string& interpolation = "LINEAR") {
        const size_t times = add<float>("SCALAR", {0, 1});
        json["animations"].push_back(
            {{"name", path + interpolation},
             {"samplers", {{{"input", times}, {"output", values}, {"interpolation", interpolation}}}},
             {"channels", {{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}}}}});
    }

    /// The buffer goes in a data URI, unless the document names its own.
    [[nodiscard]] std::string text() const {
        std::string uri = "data:application/octet-stream,";
        for (const char byte : buffer) uri += fmt::format("%{:02x}", static_cast<uint8_t>(byte));
        nlohmann::json whole = json;
        whole.emplace("buffers", nlohmann::json::array({{{"uri", uri}, {"byteLength", buffer.size()}}}));
        return whole.dump();
    }
};

}  // namespace rl
