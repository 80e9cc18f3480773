#include "core/gl/sampler.hpp"

#include <algorithm>

namespace rl::gl {
namespace {

GLint minification(Filter filter) {
    switch (filter) {
        case Filter::nearest:
            return GL_NEAREST;
        case Filter::nearestMip:
            return GL_LINEAR_MIPMAP_NEAREST;
        case Filter::trilinear:
        case Filter::anisotropic:
            return GL_LINEAR_MIPMAP_LINEAR;
        default:
            return GL_LINEAR;
    }
}

}  // namespace

GLuint SamplerCache::get(const Sampling& sampling) {
    Handle<Kind::sampler>& sampler = samplers_[sampling];
    if (sampler.name() != 0) return sampler.name();

    sampler = Handle<Kind::sampler>::from(glCreateSamplers);
    const auto set = [&](GLenum parameter, GLint value) { glSamplerParameteri(sampler.name(), parameter, value); };
    set(GL_TEXTURE_MIN_FILTER, minification(sampling.filter));
    set(GL_TEXTURE_MAG_FILTER, sampling.filter == Filter::nearest ? GL_NEAREST : GL_LINEAR);
    set(GL_TEXTURE_WRAP_S, sampling.wrapU);
    set(GL_TEXTURE_WRAP_T, sampling.wrapV);
    if (sampling.filter == Filter::anisotropic && GLAD_GL_EXT_texture_filter_anisotropic != 0) {
        set(GL_TEXTURE_MAX_ANISOTROPY_EXT, std::min(8, limit(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT)));
    }
    if (sampling.filter == Filter::shadow) {
        set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        set(GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);  // Depth is reversed: 1 is nearest.
    }
    return sampler.name();
}

}  // namespace rl::gl
