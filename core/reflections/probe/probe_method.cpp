#include "core/reflections/probe/probe_method.hpp"

namespace rl {

ProbeMethod::ProbeMethod(const GpuScene& gpuScene, PassNames passNames, ProbeSetPointer probes)
    : gpu_(gpuScene.gpu()),
      environment_(gpuScene.environment()),
      passNames_(passNames),
      probes_(std::move(probes)),
      stepAngle_(pi / static_cast<float>(gpu_.settings().integer("probe.steps"))),
      veiledScene_(gpuScene) {
    if (probes_->traceable() && !gpuScene.objects(true).empty() && gpu_.settings().boolean("reflections.translucent"))
        veilResolution_ = std::min(2 * gpu_.settings().integer("probe.resolution"), 1024);
}

Method::RayResolver ProbeMethod::prepare(const ViewQuery& /*query*/) {
    return [this](RayBatch& rays) {
        if (probes_->traceable() && rays.stored()) {
            const auto pass = gpu_.pass(passNames_.trace);
            gl::Program& program = rays.program("reflections/probe/trace.pass.glsl", probes_->defines())
                                       .with(*probes_)
                                       .with(environment_.cube())  // In place of the probes' own radiance.
                                       .set("uStepAngle", stepAngle_)
                                       .set("uRaySpecular", *rays.setup().lobe.specular);
            probes_->bindSurfaces(program);
            rays.answerByTracing(program, gl::cost::triangleTrace);
            if (veil_) veil_->cover(rays, *lookup(), false);
        }
        const auto pass = gpu_.pass(passNames_.lookup);
        rays.answerByLookup(*lookup());
    };
}

std::optional<Lookup> ProbeMethod::lookup() const {
    return Lookup{"reflections/probe/lookup.glsl", probes_->defines(),
                  [this](gl::Program& program) { program.with(*probes_); }};
}

Chain chainShowing(const GpuScene& gpuScene, const ProbeSetPointer& probes) {
    std::vector<MethodPointer> methods;
    if (probes)
        methods.push_back(
            std::make_unique<ProbeMethod>(gpuScene, ProbeMethod::PassNames{"probe/trace", "probe/lookup"}, probes));
    return {gpuScene, std::move(methods)};
}

}  // namespace rl
