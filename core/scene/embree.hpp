#pragma once

// The one place that knows Embree 3 from 4. Their calls to trace a ray differ, and nothing else that is used here.
#if REFLECTLAB_EMBREE == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

namespace rl::embree {

#if REFLECTLAB_EMBREE == 3

/// Filters are handed its address, so a caller may put data of its own behind it.
struct Context : RTCIntersectContext {
    Context() { rtcInitIntersectContext(this); }
};

inline void intersect(RTCScene scene, RTCRayHit& query) {
    Context context;
    rtcIntersect1(scene, &context, &query);
}

inline void occlude(RTCScene scene, RTCRay& ray, Context& context) { rtcOccluded1(scene, &context, &ray); }

#else

struct Context : RTCRayQueryContext {
    Context() { rtcInitRayQueryContext(this); }
};

inline void intersect(RTCScene scene, RTCRayHit& query) { rtcIntersect1(scene, &query); }

inline void occlude(RTCScene scene, RTCRay& ray, Context& context) {
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.context = &context;
    rtcOccluded1(scene, &ray, &arguments);
}

#endif

}  // namespace rl::embree
