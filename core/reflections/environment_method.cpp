#include "core/reflections/environment_method.hpp"

namespace rl {
namespace {

class EnvironmentMethod final : public Method {
public:
    explicit EnvironmentMethod(const Stage& stage) : stage_(stage) {}

    [[nodiscard]] Traits traits() const override { return {.answersAll = true}; }

    Answerer prepare(const ViewQuery& /*query*/) override {
        return [this](RayBatch& rays) {
            const auto pass = stage_.gpu().pass("environment/lookup");
            rays.answerByLookup(rays.program("reflections/environment.frag").with(stage_.environment().cube()));
        };
    }

private:
    const Stage& stage_;
};

}  // namespace

MethodPointer makeEnvironmentMethod(const Stage& stage) { return std::make_unique<EnvironmentMethod>(stage); }

}  // namespace rl
