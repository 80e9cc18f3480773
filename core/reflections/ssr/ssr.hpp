#pragma once

#include "core/reflections/method.hpp"
#include "core/reflections/screen/depth_pyramid.hpp"

namespace rl {

/// In the order of ssr/record.glsl.
inline constexpr auto ssrEnds = std::to_array<std::string_view>(
    {"hit", "hit a back face", "left the screen", "hidden", "out of steps", "too far", "not traced"});
inline constexpr AovInfo ssrEndAov{"ssr-end", AovInfo::Kind::classes, ssrEnds};

/// Screen-space reflections: rays are traced through the depth of the camera's view, and of its back faces.
class Ssr final : public Method {
public:
    explicit Ssr(const MethodContext& context);

    [[nodiscard]] Traits traits() const override;
    RayResolver prepare(const ViewQuery& query) override;

private:
    /// The options that the processor needs. Shaders read the others themselves.
    struct Options {
        explicit Options(const Settings& settings);

        float guardBand;
        bool drawsBackfaces;
        bool shadesBackfaces;
        bool seesTranslucents;
        bool hierarchical;
        bool tracesFullSize;
        bool tracesHalfSize;
        float thickness;
        float maxDistance;
        int steps;
        int stride;
        int refinements;
    };

    /// What the rays of one view are traced through.
    struct Screen {
        GBuffer front;
        std::optional<GBuffer> back;
        DepthPyramid pyramid;
    };

    [[nodiscard]] Screen drawScreen(const ViewQuery& query) const;
    void resolve(const Screen& screen, RayBatch& rays) const;
    gl::Scratch trace(const Screen& screen, RayBatch& rays, const gl::Defines& defines, bool halfSize) const;
    gl::Program& programFor(gl::Name shader, const Screen& screen, const RayBatch& rays,
                            const gl::Defines& defines) const;

    const GpuScene& gpuScene_;
    gl::Gpu& gpu_;
    Options options_;
};

}  // namespace rl
