#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <vector>

namespace rl::gltf {

/// `settings` is a buffer view's EXT_meshopt_compression object.
std::string decodeMeshopt(const nlohmann::json& settings, std::span<const std::byte> compressed);

struct DracoMesh {
    size_t vertexCount = 0;
    std::vector<uint32_t> indices;
    std::map<size_t, std::vector<float>> attributes;  ///< By Draco's unique id. Integers keep their stored values.
};

DracoMesh decodeDraco(std::span<const std::byte> compressed);

}  // namespace rl::gltf
