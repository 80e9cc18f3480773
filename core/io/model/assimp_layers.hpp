#pragma once

#include <assimp/material.h>

#include "core/scene/scene_graph.hpp"

/// Glass, coats and the other layers, as OBJ and FBX files state them.
namespace rl {

/// Reads assimp's three-part keys.
class MaterialProperties {
public:
    explicit MaterialProperties(const aiMaterial& material) : material_(material) {}

    [[nodiscard]] std::optional<float> number(const char* key, unsigned type = 0, unsigned index = 0) const;
    [[nodiscard]] std::optional<vec3> color(const char* key, unsigned type = 0, unsigned index = 0) const;

private:
    const aiMaterial& material_;
};

/// Whether its illumination model is one of the two that refract.
bool isObjGlass(const MaterialProperties& properties);

void applyObjLayers(Material& material, const MaterialProperties& properties);
/// From Maya's Standard Surface and 3ds Max's Physical Material.
void applyFbxLayers(Material& material, const MaterialProperties& properties);

/// An OBJ file does not say whether its glass is solid. It is taken to be a sheet, such as a window, unless its
/// triangles enclose a body or lie level as water does.
void thinOpenGlass(SceneGraph& graph);

}  // namespace rl
