#pragma once

#include <glad/gl.h>

#include <functional>

#include "tests/renderer/shot.hpp"

namespace rl::studio {

/// Calls `after` with the arguments of each call of one OpenGL function, while it lives.
template <auto& Function, class Signature = std::remove_reference_t<decltype(Function)>>
class GlSpy;

template <auto& Function, class Result, class... Args>
class GlSpy<Function, Result (*)(Args...)> {
public:
    explicit GlSpy(std::function<void(Args...)> after) {
        sharedDevice();  // It loads the function.
        observer = std::move(after);
        original = std::exchange(Function, [](Args... args) -> Result {
            if constexpr (std::is_void_v<Result>) {
                original(args...);
                observer(args...);
            } else {
                observer(args...);
                return original(args...);
            }
        });
    }
    ~GlSpy() { Function = original; }
    GlSpy(const GlSpy&) = delete;
    GlSpy& operator=(const GlSpy&) = delete;

private:
    static inline Result (*original)(Args...) = nullptr;
    static inline std::function<void(Args...)> observer;
};

/// Sets how the shared device is driven, for the renderers that are made while it lives.
class DrivenAsGpu {
public:
    explicit DrivenAsGpu(bool asGpu = true) : before_(std::exchange(sharedDevice().drivenAsGpu, asGpu)) {}
    ~DrivenAsGpu() { sharedDevice().drivenAsGpu = before_; }
    DrivenAsGpu(const DrivenAsGpu&) = delete;
    DrivenAsGpu& operator=(const DrivenAsGpu&) = delete;

private:
    bool before_;
};

/// The showroom without its lights, which take long to compile, and without walls, so that the sky lights it.
inline Set openShowroom() {
    Set set = showroom();
    set.lights.clear();
    set.objects.erase(set.objects.begin() + 1, set.objects.begin() + 5);
    return set;
}

}  // namespace rl::studio
