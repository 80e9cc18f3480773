#pragma once

#include "core/render/forward.hpp"

namespace rl {

/// A ray for each pixel, as reflections/ray.glsl stores it. Chains that only look radiance up store none, and
/// derive each ray from the G-buffer.
struct StoredRays {
    gl::Scratch origin;
    gl::Scratch direction;
    gl::Scratch throughput;  ///< What the ray's radiance counts for in its pixel; its state is in alpha.
};

/// One bounce's rays, and the answers so far. An answer is radiance premultiplied by confidence, with the
/// confidence in alpha, and goes under the earlier ones. A depth test keeps each method off the rays that are done.
class RayBatch {
public:
    struct Setup {
        const View& view;
        const GBuffer& layer;  ///< Where the paths began.
        StoredRays rays;
        int bounce = 0;
        bool sampled = false;    ///< Rough surfaces cast random rays, not the mirror direction.
        bool inspected = false;  ///< Its textures are offered for dumping.
        unsigned seed = 0;
    };

    RayBatch(gl::Gpu& gpu, Setup setup);

    /// Marks the rays that want an answer.
    void markPending() const;

    /// A full-screen program, with the inputs of reflections/ray.glsl set.
    [[nodiscard]] gl::Program& program(std::string_view fragment, gl::Defines defines = {},
                                       std::string_view prelude = {}) const;

    /// Answers every ray that is left, with radiance alone.
    void answerByLookup(const Lookup& lookup);
    /// Answers the rays that may be traced, and says what they hit. The program writes reflections/answer.glsl's
    /// outputs, or discards.
    void answerByTracing(gl::Program& program, const std::optional<Rect>& area = {});

    /// Runs a step of a method on the rays that `answerByTracing` would get.
    void forEachTraceable(gl::Program& program, const gl::Scratch& output);

    /// Runs a program on every ray, answered or not. It may read the answers.
    void forEachRay(gl::Program& program, std::initializer_list<gl::Attachment> outputs, gl::Blend blend) const;

    /// Each ray's state, for a pass of another size, which the depth test cannot serve.
    const gl::Texture& states();

    void offer(std::string_view name, const gl::Texture& texture) const;

    /// If not, there is nothing to trace.
    [[nodiscard]] bool stored() const { return setup_.rays.origin != nullptr; }
    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] const gl::Scratch& radiance() const { return radiance_; }

private:
    void retireAnswered();
    void answer(gl::Program& program, bool traced, const Rect& area);

    gl::Gpu& gpu_;
    Setup setup_;
    gl::Scratch states_;
    gl::Scratch radiance_;
    gl::Scratch hitSpecular_;
    gl::Scratch hitSurface_;
    Rect unretired_;  ///< Where answers are newer than `states_`.
};

}  // namespace rl
