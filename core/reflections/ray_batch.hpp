#pragma once

#include "core/light/paths/path_sample.hpp"
#include "core/reflections/chain_aovs.hpp"
#include "core/render/forward.hpp"

namespace rl {

/// A ray for each pixel, as reflections/ray.glsl packs it. A chain that only looks radiance up stores none, and
/// derives each ray from the G-buffer.
struct StoredRays {
    gl::Scratch rays;        ///< The origin and the packed direction.
    gl::Scratch throughput;  ///< What the ray's radiance counts for in its pixel. Alpha holds its state and spread.
    gl::Scratch lobes;       ///< The lobe that each was drawn from. Null unless `RayPolicy::aimsAtLights`.
    gl::Scratch details;     ///< See reflections/medium.glsl. Null unless the materials need them.

    static StoredRays allocate(gl::Gpu& gpu, ivec2 size, bool withLobes, bool withDetails);
    void bind(gl::Program& program) const;
};

/// One bounce's rays, and the answers so far. An answer is radiance premultiplied by confidence, with the
/// confidence in alpha, and is blended under the earlier ones. Each ray's state is held in a depth buffer, so that
/// the depth test keeps a method from running on the rays that are already answered.
class RayBatch {
public:
    struct Setup {
        const View& view;
        const Lobe& lobe;                   ///< Where the paths began.
        const MaterialFeatures& materials;  ///< Of the whole scene.
        StoredRays rays;
        int bounce = 0;
        bool sampled = false;  ///< Rough surfaces cast random rays, not the mirror direction.
        unsigned seed = 0;
        PathSample path;       ///< Which of its pixel's rays each one is.
        bool primary = false;  ///< These are the camera's first rays, which --dump shows.
        ChainAovs* aovs = nullptr;
        bool keepsBakedLight = false;  ///< Of each hit, for the lookup that ends its path.
    };

    RayBatch(gl::Gpu& gpu, Setup setup);

    /// Marks the rays that want an answer.
    void markPending() const;

    /// A pixel pass, with the inputs of reflections/ray.glsl set.
    [[nodiscard]] gl::Program& program(gl::Name shader, gl::Defines defines = {}, gl::Name prelude = {}) const;

    /// Sets those inputs.
    void bind(gl::Program& program) const;

    /// Answers every ray that is left, with radiance alone.
    void answerByLookup(const Lookup& lookup);
    /// Answers the rays that may be traced, and says what they hit. The program includes reflections/answer.glsl.
    /// `cost` is that of a pixel, as in `gl::cost`.
    void answerByTracing(gl::Program& program, int cost = 1, const std::optional<Rect>& area = {});

    /// Replaces the answers and their specular weights with a program's two outputs. It reads the old ones, and in
    /// `uStates` which rays the last method was asked.
    void reviseAnswers(gl::Program& program, int cost);

    /// Runs a step of a method on the rays that `answerByTracing` would get.
    void forEachTraceable(gl::Program& program, const gl::Scratch& output, int cost = 1);

    /// Runs a program on every ray, answered or not. It may read the answers.
    void forEachRay(gl::Program& program, std::initializer_list<gl::Attachment> outputs, gl::Blend blend) const;

    /// Each ray's state, for a pass of another size, which the depth test cannot serve.
    const gl::Texture& states();

    /// Where a method writes its AOVs for these rays. Null unless they are asked for.
    [[nodiscard]] ChainAovs* aovs() const { return setup_.aovs; }
    /// These two are for AOVs, and wait for the device.
    [[nodiscard]] ImageF readConfidence() const;
    [[nodiscard]] ImageF readHitDistance() const;

    void offerDump(std::string_view name, const gl::Texture& texture) const;
    /// Whether AOVs or dumps may read this batch's textures, which should then be defined at every pixel.
    [[nodiscard]] bool inspected() const { return aovs() != nullptr || (setup_.primary && gpu_.dumping()); }

    /// If not, there is nothing to trace.
    [[nodiscard]] bool stored() const { return setup_.rays.rays != nullptr; }
    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] const gl::Scratch& radiance() const { return radiance_; }

private:
    /// Brings the states up to date with the answers.
    void retireAnswered();
    void answer(gl::Program& program, bool traced, int cost, const Rect& area);

    gl::Gpu& gpu_;
    Setup setup_;
    gl::Scratch states_;
    gl::Scratch radiance_;
    gl::Scratch hitSpecular_;
    gl::Scratch hitSurface_;
    Rect newlyAnswered_;  ///< Where answers are newer than `states_`.
};

}  // namespace rl
