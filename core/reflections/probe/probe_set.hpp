#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/reflections/chain.hpp"

namespace rl {

/// Probes and their cube maps. A layer is one face: 6 x probe + face.
class ProbeSet {
public:
    /// For `filter`: enough for a frame or an early bounce, and for a finished bake.
    static constexpr int quickTaps = 8;
    static constexpr int smoothTaps = 32;

    /// `traceable` adds the maps that depth parallax needs. The maps hold nothing until they are captured or loaded.
    ProbeSet(const GpuScene& gpuScene, std::vector<Probe> probes, bool traceable);

    /// Fills some layers, each with what `light` makes of its view.
    void capture(const std::function<LitView(const View&, int layer)>& light, gl::Layers layers);
    /// Fills all layers, with reflections from a lookup. It needs `drawsWholeCubes`.
    void captureWholeCubes(const Lookup& lookup);
    /// Makes the rough levels of those layers. More `taps` give smoother ones.
    void filter(gl::Layers layers, int taps) const;

    /// Returns false if the store lacks any map.
    bool load(const BakeStore& store, const std::string& name);
    void save(const BakeStore& store, const std::string& name);

    /// For a shader that includes reflections/probe/probes.glsl. `bind` sets its inputs.
    [[nodiscard]] gl::Defines defines() const { return {{"PROBE_COUNT", probes_.size()}}; }
    void bind(gl::Program& program) const;

    [[nodiscard]] const std::vector<Probe>& probes() const { return probes_; }
    [[nodiscard]] int layerCount() const { return 6 * static_cast<int>(probes_.size()); }
    [[nodiscard]] gl::Layers allLayers() const { return {0, layerCount()}; }
    [[nodiscard]] bool traceable() const { return surfaces_.has_value(); }

private:
    /// A G-buffer around each probe.
    struct SurfaceMaps {
        gl::Texture color;
        gl::Texture specular;
        gl::Texture normal;  ///< With roughness in alpha.
        gl::Texture distance;
    };

    [[nodiscard]] View faceView(int layer, const gl::Texture& maps) const;
    [[nodiscard]] View radianceView(int layer) const;
    void captureSurfaces(int layer) const;
    std::vector<std::pair<std::string, gl::Texture*>> namedMaps(const std::string& name);

    const GpuScene& gpuScene_;
    std::vector<Probe> probes_;
    bool hidesFurniture_;
    FilteredCubes radiance_;
    std::optional<SurfaceMaps> surfaces_;
};

}  // namespace rl
