#pragma once

#include <span>

#include "core/render/gpu_scene.hpp"
#include "core/render/lookup.hpp"

/// Turns lists of objects into as few draw calls as their materials allow.
namespace rl {

enum class DrawOutput {
    shading,     ///< A G-buffer's colour and base lobe.
    coat,        ///< This lobe alone, in the base lobe's place among the outputs.
    refraction,  ///< The same.
    boundaries,  ///< Only surfaces, with outward normals, the material and what it transmits.
    veil,        ///< See surface/veil.frag.
    tint,        ///< See surface/tint.frag.
};

struct DrawStyle {
    std::optional<gl::Cull> cull;             ///< Without it, backs are culled unless the material shows them.
    bool shaded = true;                       ///< If not, only normals and depths are right.
    const gl::Texture* frontLayer = nullptr;  ///< Draws back faces that lie behind this G-buffer surface.
    const gl::Texture* occlusion = nullptr;   ///< Scales each pixel's indirect diffuse light.
    const Lookup* lookup = nullptr;           ///< Adds the reflection to the colour, which is then the only output.
    DrawOutput output = DrawOutput::shading;
    bool unbent = false;                        ///< Draws what refracts as a clear sheet. So does a lookup.
    const gl::Texture* peeled = nullptr;        ///< Draws only what lies behind this G-buffer surface.
    const gl::Texture* casterDepths = nullptr;  ///< Makes a tint that of a shadow map.
};

/// Keeps the nearest surface.
gl::DrawState solidState(const View& view);

struct DrawSetup {
    const GpuScene& scene;
    const gl::Target& target;
    gl::DrawState state;
    DrawStyle style;
};

/// On a GPU, brings together the objects that one call can draw, and otherwise keeps their order. A software device
/// gains more from drawing near objects first, so there the list is left alone.
void groupIntoBatches(const GpuScene& scene, const DrawStyle& style, std::vector<size_t>& objects);

/// Draws the objects in order. Neighbours in the list share a call where they can.
void drawObjects(const DrawSetup& setup, const View& view, std::span<const size_t> objects);

/// Draws the objects into six layers of the target at once, with an instance for each face that sees an object.
/// It is for a GPU with GL_ARB_shader_viewport_layer_array.
void drawObjectsToCube(const DrawSetup& setup, std::span<const View, 6> faces, int firstLayer,
                       std::span<const size_t> objects);

}  // namespace rl
