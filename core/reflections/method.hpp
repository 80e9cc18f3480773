#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "core/reflections/ray_batch.hpp"
#include "core/render/bake_cache.hpp"
#include "core/render/bake_store.hpp"

namespace rl {

class Chain;

/// What a method is made with. All but `store` outlive it.
struct MethodContext {
    Stage& stage;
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
};

struct ViewQuery {
    const View& view;
    const ViewLayers& layers;
    const ViewJob& job;
    Chain& chain;      ///< To light further views with.
    bool hasFallback;  ///< Whether any method but the environment follows.
    bool keepsHits;    ///< Whether anything reads what the rays hit, beside its radiance.
};

/// A way to answer one question: what radiance arrives along this ray?
class Method {
public:
    struct Traits {
        bool traces = false;         ///< It follows single rays, so rough surfaces need sampling or a blur.
        bool findsSurfaces = false;  ///< Its hits lack their own reflections, for which the chain casts on.
        bool sharpOnly = false;      ///< It knows only the mirror direction, so it wants the blur.
        bool exact = false;          ///< It deserves sampled rays on all surfaces, and many bounces.
        bool wantsUnmixed = false;   ///< It reads `ViewLayers::unmixed`.
        int deepestView = std::numeric_limits<int>::max();  ///< Views with a greater `ViewJob::nesting` pass it over.
    };

    /// Answers rays of one view. It holds what the method drew for that view.
    using Answerer = std::function<void(RayBatch&)>;

    Method() = default;
    Method(const Method&) = delete;
    Method& operator=(const Method&) = delete;
    virtual ~Method() = default;

    [[nodiscard]] virtual Traits traits() const { return {}; }

    /// Once a frame, for work that does not depend on the view.
    virtual void beginFrame() {}
    virtual void endFrame() {}

    /// Draws what the method needs for one view.
    virtual Answerer prepare(const ViewQuery& query) = 0;

    /// A method that has a lookup leaves no ray to the methods after it.
    [[nodiscard]] virtual std::optional<Lookup> lookup() const { return std::nullopt; }
};

using MethodPointer = std::unique_ptr<Method>;

}  // namespace rl
