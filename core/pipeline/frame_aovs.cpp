#include "core/pipeline/frame_aovs.hpp"

#include <algorithm>

#include "core/pipeline/aov_images.hpp"
#include "core/reflections/catalog.hpp"

namespace rl {

FrameAovs::FrameAovs(gl::Gpu& gpu, const Sources& sources)
    : sources_(sources), surfaces_(gpu, *sources.chain.lobe.value().surface) {}

Aov FrameAovs::make(const std::string& name) const {
    const ChainAovs& chain = sources_.chain;
    const gl::Scratch& changedSurface = sources_.effectOutput.changedSurface;
    if (name == "depth") return depth();
    if (name == "normal") return directionAov((changedSurface ? *changedSurface : surfaces_.normals).read<float>(3));
    if (name == "roughness") return fractionAov(channelOf(surfaces_.values.read<float>(4), 2));
    if (name == "reflection") return radianceAov(chain.reflection ? chain.reflection->read<float>(3) : blank(3));
    if (name == "confidence") return fractionAov(chain.confidences.empty() ? blank(1) : chain.confidences.front());
    if (name == "hit-distance") return lengthAov(chain.reflection ? chain.hitDistance : blank(1));
    if (name == "method") return answeringMethod();
    for (const std::string& method : sources_.methodNames) {
        const std::vector<AovInfo>& declared = findMethod(method).aovs;
        if (const auto info = std::ranges::find(declared, name, &AovInfo::name); info != declared.end())
            return ofMethod(*info);
    }
    const std::vector<std::string>& buffers = sources_.effects.bufferNames();
    const gl::Texture& buffer =
        *sources_.effectOutput.buffers.at(static_cast<size_t>(std::ranges::find(buffers, name) - buffers.begin()));
    ImageF values = buffer.read<float>(buffer.channels());
    return buffer.channels() == 1 ? fractionAov(std::move(values)) : radianceAov(std::move(values));
}

Aov FrameAovs::depth() const {
    const gl::Scratch& changedSurface = sources_.effectOutput.changedSurface;
    ImageF depths = channelOf((changedSurface ? *changedSurface : surfaces_.values).read<float>(4), 3);
    std::ranges::replace_if(depths.values, [](float depth) { return !(depth < noDepth); }, 0.0F);
    return lengthAov(std::move(depths));
}

Aov FrameAovs::answeringMethod() const {
    std::vector<std::string> classes = sources_.methodNames;
    std::erase(classes, "none");
    const size_t environment = classes.size();
    classes.emplace_back("environment");

    ImageF indices = blank(1, -1);
    const std::vector<ImageF>& confidences = sources_.chain.confidences;
    for (size_t method = 0; method < confidences.size(); ++method) {
        const auto index =
            static_cast<float>(method < sources_.methodsRun ? std::min(method, environment) : environment);
        for (size_t pixel = 0; pixel < indices.values.size(); ++pixel) {
            if (indices.values[pixel] < 0 && confidences[method].values[pixel] >= 0.5F) indices.values[pixel] = index;
        }
    }
    return classAov(std::move(indices), classes);
}

Aov FrameAovs::ofMethod(const AovInfo& info) const {
    const auto written = sources_.chain.ofMethods.find(info.name);
    const auto valuesOr = [&](const ImageF& unwritten) {
        return written == sources_.chain.ofMethods.end() ? unwritten : written->second;
    };
    switch (info.kind) {
        case AovInfo::Kind::fraction:
            return fractionAov(valuesOr(blank(1)));
        case AovInfo::Kind::length:
            return lengthAov(valuesOr(blank(1)));
        case AovInfo::Kind::direction:
            return directionAov(valuesOr(blank(3)));
        case AovInfo::Kind::radiance:
            return radianceAov(valuesOr(blank(3)));
        case AovInfo::Kind::classes:
            break;
    }
    ImageF indices = valuesOr(blank(1, -1));
    const ImageF specular = sources_.chain.lobe.value().specular->read<float>(3);
    for (size_t pixel = 0; pixel < indices.values.size(); ++pixel) {
        float& index = indices.values[pixel];
        const bool reflects = std::ranges::max(std::span(specular.values).subspan(3 * pixel, 3)) > 0;
        index = !reflects ? -1 : index < 0 ? static_cast<float>(info.classes.size() - 1) : index;
    }
    return classAov(std::move(indices), {info.classes.begin(), info.classes.end()});
}

ImageF FrameAovs::blank(int channels, float value) const {
    return {surfaces_.values.size().x, surfaces_.values.size().y, channels, value};
}

}  // namespace rl
