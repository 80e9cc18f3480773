#pragma once

#include "core/pipeline/inspection.hpp"
#include "core/post/post_chain.hpp"
#include "core/reflections/chain_aovs.hpp"

namespace rl {

/// Makes AOV images from what the chain and the effects gave for one frame.
class FrameAovs {
public:
    static constexpr auto builtInNames = std::to_array<std::string_view>(
        {"depth", "normal", "roughness", "reflection", "confidence", "hit-distance", "method", "reflective-mask"});

    struct Sources {
        const ChainAovs& chain;  ///< It must have a lobe.
        const std::vector<std::string>& methodNames;
        size_t methodsRun;  ///< As `Chain::namedCount`.
        const PostChain& effects;
        const PostChain::Output& effectOutput;
    };

    FrameAovs(gl::Gpu& gpu, const Sources& sources);

    /// The name must be one of `aovNames`, other than the mask, which no chain has a part in.
    [[nodiscard]] Aov make(const std::string& name) const;

private:
    [[nodiscard]] Aov depth() const;
    /// The method that brought each pixel's confidence to a half.
    [[nodiscard]] Aov answeringMethod() const;
    [[nodiscard]] Aov ofMethod(const AovInfo& info) const;
    [[nodiscard]] ImageF blank(int channels, float value = 0) const;

    Sources sources_;
    UnpackedSurfaces surfaces_;
};

}  // namespace rl
