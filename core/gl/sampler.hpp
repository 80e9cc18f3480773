#pragma once

#include <compare>
#include <map>

#include "core/gl/handle.hpp"

namespace rl::gl {

enum class Filter { nearest, bilinear, nearestMip, trilinear, anisotropic, shadow };

struct Sampling {
    Filter filter = Filter::nearest;
    GLint wrapU = GL_CLAMP_TO_EDGE;
    GLint wrapV = GL_CLAMP_TO_EDGE;

    auto operator<=>(const Sampling&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 errs.
};

/// Makes each sampler object once.
class SamplerCache {
public:
    GLuint get(const Sampling& sampling);

private:
    std::map<Sampling, Handle<Kind::sampler>> samplers_;
};

}  // namespace rl::gl
