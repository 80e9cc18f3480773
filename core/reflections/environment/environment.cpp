#include "core/reflections/environment/environment.hpp"

namespace rl {

Method::RayResolver EnvironmentMethod::prepare(const ViewQuery& /*query*/) {
    return [this](RayBatch& rays) {
        const auto pass = gpuScene_.gpu().pass("environment/lookup");
        rays.answerByLookup(*lookup());
    };
}

std::optional<Lookup> EnvironmentMethod::lookup() const {
    return Lookup{.shader = "environment/lookup.glsl",
                  .bind = [this](gl::Program& program) { program.with(gpuScene_.environment().cube()); }};
}

MethodInfo environmentMethod() {
    return {.name = "none",
            .summary = "The environment alone",
            .answersEveryRay = true,
            .create = createMethod<EnvironmentMethod>};
}

}  // namespace rl
