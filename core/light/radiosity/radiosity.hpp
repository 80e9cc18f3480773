#pragma once

#include "core/light/radiosity/lightmap_layout.hpp"
#include "core/render/bake_cache.hpp"
#include "core/render/bake_store.hpp"
#include "core/render/gpu_scene.hpp"

/// Diffuse light from the sky, from emissive surfaces and from bounces, which takes the place of the ambient light in
/// every view. Static surfaces hold it in a lightmap, and moving ones take it from a grid. Only static objects block
/// or bounce it.
namespace rl {

/// False if no surface is diffuse, or if there is no static object to block or bounce any light.
bool gainsFromBakedLight(const Scene& scene);

/// Bakes the light, or finds it in `bakes` or `store`. `gpuScene` must be of the scene that `layout` has split.
std::shared_ptr<const BakedLight> bakeLight(GpuScene& gpuScene, const LightmapLayout& layout, BakeCache& bakes,
                                            const BakeStore& store);

}  // namespace rl
