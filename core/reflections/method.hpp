#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/options/declare.hpp"
#include "core/reflections/catalog.hpp"
#include "core/reflections/ray_batch.hpp"
#include "core/render/bake_cache.hpp"
#include "core/render/bake_store.hpp"

namespace rl {

class Chain;
struct LitView;

/// What a method is made with. All but `store` outlive it.
struct MethodContext {
    GpuScene& gpuScene;
    BakeCache& bakes;
    const BakeStore& store;
    std::set<std::string>& notes;  ///< For the user.
};

/// Which sample of which view is being lit.
struct ViewJob {
    int sample = 0;
    int nesting = 0;                       ///< 0 for the camera's own view, 1 in a mirror, and so on.
    std::function<void(double)> progress;  ///< Told the share of the view's rays that is done.
    bool wantsSurfaces = false;            ///< Whether the caller reads the view's normals and depths.
    bool warmsUp = false;                  ///< The picture is thrown away, so a few rays will do.
    ChainAovs* aovs = nullptr;             ///< Filling it changes none of the view's pixels.
};

struct ViewQuery {
    const View& view;
    const ViewLayers& layers;
    const ViewJob& job;
    Chain& chain;      ///< A method may light further views with it.
    bool hasFallback;  ///< Whether any method but the environment follows.
    bool readsHits;    ///< Whether the chain reads what the rays hit, beside its radiance.
};

/// A way to answer one question: what radiance arrives along this ray?
class Method {
public:
    struct Traits {
        bool traces = false;  ///< It follows single rays, so rough surfaces need sampling or a blur.
        bool findsSurfaces =
            false;                  ///< Its hits lack their own reflections, so the chain casts further rays from them.
        bool sharpOnly = false;     ///< It knows only the mirror direction, so rough surfaces must be blurred.
        bool exact = false;         ///< It deserves sampled rays on all surfaces, and many bounces.
        bool aimsAtLights = false;  ///< It can sample the lights, if it is first in its chain and answers every ray.
        bool wantsSingleSample = false;                     ///< It reads `ViewLayers::singleSample`.
        int deepestView = std::numeric_limits<int>::max();  ///< Views with a greater `ViewJob::nesting` skip it.
    };

    /// Answers batches of rays for one view. It holds whatever the method drew for that view.
    using RayResolver = std::function<void(RayBatch&)>;

    Method() = default;
    Method(const Method&) = delete;
    Method& operator=(const Method&) = delete;
    virtual ~Method() = default;

    [[nodiscard]] virtual Traits traits() const { return {}; }

    /// Does the frame's work that does not depend on the view. A frame is drawn again, under the same number, to
    /// inspect it or to count its work.
    virtual void beginFrame(unsigned /*frame*/) {}

    /// Throws DeviceError if the frames so far went wrong on the device. It is called when results are read, so it
    /// may wait.
    virtual void checkFrames() {}

    /// Draws what the method needs for one view.
    virtual RayResolver prepare(const ViewQuery& query) = 0;

    /// Sees a view that it was prepared for, once all its reflections are found.
    virtual void finishView(const LitView& /*lit*/, const ViewJob& /*job*/) {}

    /// All of a view's radiance, from a method whose `MethodInfo::drawsWholeView` is set.
    virtual gl::Scratch drawWholeView(const View& /*view*/, const ViewJob& /*job*/) { return nullptr; }

    /// A method that has a lookup leaves no ray to the methods after it.
    [[nodiscard]] virtual std::optional<Lookup> lookup() const { return std::nullopt; }
};

using MethodPointer = std::unique_ptr<Method>;

}  // namespace rl
