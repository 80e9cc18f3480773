#pragma once

#include <functional>

#include "core/gl/gpu.hpp"

namespace rl::gl {

/// While it lives, drawing is skipped unless a test draw passed any pixel. Conditions may nest.
///
/// A GPU decides that for itself, by conditional rendering, so the processor never waits for it. A software device has
/// nothing to overlap with, and is simply asked.
class Condition {
public:
    Condition(Gpu& gpu, const std::function<void()>& testDraw);
    ~Condition();
    Condition(const Condition&) = delete;
    Condition& operator=(const Condition&) = delete;

    /// If so, the caller must skip its drawing. If not, its outputs may still be left undefined.
    [[nodiscard]] bool knownFalse() const { return knownFalse_; }

private:
    Gpu& gpu_;
    bool onDevice_;
    bool knownFalse_ = false;
};

}  // namespace rl::gl
