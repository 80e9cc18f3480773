#pragma once

#include "core/reflections/method.hpp"

namespace rl {

/// Answers every ray with the environment. It ends every chain that has no other lookup.
class EnvironmentMethod final : public Method {
public:
    explicit EnvironmentMethod(const GpuScene& gpuScene) : gpuScene_(gpuScene) {}
    explicit EnvironmentMethod(const MethodContext& context) : gpuScene_(context.gpuScene) {}

    RayResolver prepare(const ViewQuery& query) override;
    [[nodiscard]] std::optional<Lookup> lookup() const override;

private:
    const GpuScene& gpuScene_;
};

}  // namespace rl
