#pragma once

#include "core/reflections/probe/probe_set.hpp"
#include "core/reflections/translucency/veil.hpp"

namespace rl {

using ProbeSetPointer = std::shared_ptr<ProbeSet>;

/// Answers rays from a set of probes.
class ProbeMethod : public Method {
public:
    struct PassNames {
        gl::Name trace;
        gl::Name lookup;
    };

    ProbeMethod(const GpuScene& gpuScene, PassNames passNames, ProbeSetPointer probes);

    [[nodiscard]] Traits traits() const override {
        return {.traces = probes_->traceable(), .findsSurfaces = probes_->traceable()};
    }
    RayResolver prepare(const ViewQuery& query) override;
    [[nodiscard]] std::optional<Lookup> lookup() const override;

protected:
    /// Whether traced rays have translucent surfaces to pass through.
    [[nodiscard]] bool needsVeil() const { return veilResolution_ > 0; }
    /// Captures those that are shown.
    void captureVeil() { veil_ = Veil::drawOverview(veiledScene_, veilResolution_); }

private:
    gl::Gpu& gpu_;
    const EnvironmentLight& environment_;
    PassNames passNames_;
    ProbeSetPointer probes_;
    float stepAngle_;
    const GpuScene& veiledScene_;
    int veilResolution_ = 0;
    std::optional<Veil> veil_;
};

/// A chain that shows `probes`, if there are any, and otherwise the environment.
Chain chainShowing(const GpuScene& gpuScene, const ProbeSetPointer& probes);

}  // namespace rl
