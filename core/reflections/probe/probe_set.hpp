#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/reflections/chain.hpp"
#include "core/reflections/probe/placement.hpp"

namespace rl {

bool tracesProbeDepth(const Settings& settings);

/// Probes and their cube maps. A layer is one face: 6 x probe + face. The main probes have a map of radiance for
/// lookups. In a traceable set, each probe has a G-buffer too.
class ProbeSet {
public:
    /// The maps hold nothing until they are captured or loaded.
    ProbeSet(const GpuScene& gpuScene, ProbeLayout layout, bool traceable);

    /// Draws some layers of the G-buffers.
    void captureSurfaces(gl::Layers layers) const;
    /// Takes all layers of the G-buffers from a set of the same layout.
    void copySurfaces(const ProbeSet& other) const;

    /// Whether the radiance can be found from the G-buffers, by `shadeRadiance`, without drawing the scene again.
    [[nodiscard]] bool shadesRadiance() const { return traceable() && !hidesFurniture_; }
    /// Fills some layers of radiance from the G-buffers of `drawn`, with reflections from a lookup.
    void shadeRadiance(const ProbeSet& drawn, const Lookup& lookup, gl::Layers layers) const;
    /// Fills some layers of radiance, each with what `light` makes of its view.
    void drawRadiance(const std::function<LitView(const View&, int layer)>& light, gl::Layers layers) const;
    /// Fills all of them, with reflections from a lookup. It needs `drawsWholeCubes`.
    void drawWholeCubes(const Lookup& lookup) const;
    /// Makes the rough levels of the cubes that those layers are part of.
    void filter(gl::Layers layers) const;

    /// Returns false if the store lacks any map.
    bool load(const BakeStore& store, const std::string& name);
    void save(const BakeStore& store, const std::string& name);

    /// For a shader that includes reflections/probe/probes.glsl. `bind` sets its inputs.
    [[nodiscard]] gl::Defines defines() const;
    void bind(gl::Program& program) const;
    /// Sets the inputs of reflections/probe/surfaces.glsl.
    void bindSurfaces(gl::Program& program) const;

    [[nodiscard]] const ProbeLayout& layout() const { return layout_; }
    [[nodiscard]] gl::Layers allLayers() const { return {0, 6 * static_cast<int>(layout_.probes.size())}; }
    [[nodiscard]] gl::Layers mainLayers() const { return {0, 6 * static_cast<int>(layout_.mainCount)}; }
    [[nodiscard]] bool traceable() const { return surfaces_.has_value(); }

private:
    [[nodiscard]] View faceView(int layer, const gl::Texture& maps) const;
    [[nodiscard]] View radianceView(int layer) const;
    std::vector<std::pair<std::string, gl::Texture*>> namedMaps(const std::string& name);

    const GpuScene& gpuScene_;
    ProbeLayout layout_;
    std::vector<vec4> rows_;  ///< As reflections/probe/probes.glsl reads them.
    bool hidesFurniture_;
    bool normalised_;
    FilteredCubes radiance_;
    std::optional<GBufferCubes> surfaces_;
};

}  // namespace rl
