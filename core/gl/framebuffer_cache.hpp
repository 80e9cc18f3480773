#pragma once

#include <array>
#include <memory>
#include <vector>

#include "core/gl/handle.hpp"

namespace rl::gl {

/// A framebuffer object, with the texture, layer and level of its depth and of each of its eight outputs.
struct Framebuffer {
    using Attachments = std::array<std::array<int, 3>, 9>;

    Attachments attachments{};
    Handle<Kind::framebuffer> handle;  ///< Null once any of the textures has been deleted.
};

/// The framebuffers that one texture is part of. Each is deleted with the first of its textures to go, since OpenGL
/// would keep that texture's memory for as long as it is attached.
class FramebufferCache {
public:
    FramebufferCache() = default;
    FramebufferCache(FramebufferCache&&) noexcept = default;
    FramebufferCache& operator=(FramebufferCache&& other) noexcept {
        framebuffers_.swap(other.framebuffers_);
        return *this;
    }
    ~FramebufferCache() {
        for (const auto& framebuffer : framebuffers_) framebuffer->handle = {};
    }

    /// Returns 0 if there is none.
    [[nodiscard]] GLuint find(const Framebuffer::Attachments& attachments) const {
        for (const auto& known : framebuffers_) {
            if (known->handle.name() != 0 && known->attachments == attachments) return known->handle.name();
        }
        return 0;
    }

    void add(std::shared_ptr<Framebuffer> framebuffer) {
        std::erase_if(framebuffers_, [](const auto& known) { return known->handle.name() == 0; });
        framebuffers_.push_back(std::move(framebuffer));
    }

private:
    std::vector<std::shared_ptr<Framebuffer>> framebuffers_;
};

}  // namespace rl::gl
