#pragma once

#include <set>

#include "core/gl/gpu.hpp"
#include "core/pipeline/inspection.hpp"

namespace rl {

/// Watches the textures that passes offer while it lives, and makes dumps and AOVs of them.
class Inspector {
public:
    /// Throws InputError for an unknown AOV.
    Inspector(gl::Gpu& gpu, InspectionRequest request, std::vector<std::string> methodNames);
    ~Inspector();
    Inspector(const Inspector&) = delete;
    Inspector& operator=(const Inspector&) = delete;

    /// Throws InputError if a pass that was asked for has not run.
    Inspection finish();

private:
    void see(std::string_view pass, std::string_view name, const gl::Texture& texture);
    void seeEffect(std::string_view name, const gl::Texture& texture);
    void seeAnswer(std::string_view pass, const gl::Texture& answers);
    void seeSsrRecords(const gl::Texture& records, int pixelsPerRecord);
    [[nodiscard]] ImageF unpackNormals(const gl::Texture& surface) const;
    [[nodiscard]] Aov makeAov(std::string_view name) const;

    gl::Gpu& gpu_;
    InspectionRequest request_;
    std::vector<std::string> methodNames_;
    std::set<std::string> passes_;
    Inspection result_;

    ImageF surface_;
    ImageF normal_;
    ImageF depth_;
    ImageF specular_;
    ImageF reflection_;
    ImageF hit_;
    std::vector<ImageF> confidences_;  ///< In all, after each method of the chain.
    ImageF ssrEnd_;
};

}  // namespace rl
