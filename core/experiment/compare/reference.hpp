#pragma once

#include "core/experiment/compare/reference_cache.hpp"
#include "core/job/session.hpp"

namespace rl {

/// A ray-traced picture, averaged from two halves with independent noise.
struct Reference {
    Image8 image;
    Image8 half;         ///< It differs from `image` by as much as `image` does from the converged picture.
    ImageF mask;         ///< The reflective pixels. Empty if there are none.
    Score noise;         ///< Of `half` against `image`.
    int rays = 0;        ///< Per pixel, over both halves and all samples.
    bool cached = true;  ///< Whether this run traced none of them.
    ImageF linear;       ///< Without effects. Empty unless the options ask for it.
    Result result;       ///< Its one frame holds the time of all the rays.

    /// "ray" or "path", to go before "traced".
    [[nodiscard]] std::string_view whatIsTraced() const { return result.method == "pathtraced" ? "path" : "ray"; }

    /// Fills `errorMap`, if given, with the heat map.
    [[nodiscard]] Score score(const Image8& test, Image8* errorMap = nullptr) const;
    /// The same from the picture's FLIP map.
    [[nodiscard]] Score score(const Image8& test, const ImageF& errors) const;
};

/// The first has the baked light of the methods that it scores. The second finds all light for itself.
inline const std::vector<std::string_view> referenceMethods{"raytraced", "pathtraced"};

struct ReferenceOptions {
    std::optional<int> rays;  ///< Per pixel. Without it, at most `defaultMaxRays`.
    std::filesystem::path cacheFolder = ReferenceCache::defaultFolder();
    std::string method = "raytraced";  ///< One of `referenceMethods`.
    bool keepsLinear = false;
};

/// What the device traces in some seconds. It is not measured, so that a run can be repeated exactly.
int defaultMaxRays(const DeviceInfo& device, ivec2 size);

/// The job with `raytraced` as its method, and every reflection option at its default. All else is shared, camera
/// samples included, so that what differs from the reference is reflection error alone.
RenderJob referenceJob(RenderJob job);

/// The job whose reference scores all of `jobs`, which share a subject. It has that subject and the other settings of
/// `base`, so no job's own options can move the reference toward it. Only its antialiasing is the best of any of
/// them, since a smoother picture must not count as a worse one.
RenderJob commonReferenceJob(const RenderJob& base, std::span<const RenderJob> jobs);

/// What a job's shared options, such as `msaa`, do to the pixels outside the reference's `mask`: the FLIP there between
/// two pictures without reflections, summed, over the number of pixels in the mask. Added to the mean in the mask, it
/// makes every pixel count alike, so that no variant wins by spoiling what is not reflective.
double harmElsewhere(Session& session, const RenderJob& job, const RenderJob& reference, const ImageF& mask);

/// Notes each option, other than those of reflections, in which the job differs from the reference that scored it.
void noteSharedOptions(const RenderJob& job, const RenderJob& reference, Result& result);

/// Traces four times as many rays in each round, up to the limit, until `enough` says so.
Reference traceReference(Session& session, const RenderJob& job, const ReferenceOptions& options,
                         const std::function<bool(const Reference&)>& enough = {},
                         const Renderer::Progress& progress = {});

}  // namespace rl
