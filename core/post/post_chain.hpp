#pragma once

#include "core/post/effect.hpp"
#include "core/reflections/lit_view.hpp"

namespace rl {

/// The effects of `post.chain`, compiled.
class PostChain {
public:
    struct Output {
        gl::Scratch linear;      ///< Exposed, as it stood before tone mapping.
        gl::Scratch toneMapped;  ///< The chain's last colour. Null if the chain leaves tone mapping to the film.
    };

    /// Throws InputError for any mistake in the chain or its files.
    explicit PostChain(const Stage& stage);

    [[nodiscard]] bool empty() const { return steps_.empty(); }

    /// Takes the picture's radiance times `weight`. If the picture has no surfaces, they are drawn from `view`.
    [[nodiscard]] Output run(const LitView& picture, float weight, const View& view) const;

private:
    struct Step {
        Effect effect;
        gl::Program* program;
    };

    struct Buffers {
        gl::Scratch color;
        gl::Scratch surface;  ///< Normal and depth.
        std::map<std::string, gl::Scratch> named;
    };

    [[nodiscard]] Buffers firstBuffers(const LitView& picture, float weight, const View& view) const;
    void bindCamera(gl::Program& program, const View& view) const;
    void apply(const Step& step, const View& view, Buffers& buffers) const;

    const Stage& stage_;
    std::vector<Step> steps_;
    bool placesExposure_ = false;
};

}  // namespace rl
