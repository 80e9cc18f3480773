#include "core/reflections/environment_method.hpp"

namespace rl {
namespace {

class EnvironmentMethod final : public Method {
public:
    explicit EnvironmentMethod(const Stage& stage) : stage_(stage) {}

    Answerer prepare(const ViewQuery& /*query*/) override {
        return [this](RayBatch& rays) {
            const auto pass = stage_.gpu().pass("environment/lookup");
            rays.answerByLookup(*lookup());
        };
    }

    [[nodiscard]] std::optional<Lookup> lookup() const override {
        return Lookup{.shader = "environment/lookup.glsl",
                      .bind = [this](gl::Program& program) { program.with(stage_.environment().cube()); }};
    }

private:
    const Stage& stage_;
};

}  // namespace

MethodPointer makeEnvironmentMethod(const Stage& stage) { return std::make_unique<EnvironmentMethod>(stage); }

}  // namespace rl
