#pragma once

#include "core/light/paths/wave.hpp"

namespace rl {

/// Holds a batch of paths between their steps when Embree traces them. It packs the paths that go on into the first
/// texels of the next wave, so that a software device never shades an empty one, and sums what each path finds.
class PathQueue {
public:
    /// Starts with a path in each texel.
    void begin(ivec2 size);

    /// Traces a wave's shadow rays, and adds all that its paths found to their sums.
    void collect(const RayTracer& tracer, const Wave& wave);

    /// Traces the next rays of the wave that was last given to `begin` or `collect`, and writes the inputs of
    /// paths/extend.pass.glsl. Returns the rows that hold them, which are none once every path has ended.
    Rect advance(const RayTracer& tracer, const Wave& wave, const gl::Texture& hits, const gl::Texture& places);

    /// For each texel that a path began in.
    [[nodiscard]] std::span<const vec4> sums() const { return sums_; }

private:
    void collectShadowed(const RayTracer& tracer, const Wave::ShadowRays& rays, Blockers blockers);
    void add(size_t path, vec3 radiance);
    /// Reads the texels of the open paths into a buffer that is kept, since fresh memory is slow.
    std::span<vec4> read(const gl::Texture& texture, std::vector<vec4>& buffer) const;

    ivec2 size_{0};
    std::vector<unsigned> homes_;  ///< The texel that each open path began in.
    std::vector<vec4> sums_;
    bool holdsOrigins_ = false;
    std::vector<vec4> origins_;
    std::vector<vec4> directions_;
    std::vector<vec4> texels_;
    std::vector<vec4> shares_;
    std::vector<unsigned> survivors_;
};

}  // namespace rl
