#include "core/pipeline/inspector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/pipeline/aov_images.hpp"
#include "core/pipeline/effect_aovs.hpp"
#include "core/post/effect.hpp"
#include "core/render/forward.hpp"

namespace rl {
namespace {

bool lists(const auto& names, std::string_view name) { return std::ranges::find(names, name) != names.end(); }

/// The one-channel image of `value(x, y)`.
ImageF tabulate(ivec2 size, const auto& value) {
    ImageF image(size.x, size.y, 1);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) *image.pixel(x, y) = value(x, y);
    }
    return image;
}

ImageF channelOf(const ImageF& image, int channel) {
    return tabulate(image.size(), [&](int x, int y) { return image.pixel(x, y)[channel]; });
}

}  // namespace

Inspector::Inspector(gl::Gpu& gpu, InspectionRequest request, std::vector<std::string> methodNames)
    : gpu_(gpu), request_(std::move(request)), methodNames_(std::move(methodNames)) {
    for (const std::string& name : request_.aovs) {
        if (!lists(aovNames, name) && !lists(effectAovNames(gpu.settings()), name))
            throw InputError("there is no AOV named '{}'; choose from {}", name, fmt::join(aovNames, ", "));
    }
    if (lists(request_.aovs, "ssr-end") && !lists(methodNames_, "ssr"))
        throw InputError("the AOV ssr-end needs ssr in the chain");
    std::erase(methodNames_, "none");
    methodNames_.emplace_back("environment");
    confidences_.resize(methodNames_.size());

    const ivec2 size = gpu.settings().size("size");
    reflection_ = ImageF(size.x, size.y, 3);
    hit_ = ImageF(size.x, size.y, 1);
    ssrEnd_ = ImageF(size.x, size.y, 1, -1);
    gpu_.profiler().observe([this](auto pass, auto name, const gl::Texture& texture) { see(pass, name, texture); });
}

Inspector::~Inspector() { gpu_.profiler().observe({}); }

void Inspector::see(std::string_view pass, std::string_view name, const gl::Texture& texture) {
    passes_.emplace(pass);
    if (lists(request_.dumps, pass) || lists(request_.dumps, "all")) {
        const std::string key = fmt::format("{}.{}", pass, name);
        // A method's answers build up, plane by plane. Of anything else, the first is the camera's.
        if (name == "answer" || name == "hit" || !result_.dumps.contains(key))
            result_.dumps[key] = texture.read<float>(texture.channels());
    }
    if (request_.aovs.empty()) return;
    if (pass.starts_with("post/")) return seeEffect(name, texture);
    if (name == "surface" && surface_.values.empty()) {
        surface_ = texture.read<float>(4);
        normal_ = unpackNormals(texture);
        depth_ = channelOf(surface_, 3);
    }
    if (name == "specular" && specular_.values.empty()) specular_ = texture.read<float>(3);
    if (name == "reflection" && pass.starts_with("film/")) reflection_ = texture.read<float>(3);
    if (name == "hit") hit_ = channelOf(texture.read<float>(4), 3);
    if (name == "answer") seeAnswer(pass, texture);
    if (name.ends_with("records")) seeSsrRecords(texture, name == "records" ? 1 : 2);
}

void Inspector::seeEffect(std::string_view name, const gl::Texture& texture) {
    if (name == effectSurfaceName) {
        normal_ = texture.read<float>(3);
        depth_ = channelOf(texture.read<float>(4), 3);
    } else if (lists(request_.aovs, name) && !lists(aovNames, name)) {
        ImageF values = texture.read<float>(texture.channels());
        result_.aovs[std::string(name)] =
            values.channels == 1 ? fractionAov(std::move(values)) : radianceAov(std::move(values));
    }
}

void Inspector::seeAnswer(std::string_view pass, const gl::Texture& answers) {
    const auto method = std::ranges::find(methodNames_, pass.substr(0, pass.find('/')));
    confidences_.at(static_cast<size_t>(method - methodNames_.begin())) = channelOf(answers.read<float>(4), 3);
}

void Inspector::seeSsrRecords(const gl::Texture& records, int pixelsPerRecord) {
    const ImageF ends = records.read<float>(4);
    ssrEnd_ = tabulate(ssrEnd_.size(), [&](int x, int y) {
        const float known = *ssrEnd_.pixel(x, y);
        return known >= 0 ? known : ends.pixel(x / pixelsPerRecord, y / pixelsPerRecord)[3];
    });
}

ImageF Inspector::unpackNormals(const gl::Texture& surface) const {
    const gl::Texture normals({.format = GL_RGBA32F, .size = surface.size()});
    gl::Target({normals}).fill(gpu_.fullscreen("film/unpack_normals.frag").set("uSurface", surface));
    return normals.read<float>(3);
}

Aov Inspector::makeAov(std::string_view name) const {
    const ivec2 size = surface_.size();
    const auto reflects = [&](int x, int y) { return std::ranges::max(std::span(specular_.pixel(x, y), 3)) > 0; };
    if (name == "normal") return directionAov(normal_);
    if (name == "roughness") return fractionAov(channelOf(surface_, 2));
    if (name == "reflection") return radianceAov(reflection_);
    if (name == "hit-distance") return lengthAov(hit_);
    if (name == "depth") {
        return lengthAov(
            tabulate(size, [&](int x, int y) { return *depth_.pixel(x, y) < noDepth ? *depth_.pixel(x, y) : 0; }));
    }
    if (name == "confidence")
        return fractionAov(confidences_[0].values.empty() ? ImageF(size.x, size.y, 1) : confidences_[0]);
    if (name == "ssr-end") {
        // In the order of ssr/record.glsl. The last class takes the rays that were never traced.
        const std::vector<std::string> ends{"hit",          "hit a back face", "left the screen", "hidden",
                                            "out of steps", "too far",         "not traced"};
        const auto end = [&](int x, int y) { return *ssrEnd_.pixel(x, y) >= 0 ? *ssrEnd_.pixel(x, y) : 6.0F; };
        return classAov(tabulate(size, [&](int x, int y) { return reflects(x, y) ? end(x, y) : -1; }), ends);
    }
    // The method that brought the pixel's confidence to a half.
    const auto method = [&](int x, int y) {
        const auto answered = [&](const ImageF& after) { return !after.values.empty() && *after.pixel(x, y) >= 0.5F; };
        const auto first = std::ranges::find_if(confidences_, answered);
        return first == confidences_.end() ? -1 : static_cast<float>(first - confidences_.begin());
    };
    return classAov(tabulate(size, method), methodNames_);
}

Inspection Inspector::finish() {
    for (const std::string& pass : request_.dumps) {
        if (pass != "all" && !passes_.contains(pass)) {
            throw InputError("this frame has no pass '{}' to dump; choose from all, {}", pass,
                             fmt::join(passes_, ", "));
        }
    }
    for (const std::string& name : request_.aovs) {
        if (lists(aovNames, name)) result_.aovs[name] = makeAov(name);
    }
    return std::move(result_);
}

}  // namespace rl
