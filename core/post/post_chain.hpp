#pragma once

#include <list>

#include "core/post/effect.hpp"
#include "core/reflections/lit_view.hpp"

namespace rl {

/// The effects of `post.chain`, compiled.
class PostChain {
public:
    struct Output {
        gl::Scratch linear;          ///< Exposed, as it stood before tone mapping.
        gl::Scratch toneMapped;      ///< The chain's last colour. Null if the chain leaves tone mapping to the film.
        gl::Scratch changedSurface;  ///< Normal and depth. Null unless an effect wrote either.
        std::vector<gl::Scratch> buffers;  ///< One for each of `bufferNames`.
    };

    /// Throws InputError for any mistake in the chain or its files.
    explicit PostChain(const GpuScene& gpuScene);

    [[nodiscard]] bool empty() const { return steps_.empty(); }

    /// The buffers that the effects add.
    [[nodiscard]] const std::vector<std::string>& bufferNames() const { return bufferNames_; }

    /// Takes the picture's radiance times `weight`. If the picture has no surfaces, they are drawn from `view`.
    [[nodiscard]] Output run(const LitView& picture, float weight, const View& view) const;

private:
    struct Step {
        Step(Effect loaded, gl::Program& compiled);
        /// Its names point into its own effect.
        Step(const Step&) = delete;
        Step& operator=(const Step&) = delete;
        ~Step() = default;

        Effect effect;
        gl::Program* program;
        gl::Name pass;
        bool toneMaps;
        float bloomRadius = 0;  ///< As a share of the height. Only bloom has one.
        std::vector<std::pair<gl::Name, UniformValue>> arguments;
        std::vector<std::pair<gl::Name, size_t>> reads;  ///< Each sampler, and the index of its buffer.
        std::vector<std::pair<GLenum, size_t>> writes;   ///< Each output's format, and the index of its buffer.
    };

    struct Buffers {
        gl::Scratch color;
        gl::Scratch surface;             ///< Normal and depth.
        std::vector<gl::Scratch> added;  ///< One for each of `bufferNames_`.
    };

    [[nodiscard]] Buffers firstBuffers(const LitView& picture, float weight, const View& view) const;
    void bindCamera(gl::Program& program, const View& view) const;
    void apply(const Step& step, const View& view, Buffers& buffers) const;

    const GpuScene& gpuScene_;
    std::list<Step> steps_;
    std::vector<std::string> bufferNames_;
    float exposureBeforeEffects_;  ///< A factor, which is 1 if the chain names the place of exposure itself.
};

}  // namespace rl
